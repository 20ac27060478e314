"""What a grade depends on besides the submission, as digests that are stored with it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.alignment import grade_id, is_answer, without_points
from dlhelpers.documents.document import Cell, read_notebook, section, tags
from dlhelpers.sandbox.places import PACKAGE

from ..assignment import exercise_checked_by, files_beside, is_locked, read_source
from ..course import Course
from ..outcomes import Outcome

CHECKER = ("checking", "exercises", "reference", "documents", "sandbox", "classroom/grading")


def checker_digest() -> str:
    sources = [path for part in CHECKER for path in sorted((PACKAGE / part).rglob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def limits_digest(course: Course, sandboxed: bool) -> str:
    return _digest([asdict(course.limits), sandboxed])


class Setting:
    """All in a lesson that can change a verdict. Its prose can't, nor what an exercise is worth."""

    def __init__(self, course: Course, lesson: str) -> None:
        path, notebook = read_source(course, lesson)
        self._course, self._lesson, self._name = course, lesson, path.name
        self._parts, self._files = _graded_parts(notebook["cells"]), files_beside(course, path)
        code = [
            without_points(cell["source"])
            for cell in notebook["cells"]
            if cell["cell_type"] == "code" and course.skipped_tags.isdisjoint(tags(cell))
        ]
        files = {name: hashlib.sha256(data).hexdigest() for name, data in self._files.items()}
        # If an upgrade changed this, it would regrade the class.
        self.digest = _digest([self._parts, code, files, course.seed(lesson)])

    def was_used_for(self, outcome: Outcome) -> bool:
        """nbgrader and the first release stored no digest, but the graded copy holds the tests."""
        if outcome.lesson:
            return outcome.lesson == self.digest
        folder = self._course.folder("autograded", self._lesson, outcome.student)
        try:
            cells = read_notebook(folder / self._name)["cells"]
            files = {name: (folder / name).read_bytes() for name in self._files}
        except (UnreadableFile, OSError):
            return False
        return files == self._files and _graded_parts(cells) == self._parts


def _graded_parts(cells: Sequence[Cell]) -> dict[str, tuple[str, float]]:
    """A plain test's partial credit is in points, so its verdict depends on its worth."""
    parts = {}
    for cell in cells:
        marks = section(cell, "nbgrader")
        if is_answer(cell) or marks.get("task"):
            parts[grade_id(cell)] = ("", 0.0)
        elif is_locked(cell) and marks.get("grade"):
            worth = 0 if exercise_checked_by(cell) else marks.get("points", 0)
            parts[grade_id(cell)] = (without_points(cell["source"]), float(worth))
    return parts


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
