"""Make a new nbgrader course from the lessons."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from dlhelpers.files import write_atomically
from dlhelpers.lessons import graded_lessons, lesson_names
from dlhelpers.sandbox.limits import Limits

from .course import CONFIG_FILE, Course, CourseError, zone_named
from .releasing import release

ARRIVING = ".dlhelpers-init-"
OWN_EXCHANGE = 'str(Path(__file__).resolve().parent / "exchange")'
CONFIG = '''\
"""nbgrader reads this file when it is run in this folder, and so does dlhelpers course."""

import os
import sysconfig
from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "dlhelpers"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.Exchange.root = {exchange}

# Due dates, and the times that an LMS gives without a zone, are in this one.
c.DLHelpers.timezone = "{timezone}"

# What one submission may use in dlhelpers course grade.
{limits}

# Demonstrations, training runs and widgets earn no points, so grading skips them.
c.Execute.skip_cells_with_tag = "{demo_tag}"

# A test cell that a learner has deleted is put back.
c.OverwriteCells.add_missing_cells = True

# The gradebook needs alembic, which is not on PATH unless the environment was activated.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
'''


def create_course(
    course: Path, lessons: Sequence[str] = (), timezone: str = "UTC", exchange: Path | None = None
) -> None:
    """Fill a new or empty folder with source/, release/, a gradebook and its settings."""
    from dlhelpers.lessons.building import DEMO_TAG

    if course.exists() and (not course.is_dir() or any(_is_kept(p) for p in course.iterdir())):
        raise CourseError(f"{course} already exists and is not empty. Choose a new folder.")
    limits = "\n".join(f"c.DLHelpers.{name} = {most}" for name, most in asdict(Limits()).items())
    shared = repr(str(exchange.resolve())) if exchange else OWN_EXCHANGE
    zone = zone_named(timezone)
    config = CONFIG.format(timezone=zone, limits=limits, demo_tag=DEMO_TAG, exchange=shared)
    # Built elsewhere first, so that an interruption leaves no half of a course behind.
    with tempfile.TemporaryDirectory() as temporary:
        draft = Path(temporary)
        (draft / CONFIG_FILE).write_text(config, encoding="utf-8")
        for folder in ("exchange", "submitted"):
            (draft / folder).mkdir()
        for lesson in dict.fromkeys(lessons or graded_lessons()):
            add_lesson(Course(draft), lesson)
        _move_in(draft, course)


def _is_kept(path: Path) -> bool:
    """All but what a killed run of this command has left."""
    return not path.name.startswith(ARRIVING)


def _move_in(draft: Path, course: Path) -> None:
    """Copying can fill the course's disk, so nothing gets its name until all of it is there."""
    course.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=course, prefix=ARRIVING) as temporary:
        arriving = Path(temporary)
        try:
            shutil.copytree(draft, arriving, dirs_exist_ok=True)
        except shutil.Error as error:
            _, _, cause = error.args[0][0]
            raise CourseError(f"{course} can't be written: {cause}. No course was made.") from error
        for item in list(arriving.iterdir()):
            item.rename(course / item.name)


def add_lesson(course: Course, lesson: str) -> None:
    from dlhelpers.lessons.building import lesson_text

    if lesson not in graded_lessons():
        fault = "has nothing to grade" if lesson in lesson_names() else "is not a lesson"
        raise CourseError(f"{lesson} {fault}. Choose from {', '.join(graded_lessons())}.")
    source = course.folder("source", lesson) / f"{lesson}.ipynb"
    write_atomically(source, lesson_text(lesson, "course"), overwrite=False)
    release(course, lesson)
