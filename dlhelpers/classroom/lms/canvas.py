"""Canvas's archive: name_[LATE_]user_attachment_file. It holds no times."""

import re
from collections.abc import Iterator

from dlhelpers.data.tables import TextTable

from ..roster import Roster, Student
from .archives import Entry
from .columns import letters
from .system import LMS, Collection
from .uploads import Stray, Upload

_NUMBERS = re.compile(
    r"_(?P<late>LATE_|late_)?(?P<user>\d+)_"
    r"(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_ANONYMOUS = re.compile(r"(LATE_)?anon_")
_COPY = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))+(?=\.ipynb$)|-\d{1,2}(?=\.py$)")


class Canvas(LMS):
    name = "Canvas"
    numbers_students = True

    def fits(self, entry: Entry) -> bool:
        return bool(_NUMBERS.search(entry.name) or _ANONYMOUS.match(entry.name))

    def uploads(self, entries: list[Entry], collection: Collection) -> Iterator[Upload | Stray]:
        for entry in entries:
            if _ANONYMOUS.match(entry.name):
                yield Stray(
                    entry, "it is anonymous. Turn anonymous grading off, and download again"
                )
            else:
                yield _upload(entry, collection.roster)

    def attempt(self, upload: Upload, later_namesakes: int) -> int:
        """Canvas numbers files and not attempts, so only a name that recurs shows an older one."""
        return later_namesakes

    def wrote(self, table: TextTable) -> bool:
        found = set(map(letters, table.header))
        return {"id", "section"} <= found and not found.isdisjoint({"student", "lastname"})


def _upload(entry: Entry, roster: Roster) -> Upload | Stray:
    """A group's name and a file's may hold numbers too, so the roster says which is the user."""
    gaps = (gap.start() for gap in re.finditer("(?<!_LATE)(?<!_late)_", entry.name))
    readings = [match for gap in gaps if (match := _NUMBERS.fullmatch(entry.name, gap))]
    if not readings:
        return Stray(entry, "Canvas did not name it")
    owned = [
        (match, student)
        for match in readings
        if (student := _owner(match["user"], _name_before(match), roster))
    ]
    if len(owned) > 1:
        owned = [(m, student) for m, student in owned if _bears(_name_before(m), student)]
        if len(owned) != 1:
            return Stray(entry, "its name holds the Canvas ids of two students")
    if not owned:
        numbers = " or ".join(match["user"] for match in readings)
        return Stray(entry, f"no student has the Canvas id {numbers}")
    ((match, student),) = owned
    attachment, late = int(match["attachment"] or 0), bool(match["late"])
    name = _COPY.sub("", match["file"])  # Canvas numbers a name that it has seen before
    reply = entry.name.removesuffix(match["file"]) if attachment else ""
    return Upload(entry, student.id, name, attachment, late=late, reply=reply)


def _name_before(numbers: re.Match[str]) -> str:
    return numbers.string[: numbers.start()]


def _bears(name: str, student: Student) -> bool:
    return letters(student.last) in letters(name)


def _owner(number: str, name: str, roster: Roster) -> Student | None:
    """An id that Canvas did not supply may equal one of its numbers by chance."""
    if student := roster.by_lms_id.get(number):
        return student
    student = roster.find(number)
    return student if student and not student.lms_id and _bears(name, student) else None
