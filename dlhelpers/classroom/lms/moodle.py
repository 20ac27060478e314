"""Moodle's archive, and the grading worksheet that says whose each of its folders is."""

import re
import string
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path

from dlhelpers.checking.wording import listing
from dlhelpers.data.tables import TableError, TextTable, read_table

from ..course import CourseError
from ..deadlines import in_utc
from ..roster import Roster, Student
from .archives import Entry
from .columns import letters, reading, roles_of
from .sheets import Sheet, SheetRequest
from .system import LMS, Collection
from .uploads import Stray, Upload

_NAME = re.compile(
    r"(?:^|/)(?P<whose>(?P<name>[^/]*?)_(?P<participant>\d+))"
    r"_assignsubmission_[a-z]+(?:_/|/|_)(?P<file>.+)"
)
_SHORTEST_TITLE = 9  # as in "Teilnehmer/in17". An id such as "student17" has a shorter one
_TIMES = ("%A, %d %B %Y, %I:%M %p", "%A, %d %B %Y, %H:%M", "%A, %B %d, %Y, %I:%M %p")


@dataclass(frozen=True)
class Participant:
    row: int
    name: str  # empty under blind marking
    student: Student | None
    time: datetime | None  # in no zone
    late: bool
    draft: bool


@dataclass(frozen=True)
class Worksheet:
    participants: dict[str, Participant]
    grade_column: int | None  # None: it is graded on a scale


class Moodle(LMS):
    name = "Moodle"
    takes_worksheet = True

    def fits(self, entry: Entry) -> bool:
        return bool(_NAME.search(entry.path))

    def uploads(self, entries: list[Entry], collection: Collection) -> Iterator[Upload | Stray]:
        if not collection.worksheet:
            raise CourseError(
                "This is from Moodle, where only the assignment's grading worksheet says whose "
                "each file is. Download that too, and add --worksheet FILE.csv."
            )
        worksheet = _read_worksheet(collection.worksheet, collection.roster, collection.encoding)
        return _uploads(entries, worksheet, collection.zone)

    def remarks(self, uploads: list[Upload]) -> list[str]:
        remarks = []
        if drafts := sorted({upload.student for upload in uploads if upload.draft}):
            remarks.append(
                "Warning: These are drafts that were never submitted, and will be graded all the "
                f"same: {listing(drafts, most=50)}."
            )
        if not all(upload.time for upload in uploads):
            remarks.append(
                "Some times in the worksheet could not be read. Download it in English to keep "
                "them, and to be told of drafts."
            )
        return remarks

    def is_header(self, cells: list[str]) -> bool:
        return _is_header(cells)

    def wrote(self, table: TextTable) -> bool:
        """In German the first heading is ID, as in any table, and only the cells tell."""
        if roles_of(table.header[:1]):
            titles = {cells[0].rstrip(string.digits) for _, cells in table.rows}
            if len(titles) != 1 or len(titles.pop()) < _SHORTEST_TITLE:
                return False
        return _as_worksheet(table, Roster([])) is not None

    def sheet(self, table: TextTable, request: SheetRequest) -> Sheet:
        worksheet = _as_worksheet(table, request.roster)
        if not worksheet or (column := worksheet.grade_column) is None:
            raise TableError("This assignment is not graded in points. Change its grade type.")
        collected = set(re.findall(r"_(\d+)_assignsubmission", " ".join(request.replies)))
        if collected and collected.isdisjoint(worksheet.participants):
            raise TableError(f"It is the worksheet of another assignment than {request.lesson}.")
        _, first_row = table.rows[0]
        maximum = first_row[column + 1] if column + 1 < len(first_row) else ""
        owners = {who.row: who.student for who in worksheet.participants.values()}
        return Sheet(column, maximum, owners, capped=True)


def _uploads(entries: list[Entry], worksheet: Worksheet, zone: tzinfo) -> Iterator[Upload | Stray]:
    for entry in entries:
        if not (match := _NAME.search(entry.path)):
            yield Stray(entry, "Moodle did not name it")
        elif not (who := worksheet.participants.get(number := match["participant"])):
            yield Stray(entry, f"participant {number} is not in this worksheet")
        elif not who.student:
            yield Stray(entry, f"row {who.row} of the worksheet matches no student for certain")
        elif letters(who.name) not in letters(match["name"]):  # a team's number, perhaps
            yield Stray(entry, f"in the worksheet, participant {number} is {who.name}")
        else:
            time = in_utc(who.time, zone) if who.time else None
            order = int(f"{time:%Y%m%d%H%M}") if time else 0
            reply = f"{match['whose']}_assignsubmission_file_"
            student, name = who.student.id, match["file"]
            yield Upload(entry, student, name, order, time, who.late, reply, who.draft)


def _read_worksheet(path: Path, roster: Roster, encoding: str) -> Worksheet:
    with reading(path):
        if worksheet := _as_worksheet(read_table(path, _is_header, encoding), roster):
            return worksheet
        raise TableError(
            'It is not a grading worksheet, whose first column is as in "Participant 17". In '
            'the assignment, enable "Offline grading worksheet" and download that.'
        )


def _is_header(cells: list[str]) -> bool:
    return letters(cells[0]) == "identifier"


def _as_worksheet(table: TextTable, roster: Roster) -> Worksheet | None:
    """Moodle translates the headings, so columns are also known by their order and content."""
    headings = list(map(letters, table.header))
    numbers = [_participant(cells[0]) for _, cells in table.rows]
    grade = _grade_column(table, headings)
    if _is_header(table.header) and any(numbers) and not all(numbers):
        raise TableError(f"Row {table.rows[numbers.index('')][0]} is no participant's. Delete it.")
    if not numbers or not all(numbers) or not (_is_header(table.header) or grade):
        return None
    blind = headings[1:2] == ["status"]
    names = Counter(letters(cells[1]) for _, cells in table.rows)
    participants = {}
    for number, (row, cells) in zip(numbers, table.rows, strict=True):
        if number in participants:
            raise TableError(f"Row {row} repeats participant {number}.")
        column = dict(zip(headings, cells, strict=True))
        name = "" if blind else cells[1]
        student = None if blind else _student(cells[2:grade], name, names[letters(name)], roster)
        status = column.get("status", "").casefold().split()
        late, draft = "late" in status, "draft" in status
        time = _time(column.get("lastmodifiedsubmission", ""))
        participants[number] = Participant(row, name, student, time, late, draft)
    return Worksheet(participants, grade)


def _participant(cell: str) -> str:
    match = re.fullmatch(r"[^\W\d]{2}\D*(\d+)", cell)
    return match[1] if match else ""


def _grade_column(table: TextTable, headings: list[str]) -> int | None:
    """It stands before the maximum, which is the same number in every row."""
    if "grade" in headings:
        return None if "scale" in headings else headings.index("grade")
    for column in reversed(range(3, len(headings) - 2)):
        values = {cells[column] for _, cells in table.rows}
        if len(values) == 1 and re.fullmatch(r"\d+[.,]\d+", values.pop()):
            return column - 1
    return None


def _student(details: list[str], name: str, namesakes: int, roster: Roster) -> Student | None:
    """By address, username or number. By a unique name only where no addresses can be compared."""
    student = roster.find(*(cell for cell in details if not re.fullmatch(r"\d+[.,]\d+", cell)))
    if student or namesakes > 1:
        return student
    student = roster.named(name)
    return None if student and student.email and any("@" in c for c in details) else student


def _time(text: str) -> datetime | None:
    for form in _TIMES:
        with suppress(ValueError):
            return datetime.strptime(" ".join(text.split()), form)
    return None
