"""What was collected for a lesson, beyond the files themselves."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from dlhelpers.files import write_json

from .course import Course, CourseError


@dataclass(frozen=True)
class Receipt:
    """For one attempt. The fields are those of its Upload."""

    lms: str
    digest: str
    order: int = 0
    late: bool = False
    reply: str = ""


@dataclass
class Receipts:
    students: dict[str, Receipt] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # of the last collection
    attempts: dict[str, dict[str, Receipt]] = field(default_factory=dict)  # by their files' digest
    chosen: set[str] = field(default_factory=set)  # students whose attempt the instructor picked

    def remember(self, student: str, digest: str) -> None:
        """The attempt that counts is about to be set aside, and its files have this digest."""
        receipt = self.students.get(student, Receipt("plain", digest))
        self.attempts.setdefault(student, {})[digest] = receipt


def load_receipts(course: Course, lesson: str) -> Receipts:
    path = _path(course, lesson)
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else asdict(Receipts())
        attempts = {
            student: {digest: Receipt(**fields) for digest, fields in pairs}
            for student, pairs in stored.get("attempts", {}).items()
        }
        students = {student: Receipt(**fields) for student, fields in stored["students"].items()}
        return Receipts(students, stored["strays"], attempts, set(stored.get("chosen", ())))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise CourseError(f"{path} is damaged. Delete it, and collect again.") from error


def save_receipts(course: Course, lesson: str, receipts: Receipts) -> None:
    stored: dict[str, Any] = asdict(receipts) | {"chosen": sorted(receipts.chosen)}
    # As pairs, which keep the order of arrival.
    stored["attempts"] = {s: list(each.items()) for s, each in stored["attempts"].items()}
    write_json(_path(course, lesson), stored)


def _path(course: Course, lesson: str) -> Path:
    return course.records(lesson) / "receipts.json"
