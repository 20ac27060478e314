"""A lesson as this course sets it: its cells, its tests and its files. No solution is in here."""

import re
import runpy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlhelpers import __version__
from dlhelpers.checking import EXERCISES
from dlhelpers.documents import Document, UnreadableFile
from dlhelpers.documents.alignment import grade_id, is_answer
from dlhelpers.documents.document import (
    Cell,
    Notebook,
    read_notebook,
    recorded_exercises,
    section,
    tags,
)
from dlhelpers.lessons.history import given_to

from .course import Course, CourseError

if TYPE_CHECKING:
    from nbgrader.api import Gradebook

_CHECK = re.compile(r"""check\(["']?(\w+)["']?\)(\.points\([\d.]+\))?""")


@dataclass(frozen=True)
class Assignment:
    lesson: str
    name: str  # the notebook's, without .ipynb
    metadata: dict[str, Any]
    cells: list[Cell]  # answers are blank, and hidden tests are in place
    exercises: dict[str, str]  # the test cells that call the checker, and on what
    tests: list[str]  # the other test cells
    files: dict[str, bytes]  # those beside the notebook
    modules: list[str]  # the files that register exercises of the instructor's own
    skipped_tags: frozenset[str]
    given: list[str]  # the exercises of earlier lessons

    @property
    def version(self) -> str:
        return str(self.metadata.get("dlhelpers", {}).get("version", __version__))

    def runs(self, cell: Cell) -> bool:
        return cell["cell_type"] == "code" and self.skipped_tags.isdisjoint(tags(cell))


def is_locked(cell: Cell) -> bool:
    """nbgrader puts such a cell back as the instructor wrote it."""
    kinds = ("grade", "locked", "task")
    return not is_answer(cell) and any(map(section(cell, "nbgrader").get, kinds))


def is_edited(theirs: Cell, locked: Cell) -> bool:
    """What was handed out has no hidden tests, and the learner edition has no .points(...)."""
    hidden = r"(?s)#* *=*\s*BEGIN (HIDDEN TESTS|MARK SCHEME).*?END \1[^\n]*"
    ours = re.sub(hidden, "", locked["source"]).strip()
    forms = (locked["source"], ours, re.sub(r"\.points\(.*\)$", "", ours))
    return theirs["source"].split() not in (form.split() for form in forms)


def read_source(course: Course, lesson: str) -> tuple[Path, Notebook]:
    course.require_lesson(lesson)
    path, *others = sorted(course.folder("source", lesson).glob("*.ipynb"))
    if others:
        raise CourseError(
            f"{path.parent} has {len(others) + 1} notebooks, and dlhelpers takes one for each "
            "lesson. Give each a folder of its own, or use nbgrader's commands."
        )
    try:
        return path, read_notebook(path)
    except UnreadableFile as error:
        raise CourseError(str(error)) from error


def solutions(course: Course, lesson: str) -> Document:
    path, notebook = read_source(course, lesson)
    return Document(path, tuple(c["source"] for c in notebook["cells"] if c["cell_type"] == "code"))


def read_assignment(course: Course, lesson: str, gradebook: "Gradebook") -> Assignment:
    from nbgrader.utils import find_all_files

    path, notebook = read_source(course, lesson)
    cells = notebook["cells"]
    _blank_answers(cells, gradebook, lesson, path)
    beside = map(Path, find_all_files(str(path.parent), [*course.directory.ignore, "*.ipynb"]))
    files = {file.relative_to(path.parent).as_posix(): file.read_bytes() for file in sorted(beside)}
    modules = [
        name
        for name, content in files.items()
        if name.endswith(".py") and b"dlhelpers" in content and b"register(" in content
    ]
    for name in modules:
        try:
            runpy.run_path(str(path.parent / name))
        except Exception as error:
            raise CourseError(f"{path.parent / name} can't be run: {error!r}.") from error
    exercises, tests = _test_cells(cells, notebook)
    skipped = {"skip-execution", course.config.Execute.get("skip_cells_with_tag", "skip-execution")}
    ours = section(notebook, "dlhelpers")
    return Assignment(
        lesson=lesson,
        name=path.stem,
        metadata=notebook["metadata"],
        cells=cells,
        exercises=exercises,
        tests=tests,
        files=files,
        modules=modules,
        skipped_tags=frozenset(skipped),
        given=given_to(ours.get("lesson"), recorded_exercises(notebook), exercises.values()),
    )


def another_version(version: str, reason: str) -> CourseError:
    if version == __version__:
        return CourseError(
            f"This course was made with another revision of dlhelpers {version} than the one that "
            f"is installed. {reason} Nothing was graded. Go back to that revision to grade it."
        )
    return CourseError(
        f"This course has the lessons of dlhelpers {version}, and {__version__} is installed. "
        f"{reason} Nothing was graded. Install version {version} to grade this course."
    )


def _blank_answers(cells: list[Cell], gradebook: "Gradebook", lesson: str, path: Path) -> None:
    """Replace each solution by what was handed out, which the gradebook remembers."""
    from nbgrader.api import MissingEntry

    stale = CourseError(
        f"The graded cells or the points in {path} are not those in the gradebook. "
        f"Run: dlhelpers course release COURSE {lesson}"
    )
    try:
        known = gradebook.find_notebook(path.stem, lesson)
    except MissingEntry as error:
        raise stale from error
    released = {cell.name: cell for cell in known.source_cells}
    graded = [cell for cell in cells if is_answer(cell) or is_locked(cell)]
    points = {cell.name: cell.max_score for cell in (*known.grade_cells, *known.task_cells)}
    if sorted(map(grade_id, graded)) != sorted(released):
        raise stale
    for cell in graded:
        marks, original = cell["metadata"]["nbgrader"], released[grade_id(cell)]
        if original.name in points and points[original.name] != float(marks.get("points", -1)):
            raise stale
        marks |= {"checksum": original.checksum, "cell_type": cell["cell_type"]}
        if is_answer(cell) or "AUTOTEST" in cell["source"]:
            cell["source"] = original.source
            cell.pop("attachments", None)


def _test_cells(cells: list[Cell], notebook: Notebook) -> tuple[dict[str, str], list[str]]:
    exercises, tests = {}, []
    for cell in cells:
        if (
            is_locked(cell)
            and section(cell, "nbgrader").get("grade")
            and cell["cell_type"] == "code"
        ):
            call = _CHECK.fullmatch(re.sub(r"#.*", "", cell["source"]).strip())
            version = section(notebook, "dlhelpers").get("version", __version__)
            if call and call[1] in EXERCISES:
                exercises[grade_id(cell)] = call[1]
            elif call and section(cell, "dlhelpers").get("id") == f"check_{call[1]}":
                raise another_version(version, f"The installed one has no exercise {call[1]}.")
            else:
                tests.append(grade_id(cell))
    return exercises, tests
