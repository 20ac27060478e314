"""Small pieces of SVG. Colours follow JupyterLab's theme, with fallbacks for a saved picture."""

import re
import textwrap
from collections.abc import Iterable
from html import escape
from xml.etree import ElementTree

WIDTH = 840  # fits a 1280-pixel window with the file browser open
NARROWEST = 440  # every drawing can be laid out in this width; in less, it is scaled down
WIDTH_FOR_AN_ASIDE = 780
LINE = 18  # from one line of text to the next
LETTER = 6.8  # a generous mean width of a character
INK = "var(--jp-content-font-color1,#222)"
FAINT = "var(--jp-content-font-color2,#666)"
RULE = "var(--jp-border-color1,#bbb)"
PAPER = "var(--jp-layout-color0,#fff)"
BLUE, ORANGE, GREEN, RED = "#2b8fd1", "#e69f00", "#009e73", "#e0661a"  # legible on both themes
PURPLE = "#b565c9"


BOLD, SMALL = "font-weight:bold", f"font-size:11.5px;fill:{FAINT}"
HEADING = "font-size:16px;font-weight:bold"


def document(height: float, description: str, *parts: str, width: int = WIDTH) -> str:
    style = f"max-width:100%;height:auto;background:{PAPER};fill:{INK};font:13px sans-serif"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:g}" '
        f'viewBox="0 0 {width} {height:g}" role="img" aria-label="{escape(description)}" '
        f'style="{style}">{"".join(parts)}</svg>'
    )


def description_of(drawing: str) -> str:
    return ElementTree.fromstring(drawing).attrib["aria-label"]


def text(x: float, y: float, words: str, anchor: str = "middle", style: str = "") -> str:
    """Text, in which W^[2] gets a raised [2]."""
    raised = r'<tspan dy="-0.4em" font-size="75%">\1</tspan><tspan dy="0.3em">&#8203;</tspan>'
    content = re.sub(r"\^(\[[^\]]*\]T?)", raised, escape(words))
    styled = f' style="{style}"' if style else ""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{styled}>{content}</text>'


def wrap(words: str, width: float, letter: float = LETTER) -> list[str]:
    return textwrap.wrap(words, int(width / letter), break_on_hyphens=False)


def lines(y: float, texts: Iterable[str], style: str = "") -> str:
    """Lines of text down the left edge, with the first at y."""
    return "".join(text(0, y + LINE * i, words, "start", style) for i, words in enumerate(texts))


def heading(words: str, aside: str, width: int, style: str = HEADING) -> tuple[str, int]:
    """A heading, and a remark to its right or, in a narrow drawing, below. Returns its height."""
    title = text(0, 20, words, "start", style)
    if width < WIDTH_FOR_AN_ASIDE:
        return title + text(0, 20 + LINE, aside, "start", f"fill:{FAINT}"), 24 + LINE
    return title + text(width, 20, aside, "end", f"fill:{FAINT}"), 24


def moved(x: float, y: float, parts: Iterable[str]) -> str:
    """Parts that were drawn round (0, 0), put at (x, y)."""
    return f'<g transform="translate({x:g} {y:g})">{"".join(parts)}</g>'


def path(steps: str, colour: str = RULE, width: float = 1, style: str = "") -> str:
    return f'<path d="{steps}" style="fill:none;stroke:{colour};stroke-width:{width:g};{style}"/>'


def rect(x: float, y: float, width: float, height: float, style: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} style="{style}"/>'


def dots(xs: Iterable[float], ys: Iterable[float]) -> str:
    """Lines of length 0. With round ends each is a dot, so one path draws them all."""
    return "".join(f"M{x:.4g} {y:.4g}h0" for x, y in zip(xs, ys, strict=True))


def upright(x: float, y: float, words: str) -> str:
    """A small label that reads from the bottom up."""
    return f'<g transform="translate({x:g} {y:g}) rotate(-90)">{text(0, 0, words, style=SMALL)}</g>'
