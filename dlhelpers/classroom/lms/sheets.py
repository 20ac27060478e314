"""A gradebook as an LMS hands it out: which column is the lesson's, and whose row is which."""

import re
from dataclasses import dataclass

from dlhelpers.data.tables import TableError, TextTable, normal

from ..roster import Roster, Student
from .columns import IDENTIFYING, identifies, is_points_possible, letters, roles_of

# An assignment's heading ends with its id, or starts with what it is.
_ASSIGNMENT = re.compile(r"\(\d+\)$|\| ?\d+$|^Assignment: ")


@dataclass(frozen=True)
class SheetRequest:
    roster: Roster
    lesson: str
    column: str | None  # the heading that the instructor has named
    replies: list[str]  # those of the uploads that were collected


@dataclass(frozen=True)
class Sheet:
    column: int
    maximum: str  # as it is written there, or empty
    owners: dict[int, Student | None]  # by row
    capped: bool = False  # the LMS skips a score that is above the maximum


def ordinary_sheet(table: TextTable, request: SheetRequest, numbers_students: bool) -> Sheet:
    """One with a row for each student, and a column for each assignment."""
    if not identifies(table.header):
        raise TableError("No column holds an id, a username or an e-mail address.")
    roster, roles = request.roster, roles_of(table.header)
    place = _column(table, request.lesson, request.column)
    identifying = [column for role in IDENTIFYING for column in roles.get(role, ())]
    personal = [column for columns in roles.values() for column in columns]
    maximum, owners = "", {}
    for number, cells in table.rows:
        if is_points_possible(table.header, cells):
            maximum = maximum or cells[place]
        elif any(cells[column] for column in personal):
            known = roster.by_lms_id.get(cells[roles["id"][0]]) if numbers_students else None
            owners[number] = known or roster.find(*(cells[i] for i in identifying if cells[i]))
    return Sheet(place, maximum, owners)


def _column(table: TextTable, lesson: str, wanted: str | None) -> int:
    """The one that is asked for, or that bears the lesson's name, or the only assignment."""
    taken = {i for found in roles_of(table.header).values() for i in found}
    headings = {i: heading for i, heading in enumerate(table.header) if i not in taken}
    assignments = [i for i, heading in headings.items() if _ASSIGNMENT.search(heading)]
    exact = [i for i, heading in headings.items() if normal(heading) == normal(wanted or lesson)]
    partial = [
        i for i, heading in headings.items() if letters(wanted or lesson) in letters(heading)
    ]
    found = exact or [i for i in partial if i in assignments] or partial
    if not found and not wanted:
        others = any(re.search(r"\d\d_[a-z]", headings[i]) for i in assignments)
        found = [] if others else assignments
    if len(found) != 1:
        choices = "; ".join(headings[i] for i in (found or assignments or headings))
        raise TableError(
            f"It is not clear which column is for {wanted or lesson}. Choose one with --column, "
            f"from: {choices}."
        )
    return found[0]
