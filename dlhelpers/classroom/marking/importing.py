"""Take in the markers' sheets: all of their marks, or none."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dlhelpers.data.tables import normal

from ..course import Course, CourseError
from ..manual import Mark, MarksRefused, read_answers, store_marks
from ..pages.outline import read_outline
from ..roster import Roster
from ..standings import Standing, Standings, read_standings
from .codes import code
from .piles import mark_so_far
from .sheet import (
    AUTOMATIC,
    NO_COMMENT,
    Row,
    answer_cell,
    as_typed,
    number_cell,
    read_number,
    read_rows,
)

MOST_LISTED = 50
ROUNDING = 1e-4  # a sheet has four decimal places
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!|N/A)|Err:\d{3}")


class BadRow(Exception):  # noqa: N818
    """The message follows the row's place."""


class ChangedAnswer(BadRow):
    pass


@dataclass(frozen=True)
class Entry:
    """A row's mark, out of what the cell is worth today."""

    row: Row
    standing: Standing
    name: str
    points: float | None
    comment: str
    before: tuple[float | None, str]  # the points and the comment that the course has

    @property
    def is_automatic(self) -> bool:
        return self.row.points.casefold() == AUTOMATIC

    @property
    def title(self) -> str:
        return f"{self.standing.student.id}, {self.name}"

    def as_mark(self) -> Mark | None:
        """What is new in it. So a row that repeats a test's points overrides nothing."""
        points, comment = self.before
        remove = self.is_automatic and self.name in self.standing.by_hand
        new_points = None if self.is_automatic or _same(self.points, points) else self.points
        wanted = "" if self.comment == NO_COMMENT else self.comment or comment
        new_comment = None if wanted.split() == comment.split() else wanted
        if new_points is None and new_comment is None and not remove:
            return None
        student, digest = self.standing.student.id, self.standing.digests.get(self.name)
        return Mark(student, self.name, digest, new_points, new_comment, remove=remove)


class RowReader:
    """Finds whose answer a row is about, and checks it against the course."""

    def __init__(self, course: Course, standings: Standings) -> None:
        self.course, self.standings, lesson = course, standings, standings.lesson
        self.outline = read_outline(course, standings)
        self.students = {standing.student.id: standing for standing in standings.students}
        self.roster = Roster(standing.student for standing in standings.students)
        self.by_code = {code(course, lesson, student): student for student in self.students}
        self.by_version = {
            code(course, lesson, student, name): (student, name)
            for student in self.students
            for name in standings.maxima
        }
        self.names = {normal(name.removeprefix("check_")): name for name in standings.maxima}
        self.names |= {normal(name): name for name in standings.maxima}

    def entry(self, row: Row) -> Entry:
        if (name := self.names.get(normal(row.question))) is None:
            known = ", ".join(name.removeprefix("check_") for name in self.standings.maxima)
            raise BadRow(f"{row.question[:40]!r} is not in this lesson, which has {known}.")
        owner, _, digest = row.version.partition("-")
        student, written_for = self.by_version.get(owner, (None, name))
        if row.version and student is None:
            raise BadRow("Its version is from another course or lesson, or has been edited.")
        standing = self._standing(row, student)
        if written_for != name:  # a row was copied, to mark something else of the same student's
            row, digest = replace(row, answer="", out_of=""), ""
        self._require_same_answer(row, standing, name, digest)
        if _SPREADSHEET_ERROR.fullmatch(row.comment):
            raise BadRow("The spreadsheet took its comment for a formula. Start it with a word.")
        if row.points.casefold() != AUTOMATIC:
            points = _points(row, self.standings.maxima[name])
        elif (points := standing.automatic[name]) is None or name in standing.outdated:
            raise BadRow(f"{name} has no automatic points to go back to. Give a number.")
        before = mark_so_far(standing, name, self.outline)
        return Entry(row, standing, name, points, row.comment, before)

    def _standing(self, row: Row, written_for: str | None) -> Standing:
        found = self.roster.find(row.id)
        student = found.id if found else self.by_code.get(row.id)
        if student is None and re.fullmatch(r"\d[\d.,]*(E\+\d+)?", row.id):
            student = written_for  # a spreadsheet makes 7 of 007, and rounds a long number
        if student is None:
            raise BadRow(f"No student has the id {row.id[:40]!r}.")
        if written_for not in (None, student):
            raise BadRow(
                f"Its id is {student}, and its version is {written_for}'s. Was a column sorted on "
                "its own? In a row that you add, fill in only id, question, points and comment."
            )
        if not self.students[student].points:
            raise BadRow(f"{student} has no graded work in this lesson.")
        return self.students[student]

    def _require_same_answer(self, row: Row, standing: Standing, name: str, digest: str) -> None:
        student = standing.student.id
        if standing.problem:
            raise ChangedAnswer(f"{student}'s work must be graded again. {standing.problem}")
        if digest:
            changed = digest != standing.digests.get(name)
        elif row.answer:
            text = read_answers(self.course, self.standings, standing)[name].text
            changed = normal(row.answer) != normal(as_typed(answer_cell(text)))
        else:
            changed = False
        if changed:
            raise ChangedAnswer(f"{student}'s answer to {name} has changed since it was marked.")


