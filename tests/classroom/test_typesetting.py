"""Markdown and formulas are typeset, and nothing that a student types becomes active."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dlhelpers.classroom.pages.typesetting import LONGEST_TEXT, typeset

PICTURE = {"a.png": {"image/png": "AAAA"}, "b.svg": {"image/svg+xml": "AAAA"}}
ACTIVE = {"script", "a", "iframe", "style", "svg", "link", "object", "template", "maction"}


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.text += text


@pytest.mark.parametrize(
    ("text", "tag", "count", "shown"),
    [
        ("**bold**", "strong", 1, "bold"),
        ("- a\n- b", "li", 2, "ab"),
        ("|a|b|\n|-|-|\n|1|2|", "td", 2, "ab12"),
        ("$a_1 * b_2 * c$", "msub", 2, "a1*b2*c"),
        (r"so $$\frac{\alpha}{m}$$ then", "mfrac", 1, "soαmthen"),
        ("$1 < m$", "math", 1, "1<m"),
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", "mtr", 2, "a=b=c"),
        (r"$$a = b \\ c = d$$", "mtr", 2, "a=bc=d"),
        ("$" + " = ".join("abcdefghijklmnop") + "$", "math", 16, "=".join("abcdefghijklmnop")),
        ("$5 or $6", "math", 0, "$5or$6"),
        (r"$\frac{$", "math", 0, r"\frac{"),
        (r"$\def\a{\a\a}\a$", "math", 0, r"\def\a{\a\a}\a"),
        ("![x](attachment:a.png) ![x](attachment:a.png)", "img", 1, "![x](attachment:a.png)"),
        ("![x](elsewhere.png)", "img", 1, "![x](elsewhere.png)"),
    ],
)
def test_what_is_shown(text, tag, count, shown):
    page = Parsed(typeset(text, PICTURE))
    assert (page.tags.count(tag), "".join(page.text.split())) == (count, shown)


def test_a_very_long_text_is_shown_whole_as_typed():
    text = "<b>$x$</b> " * LONGEST_TEXT
    page = Parsed(typeset(text))
    assert (page.tags, page.text) == (["pre"], text)


PIECES = [
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "</template>", "<!--"),
    *("[a](javascript:alert(1))", "![a](x)", "<javascript:alert(1)>", "&#x3C;script&#x3E;"),
    *(r"\text{<script>}", r"\href{javascript:alert(1)}{x}", r"\style{position:fixed}{x}"),
    *(r'\color{" onclick="x}', r"\class{a}{b}", r"\begin{align}", r"\end{align}", r"\mbox{"),
    *("$", "$$", "{", "}", "`", '```"><script>\n', "\n\n", '"', "x"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(["", "$", "$$"]))
def test_nothing_runs_loads_or_links(text, dollars):
    page = Parsed(typeset(f"{dollars}{text}{dollars}", PICTURE))
    assert ACTIVE.isdisjoint(page.tags)
    for name, value in page.attributes:
        assert not name.startswith("on") and name not in ("href", "style")
        assert name != "src" or value == "data:image/png;base64,AAAA"
