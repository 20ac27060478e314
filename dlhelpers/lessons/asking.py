"""Read the predictions and the written questions out of the lessons' sources."""

import re
from collections.abc import Iterator
from typing import Any

from dlhelpers.exercises.drills.drill import Mistake
from dlhelpers.exercises.drills.kinds import Choice, Kind, Shape
from dlhelpers.exercises.questions import Estimate, Percentage, Prediction, WrittenQuestion

from .catalog import lesson_names
from .source import SourceCell, cells_of

Question = Prediction | WrittenQuestion

_WHY, _MODEL_ANSWER, _RUBRIC = "**Why.**", "**Model answer.**", "**Rubric.**"
_REPLY = re.compile(r"^- \[([ x])\] (.+)\n?", re.MULTILINE)


def questions_of(lesson: str) -> Iterator[Question]:
    cells = cells_of(lesson)
    for position, cell in enumerate(cells):
        if "ask" in cell.options:
            yield prediction(cell, lesson, _is_demonstration(cells[position + 1]))
        elif "question" in cell.options:
            yield written_question(cell, lesson)


def find_question(name: str) -> Question | None:
    for lesson in lesson_names():
        names = (c.options.get("ask") or c.options.get("question") for c in cells_of(lesson))
        if name in names:
            return next(question for question in questions_of(lesson) if question.id == name)
    return None


def prediction(cell: SourceCell, lesson: str, shown_next: bool = False) -> Prediction:
    name = cell.options["ask"]
    question, _, why = cell.text.partition(_WHY)
    prompt, *parts = _REPLY.split(question)
    marks, replies, reasons = parts[::3], parts[1::3], parts[2::3]
    if marks.count("x") != 1 or not why:
        raise ValueError(f"In {lesson}, {name} needs one line with - [x], and then {_WHY}")
    kind = _kind(cell.options, replies)
    values = [kind.read(reply)[0] for reply in replies]
    return Prediction(
        id=name,
        lesson=lesson,
        topic=cell.options.get("topic", ""),
        shown_next=shown_next,
        prompt=prompt.strip(),
        kind=kind,
        value=values[marks.index("x")],
        working=why.strip(),
        mistakes=[
            Mistake(id=kind.typed(value), gives=value, name="", why=" ".join(reason.split()))
            for mark, value, reason in zip(marks, values, reasons, strict=True)
            if mark != "x"
        ],
        given={},
    )


def written_question(cell: SourceCell, lesson: str) -> WrittenQuestion:
    model_answer, _, rubric = cell.text.removeprefix(_MODEL_ANSWER).partition(_RUBRIC)
    lines = tuple(line.strip() for line in re.split(r"\d+ points?: ", rubric)[1:])
    return WrittenQuestion(cell.options["question"], lesson, model_answer.strip(), lines)


def _kind(options: dict[str, Any], replies: list[str]) -> Kind:
    within = options.get("within", Estimate.within)
    kinds = {
        "option": Choice(tuple(replies)),
        "number": Estimate(within),
        "percent": Percentage(within),
        "shape": Shape(),
    }
    return kinds[options.get("reply", "option")]


def _is_demonstration(cell: SourceCell) -> bool:
    return cell.cell_type == "code" and "exercise" not in cell.options
