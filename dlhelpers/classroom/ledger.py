"""Keep one lesson's facts in the gradebook, in step with nbgrader's own tables.

Those have no room for the text that a mark was given for, or for what it was out of. So the facts
have a table of their own, and nbgrader's show what follows from them. A value there that is not
the one last written has been entered in the Formgrader, and becomes a fact in its turn.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy import (
    Column,
    MetaData,
    String,
    Table,
    Text,
    delete,
    insert,
    inspect,
    select,
    update,
)

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.alignment import grade_id
from dlhelpers.documents.document import Cell, read_notebook, section

from .answers import Answer, answers_in
from .changes import PENALTY, Change
from .course import Course, CourseError, transaction
from .deadlines import extensions
from .lateness import Lateness
from .outcomes import load_outcome
from .scoring import NO_RESPONSE, Entry, Judgement, Points, Score, Work, score_of

FACTS = Table(
    "dlhelpers_facts",
    MetaData(),
    Column("lesson", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("facts", Text),
)
SHOWN = {
    api.Grade: ("auto_score", "manual_score", "extra_credit", "needs_manual_grade"),
    api.Comment: ("auto_comment", "manual_comment"),
}
Shown = dict[str, dict[str, Any]]  # the values in those columns, by the cell's name


class Ledger:
    """Only columns are selected: nbgrader's objects sum the whole class as each one loads."""

    def __init__(self, course: Course, lesson: str, gradebook: api.Gradebook) -> None:
        self._course, self._lesson, self._db = course, lesson, gradebook.db
        found = self._db.execute(
            select(api.Assignment.id, api.Assignment.duedate, api.Notebook.id, api.Notebook.name)
            .join(api.Assignment.notebooks)
            .filter(api.Assignment.name == lesson)
        ).first()
        if not found:
            raise CourseError(f"Run this first: dlhelpers course release COURSE {lesson}")
        self._assignment, due, self._notebook, self._name = found
        graded = [*self._cells(api.GradeCell), *self._cells(api.TaskCell)]
        commented = [*self._cells(api.SolutionCell), *self._cells(api.TaskCell)]
        self.maxima: dict[str, float] = {cell.name: cell.max_score for cell in graded}
        self._names = {
            api.Grade: {cell.id: cell.name for cell in graded},
            api.Comment: {cell.id: cell.name for cell in commented},
        }
        self._has_facts = inspect(self._db.connection()).has_table(FACTS.name)
        self._submissions = {row.student_id: row for row in self._select_submissions()}
        own = {s: due + r.extension for s, r in self._submissions.items() if due and r.extension}
        self.lateness = Lateness(course, due, own | extensions(course, lesson))
        self._seen: dict[str, Any] = {}  # each student's rows and facts, as they were read

    def has(self, student: str) -> bool:
        return student in self._submissions

    def time(self, student: str) -> datetime | None:
        time: datetime | None = self._submissions[student].timestamp
        return time

    def copy(self, student: str) -> Path:
        """The notebook as it was graded, which is what the Formgrader shows."""
        return self._course.folder("autograded", self._lesson, student) / f"{self._name}.ipynb"

    def copy_digest(self, student: str) -> str:
        copy = self.copy(student)
        return hashlib.sha256(copy.read_bytes()).hexdigest() if copy.is_file() else ""

    def score(self, student: str, work: Work) -> Score:
        return score_of(student, work, self.maxima, self.lateness)

    def read(self, student: str) -> Work:
        """It changes nothing. A student who has not been graded has no entries."""
        if not (submission := self._submissions.get(student)):
            return Work()
        stored = self._has_facts and self._db.scalar(
            select(FACTS.c.facts).filter_by(lesson=self._lesson, student=student)
        )
        shown = self._shown(submission.notebook)
        self._seen[student] = shown, stored
        texts: dict[str, Answer] = {}
        if stored:
            facts = json.loads(stored)
            entries = {name: _entry(fields) for name, fields in facts["entries"].items()}
            written = facts["shown"]
            if facts.get("copy") != self.copy_digest(student):  # nbgrader has graded it since
                texts = answers_in(self._copied_cells(student))
        else:
            entries, written = self._first_entries(student, shown)
        for name, values in shown.items():
            entry = entries.setdefault(name, Entry(""))
            digest = texts[name].digest if name in texts else entry.digest
            if not values.get("needs_manual_grade"):  # or the mark is older than that grading
                entry.digest = digest
            entered = {k: v for k, v in values.items() if v != written.get(name, {}).get(k)}
            _take_in(entry, entered, self.maxima.get(name, 0))
            entry.digest = digest
        return Work(submission.timestamp, entries)

    def write(self, student: str, work: Work) -> Score:
        """Call it after `read`, and inside a transaction."""
        score, submission = self.score(student, work), self._submission(student)
        shown, stored = self._seen.pop(student, ({}, None))
        written: Shown = defaultdict(dict)
        for table, columns in SHOWN.items():
            for cell, name in self._names[table].items():
                values = _to_show(work.entries.get(name) or Entry(""), self.maxima.get(name, 0))
                values = {column: values[column] for column in columns}
                written[name] |= values
                key = {"cell_id": cell, "notebook_id": submission.notebook}
                old = shown.get(name, {})
                if columns[0] not in old:
                    self._db.execute(insert(table.__table__), key | values)
                elif changed := {k: v for k, v in values.items() if v != old[k]}:
                    self._db.execute(update(table.__table__).filter_by(**key), changed)
        self._write_lateness(student, score)
        entries = {name: asdict(entry) for name, entry in work.entries.items()}
        facts = json.dumps(
            {"entries": entries, "shown": written, "copy": self.copy_digest(student)}
        )
        if facts != stored:
            self._write_facts(student, facts)
        return score

    def settle(self) -> list[Change]:
        """Take in the Formgrader's marks, and show there what the facts come to today.

        Returns the late penalties that this has changed.
        """
        changes = []
        for student in sorted(self._submissions):
            old = self._submissions[student].late_submission_penalty or 0
            if (new := self.write(student, self.read(student)).penalty) != old:
                changes.append(Change(student, PENALTY, old, new))
        return changes

    def _cells(self, kind: Any) -> Iterable[Any]:
        columns = [kind.id, kind.name] + ([] if kind is api.SolutionCell else [kind.max_score])
        return list(self._db.execute(select(*columns).filter(kind.notebook_id == self._notebook)))

    def _select_submissions(self, student: str | None = None) -> Iterable[Any]:
        handed_in, notebook = api.SubmittedAssignment, api.SubmittedNotebook
        columns = handed_in.id, handed_in.student_id, handed_in.timestamp, handed_in.extension
        rows = (
            select(*columns, notebook.id.label("notebook"), notebook.late_submission_penalty)
            .join(handed_in.notebooks)
            .where(handed_in.assignment_id == self._assignment)
            .where(notebook.notebook_id == self._notebook)
        )
        if student is not None:
            rows = rows.where(handed_in.student_id == student)
        return list(self._db.execute(rows))

    def _submission(self, student: str) -> Any:
        if student not in self._submissions:
            if not self._db.scalar(select(api.Student.id).filter_by(id=student)):
                self._db.execute(insert(api.Student).values(id=student))
            key = api.new_uuid()
            handed_in = {"id": key, "assignment_id": self._assignment, "student_id": student}
            self._db.execute(insert(api.SubmittedAssignment), handed_in)
            notebook = {"assignment_id": key, "notebook_id": self._notebook}
            self._db.execute(insert(api.SubmittedNotebook), notebook)
            (self._submissions[student],) = self._select_submissions(student)
        return self._submissions[student]

    def _shown(self, notebook: str) -> Shown:
        shown: Shown = defaultdict(dict)
        for kind, columns in SHOWN.items():
            table, names = kind.__table__, self._names[kind]
            rows = select(table).where(table.c.cell_id.in_(names), table.c.notebook_id == notebook)
            for row in self._db.execute(rows).mappings():
                shown[names[row["cell_id"]]] |= {column: row[column] for column in columns}
        return shown

    def _copied_cells(self, student: str) -> list[Cell]:
        cells: list[Cell] = []
        with suppress(UnreadableFile):
            cells = read_notebook(self.copy(student))["cells"]
        return cells

    def _first_entries(self, student: str, shown: Shown) -> tuple[dict[str, Entry], Shown]:
        """For what nbgrader or the first release graded. Its copy has the texts and the maxima."""
        cells = self._copied_cells(student)
        entries = {name: Entry(answer.digest) for name, answer in answers_in(cells).items()}
        outcome = load_outcome(self._course, self._lesson, student)
        written: Shown = {}
        for cell in cells:
            name, worth = grade_id(cell), section(cell, "nbgrader").get("points")
            earned = shown.get(name, {}).get("auto_score")
            if name in entries and earned is not None and worth is not None:
                written[name] = {"auto_score": earned}
                entries[name].automatic = Points(earned, float(worth))
                if not worth and outcome and name in outcome.results:
                    entries[name].automatic = Points(outcome.results[name].score, 1)
        return entries, written

    def _write_lateness(self, student: str, score: Score) -> None:
        old, due = self._submissions[student], self.lateness.due
        deadline = self.lateness.deadline(student)
        extension = deadline - due if due and deadline and deadline > due else None
        new = score.time, extension, score.penalty or None
        if new != (old.timestamp, old.extension, old.late_submission_penalty):
            handed_in = update(api.SubmittedAssignment.__table__).filter_by(id=old.id)
            self._db.execute(handed_in, {"timestamp": score.time, "extension": extension})
            notebook = update(api.SubmittedNotebook.__table__).filter_by(id=old.notebook)
            self._db.execute(notebook, {"late_submission_penalty": score.penalty or None})
            (self._submissions[student],) = self._select_submissions(student)

    def _write_facts(self, student: str, facts: str) -> None:
        if not self._has_facts:
            FACTS.create(self._db.connection())
            self._has_facts = True
        key = {"lesson": self._lesson, "student": student}
        self._db.execute(delete(FACTS).filter_by(**key))
        self._db.execute(insert(FACTS), key | {"facts": facts})


