"""The students of a course, and every name by which an LMS may know one."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from dlhelpers.files import write_json

from .course import Course, CourseError, transaction

if TYPE_CHECKING:
    from nbgrader.api import Gradebook


@dataclass(frozen=True)
class Student:
    id: str
    first: str = ""
    last: str = ""
    email: str = ""
    lms_id: str = ""  # the LMS's own number for them, if it has one
    aliases: dict[str, str] = field(default_factory=dict)  # "id", "username" and "sis"

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()

    @property
    def keys(self) -> set[str]:
        return {key(value) for value in (self.id, self.email, *self.aliases.values()) if value}


def key(identifier: str) -> str:
    return unicodedata.normalize("NFC", identifier).strip().casefold()


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self.by_lms_id = {s.lms_id: s for s in self.students.values() if s.lms_id}
        self._known: dict[str, list[Student]] = defaultdict(list)
        self._names: dict[str, list[Student]] = defaultdict(list)
        for student in self.students.values():
            self._names[key(student.name)].append(student)
            for known in student.keys:
                self._known[known].append(student)

    def find(self, *identifiers: str) -> Student | None:
        """The one student whom these ids, usernames or addresses name. Two are as bad as none."""
        named = (self._known.get(key(identifier), []) for identifier in identifiers)
        found = {students[0].id for students in named if len(students) == 1}
        if len(identifiers) == 1 and identifiers[0] in self.students:
            found = {identifiers[0]}
        return self.students[found.pop()] if len(found) == 1 else None

    def named(self, name: str) -> Student | None:
        namesakes = self._names.get(key(name), []) if name else []
        return namesakes[0] if len(namesakes) == 1 else None


def load_roster(course: Course, gradebook: "Gradebook") -> Roster:
    try:
        aliases = json.loads(_path(course).read_bytes()) if _path(course).exists() else {}
        return Roster(
            Student(
                row.id,
                row.first_name or "",
                row.last_name or "",
                row.email or "",
                row.lms_user_id or "",
                dict(aliases.get(row.id, {})),
            )
            for row in gradebook.students
        )
    except (ValueError, TypeError, AttributeError) as error:
        raise CourseError(
            f"{_path(course)} is damaged. Delete it, and import the roster again."
        ) from error


def id_of(course: Course, student: str) -> str:
    """Given any id, username or address of theirs. One that the roster lacks stays as it is."""
    with course.gradebook() as gradebook:
        found = load_roster(course, gradebook).find(student)
    return found.id if found else student


def save_roster(course: Course, gradebook: "Gradebook", roster: Roster) -> None:
    with transaction(gradebook):
        for s in roster.students.values():
            details = {"first_name": s.first, "last_name": s.last, "email": s.email}
            details["lms_user_id"] = s.lms_id
            gradebook.update_or_create_student(s.id, **{k: v or None for k, v in details.items()})
        write_json(_path(course), {s.id: s.aliases for s in roster.students.values()})


def _path(course: Course) -> Path:
    return course.root / "grading" / "aliases.json"
