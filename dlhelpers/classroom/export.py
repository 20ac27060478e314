"""Write a lesson's scores as a table of their own, or into the sheet that an LMS handed out."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from dlhelpers.checking.wording import listing
from dlhelpers.data.tables import TableError, as_text, read_table, with_cells

from .lms import is_sheet_header, writer_of
from .lms.columns import reading
from .lms.sheets import SheetRequest
from .roster import Roster
from .standings import Standing, Standings

HEADER = "id last_name first_name email score max_score status late late_penalty submitted_utc"


def decimal(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def as_csv(standings: Standings, out_of: float | None = None) -> str:
    scale = _scale(standings, out_of)
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(HEADER.split())
    for standing in standings.students:
        student, score = standing.student, standing.score
        writer.writerow(
            [
                *map(as_text, (student.id, student.last, student.first, student.email)),
                "" if score is None else decimal(score * scale),
                decimal(standings.maximum * scale),
                standing.status,
                "late" if standing.late else "",
                decimal(standing.penalty * scale) if standing.penalty else "",
                f"{standing.time:%Y-%m-%d %H:%M:%S}" if standing.time else "",
            ]
        )
    return text.getvalue()


def into_sheet(
    standings: Standings,
    path: Path,
    column: str | None = None,
    out_of: float | None = None,
    encoding: str = "utf-8-sig",
) -> tuple[bytes, list[str]]:
    """The sheet with the scores filled in, and notes on what was done."""
    graded = {standing.student.id: standing for standing in standings.graded}
    roster = Roster(standing.student for standing in standings.students)
    replies = [standing.receipt.reply for standing in standings.students if standing.receipt]
    request = SheetRequest(roster, standings.lesson, column, replies)
    with reading(path):
        table = read_table(path, is_sheet_header, encoding)
        sheet = writer_of(table).sheet(table, request)
        owners = {row: student.id for row, student in sheet.owners.items() if student}
        _require_match(owners)
        heading = table.header[sheet.column]
        if not (maximum := out_of or _number(sheet.maximum)):
            raise TableError(f"It gives no maximum for {heading!r}. Give one with --out-of.")
    standings.require_grades()
    present = {row: cells[sheet.column] for row, cells in table.rows}
    comma = any(re.fullmatch(r"\d+,\d\d?", cell) for cell in (sheet.maximum, *present.values()))
    cells, kept = {}, []
    for row, student in owners.items():
        if standing := graded.get(student):
            score = (standing.score or 0) * _scale(standings, maximum)
            if sheet.capped:
                score = min(score, maximum)
            if _stays(present[row], score, standing):
                kept.append(f"{student} ({present[row]})")
            else:
                cells[row] = decimal(score).replace(".", "," if comma else ".")
    scores, are = ("score", "is") if len(cells) == 1 else ("scores", "are")
    notes = [f"{len(cells)} {scores} out of {decimal(maximum)} {are} in the column {heading!r}."]
    strangers = [str(row) for row in sheet.owners if row not in owners]
    for what, names in {
        "Left as they were, being excused or above a score that is not final": kept,
        "Graded, and not in this sheet": sorted(graded.keys() - owners.values()),
        "Rows that match no student, and are left as they were": strangers,
    }.items():
        if names:
            notes.append(f"Warning: {what}: {listing(names, most=50)}.")
    return with_cells(path, table, sheet.column, cells, encoding), notes


def _require_match(owners: dict[int, str]) -> None:
    if not owners:
        raise TableError("None of its rows matches a student of this course.")
    ((student, rows),) = Counter(owners.values()).most_common(1)
    if rows > 1:
        numbers = [str(row) for row, owner in owners.items() if owner == student]
        raise TableError(f"Rows {listing(numbers)} all match the student {student}.")


def _stays(present: str, score: float, standing: Standing) -> bool:
    """What is still unmarked is no zero, so a score that lacks it never lowers a grade."""
    unfinished = bool(standing.pending or standing.problem)
    excused = present.casefold() in ("ex", "excused", "exempt")
    number = re.sub(r".*\((.*)\)", r"\1", present)  # as in Needs Grading(50.00)
    return excused or (unfinished and (_number(number) or 0) > round(score, 2))


def _scale(standings: Standings, out_of: float | None) -> float:
    return out_of / standings.maximum if out_of and standings.maximum else 1


def _number(cell: str) -> float | None:
    cell = re.sub(r",(?=\d{3}\b)", "", cell).replace(",", ".")
    return float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else None
