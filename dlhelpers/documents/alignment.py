"""Find the course's cells in a notebook that a learner has worked in, whatever befell it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .attempts import attempts_in
from .document import Cell, Document, section

_DEFINITION = re.compile(r"^def +(\w+)", re.MULTILINE)
_POINTS = re.compile(r"(?<=\))\.points\([\d.]+\)")  # what an instructor's edition adds to a check
_TOP = -1  # the place before the course's first cell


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
        places = {position: place for place, position in self.found.items()}
        own_after: dict[int, list[Cell]] = defaultdict(list)
        followed = _TOP
        for position, cell in enumerate(self.theirs):
            if position in places:
                followed = places[position]
            else:
                own_after[followed].append(cell)
        for own in own_after[_TOP]:
            yield None, own
        for place, cell in enumerate(self.course):
            mine = self.theirs[self.found[place]] if place in self.found else None
            yield cell, mine
            for own in own_after[place]:
                yield None, own


def align(course: Sequence[Cell], theirs: Sequence[Cell], last_attempt: bool = False) -> Alignment:
    """Match cells by grade_id or cell id, then by their text, the function's name, or position.

    With `last_attempt`, an answer's place goes to its last attempt, wherever that was written.
    """
    alignment = Alignment(course, theirs)
    nameless = _match_by_name(alignment)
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


def is_written_answer(cell: Cell) -> bool:
    """One of the course's answer cells that asks for no function."""
    return is_answer(cell) and not function_of(cell)


def is_blank(text: str, course_cell: Cell) -> bool:
    return text.split() in ([], course_cell["source"].split())


def without_points(source: str) -> str:
    return _POINTS.sub("", source)


def _names(cell: Cell) -> list[str]:
    ours = section(cell, "dlhelpers").get("id")
    colabs = cell["metadata"].get("id")
    names = (grade_id(cell), ours, cell.get("id"), colabs)
    return [name for name in names if name and isinstance(name, str)]


def _match_by_name(alignment: Alignment) -> list[int]:
    """Returns the positions of their cells that bear none of the course's names."""
    course, theirs = alignment.course, alignment.theirs
    places = {name: place for place, cell in enumerate(course) for name in _names(cell)}
    nameless = []
    for position, cell in enumerate(theirs):
        if known := [name for name in _names(cell) if name in places]:
            alignment.named.setdefault(places[known[0]], []).append(position)
        else:
            nameless.append(position)
    for place, positions in alignment.named.items():
        # A copy has the metadata of its original, and a new id.
        originals = [p for p in positions if theirs[p].get("id") == course[place].get("id")]
        alignment.found[place] = (originals or positions)[0]
    return nameless


def _match_by_text(alignment: Alignment, nameless: list[int]) -> None:
    by_text: dict[str, deque[int]] = defaultdict(deque)
    for position in nameless:
        by_text[without_points(alignment.theirs[position]["source"]).strip()].append(position)
    for place, cell in enumerate(alignment.course):
        # Every blank written answer has the same text, so only its position tells which it is.
        if place in alignment.found or is_written_answer(cell):
            continue
        if same := by_text[without_points(cell["source"]).strip()]:
            alignment.found[place] = same.popleft()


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
        if not is_written_answer(cell):
            continue
        named = alignment.named.get(place, [])
        nearby = [p for p in _gap(alignment, place) if _could_answer(theirs[p], cell)]
        written = [p for p in named if not is_blank(theirs[p]["source"], cell)]
        guessed = [p for p in nearby if not is_blank(theirs[p]["source"], cell)]
        alignment.attempts[place] = written or guessed[:1]
        if (last_attempt or place not in found) and alignment.attempts[place]:
            found[place] = alignment.attempts[place][-1]
        elif place not in found and nearby:
            found[place] = nearby[0]


def _could_answer(mine: Cell, ours: Cell) -> bool:
    answers_another = is_answer(mine) and grade_id(mine) not in ("", grade_id(ours))
    return mine["cell_type"] == ours["cell_type"] and not answers_another


def _gap(alignment: Alignment, place: int) -> Iterator[int]:
    """Their cells from the question down to the next cell that is the course's."""
    found = alignment.found
    others = {position for other, position in found.items() if other != place}
    start = found.get(place - 1, found.get(place))
    if start is None:
        return
    for position in range(start + 1, len(alignment.theirs)):
        if position in others:
            return
        yield position
