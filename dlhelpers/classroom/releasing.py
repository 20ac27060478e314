"""Turn a lesson's source into the notebook to hand out, and tell the gradebook about its cells."""

import re
import shutil
import tempfile
from pathlib import Path

from dlhelpers.documents.alignment import grade_id
from dlhelpers.documents.document import section
from dlhelpers.files import write_atomically, write_json

from .assignment import read_source, remember_wordings
from .course import Course, CourseError


def release(course: Course, lesson: str) -> None:
    """As `nbgrader generate_assignment --force`, but a failure leaves the last release in place."""
    from .cells import saving_cells
    from .generating import generate

    path, _ = read_source(course, lesson)
    with tempfile.TemporaryDirectory() as temporary:
        draft, notebook = generate(course, lesson, Path(temporary))
        remember_wordings(course, lesson, path.name)
        with saving_cells(course, lesson, path.stem, notebook):
            _replace_files(course.folder("release", lesson), draft)


def _replace_files(released: Path, draft: Path) -> None:
    """Each file is the old one or the new one, and never half of either."""
    names = {path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
    for name in sorted(names):
        write_atomically(released / name, (draft / name).read_bytes())
        shutil.copymode(draft / name, released / name)
    for path in list(released.rglob("*")):
        if path.is_file() and path.relative_to(released) not in names:
            path.unlink()


def set_points(course: Course, lesson: str, name: str, points: float) -> None:
    """Change what an exercise, a test cell or a written answer is worth, and release again."""
    if not 0 <= points < 1e6:
        raise CourseError(f"The points are {points:g}, and should be 0 or more.")
    path, notebook = read_source(course, lesson)
    graded = [cell for cell in notebook["cells"] if "points" in section(cell, "nbgrader")]
    cells = {grade_id(cell).removeprefix("check_"): cell for cell in graded}
    if not (cell := cells.get(name.removeprefix("check_"))):
        raise CourseError(f"{lesson} gives no points for {name}. It has {', '.join(cells)}.")
    cell["metadata"]["nbgrader"]["points"] = points
    cell["source"] = re.sub(r"\)\.points\([\d.]+\)", f").points({points:g})", cell["source"])
    before = path.read_bytes()
    write_json(path, notebook)
    try:
        release(course, lesson)
    except (CourseError, OSError):
        write_atomically(path, before)
        raise
