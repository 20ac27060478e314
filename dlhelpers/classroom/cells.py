"""Tell the gradebook which cells a lesson has. Unlike nbgrader, do so after grading too."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nbgrader import api, utils
from sqlalchemy import delete

from .course import Course, CourseError, transaction
from .ledger import Ledger


@contextmanager
def saving_cells(course: Course, lesson: str, name: str, notebook: Any) -> Iterator[None]:
    """They are kept only if the block succeeds. `notebook` has hidden tests, and no solutions."""
    with course.gradebook() as gradebook, transaction(gradebook):
        assignment = gradebook.update_or_create_assignment(lesson)
        for other in [book.name for book in assignment.notebooks if book.name != name]:
            if assignment.num_submissions:
                raise CourseError(f"{lesson} was graded as {other}.ipynb. Give it that name again.")
            gradebook.remove_notebook(other, lesson)
        kernel = json.dumps(notebook.metadata.get("kernelspec", {}))
        book = gradebook.update_or_create_notebook(name, lesson, kernelspec=kernel)
        Ledger(course, lesson, gradebook).settle()  # the marks so far are out of the old points
        for kind, wanted in _rows(notebook.cells).items():
            _replace_rows(gradebook.db, kind, book.id, wanted)
        gradebook.db.flush()
        Ledger(course, lesson, gradebook).settle()
        yield


def _rows(cells: list[Any]) -> dict[Any, dict[str, dict[str, Any]]]:
    kinds = api.GradeCell, api.TaskCell, api.SolutionCell, api.SourceCell
    rows: dict[Any, dict[str, dict[str, Any]]] = {kind: {} for kind in kinds}
    for cell in cells:
        marks = cell.metadata.get("nbgrader", {})
        name, locked = marks.get("grade_id"), utils.is_locked(cell)
        if utils.is_grade(cell) or utils.is_task(cell):
            kind = api.TaskCell if utils.is_task(cell) else api.GradeCell
            rows[kind][name] = {"max_score": float(marks["points"]), "cell_type": cell.cell_type}
        if utils.is_solution(cell):
            rows[api.SolutionCell][name] = {}
        if locked or utils.is_solution(cell) or utils.is_task(cell):
            text = {"source": cell.source, "checksum": marks.get("checksum")}
            rows[api.SourceCell][name] = text | {"cell_type": cell.cell_type, "locked": locked}
    return rows


def _replace_rows(db: Any, kind: Any, notebook: str, wanted: dict[str, dict[str, Any]]) -> None:
    """The marks of a cell that goes are still among the facts, and come back if it does."""
    present = {row.name: row for row in db.query(kind).filter(kind.notebook_id == notebook)}
    for name in present.keys() - wanted.keys():
        for table in (api.Grade, api.Comment):
            db.execute(delete(table.__table__).filter_by(cell_id=present[name].id))
        db.delete(present[name])
    for name, values in wanted.items():
        row = present.get(name) or kind(name=name, notebook_id=notebook)
        for column, value in values.items():
            setattr(row, column, value)
        db.add(row)
