"""A lesson as the pages present it. Nothing in here is hidden from the students."""

import re
from collections import Counter
from dataclasses import dataclass

from dlhelpers.documents.alignment import function_of, grade_id

from ..answers import answer_cells, is_text
from ..assignment import read_source
from ..course import Course
from ..standings import Standings

_HIDDEN = re.compile(
    r"^[^\n]*BEGIN (HIDDEN TESTS|MARK SCHEME).*?(END \1[^\n]*|\Z)", re.MULTILINE | re.DOTALL
)
_USUAL_HEADING = re.compile(r"\A#+ In your own words\s*")


@dataclass(frozen=True)
class Outline:
    labels: dict[str, str]  # what to call each answer and each graded cell
    answer_of: dict[str, str]  # the answer that a cell is about, which holds its comment
    prompts: dict[str, str]  # the text of each written question
    prose: list[str]  # all of the lesson's text


def read_outline(course: Course, standings: Standings) -> Outline:
    cells = read_source(course, standings.lesson)[1]["cells"]
    answer_of = {name: name for name in standings.maxima} | answer_cells(cells)
    functions = {grade_id(cell): function_of(cell) for cell in cells}
    labels = {}
    for name, answer in answer_of.items():
        function = functions.get(answer)
        if name in standings.questions:
            labels[name] = function or "Written answer"
        elif name == answer:
            labels[name] = function or ("Test" if name in standings.maxima else "Answer")
        elif name.startswith("check_"):
            labels[name] = name.removeprefix("check_")
        else:
            labels[name] = f"Test of {function}" if function else "Test"
    graded = {name: labels[name] for name in standings.maxima}
    prompts = {
        name: _USUAL_HEADING.sub("", _HIDDEN.sub("", question.text)).strip()
        for name, question in standings.questions.items()
    }
    prose = [_HIDDEN.sub("", cell["source"]) for cell in cells if is_text(cell)]
    return Outline(labels | _told_apart(graded), answer_of, prompts, prose)


def _told_apart(labels: dict[str, str]) -> dict[str, str]:
    """A label that several cells have is numbered."""
    totals, seen, distinct = Counter(labels.values()), Counter[str](), {}
    for name, label in labels.items():
        seen[label] += 1
        distinct[name] = f"{label} ({seen[label]})" if totals[label] > 1 else label
    return distinct
