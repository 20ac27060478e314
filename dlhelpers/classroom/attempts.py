"""A student's attempts at a lesson: one is in submitted/ and counts, and the others are kept."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from dlhelpers.checking.wording import listing
from dlhelpers.files import move_folder

from .course import Course, CourseError
from .deadlines import in_zone, read_timestamp
from .lateness import Lateness
from .receipts import Receipt, Receipts, load_receipts, save_receipts


@dataclass(frozen=True)
class Attempt:
    folder: Path
    receipt: Receipt
    time: datetime | None
    late: bool
    counts: bool


def digest_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").digest()
        digest.update(bytes(path.relative_to(folder)) + content)
    return digest.hexdigest()[:16]


def shelf(course: Course, lesson: str) -> Path:
    return course.records(lesson) / "earlier"


def set_aside(course: Course, lesson: str, student: str, folder: Path) -> None:
    kept = shelf(course, lesson) / student / digest_of(folder)
    kept.parent.mkdir(parents=True, exist_ok=True)
    if kept.exists():
        shutil.rmtree(folder)
    else:
        move_folder(folder, kept)


def attempts_of(
    course: Course, lesson: str, student: str, receipts: Receipts, lateness: Lateness
) -> list[Attempt]:
    """The earliest first."""
    known = receipts.attempts.get(student, {})
    folders = {path.name: path for path in (shelf(course, lesson) / student).glob("[!.]*")}
    if (present := course.folder("submitted", lesson, student)).is_dir():
        folders[digest_of(present)] = present
    attempts = []
    for digest, folder in folders.items():
        receipt = known.get(digest, Receipt("plain", digest))
        if folder == present:
            receipt = receipts.students.get(student, receipt)
        time = None
        with suppress(ValueError, OSError):  # grading names a time that can't be read
            time = read_timestamp(folder / "timestamp.txt", course.timezone)
        late = lateness.is_late(student, time, receipt.late)
        attempts.append(Attempt(folder, receipt, time, late, counts=folder == present))
    arrival = {digest: number for number, digest in enumerate(known)}
    return sorted(
        attempts,
        key=lambda a: (
            a.time or datetime.min,
            a.receipt.order,
            arrival.get(a.receipt.digest, -1),
            a.receipt.digest,
        ),
    )


def timely_attempt(
    course: Course, lesson: str, student: str, receipts: Receipts, lateness: Lateness
) -> Attempt | None:
    """The last one that was on time, if a late one counts in its place by nobody's choice."""
    if student in receipts.chosen or not (shelf(course, lesson) / student).exists():
        return None
    attempts = attempts_of(course, lesson, student, receipts, lateness)
    timely = [attempt for attempt in attempts if not attempt.late]
    return timely[-1] if timely and any(a.counts and a.late for a in attempts) else None


def warning_about(students: list[str], lesson: str) -> str:
    return (
        f"A late attempt has replaced one that was on time: {listing(students, most=50)}. "
        f"To choose, run: dlhelpers course attempt COURSE {lesson} STUDENT"
    )


def read_lateness(course: Course, lesson: str) -> Lateness:
    from .ledger import Ledger

    course.require_lesson(lesson)
    with course.gradebook() as gradebook:
        return Ledger(course, lesson, gradebook).lateness


def list_attempts(course: Course, lesson: str, student: str) -> list[str]:
    lines = []
    for number, attempt in enumerate(_require_attempts(course, lesson, student), 1):
        when = in_zone(attempt.time, course.timezone) if attempt.time else "no time"
        notes = [note for note in ("late", "counts") if getattr(attempt, note)]
        lines.append(f"{number}  {', '.join([when, *notes])}  {attempt.folder}")
    return lines


def choose_attempt(course: Course, lesson: str, student: str, number: int) -> None:
    with course.locked():
        attempts = _require_attempts(course, lesson, student)
        if not 1 <= number <= len(attempts):
            raise CourseError(f"{student}'s attempts are numbered from 1 to {len(attempts)}.")
        _make_count(course, lesson, {student: attempts[number - 1]})


def choose_timely_attempts(course: Course, lesson: str) -> list[str]:
    """Returns the students whose attempt has changed."""
    with course.locked():
        receipts, lateness = load_receipts(course, lesson), read_lateness(course, lesson)
        chosen = {
            student: attempt
            for student in course.submitters(lesson)
            if (attempt := timely_attempt(course, lesson, student, receipts, lateness))
        }
        _make_count(course, lesson, chosen)
    return list(chosen)


def _require_attempts(course: Course, lesson: str, student: str) -> list[Attempt]:
    lateness, receipts = read_lateness(course, lesson), load_receipts(course, lesson)
    if student not in (*course.submitters(lesson), *receipts.students):
        raise CourseError(f"There is no submission of {lesson} from {student}.")
    return attempts_of(course, lesson, student, receipts, lateness)


def _make_count(course: Course, lesson: str, chosen: dict[str, Attempt]) -> None:
    """The folders are only moved, so an interruption loses no attempt."""
    receipts = load_receipts(course, lesson)
    try:
        for student, attempt in chosen.items():
            place = course.folder("submitted", lesson, student)
            if not attempt.counts:
                if place.exists():
                    receipts.remember(student, digest_of(place))
                    set_aside(course, lesson, student, place)
                move_folder(attempt.folder, place)
            receipts.students[student] = attempt.receipt
            receipts.chosen.add(student)
    finally:
        save_receipts(course, lesson, receipts)
