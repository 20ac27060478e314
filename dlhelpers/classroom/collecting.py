"""Put an archive's files into submitted/. An attempt that is replaced is kept."""

import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.document import read_notebook, section
from dlhelpers.files import move_folder

from .attempts import digest_of, read_lateness, set_aside, shelf, timely_attempt, warning_about
from .course import Course, CourseError
from .lms import sender_of
from .lms.archives import entries_of
from .lms.system import LMS, Collection
from .lms.uploads import Stray, Upload
from .receipts import Receipt, Receipts, load_receipts, save_receipts
from .roster import Roster, load_roster

SAMPLE = 20  # submissions, which are enough to tell what lesson an archive is for

Attempt = tuple[Path, Receipt]  # unpacked, and waiting to be filed


def collect(
    course: Course,
    lesson: str,
    source: Path,
    worksheet: Path | None = None,
    encoding: str = "utf-8-sig",
) -> str:
    """Returns a summary. All is unpacked before anything in submitted/ changes."""
    course.require_lesson(lesson)
    with course.locked():
        with course.gradebook() as gradebook:
            roster = load_roster(course, gradebook)
        receipts, lateness = load_receipts(course, lesson), read_lateness(course, lesson)
        collection = Collection(
            roster, lesson, course.lessons(), course.timezone, worksheet, encoding
        )
        with tempfile.TemporaryDirectory(dir=course.root / "grading", prefix=".") as temporary:
            with entries_of(source) as entries:
                lms = sender_of(entries)
                if worksheet and not lms.takes_worksheet:
                    raise CourseError(f"Files from {lms.origin} need no --worksheet.")
                found = list(lms.uploads(entries, collection))
                strays = [f"{f.entry.path}: {f.reason}" for f in found if isinstance(f, Stray)]
                if not (uploads := [f for f in found if isinstance(f, Upload)]):
                    raise _nothing_matches(source, strays, roster)
                unpacked = _unpack(uploads, lms, Path(temporary))
            _require_this_lesson(course, lesson, source, unpacked)
            receipts.strays = strays
            try:
                fates = {s: _file(course, lesson, s, a, receipts) for s, a in unpacked.items()}
            finally:
                save_receipts(course, lesson, receipts)
        *lines, tally = _summary(course, lesson, lms, roster, uploads, fates, strays)
        if late := [s for s in fates if timely_attempt(course, lesson, s, receipts, lateness)]:
            lines.append(f"Warning: {warning_about(late, lesson)}")
    return "\n".join([*lines, tally])


def _nothing_matches(source: Path, strays: list[str], roster: Roster) -> CourseError:
    advice = "" if roster.students else " The course has no students: run course roster first."
    lines = [f"No file in {source.name} belongs to a student.{advice}", *strays[:5]]
    return CourseError("\n  ".join(lines))


def _require_this_lesson(
    course: Course, lesson: str, source: Path, unpacked: dict[str, list[Attempt]]
) -> None:
    """Another week's archive would take the place of everyone's work."""
    ours = _lessons_in(course.folder("source", lesson))
    sample = [_lessons_in(folder) for (folder, _), *_ in islice(unpacked.values(), SAMPLE)]
    others = Counter(other for theirs in sample if theirs.isdisjoint(ours) for other in theirs)
    for other, students in others.items():
        if students > max(1, 0.75 * len(sample)):
            raise CourseError(
                f"The notebooks in {source.name} are of {other}, not {lesson}. "
                "Nothing was collected."
            )


def _lessons_in(folder: Path) -> set[str]:
    lessons = set()
    for path in folder.glob("*.ipynb"):
        with suppress(UnreadableFile):
            if lesson := section(read_notebook(path), "dlhelpers").get("lesson"):
                lessons.add(str(lesson))
    return lessons