def _to_show(entry: Entry, worth: float) -> dict[str, Any]:
    judgement = entry.judgement
    automatic = None if entry.is_outdated else entry.automatic  # or nbgrader would count it
    return {
        "auto_score": automatic and automatic.scaled_to(worth),
        "manual_score": judgement.points and judgement.points.scaled_to(worth),
        "extra_credit": judgement.extra,
        "needs_manual_grade": entry.points(worth) is None,
        "auto_comment": NO_RESPONSE if entry.blank else None,
        "manual_comment": judgement.comment,
    }


def _take_in(entry: Entry, entered: dict[str, Any], worth: float) -> None:
    for column, value in entered.items():
        if column == "auto_score":
            entry.automatic = None if value is None else Points(value, worth)
        elif column == "manual_score":
            entry.judgement.points = None if value is None else Points(value, worth)
        elif column == "extra_credit":
            entry.judgement.extra = value
        elif column == "auto_comment":
            entry.blank = bool(value)
        elif column == "manual_comment":
            entry.judgement.comment = value


def _entry(fields: dict[str, Any]) -> Entry:
    judgements = {
        digest: Judgement(**stored | {"points": _points(stored["points"])})
        for digest, stored in fields["judgements"].items()
    }
    return Entry(fields["digest"], _points(fields["automatic"]), fields["blank"], judgements)


def _points(fields: dict[str, float] | None) -> Points | None:
    return Points(**fields) if fields else None


def settle(course: Course, lesson: str, gradebook: api.Gradebook) -> list[Change]:
    with transaction(gradebook):
        return Ledger(course, lesson, gradebook).settle()
