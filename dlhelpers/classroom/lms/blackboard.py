"""Blackboard's archive: assignment_user_attempt_time_file, and a receipt for each attempt."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from dlhelpers.data.tables import TableError, TextTable

from ..deadlines import in_utc
from ..roster import Roster
from .archives import Entry
from .columns import letters
from .sheets import Sheet, SheetRequest
from .system import LMS, Collection
from .uploads import Stray, Upload

_NAME = re.compile(r"(?P<whose>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
_MAXIMUM = re.compile(r"\[Total Pts: (?:up to )?(?P<points>[\d.,]+) ?(?P<display>[^\]]*)\]")


class Blackboard(LMS):
    name = "Blackboard"
    id_roles = ("username", "id", "sis", "email")  # its Student ID is optional

    def fits(self, entry: Entry) -> bool:
        return bool(_NAME.fullmatch(entry.name))

    def uploads(self, entries: list[Entry], collection: Collection) -> Iterator[Upload | Stray]:
        roster, zone = collection.roster, collection.zone
        matches = [_NAME.fullmatch(entry.name) for entry in entries]
        title = _title({match["whose"] for match in matches if match}, roster)
        for entry, match in zip(entries, matches, strict=True):
            if not match:
                yield Stray(entry, "Blackboard did not name it")
            elif not match["file"]:
                continue
            elif not match["whose"].startswith(title):
                yield Stray(entry, f"it is not from the assignment {title[:-1]}")
            elif not (student := roster.find(user := match["whose"].removeprefix(title))):
                yield Stray(entry, f"no student has the username {user}")
            else:
                try:
                    time = in_utc(datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S"), zone)
                except (ValueError, OverflowError):
                    yield Stray(entry, f"{match['time']} is not a time")
                else:
                    order = int(match["time"].replace("-", ""))
                    yield Upload(entry, student.id, match["file"], order, time)

    def wrote(self, table: TextTable) -> bool:
        usual = {"username", "studentid", "lastname"} <= set(map(letters, table.header))
        return usual or any(map(_MAXIMUM.search, table.header))

    def sheet(self, table: TextTable, request: SheetRequest) -> Sheet:
        sheet = super().sheet(table, request)
        heading = table.header[sheet.column]
        if not (match := _MAXIMUM.search(heading)):
            return sheet
        if match["display"] == "Percentage":
            return replace(sheet, maximum="100")
        if match["display"] not in ("", "Score"):
            raise TableError(f"{heading!r} does not take a score.")
        return replace(sheet, maximum=match["points"])


def _title(prefixes: set[str], roster: Roster) -> str:
    """Both the title and a username may hold underscores, so the whole class settles the split."""
    votes = Counter(
        prefix[: gap.end()]
        for prefix in sorted(prefixes)
        for gap in re.finditer("_", prefix)
        if roster.find(prefix[gap.end() :])
    )
    return max(votes, key=votes.__getitem__, default="")