def _unpack(uploads: list[Upload], lms: LMS, temporary: Path) -> dict[str, list[Attempt]]:
    """Each student's attempts, the latest first."""
    attempts: dict[str, dict[int, list[Upload]]] = defaultdict(lambda: defaultdict(list))
    versions: dict[tuple[str, str], int] = defaultdict(int)
    for upload in sorted(uploads, key=lambda upload: -upload.order):
        attempt = lms.attempt(upload, versions[upload.student, upload.name])
        versions[upload.student, upload.name] += 1
        attempts[upload.student][attempt].append(upload)
    folders = (temporary / str(number) for number in count())
    return {
        student: [_write(files, lms, next(folders)) for files in theirs.values()]
        for student, theirs in sorted(attempts.items())
    }


def _write(files: list[Upload], lms: LMS, folder: Path) -> Attempt:
    for upload in files:
        path = folder.joinpath(*(_portable(part) for part in upload.name.split("/")))
        # nbgrader reads the time from timestamp.txt, so a student must not supply one.
        while path.exists() or (
            not lms.trusts_timestamp_file and path.name.lower() == "timestamp.txt"
        ):
            path = path.with_name(f"_{path.name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with upload.entry.open() as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
    latest = files[0]
    if latest.time:
        (folder / "timestamp.txt").write_text(f"{latest.time} UTC", encoding="utf-8")
    return folder, Receipt(lms.name, digest_of(folder), latest.order, latest.late, latest.reply)


def _portable(name: str) -> str:
    """A name that any file system takes."""
    name = re.sub(r'[\x00-\x1f<>:"\\|?*]', "_", name).rstrip(". ") or "_"
    return name if len(name.encode(errors="replace")) <= 200 else name[:30] + name[-15:]


def _file(
    course: Course, lesson: str, student: str, attempts: list[Attempt], receipts: Receipts
) -> str:
    """Returns what became of the latest attempt."""
    (folder, new), *others = attempts
    for other, _ in others:
        set_aside(course, lesson, student, other)
    fate = _file_latest(course, lesson, student, folder, new, receipts)
    known = receipts.attempts.setdefault(student, {})
    known |= {receipt.digest: receipt for _, receipt in reversed(attempts)}
    return fate


def _file_latest(
    course: Course, lesson: str, student: str, folder: Path, new: Receipt, receipts: Receipts
) -> str:
    seen = new.digest in {receipt.digest for receipt in receipts.attempts.get(student, {}).values()}
    place, old = course.folder("submitted", lesson, student), receipts.students.get(student)
    fate = "new"
    if place.exists():
        # By the receipt too, so that a file which the instructor has mended stays mended.
        present = digest_of(place)
        if new.digest == present or (old and new.digest == old.digest):
            receipts.students[student] = new
            return "unchanged"
        if seen and student in receipts.chosen:
            return "unchanged"
        if old and old.lms == new.lms and 0 < new.order < old.order:
            set_aside(course, lesson, student, folder)
            return "older"
        receipts.remember(student, present)
        set_aside(course, lesson, student, place)
        fate = "replaced"
    place.parent.mkdir(parents=True, exist_ok=True)
    move_folder(folder, place)
    receipts.students[student] = new
    receipts.chosen.discard(student)
    return fate


def _summary(
    course: Course,
    lesson: str,
    lms: LMS,
    roster: Roster,
    uploads: list[Upload],
    fates: dict[str, str],
    strays: list[str],
) -> Iterator[str]:
    absent = sorted(roster.students.keys() - set(course.submitters(lesson)))
    earlier = shelf(course, lesson)
    sections = {
        "Files that match no student:": strays,
        "Students with no file:": [f"{s}  {roster.students[s].name}".strip() for s in absent],
        f"Late, says {lms.name}:": sorted({upload.student for upload in uploads if upload.late}),
        f"The latest attempt counts unless you chose one, and the others are in {earlier}:": [
            student for student in fates if (earlier / student).exists()
        ],
    }
    for title, lines in sections.items():
        if lines:
            yield title
            yield from (f"  {line}" for line in lines)
    yield from lms.remarks(uploads)
    tally = list(fates.values())
    counts = ", ".join(f"{tally.count(fate)} {fate}" for fate in dict.fromkeys(["new", *tally]))
    yield (
        f"{len(fates)} submissions from {lms.origin}: {counts}. "
        f"Unmatched files: {len(strays)}. Students with no file: {len(absent)}."
    )
