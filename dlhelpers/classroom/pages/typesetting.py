"""Markdown with formulas, as HTML and MathML that a browser shows with no script or network.

The text may be a student's. So HTML in it stays text, a link is not made, and a picture is shown
only if it was pasted into the cell.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONGEST_TEXT = 20_000  # characters; anything longer is shown as it was typed
LONGEST_FORMULA = 2_000
LONGEST_UNBROKEN = 50

# Those that lay a formula out. The converter also makes href, style, class, colours and sizes.
_ATTRIBUTES = frozenset({
    "accent", "accentunder", "columnalign", "display", "displaystyle", "fence", "form", "largeop",
    "mathvariant", "movablelimits", "stretchy",
})  # fmt: skip
_LENGTHS = frozenset({"linethickness", "lspace", "maxsize", "minsize", "rspace", "width"})
_MODEST_LENGTH = re.compile(r"[0-2](\.\d+)?(em|ex|px|pt)?")
_MACRO = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![A-Za-z])")
_CHARACTER_CODE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")


def typeset(text: str, attachments: Mapping[str, Any] | None = None) -> Markup:
    """`attachments` are those of the text's cell."""
    pictures = dict(_pasted(attachments or {}))
    shown: set[str] = set()
    if len(text) > LONGEST_TEXT:
        body = Markup("<pre>{}</pre>").format(text)
    else:
        body = Markup(_markdown().render(text, {"pictures": pictures, "shown": shown}))
    return body + Markup().join(_picture(pictures[name]) for name in pictures if name not in shown)


def typeset_line(text: str) -> Markup:
    """A few words of the course's own, without a paragraph round them."""
    return Markup(_markdown().renderInline(text, {"pictures": {}, "shown": set()}))


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"html": False, "breaks": True})
    markdown.disable(["link", "autolink", "reference"])
    markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,  # $5 and $6 are prices
        allow_blank_lines=False,
        double_inline=True,
        renderer=lambda latex, options: _formula(latex, options["display_mode"]),
    )
    markdown.use(amsmath_plugin, renderer=lambda latex: _formula(latex, True))
    markdown.add_render_rule("image", _image)
    return markdown


def _pasted(attachments: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each picture's name, and its data: address. SVG is left out, since it can hold script."""
    for name, bundle in attachments.items():
        for kind in ("image/png", "image/jpeg", "image/gif", "image/webp"):
            data = bundle.get(kind, "") if isinstance(bundle, dict) else ""
            encoded = "".join(map(str, data)) if isinstance(data, list) else str(data)
            if re.fullmatch(r"[\w+/=\s]+", encoded, re.ASCII):
                yield name, f"data:{kind};base64,{encoded}"


def _image(_: Any, tokens: Sequence[Token], at: int, options: Any, env: dict[str, Any]) -> str:
    address = unquote(str(tokens[at].attrs["src"]))
    name = address.removeprefix("attachment:")
    if name not in env["pictures"] or name in env["shown"]:
        return html.escape(f"![{tokens[at].content}]({address})")
    env["shown"].add(name)
    return str(_picture(env["pictures"][name]))


def _picture(address: str) -> Markup:
    return Markup('<img src="{}" alt="A picture from the answer">').format(address)


@lru_cache(maxsize=4096)
def _formula(latex: str, displayed: bool) -> str:
    """One that can't be typeset is shown as typed. So is a macro, which can grow without end."""
    as_typed = f"<code>{html.escape(latex)}</code>"
    if len(latex) > LONGEST_FORMULA or _MACRO.search(latex):
        return as_typed
    try:
        math = convert_to_element(_with_rows(latex), display="block" if displayed else "inline")
        is_long = not displayed and len(latex) > LONGEST_UNBROKEN
        return "".join(map(_written_out, _broken_up(math) if is_long else [math]))
    except Exception:  # the converter's errors have no class in common
        return as_typed


def _with_rows(latex: str) -> str:
    """The ways to write several lines, in the one way that the converter and browsers share."""
    if "\\\\" in latex and "\\begin" not in latex:
        return rf"\begin{{matrix}}{latex}\end{{matrix}}"
    return re.sub(r"\\(begin|end)\{(aligned|eqnarray\*?|gather(ed|\*)?)\}", r"\\\1{align*}", latex)


def _broken_up(math: Element) -> Iterator[Element]:
    """A browser never breaks a formula across lines, so each = starts a new one."""
    piece = Element("math")
    for child in math[0]:
        if child.tag == "mo" and html.unescape(child.text or "") == "=" and len(piece):
            yield piece
            piece = Element("math")
        piece.append(child)
    yield piece


def _written_out(element: Element) -> str:
    """The converter's own writer unescapes the text, so that \\text{<script>} would be a tag."""
    attributes = "".join(
        f' {name}="{html.escape(value)}"'
        for name, value in element.items()
        if name in _ATTRIBUTES or (name in _LENGTHS and _MODEST_LENGTH.fullmatch(value))
    )
    text = _CHARACTER_CODE.sub(lambda code: html.unescape(code[0]), element.text or "")
    if element.tag == "mi" and len(text) > 1:
        attributes += ' class="word"'  # log and max need a space beside them
    children = "".join(map(_written_out, element))
    return f"<{element.tag}{attributes}>{html.escape(text)}{children}</{element.tag}>"
