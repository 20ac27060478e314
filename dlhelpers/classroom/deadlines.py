"""Due dates and extensions. The gradebook holds times in UTC, with no zone attached."""

import json
import re
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from dlhelpers.files import write_json

from .changes import Change
from .course import Course, CourseError

_NAMES_A_ZONE = re.compile(r":[\d.]+ *([-+]\d|(?![AP]M\b)[A-Z])", re.IGNORECASE)


def in_utc(moment: datetime, zone: tzinfo) -> datetime:
    """`zone` applies if the time has none of its own."""
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)


def in_zone(moment: datetime, zone: tzinfo) -> str:
    return f"{moment.replace(tzinfo=UTC).astimezone(zone):%Y-%m-%d %H:%M} ({zone})"


def read_time(text: str, zone: tzinfo) -> datetime:
    """A date alone means the end of that day."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError as error:
        raise CourseError(f'{text!r} is not a time. Write it as "2027-01-31 17:00".') from error
    if len(text.strip()) <= len("2027-01-31"):
        moment = moment.replace(hour=23, minute=59, second=59)
    if in_utc(moment, zone) != in_utc(moment.replace(fold=1), zone):
        raise CourseError(f"The clocks change at {text} in {zone}. Add the offset, as in +01:00.")
    return in_utc(moment, zone)


def read_timestamp(path: Path, zone: tzinfo) -> datetime | None:
    """A timestamp.txt, as nbgrader reads it but for the zone. Raises ValueError."""
    from nbgrader.utils import parse_utc

    if not path.is_file() or not (text := path.read_text("utf-8-sig").strip()):
        return None
    try:
        moment: datetime = parse_utc(text)
    except OverflowError as error:
        raise ValueError(text) from error
    return moment if _NAMES_A_ZONE.search(text) else in_utc(moment, zone)


def set_due_date(
    course: Course, lesson: str, due: datetime, student: str | None = None
) -> list[Change]:
    """With a student, this is an extension. It can be given before they hand anything in."""
    from .ledger import settle

    course.require_lesson(lesson)
    with course.locked(), course.gradebook() as gradebook:
        if student is None:
            gradebook.update_or_create_assignment(lesson, duedate=due)
        elif gradebook.find_assignment(lesson).duedate is None:
            raise CourseError(f"{lesson} has no due date to extend. Set one first.")
        elif student not in {*course.submitters(lesson), *(s.id for s in gradebook.students)}:
            raise CourseError(f"There is no student {student}. Use the id from the roster.")
        else:
            granted = extensions(course, lesson) | {student: due}
            write_json(_path(course, lesson), {s: t.isoformat() for s, t in granted.items()})
        return settle(course, lesson, gradebook)


def extensions(course: Course, lesson: str) -> dict[str, datetime]:
    """Each student's own due date."""
    path = _path(course, lesson)
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {}
        return {student: datetime.fromisoformat(due) for student, due in stored.items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise CourseError(
            f"{path} is damaged. Delete it, and give the extensions again."
        ) from error


def _path(course: Course, lesson: str) -> Path:
    return course.records(lesson) / "extensions.json"
