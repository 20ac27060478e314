"""Make a new nbgrader course from the lessons."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from dlhelpers.files import write_atomically
from dlhelpers.lessons import graded_lessons, lesson_names
from dlhelpers.sandbox.limits import Limits

from .course import CONFIG_FILE, Course, CourseError, zone_named
from .lateness import load_policy, save_policy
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

    limits = "\n".join(f"c.DLHelpers.{name} = {most}" for name, most in asdict(Limits()).items())
    zone, shared = zone_named(timezone), _exchange(exchange)
    config = CONFIG.format(timezone=zone, limits=limits, demo_tag=DEMO_TAG, exchange=shared)
    with _draft_of(course) as draft:
        (draft / CONFIG_FILE).write_text(config, encoding="utf-8")
        for lesson in dict.fromkeys(lessons or graded_lessons()):
            add_lesson(Course(draft), lesson)


def create_next_term(
    course: Path,
    old: Course,
    lessons: Sequence[str] = (),
    timezone: str | None = None,
    exchange: Path | None = None,
) -> None:
    """The old lessons, settings and late policy, with a new seed and no students or dates."""
    for lesson in lessons:
        old.require_lesson(lesson)
    settings = [f"c.DLHelpers.timezone = {zone_named(timezone).key!r}"] if timezone else []
    if exchange or not Path(old.config.Exchange.get("root", "")).is_relative_to(old.root):
        settings.append(f"c.Exchange.root = {_exchange(exchange)}")  # the old one has their work
    with _draft_of(course) as draft:
        for module in old.root.glob("*.py"):
            shutil.copyfile(module, draft / module.name)
        if settings:
            with (draft / CONFIG_FILE).open("a", encoding="utf-8") as file:
                print("", "from pathlib import Path", *settings, sep="\n", file=file)
        new = Course(draft)
        _require_own_files(new)
        left_out = set(old.lessons()) - set(lessons or old.lessons())
        for path in old.sources().rglob("*"):
            name = path.relative_to(old.sources())
            if path.is_file() and name.parts[0] not in left_out:
                write_atomically(new.sources() / name, path.read_bytes())
        save_policy(new, load_policy(old))
        for lesson in new.lessons():
            release(new, lesson)


def _exchange(shared: Path | None) -> str:
    return repr(str(shared.resolve())) if shared else OWN_EXCHANGE


def _require_own_files(course: Course) -> None:
    folders = (course.folder(step, "lesson") for step in ("source", "release", "submitted"))
    inside = all(folder.resolve().is_relative_to(course.root) for folder in folders)
    if not inside or "db_url" in course.config.CourseDirectory:
        raise CourseError(
            f"The old {CONFIG_FILE} fixes where the course's folders or its gradebook are, so the "
            "new course would share them. Take that setting out, and run this again."
        )


@contextmanager
def _draft_of(course: Path) -> Iterator[Path]:
    """A course is built elsewhere first, so that an interruption leaves no half of one behind."""
    if course.exists() and (not course.is_dir() or any(_is_kept(p) for p in course.iterdir())):
        raise CourseError(f"{course} already exists and is not empty. Choose a new folder.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        draft = Path(temporary)
        for folder in ("exchange", "submitted"):
            (draft / folder).mkdir()
        yield draft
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
