"""Undo a merge of cells, which is one key in JupyterLab.

The merged cell has the kind and the name of one of its parts, and their texts with a blank line
between them.
"""

import re
from collections.abc import Sequence

from .alignment import align, function_of, is_answer, is_written_answer
from .cells import holds_work, is_untouched, name_of, remark
from .document import Cell, checksum, section
from .excerpts import around_function
from .statements import parses

LONGEST_COURSE_CELL = 300  # lines


def separate(course: Sequence[Cell], theirs: Sequence[Cell]) -> tuple[list[Cell], list[str]]:
    """Their cells, with each answer in a cell of its own again, and the ids of those taken out."""
    theirs = _without_bypassed_blanks(course, theirs)
    found = align(course, theirs).found
    missing = [cell for place, cell in enumerate(course) if place not in found]
    if not missing:
        return list(theirs), []
    places = {position: place for place, position in found.items()}
    cells: list[Cell] = []
    recovered: list[str] = []
    for position, host in enumerate(theirs):
        place = places.get(position)
        ours = None if place is None else course[place]
        if is_untouched(host) or (ours and not holds_work(host, ours)):
            cells.append(host)
            continue
        neighbours = [] if place is None else _neighbours(course, place, host)
        lost_neighbours = [cell for cell in neighbours if cell in missing]
        take_apart = _take_answer_apart if is_answer(ours or host) else _take_apart
        parts, answers = take_apart(host, ours, missing, lost_neighbours)
        cells += parts
        for answer in answers:
            cells.append(answer)
            recovered.append(answer["id"])
            missing = [cell for cell in missing if cell["id"] != answer["id"]]
    return cells, recovered


def additions(cell: Cell) -> str:
    """A course cell's text without the course's part, if that is whole at its top or bottom.

    The cell's checksum tells, so the text may be from a version that is no longer installed.
    """
    original = section(cell, "dlhelpers").get("checksum")
    lines = cell["source"].splitlines(keepends=True)
    for count in range(1, min(len(lines), LONGEST_COURSE_CELL) + 1):
        if checksum("".join(lines[:count])) == original:
            return "".join(lines[count:]).strip("\n")
        if checksum("".join(lines[-count:])) == original:
            return "".join(lines[:-count]).strip("\n")
    return str(cell["source"])


def _without_bypassed_blanks(course: Sequence[Cell], theirs: Sequence[Cell]) -> list[Cell]:
    """An exercise that they answered in another of the course's code cells counts as merged."""
    fixed = [c for c in theirs if c["cell_type"] == "code" and name_of(c) and not is_answer(c)]
    originals = [cell for cell in fixed if cell.get("id") == name_of(cell)]
    typed = "\n".join(additions(cell) for cell in originals if not is_untouched(cell))
    bypassed = {answer["id"] for answer in _take_functions(typed, course)[1]}
    return [c for c in theirs if not (name_of(c) in bypassed and is_untouched(c))]


def _neighbours(course: Sequence[Cell], place: int, host: Cell) -> list[Cell]:
    """The course's cells on each side of this one, past any whose text it has swallowed."""
    neighbours = []
    for side in (course[:place][::-1], course[place + 1 :]):
        for cell in side:
            neighbours.append(cell)
            if cell["source"] not in host["source"]:
                break
    return neighbours


def _take_answer_apart(
    host: Cell, ours: Cell | None, missing: list[Cell], lost_neighbours: list[Cell]
) -> tuple[list[Cell], list[Cell]]:
    """What is left of an answer's cell, and the missing answers that were in it."""
    text, answers = _take_functions(_without(host["source"], missing), missing)
    parts = []
    if ours and function_of(ours) and lost_neighbours:
        text, prose = _without_prose(text, function_of(ours))
        if prose:
            parts.append(remark(f"This text was in the answer below:\n\n{prose}"))
    if text == host["source"]:
        return [host], []
    parts.append(host | {"source": text, "outputs": [], "execution_count": None})
    return parts, answers


def _take_apart(
    host: Cell, ours: Cell | None, missing: list[Cell], lost_neighbours: list[Cell]
) -> tuple[list[Cell], list[Cell]]:
    """What is left of any other cell, and the missing answers that were in it."""
    added = additions(host)
    if ours and added == host["source"]:
        added = _without(added, [ours])
    text = _without(added, missing)
    rest_of_text, answers = _take_functions(text, missing)
    if len(answers) == 1 and parses(text) and not host.get("attachments"):
        whole_answer = answers[0] | {"source": text}  # with its imports and helpers
        emptied = [host | {"source": ""}] if ours else []
        return emptied, [whole_answer]
    questions = [cell for cell in lost_neighbours if is_written_answer(cell)]
    # A reply is an addition to the course's text. A rewording of that text is not.
    if questions and rest_of_text.strip() and added != host["source"]:
        reply = questions[0] | {"source": rest_of_text, "attachments": host.get("attachments")}
        return [host | {"source": "", "attachments": None}], [*answers, reply]
    if answers or (ours and text != added):
        return [host | {"source": rest_of_text}], answers
    return [host], []


def _take_functions(text: str, missing: Sequence[Cell]) -> tuple[str, list[Cell]]:
    answers = []
    for cell in filter(function_of, missing):
        before, function, after = around_function(text, function_of(cell))
        if function:
            answers.append(cell | {"source": function})
            text = _joined(before, after)
    return text, answers


def _without(text: str, cells: Sequence[Cell]) -> str:
    """Take out each cell's text, where blank lines set it apart."""
    for cell in cells:
        before, found, after = f"\n\n{text.rstrip()}\n\n".partition(f"\n\n{cell['source']}\n\n")
        if found:
            text = _joined(before, after)
    return text


def _without_prose(text: str, name: str) -> tuple[str, str]:
    """An answer's code, and the text of an earlier version that was merged into it."""
    before, function, after = around_function(text, name)
    prose = [part for part in (before, after) if _is_prose(part)]
    if not function or not prose:
        return text, ""
    code = [part for part in (before, function, after) if part not in prose]
    return _joined(*code), _joined(*prose)


def _is_prose(text: str) -> bool:
    return not parses(text) and not re.search(r"^[ \t]+\S", text, re.MULTILINE)


def _joined(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())
