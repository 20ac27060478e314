"""Name a lesson's cell by what a learner sees. They never see its id."""

import re
import textwrap
from collections.abc import Sequence

from .alignment import function_of, is_answer
from .document import Cell

_HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)


def describe(course: Sequence[Cell], cell: Cell) -> str:
    place = course.index(cell)
    if function := function_of(cell):
        return f"the exercise {function}"
    if place and (function := function_of(course[place - 1])) and cell["cell_type"] == "code":
        return f"the check of {function}"
    if is_answer(cell):
        return f"the written question{_under(course[:place])}"
    if cell["id"] == "setup":
        return "the first code cell, with the imports"
    if cell["cell_type"] == "code":
        return f'the code that begins "{_opening(cell["source"])}"{_under(course[:place])}'
    return f'the text that begins "{_opening(cell["source"].lstrip("# "))}"'


def last_section(text: str) -> str:
    """From the last heading on, with that heading in bold so that it stays out of the contents."""
    headings = list(_HEADING.finditer(text))
    if not headings:
        return text
    return f"**{headings[-1][1]}**{text[headings[-1].end() :]}"


def _opening(text: str) -> str:
    first_line = text.strip().partition("\n")[0]
    return textwrap.shorten(first_line, 50, placeholder="...")


def _under(above: Sequence[Cell]) -> str:
    texts = (cell["source"] for cell in above if cell["cell_type"] == "markdown")
    headings = [heading for text in texts for heading in _HEADING.findall(text)]
    return f' under "{headings[-1]}"' if headings else ""
