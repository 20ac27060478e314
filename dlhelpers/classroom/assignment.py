"""A lesson as this course sets it: its cells, its tests and its files. No solution is in here."""

import json
import re
import runpy
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlhelpers import __version__
from dlhelpers.checking import EXERCISES
from dlhelpers.documents import Document, UnreadableFile
from dlhelpers.documents.alignment import grade_id, is_answer, without_points
from dlhelpers.documents.document import (
    Cell,
    Notebook,
    read_notebook,
    recorded_exercises,
    section,
    tags,
)
from dlhelpers.files import write_json
from dlhelpers.lessons.history import given_to

from .answers import is_text
from .course import Course, CourseError

if TYPE_CHECKING:
    from nbgrader.api import Gradebook

WORDINGS = "wordings.json"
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
    wordings: list[str]  # of the prose round the written answers, in every release so far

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
    """What was handed out has no hidden tests, and may have had other .points(...) or none."""
    hidden = r"(?s)#* *=*\s*BEGIN (HIDDEN TESTS|MARK SCHEME).*?END \1[^\n]*"
    ours = re.sub(hidden, "", locked["source"]).strip()
    forms = (without_points(form).split() for form in (locked["source"], ours))
    return without_points(theirs["source"]).split() not in forms


def exercise_checked_by(cell: Cell) -> str:
    call = _CHECK.fullmatch(re.sub(r"#.*", "", cell["source"]).strip())
    return call[1] if call else ""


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


def files_beside(course: Course, notebook: Path) -> dict[str, bytes]:
    names = (path.relative_to(notebook.parent) for path in sorted(notebook.parent.rglob("*")))
    return {
        name.as_posix(): (notebook.parent / name).read_bytes()
        for name in names
        if name.suffix != ".ipynb" and not any(map(course.ignores, name.parts))
        if (notebook.parent / name).is_file()
    }


def remember_wordings(course: Course, lesson: str, name: str) -> None:
    """Before a release is replaced. A question as it once was must not pass for an answer."""
    with suppress(UnreadableFile):
        cells = read_notebook(course.folder("release", lesson) / name)["cells"]
        write_json(course.records(lesson) / WORDINGS, _wordings(course, lesson, cells))


def _wordings(course: Course, lesson: str, cells: list[Cell]) -> list[str]:
    places = [p for p, c in enumerate(cells) if is_answer(c) and c["cell_type"] == "markdown"]
    near = (cell for place in places for cell in cells[max(0, place - 1) : place + 2])
    wordings = {cell["source"].strip() for cell in near if is_text(cell)}
    with suppress(FileNotFoundError, ValueError):
        wordings.update(json.loads((course.records(lesson) / WORDINGS).read_bytes()))
    return sorted(wordings - {""})


def read_assignment(course: Course, lesson: str, gradebook: "Gradebook") -> Assignment:
    path, notebook = read_source(course, lesson)
    cells = notebook["cells"]
    _blank_answers(cells, gradebook, lesson, path)
    files = files_beside(course, path)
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
        skipped_tags=course.skipped_tags,
        given=given_to(ours.get("lesson"), recorded_exercises(notebook), exercises.values()),
        wordings=_wordings(course, lesson, cells),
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
            name = exercise_checked_by(cell)
            version = section(notebook, "dlhelpers").get("version", __version__)
            if name in EXERCISES:
                exercises[grade_id(cell)] = name
            elif name and section(cell, "dlhelpers").get("id") == f"check_{name}":
                raise another_version(version, f"The installed one has no exercise {name}.")
            else:
                tests.append(grade_id(cell))
    return exercises, tests
