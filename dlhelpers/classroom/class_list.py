"""Import a class list. It adds and updates students, and never removes one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dlhelpers.checking.wording import listing
from dlhelpers.data.tables import TableError, TextTable, normal, read_table

from .course import Course
from .lms import writer_of
from .lms.columns import identifies, is_points_possible, letters, reading, roles_of
from .lms.system import LMS
from .roster import Roster, Student, key, load_roster, save_roster

MOST_STUDENTS = 20_000
_FOLDER_NAME = re.compile(r"\w([\w.@'+ -]{0,98}\w)?")


def import_roster(
    course: Course, path: Path, id_column: str | None = None, encoding: str = "utf-8-sig"
) -> str:
    """Returns a summary. If any row is at fault, nothing is imported."""

    def is_header(cells: list[str]) -> bool:
        return normal(id_column) in map(normal, cells) if id_column else identifies(cells)

    with course.locked(), course.gradebook() as gradebook, reading(path):
        table = read_table(path, is_header, encoding)
        lms = writer_of(table)
        columns = _columns(table, id_column, lms)
        listed = dict(_students(table, columns, lms))
        _require_distinct(listed, lms)
        before = load_roster(course, gradebook)
        after = _merged(before, listed)
        save_roster(course, gradebook, Roster((before.students | after).values()))
    added = after.keys() - before.students.keys()
    updated = [s for s in after.keys() - added if after[s] != before.students[s]]
    lines = [
        f"{len(after)} students: {len(added)} added, {len(updated)} updated. "
        f"Their ids are from the column {table.header[columns['key']]!r}."
    ]
    if passed_over := [str(number) for number, _ in table.rows if number not in listed]:
        lines.append(f"Rows that name no student, and were passed over: {listing(passed_over)}.")
    if others := sorted(before.students.keys() - after.keys()):
        lines.append(f"Not in this file, and kept with their grades: {listing(others)}.")
    return "\n".join(lines)


def _columns(table: TextTable, id_column: str | None, lms: LMS) -> dict[str, int]:
    """Each role's column. The role "key" is the one that gives the id in the gradebook."""
    header, roles = table.header, roles_of(table.header)
    if not table.rows:
        raise TableError("It has a header and no students.")
    if len(table.rows) > MOST_STUDENTS:
        raise TableError(f"It has more than the limit of {MOST_STUDENTS:,} students.")
    if id_column:
        roles["key"] = [i for i, name in enumerate(header) if normal(name) == normal(id_column)]
        for role, found in roles.items():
            if role != "key" and set(found) & set(roles["key"]):
                roles[role] = roles["key"]
    columns: dict[str, int] = {}
    for role, found in roles.items():
        filled = [i for i in found if any(cells[i] for _, cells in table.rows)]
        if len(filled) > 1:
            one, other = (f"{header[i]!r} (column {table.places[i] + 1})" for i in filled[:2])
            way_out = ", or choose one with --id-column" if role == "id" else ""
            raise TableError(
                f"In the header, row {table.header_row}, {one} and {other} mean the same. "
                f"Rename or delete one{way_out}."
            )
        if filled:
            columns[role] = filled[0]
    preferred = ("key",) if id_column else lms.id_roles
    if not (chosen := [columns[role] for role in preferred if role in columns]):
        raise TableError(
            f"No column of ids was found in row {table.header_row}, which has "
            f"{listing(header)}. Name one with --id-column."
        )
    return columns | {"key": chosen[0]}


def _students(table: TextTable, columns: dict[str, int], lms: LMS) -> Iterator[tuple[int, Student]]:
    heading = table.header[columns["key"]]
    for number, cells in table.rows:
        row = {role: " ".join(cells[column].split()) for role, column in columns.items()}
        # A system that numbers every student may put rows of settings under its header.
        if is_points_possible(table.header, cells) or (
            lms.numbers_students and not any(row.values())
        ):
            continue
        chosen = row["key"]
        if not chosen and letters(heading) == "idnumber":  # which is optional, unlike the address
            chosen = row.get("email", "")
        if problem := _fault(chosen, cells):
            raise TableError(f"Row {number}, column {heading!r}: {problem}")
        first, last = _names(row)
        aliases = {role: row[role] for role in ("id", "username", "sis") if row.get(role)}
        lms_id = aliases.pop("id", "") if lms.numbers_students else ""
        yield number, Student(chosen, first, last, row.get("email", ""), lms_id, aliases)


def _is_summary(identifier: str, cells: list[str]) -> bool:
    """A label and then only figures. Mean and Count are surnames too, if they come with an id."""
    label, *others = filter(None, cells)
    if any(character.isalpha() for cell in others for character in cell):
        return False
    if re.fullmatch(r"(mean|count)s?:?", normal(label)):
        return identifier in ("", label)
    return bool(re.fullmatch(r"(grand )?(total|average)s?:?", normal(label)))


def _fault(identifier: str, cells: list[str]) -> str:
    if _is_summary(identifier, cells):
        return f"this row is a summary ({next(filter(None, cells))!r}). Delete it."
    if not identifier:
        return "the id is missing."
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+|\d+\.0+", identifier):
        return f"a spreadsheet has taken the id {identifier} for a number. Format it as text."
    if not _FOLDER_NAME.fullmatch(identifier):
        return f"{identifier[:60]!r} can't be an id, which is also the name of a folder."
    return ""


def _names(row: dict[str, str]) -> tuple[str, str]:
    whole = row.get("name", "")
    if "first" in row or "last" in row:
        return row.get("first", whole), row.get("last", whole)
    if "," in whole:
        last, _, first = whole.partition(",")
        return first.strip(), last.strip()
    first, _, last = whole.rpartition(" ")
    return first, last


def _require_distinct(rows: dict[int, Student], lms: LMS) -> None:
    seen: dict[tuple[str, str], int] = {}
    for number, student in rows.items():
        for kind, value in (("id", student.id), (f"{lms.name} id", student.lms_id)):
            if value and (earlier := seen.setdefault((kind, key(value)), number)) != number:
                raise TableError(f"Row {number} has the {kind} {value}, and so has row {earlier}.")


def _merged(before: Roster, listed: dict[int, Student]) -> dict[str, Student]:
    """A student who is known by another id keeps that one, and so keeps their grades."""
    ids = {key(known): student for known, student in before.students.items()}
    present = {key(student.id) for student in listed.values()}
    padded = {known.lstrip("0"): known for known in ids.keys() - present if known.isdecimal()}
    after: dict[str, Student] = {}
    for number, new in listed.items():
        old = ids.get(key(new.id))
        if not old:
            old = before.by_lms_id.get(new.lms_id) or before.find(*new.keys)
            old = None if old and (key(old.id) in present or old.id in after) else old
        if not old and (twin := padded.get(new.id.lstrip("0"))):
            raise TableError(
                f"Row {number} has the id {new.id}, and the course has {twin}. A spreadsheet may "
                "have dropped the leading zeros. Format that column as text."
            )
        if old:
            details = {name: value for name, value in vars(new).items() if value and name != "id"}
            details["aliases"] = old.aliases | new.aliases
            new = replace(old, **details)
        after[new.id] = new
    return after