def import_marks(
    course: Course,
    lesson: str,
    paths: Sequence[Path],
    skip_changed: bool = False,
    encoding: str = "utf-8-sig",
) -> str:
    """Returns what to tell the instructor."""
    standings = read_standings(course, lesson)
    standings.require_grades()
    rows = [row for path in dict.fromkeys(paths) for row in read_rows(path, encoding)]
    reader, entries, problems, changed = RowReader(course, standings), [], [], []
    for row in rows:
        try:
            entries.append(reader.entry(row))
        except ChangedAnswer as error:
            changed.append(f"{row.place}: {error}")
        except BadRow as error:
            problems.append(f"{row.place}: {error}")
    entries, disputes = _one_for_each_answer(entries)
    if problems or disputes or (changed and not skip_changed):
        advice = "With --skip-changed, answers that have changed are left to be marked again."
        raise _refusal([*problems, *disputes, *changed], advice if changed else "")
    new = [(entry, mark) for entry in entries if (mark := entry.as_mark())]
    try:
        store_marks(course, lesson, [mark for _, mark in new])
    except MarksRefused as refused:
        lines = [f"{new[i][0].row.place}: {problem}" for i, problem in refused.problems.items()]
        raise _refusal(lines) from refused
    waiting = sum(len(standing.pending) for standing in read_standings(course, lesson).students)
    said = [
        *_listed("Skipped:", changed),
        *_listed("These replace earlier points:", list(_replacements(new))),
        *_listed("Identical answers were given different points:", list(_unequal(entries))),
        f"Imported: {len(new)}. Already in the course: {len(entries) - len(new)}. "
        f"Still to mark: {waiting}.",
    ]
    if not rows:
        said.insert(0, "No row has points. A page's marks are in the CSV that the page saves.")
    return "\n".join(said)


def holds_new_marks(course: Course, standings: Standings, path: Path) -> bool:
    """Whether somebody's work would be lost if this sheet were replaced."""
    reader = RowReader(course, standings)
    for row in read_rows(path):
        try:
            if reader.entry(row).as_mark():
                return True
        except ChangedAnswer:
            if (named := reader.roster.find(row.id)) and reader.students[named.id].problem:
                return True  # the answer may prove to be the same, once it is graded
        except BadRow:
            return True
    return False


def _points(row: Row, maximum: float) -> float | None:
    if not row.points:
        return None
    points, out_of = read_number(row.points), read_number(row.out_of) if row.out_of else maximum
    if out_of is None:
        raise BadRow(f"out_of is {row.out_of[:40]!r}, and should be a number.")
    if points is None or not 0 <= points <= out_of + ROUNDING:
        allowed = f"a number from 0 to {number_cell(out_of)}"
        raise BadRow(f"The points are {row.points[:40]!r}, and should be {allowed}.")
    if out_of == 0 and maximum:
        raise BadRow(f"It was marked out of 0, and is now worth {number_cell(maximum)}.")
    return min(maximum, points if _same(out_of, maximum) else points * maximum / out_of)


def _same(one: float | None, other: float | None) -> bool:
    return one is not None and other is not None and abs(one - other) <= ROUNDING


def _one_for_each_answer(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Markers who agree on the points have their comments joined. The others are named."""
    by_answer: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_answer[entry.title].append(entry)
    agreed, disputes = [], []
    for title, rivals in by_answer.items():
        marked = [entry for entry in rivals if entry.points is not None]
        if all(_same(entry.points, marked[0].points) for entry in marked):
            comments = dict.fromkeys(entry.comment for entry in rivals if entry.comment)
            agreed.append(replace((marked or rivals)[0], comment="\n".join(comments)))
        else:
            opinions = "; ".join(f"{e.row.place} gives {number_cell(e.points)}" for e in marked)
            disputes.append(f"The markers disagree on {title}: {opinions}.")
    return agreed, disputes


def _replacements(new: list[tuple[Entry, Mark]]) -> Iterator[str]:
    for entry, mark in new:
        before, _ = entry.before
        if before is not None and (mark.points is not None or mark.remove):
            yield f"{entry.title}: {number_cell(before)} becomes {number_cell(entry.points)}"


def _unequal(entries: list[Entry]) -> Iterator[str]:
    by_text: dict[object, dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        if entry.points is not None:
            text = (entry.name, entry.standing.digests.get(entry.name))
            by_text[text].setdefault(number_cell(entry.points), entry)
    for given in by_text.values():
        if len(given) > 1:
            yield "; ".join(f"{entry.title}: {points}" for points, entry in given.items())


def _refusal(problems: list[str], advice: str = "") -> CourseError:
    return CourseError("\n".join([*_listed("Nothing was imported.", problems), advice]).strip())


def _listed(heading: str, lines: list[str]) -> list[str]:
    more = [f"and {len(lines) - MOST_LISTED} more"] if len(lines) > MOST_LISTED else []
    return [heading, *(f"  {line}" for line in (*lines[:MOST_LISTED], *more))] if lines else []
