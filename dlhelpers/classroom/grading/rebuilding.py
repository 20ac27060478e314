"""The graded copy of a notebook: the course's own cells, with the learner's work in them."""

import copy
from collections.abc import Iterator
from pathlib import Path

from dlhelpers.documents import Document
from dlhelpers.documents.alignment import Alignment, function_of, grade_id, is_answer, is_blank
from dlhelpers.documents.attempts import attempts_in
from dlhelpers.documents.document import Cell, Notebook, tags

from ..assignment import Assignment, is_edited, is_locked
from . import written


def rebuild(alignment: Alignment, assignment: Assignment) -> Notebook:
    """Nothing that the learner wrote is left out, and none of their outputs or metadata is kept."""
    cells = [cell for pair in alignment.merged() for cell in _cells(*pair, assignment)]
    by_name = {grade_id(cell): cell for cell in cells}
    for place, ours in enumerate(alignment.course):
        if written.is_prose_answer(ours):
            by_name[grade_id(ours)].update(_gathered(alignment, place, assignment))
    taken: set[str] = set()
    for number, cell in enumerate(cells):
        if not cell.get("id") or cell["id"] in taken:
            cell["id"] = f"learner-{number}"
        taken.add(cell["id"])
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return {"cells": cells, "metadata": assignment.metadata, "nbformat": 4, "nbformat_minor": 5}


def answers_document(alignment: Alignment, assignment: Assignment) -> Document:
    """The course's set-up, and then the learner's code in the order in which they left it."""
    course = alignment.course
    tests = {*assignment.exercises, *assignment.tests}
    setup = [
        cell["source"]
        for cell in course
        if assignment.runs(cell) and not is_answer(cell) and grade_id(cell) not in tests
    ]
    kinds = {mine: course[place]["cell_type"] for place, mine in alignment.found.items()}
    code = [
        cell["source"]
        for position, cell in enumerate(alignment.theirs)
        if kinds.get(position, cell["cell_type"]) == "code" or cell["cell_type"] == "code"
    ]
    return Document(Path(f"{assignment.name}.ipynb"), (*setup, *code))


def cells_to_run(
    notebook: Notebook, alignment: Alignment, assignment: Assignment
) -> dict[str, str]:
    """What a kernel would run, down to the last plain test, by grade_id or else by cell id."""
    written = {function_of(alignment.course[p]) for p, found in alignment.attempts.items() if found}
    stubs = [
        cell for cell in alignment.course if function_of(cell) and function_of(cell) in written
    ]
    cells, waiting = {}, set(assignment.tests)
    for cell in notebook["cells"]:
        key = grade_id(cell) or f"cell {cell['id']}"
        superseded = any(is_blank(cell["source"], stub) for stub in stubs)
        wanted = assignment.runs(cell) and key not in assignment.exercises and not superseded
        if key in waiting or (waiting and wanted):
            cells[key] = cell["source"]
        waiting.discard(key)
    return cells


def _cells(ours: Cell | None, theirs: Cell | None, assignment: Assignment) -> Iterator[Cell]:
    if ours is None:
        assert theirs
        yield _own(theirs, tags(theirs) & assignment.skipped_tags)
        return
    cell = copy.deepcopy(ours)
    if theirs and not is_locked(ours):
        cell["source"] = theirs["source"]
        cell |= _attachments(theirs, cell["cell_type"])
    yield cell
    if theirs and is_locked(ours) and is_edited(theirs, ours) and theirs["source"].strip():
        answers = attempts_in(Document(Path(), (theirs["source"],)))
        yield _own(theirs, set() if answers else set(assignment.skipped_tags))


def _gathered(alignment: Alignment, place: int, assignment: Assignment) -> Cell:
    """The whole of a written answer, with its pictures."""
    pieces = written.pieces(alignment, place, assignment)
    pictures: dict[str, object] = {}
    for position in pieces:
        pictures |= _attachments(alignment.theirs[position], "markdown").get("attachments", {})
    text = "\n\n".join(pieces.values()) or alignment.course[place]["source"]
    return {"source": text} | ({"attachments": pictures} if pictures else {})


def _own(cell: Cell, labels: set[str]) -> Cell:
    kind = cell["cell_type"]
    metadata = {"tags": sorted(labels)} if labels else {}
    made = {"cell_type": kind, "source": cell["source"], "metadata": metadata}
    return made | _attachments(cell, kind)


def _attachments(cell: Cell, kind: str) -> Cell:
    """The pictures pasted into a written answer."""
    pasted = cell.get("attachments")
    if kind != "markdown" or not isinstance(pasted, dict):
        return {}
    bundles = {name: bundle for name, bundle in pasted.items() if isinstance(bundle, dict)}
    return {"attachments": bundles} if bundles else {}
