"""What a grade depends on besides the submission, as digests that are stored with it."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.alignment import grade_id, is_answer
from dlhelpers.documents.document import Cell, read_notebook, section, tags
from dlhelpers.sandbox.places import PACKAGE

from ..assignment import Assignment, is_locked
from ..course import CONFIG_FILE, Course

CHECKER = ("checking", "exercises", "reference", "documents", "sandbox", "classroom/grading")


def checker_digest() -> str:
    sources = [path for part in CHECKER for path in sorted((PACKAGE / part).rglob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def settings_digest(course: Course, sandboxed: bool) -> str:
    return _digest([(course.root / CONFIG_FILE).read_bytes().hex(), sandboxed])


def lesson_digest(assignment: Assignment, seed: int) -> str:
    """Of what the instructor has set. If an upgrade changed this, it would regrade the class."""
    cells = [
        [cell["cell_type"], cell["source"], grade_id(cell), _worth(cell), sorted(tags(cell))]
        for cell in assignment.cells
    ]
    files = {name: hashlib.sha256(data).hexdigest() for name, data in assignment.files.items()}
    return _digest([cells, files, seed])


def was_graded_on(assignment: Assignment, autograded: Path) -> bool:
    """The first release stored no digest of the lesson, but the graded copy holds its tests."""
    try:
        cells = read_notebook(autograded / f"{assignment.name}.ipynb")["cells"]
        files = {name: (autograded / name).read_bytes() for name in assignment.files}
    except (UnreadableFile, OSError):
        return False
    return files == assignment.files and _graded_parts(cells) == _graded_parts(assignment.cells)


def _graded_parts(cells: Sequence[Cell]) -> dict[str, tuple[float, str]]:
    return {
        grade_id(cell): (_worth(cell), cell["source"] if is_locked(cell) else "")
        for cell in cells
        if is_answer(cell) or is_locked(cell)
    }


def _worth(cell: Cell) -> float:
    return float(section(cell, "nbgrader").get("points", 0))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
