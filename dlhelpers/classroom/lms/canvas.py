"""Canvas's archive: name_[LATE_]user_attachment_file. It holds no times."""

import re
from collections.abc import Iterator

from dlhelpers.data.tables import TextTable

from ..roster import Roster, Student
from .archives import Entry
from .columns import letters
from .system import LMS, Collection
from .uploads import Stray, Upload

_NAME = re.compile(
    r"(?P<reply>(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<user>\d+)_"
    r"(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
_ANONYMOUS = re.compile(r"(LATE_)?anon_")
_COPY = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))+(?=\.ipynb$)|-\d{1,2}(?=\.py$)")


class Canvas(LMS):
    name = "Canvas"
    numbers_students = True

    def fits(self, entry: Entry) -> bool:
        return bool(_NAME.fullmatch(entry.name) or _ANONYMOUS.match(entry.name))

    def uploads(self, entries: list[Entry], collection: Collection) -> Iterator[Upload | Stray]:
        roster = collection.roster
        for entry in entries:
            if _ANONYMOUS.match(entry.name):
                yield Stray(
                    entry, "it is anonymous. Turn anonymous grading off, and download again"
                )
            elif not (match := _NAME.fullmatch(entry.name)):
                yield Stray(entry, "Canvas did not name it")
            elif not (student := _owner(match["user"], match["name"], roster)):
                yield Stray(entry, f"no student has the Canvas id {match['user']}")
            else:
                attachment, late = int(match["attachment"] or 0), bool(match["late"])
                name = _COPY.sub("", match["file"])  # Canvas numbers a name that it has seen before
                reply = match["reply"] if attachment else ""
                yield Upload(entry, student.id, name, attachment, late=late, reply=reply)

    def attempt(self, upload: Upload, later_namesakes: int) -> int:
        """Canvas numbers files and not attempts, so only a name that recurs shows an older one."""
        return later_namesakes

    def wrote(self, table: TextTable) -> bool:
        found = set(map(letters, table.header))
        return {"id", "section"} <= found and not found.isdisjoint({"student", "lastname"})


def _owner(number: str, name: str, roster: Roster) -> Student | None:
    """An id that Canvas did not supply may equal one of its numbers by chance."""
    if student := roster.by_lms_id.get(number):
        return student
    student = roster.find(number)
    agrees = student and not student.lms_id and letters(student.last) in letters(name)
    return student if agrees else None
