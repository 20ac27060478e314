"""A course folder: its settings, its paths and its gradebook."""

import hmac
import json
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from filelock import FileLock, Timeout
from traitlets.config.loader import PyFileConfigLoader

from dlhelpers import __version__
from dlhelpers.files import write_json
from dlhelpers.folder.starting import activate_environment
from dlhelpers.sandbox.limits import Limits

if TYPE_CHECKING:
    from nbgrader.api import Gradebook

FORMAT = 1
CONFIG_FILE = "nbgrader_config.py"
IDENTITY_FILE = "dlhelpers.json"


class CourseError(Exception):
    """The message says what is wrong and what to do."""


class Course:
    def __init__(self, folder: Path) -> None:
        self.root = folder.resolve()
        if not (self.root / CONFIG_FILE).is_file():
            raise CourseError(
                f"{folder} has no {CONFIG_FILE}, so it is not a course. "
                "dlhelpers course init makes one."
            )
        try:
            with self.importable():
                self.config = PyFileConfigLoader(CONFIG_FILE, str(self.root)).load_config()
        except Exception as error:
            raise CourseError(f"{CONFIG_FILE} can't be run: {error!r}.") from error
        self.config.CourseDirectory.setdefault("root", str(self.root))
        settings = dict(self.config.DLHelpers)
        self.sandbox = settings.pop("sandbox", True)
        if self.sandbox not in (True, False, "required"):
            raise CourseError(
                f'DLHelpers.sandbox is {self.sandbox!r}: use True, False or "required".'
            )
        demonstrations = self.config.Execute.get("skip_cells_with_tag", "skip-execution")
        self.skipped_tags = frozenset({"skip-execution", demonstrations})
        self.timezone = zone_named(settings.pop("timezone", "UTC"))
        self.limits = _limits(settings)
        self._secret = self._read_secret()
        self._lock = FileLock(self.root / "grading" / ".lock")

    @contextmanager
    def importable(self) -> Iterator[None]:
        """nbgrader is run in the course's folder, so the settings may name a module there."""
        sys.path.append(str(self.root))
        try:
            yield
        finally:
            sys.path.remove(str(self.root))

    @cached_property
    def directory(self) -> Any:
        from nbgrader.coursedir import CourseDirectory

        return CourseDirectory(config=self.config)

    def folder(self, step: str, lesson: str, student: str = ".") -> Path:
        """`step` is source, release, submitted, autograded or feedback."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, lesson))

    def ignores(self, name: str) -> bool:
        """Whether nbgrader's settings leave out a file or a folder of this name."""
        return any(fnmatch(name, pattern) for pattern in self.directory.ignore)

    def records(self, lesson: str) -> Path:
        """Where dlhelpers keeps what the gradebook has no column for."""
        return self.root / "grading" / lesson

    def reports(self) -> Path:
        return self.root / "reports"

    def sources(self) -> Path:
        return self.folder("source", "lesson").parent

    def lessons(self) -> list[str]:
        return sorted(p.name for p in self.sources().glob("[!.]*") if any(p.glob("*.ipynb")))

    def require_lesson(self, lesson: str) -> None:
        if lesson not in self.lessons():
            raise CourseError(f"The course has no {lesson}. It has {', '.join(self.lessons())}.")

    def submitters(self, lesson: str) -> list[str]:
        names = (path.name for path in self._students_folder(lesson).glob("[!.]*"))
        return sorted(name for name in names if self.folder("submitted", lesson, name).exists())

    def _students_folder(self, lesson: str) -> Path:
        """The one with a folder for each student, wherever nbgrader's settings put that."""
        one, another = (self.folder("submitted", lesson, student) for student in ("a", "b"))
        return Path(os.path.commonpath([one, another]))

    def seed(self, lesson: str) -> int:
        """Code that learns one lesson's seed learns nothing about the next."""
        return int.from_bytes(hmac.digest(self._secret.encode(), lesson.encode(), "sha256")[:6])

    @contextmanager
    def gradebook(self) -> Iterator["Gradebook"]:
        from nbgrader.api import Gradebook, InvalidEntry
        from sqlalchemy.exc import SQLAlchemyError

        activate_environment()
        try:
            with Gradebook(self.directory.db_url, self.directory.course_id) as gradebook:
                yield gradebook
        except (SQLAlchemyError, InvalidEntry) as error:
            cause = str(getattr(error, "orig", None) or error).splitlines()[0]
            raise CourseError(
                f"The gradebook can't be read or written: {cause}. What it held is kept. Close any "
                "program that has it open, or mend the cause, and run this again."
            ) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One command at a time changes a course. It may nest, and ends with its process."""
        (self.root / "grading").mkdir(exist_ok=True)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            print("Another command is changing this course. Waiting for it.", file=sys.stderr)
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _read_secret(self) -> str:
        path = self.root / IDENTITY_FILE
        if not path.exists():
            write_json(
                path, {"format": FORMAT, "version": __version__, "seed": secrets.token_hex()}
            )
        try:
            identity = json.loads(path.read_bytes())
            if identity["format"] <= FORMAT:
                return str(identity["seed"])
            raise CourseError(
                f"This course was made by dlhelpers {identity['version']}, in a format that "
                f"version {__version__} can't read. Install that version or a later one."
            )
        except (ValueError, KeyError, TypeError) as error:
            raise CourseError(
                f"{path} is damaged. Restore it, or delete it for a new seed."
            ) from error


@contextmanager
def transaction(gradebook: "Gradebook") -> Iterator[None]:
    """Keep all of the changes or none. On its own, nbgrader commits after each."""
    session = gradebook.db()
    session.commit = session.flush
    try:
        with session.no_autoflush:
            yield
    except BaseException:
        session.rollback()
        raise
    finally:
        del session.commit
    session.commit()


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError) as error:
        raise CourseError(f"{name!r} is not a time zone. Write it as in Europe/Paris.") from error


def _limits(settings: dict[str, Any]) -> Limits:
    kinds = {field.name: int if field.type is int else float for field in fields(Limits)}
    for name, value in settings.items():
        if name not in kinds:
            known = ", ".join([*kinds, "sandbox", "timezone"])
            raise CourseError(f"{CONFIG_FILE} sets DLHelpers.{name}. The settings are {known}.")
        if not isinstance(value, int | float) or not 0 < value < 1e9 or not kinds[name](value):
            raise CourseError(f"DLHelpers.{name} is {value!r}, and should be a positive number.")
    numbers: dict[str, Any] = {name: kinds[name](value) for name, value in settings.items()}
    return Limits(**numbers)
