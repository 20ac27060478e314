"""What a person marks: the written questions of a lesson, and the text behind each graded cell."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from dlhelpers.documents.alignment import grade_id, is_answer
from dlhelpers.documents.document import Cell, section


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    model: str  # students must see neither this
    rubric: str  # nor this
    maximum: float


@dataclass(frozen=True)
class Answer:
    text: str
    is_code: bool = False
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """It starts with a letter, so that no spreadsheet takes it for a number."""
        lines = [line.rstrip() for line in self.text.strip().splitlines()]
        content = json.dumps([lines, self.attachments], sort_keys=True)
        return f"t{hashlib.sha256(content.encode()).hexdigest()[:11]}"


def questions_in(source: Sequence[Cell], maxima: dict[str, float]) -> Iterator[Question]:
    """The cells that only a person can mark. An nbgrader task is its own question."""
    for place, cell in enumerate(source):
        if (name := grade_id(cell)) not in maxima:
            continue
        if is_answer(cell):
            above = source[place - 1]["source"] if place and is_text(source[place - 1]) else ""
            text = re.split(r"^(?=#+ )", above, flags=re.MULTILINE)[-1]
            model, heading, rubric = cell["source"].partition("**Rubric")
            yield Question(name, text, model.strip(), heading + rubric, maxima[name])
        elif _is_task(cell):
            text, _, scheme = cell["source"].partition("=== BEGIN MARK SCHEME ===")
            rubric = scheme.replace("=== END MARK SCHEME ===", "")
            yield Question(name, text.strip(), "", rubric.strip(), maxima[name])


def is_text(cell: Cell) -> bool:
    """Prose of the lesson's own."""
    return cell["cell_type"] == "markdown" and not is_answer(cell)


def answer_cells(cells: Sequence[Cell]) -> dict[str, str]:
    """For each answer or graded cell, the answer that it is about. A test follows its answer."""
    about, latest = {}, ""
    for cell in cells:
        name, graded = grade_id(cell), section(cell, "nbgrader").get("grade")
        if is_answer(cell):
            about[name] = name
            if cell["cell_type"] == "code":
                latest = name
        elif _is_task(cell):
            about[name] = name
        elif graded:
            about[name] = latest or name
    return about


def answers_in(cells: Sequence[Cell]) -> dict[str, Answer]:
    """Those of a graded copy. A cell that is about no one answer is about all of them."""
    own = [cell["source"] for cell in cells if str(cell.get("id")).startswith("learner-")]
    given = {grade_id(cell): _answer(cell, own) for cell in cells if is_answer(cell)}
    whole = Answer("\n\n".join([*(c["source"] for c in cells if is_answer(c)), *own]), is_code=True)
    return {name: given.get(answer, whole) for name, answer in answer_cells(cells).items()}


def _answer(cell: Cell, own: list[str]) -> Answer:
    """Code includes the cells that the student has added, where they define the same function."""
    if cell["cell_type"] != "code":
        return Answer(cell["source"], attachments=dict(cell.get("attachments") or {}))
    name = re.escape(grade_id(cell))
    defines = re.compile(rf"^(def +{name}\b|{name} *=)", re.MULTILINE)
    return Answer("\n\n".join([cell["source"], *filter(defines.search, own)]), is_code=True)


def _is_task(cell: Cell) -> bool:
    return bool(section(cell, "nbgrader").get("task"))
