"""Find the course's cells in a notebook that a learner has worked in, whatever befell it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .answers import attempts_in
from .document import Cell, Document, section

_DEFINITION = re.compile(r"^def +(\w+)", re.MULTILINE)


@dataclass
class Alignment:
    """Cells are given by position. `course` is the lesson as it is handed out."""

    course: Sequence[Cell]
    theirs: Sequence[Cell]
    found: dict[int, int] = field(default_factory=dict)  # a course cell, and theirs in its place
    named: dict[int, list[int]] = field(default_factory=dict)  # all of theirs that bear its name
    attempts: dict[int, list[int]] = field(default_factory=dict)  # all of theirs that answer it

    def merged(self) -> Iterator[tuple[Cell | None, Cell | None]]:
        """The course's cells in order, each with theirs. Their own follow what they followed."""
        places = {mine: place for place, mine in self.found.items()}
        own: dict[int, list[Cell]] = defaultdict(list)
        place = -1
        for position, cell in enumerate(self.theirs):
            place = places.get(position, place)
            if position not in places:
                own[place].append(cell)
        yield from ((None, cell) for cell in own[-1])
        for place, cell in enumerate(self.course):
            yield cell, self.theirs[self.found[place]] if place in self.found else None
            yield from ((None, cell) for cell in own[place])


def align(course: Sequence[Cell], theirs: Sequence[Cell], last_attempt: bool = False) -> Alignment:
    """Match cells by grade_id or cell id, then by their text, the function's name, or position.

    With `last_attempt`, an answer's place goes to its last attempt, wherever that was written.
    """
    alignment = Alignment(course, theirs)
    places = {name: place for place, cell in enumerate(course) for name in _names(cell)}
    nameless = []
    for position, cell in enumerate(theirs):
        if (name := next((n for n in _names(cell) if n in places), None)) is None:
            nameless.append(position)
        else:
            alignment.named.setdefault(places[name], []).append(position)
    for place, positions in alignment.named.items():
        originals = (p for p in positions if theirs[p].get("id") == course[place].get("id"))
        alignment.found[place] = next(originals, positions[0])
    _match_by_text(alignment, nameless)
    _match_functions(alignment, last_attempt)
    _match_by_position(alignment, last_attempt)
    return alignment


def is_answer(cell: Cell) -> bool:
    return bool(section(cell, "nbgrader").get("solution"))


def grade_id(cell: Cell) -> str:
    return str(section(cell, "nbgrader").get("grade_id", ""))


def function_of(cell: Cell) -> str:
    """The function that one of the course's answer cells asks for, if it asks for one."""
    names = _DEFINITION.findall(cell["source"]) if cell["cell_type"] == "code" else []
    return str(names[-1]) if names and is_answer(cell) else ""


def is_blank(text: str, course_cell: Cell) -> bool:
    return text.split() in ([], course_cell["source"].split())


def _names(cell: Cell) -> list[str]:
    ours, colab = section(cell, "dlhelpers").get("id"), cell["metadata"].get("id")
    return [n for n in (grade_id(cell), ours, cell.get("id"), colab) if n and isinstance(n, str)]


def _match_by_text(alignment: Alignment, nameless: list[int]) -> None:
    by_text: dict[str, list[int]] = defaultdict(list)
    for position in reversed(nameless):
        by_text[alignment.theirs[position]["source"].strip()].append(position)
    for place, cell in enumerate(alignment.course):
        # Every blank written answer has the same text, so only its position tells which it is.
        distinctive = not is_answer(cell) or function_of(cell)
        if place not in alignment.found and distinctive:
            text = cell["source"].strip()
            if same := by_text[text] or by_text[re.sub(r"\.points\(.*\)$", "", text)]:
                alignment.found[place] = same.pop()


def _match_functions(alignment: Alignment, last_attempt: bool) -> None:
    course, found = alignment.course, alignment.found
    places = {function_of(cell): place for place, cell in enumerate(course) if function_of(cell)}
    reserved = {found[place] for place in places.values() if place in found}
    for position, cell in enumerate(alignment.theirs):
        is_code = cell["cell_type"] == "code" or position in reserved
        if is_code and not places.keys().isdisjoint(re.findall(r"\w+", cell["source"])):
            for name in attempts_in(Document(Path(), (cell["source"],))) & places.keys():
                alignment.attempts.setdefault(places[name], []).append(position)
    for place, positions in sorted(alignment.attempts.items()):
        if (last_attempt or place not in found) and positions[-1] not in found.values():
            found[place] = positions[-1]


def _match_by_position(alignment: Alignment, last_attempt: bool) -> None:
    """A written answer may be in a copy of its cell, or in a new cell under its question."""
    course, theirs, found = alignment.course, alignment.theirs, alignment.found
    for place, cell in enumerate(course):
        if not is_answer(cell) or function_of(cell):
            continue
        written = [
            p for p in alignment.named.get(place, ()) if not is_blank(theirs[p]["source"], cell)
        ]
        nearby = [p for p in _gap(alignment, place) if theirs[p]["cell_type"] == cell["cell_type"]]
        nearby = [
            p
            for p in nearby
            if grade_id(theirs[p]) in ("", grade_id(cell)) or not is_answer(theirs[p])
        ]
        guessed = [p for p in nearby if not is_blank(theirs[p]["source"], cell)]
        alignment.attempts[place] = written or guessed[:1]
        if (last_attempt or place not in found) and alignment.attempts[place]:
            found[place] = alignment.attempts[place][-1]
        elif place not in found and nearby:
            found[place] = nearby[0]


def _gap(alignment: Alignment, place: int) -> Iterator[int]:
    """Their cells from the question down to the next cell that is the course's."""
    found = alignment.found
    others = {position for other, position in found.items() if other != place}
    if (start := found.get(place - 1, found.get(place))) is not None:
        for position in range(start + 1, len(alignment.theirs)):
            if position in others:
                return
            yield position
