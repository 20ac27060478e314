"""Gather a written answer from wherever near its question it was typed."""

import re
from collections.abc import Iterator

from dlhelpers.documents.alignment import Alignment, grade_id, is_answer, is_blank
from dlhelpers.documents.document import Cell, checksum, section

from ..answers import is_text
from ..assignment import Assignment

_SELF_CHECK = re.compile(r'ask\("\w+"\)')  # the learner's edition has one under each answer


def is_prose_answer(cell: Cell) -> bool:
    return is_answer(cell) and cell["cell_type"] == "markdown"


def pieces(alignment: Alignment, place: int, assignment: Assignment) -> dict[int, str]:
    """Each part of the answer at this place, by the position of the cell that holds it.

    Splitting a cell leaves two that bear its name, as copying it does, so all of those count.
    """
    blank, own = alignment.course[place], alignment.found.get(place)
    named = alignment.named.get(place, [])
    found: dict[int, str] = {}
    for position in sorted({*named, *_near(alignment, place)}):
        cell = alignment.theirs[position]
        if position in named:
            text = cell["source"]
        else:
            text = "" if _is_the_courses(cell) else _added(cell["source"], assignment.wordings)
        if is_blank(text, blank) or text in found.values():
            continue
        if cell["cell_type"] == "code" and position != own:
            text = f"````\n{text}\n````"
        found[position] = text
    return found


def _near(alignment: Alignment, place: int) -> Iterator[int]:
    """Their cells from the question, which is among them, down to the course's next cell."""
    found, ours = alignment.found, {place}
    start = found.get(place)
    if place and is_text(alignment.course[place - 1]):
        ours.add(place - 1)
        start = found.get(place - 1, start)
    if start is None and (before := found.get(min(ours) - 1)) is not None:
        start = before + 1
    if start is None:
        return
    others = {position for other, position in found.items() if other not in ours}
    others |= {p for other, named in alignment.named.items() if other not in ours for p in named}
    for position in range(start, len(alignment.theirs)):
        if position in others:
            break
        yield position
    if place in found:
        yield found[place]


def _is_the_courses(cell: Cell) -> bool:
    """A cell of another edition, or of an exercise that the lesson has lost."""
    untouched = section(cell, "dlhelpers").get("checksum") == checksum(cell["source"])
    return bool(untouched or grade_id(cell) or _SELF_CHECK.fullmatch(cell["source"].strip()))


def _added(text: str, wordings: list[str]) -> str:
    """Without the lesson's own words."""
    for wording in sorted(wordings, key=len, reverse=True):
        if wording in text:
            return text.replace(wording, "", 1).strip()
    ours = {line for wording in wordings for line in wording.splitlines() if len(line) > 20}
    return "\n".join(line for line in text.split("\n") if line not in ours)
