"""What was collected for a lesson, beyond the files themselves."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dlhelpers.files import write_json

from .course import Course, CourseError


@dataclass(frozen=True)
class Receipt:
    """For the attempt that counts. The fields are those of its Upload."""

    lms: str
    digest: str
    order: int = 0
    late: bool = False
    reply: str = ""


@dataclass
class Receipts:
    students: dict[str, Receipt] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # of the last collection


def load_receipts(course: Course, lesson: str) -> Receipts:
    path = _path(course, lesson)
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else asdict(Receipts())
        students = {student: Receipt(**fields) for student, fields in stored["students"].items()}
        return Receipts(students, stored["strays"])
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise CourseError(f"{path} is damaged. Delete it, and collect again.") from error


def save_receipts(course: Course, lesson: str, receipts: Receipts) -> None:
    write_json(_path(course, lesson), asdict(receipts))


def _path(course: Course, lesson: str) -> Path:
    return course.records(lesson) / "receipts.json"
