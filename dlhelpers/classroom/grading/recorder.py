"""Write one graded submission: its copy, then the gradebook, and last the note that it is done."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING

from dlhelpers.files import write_atomically, write_json

from ..answers import answers_in
from ..assignment import Assignment
from ..changes import PENALTY, Change
from ..course import Course, transaction
from ..outcomes import save_outcome
from ..scoring import Entry, Work
from .marking import Marking

if TYPE_CHECKING:
    from nbgrader.api import Gradebook


class Recorder:
    def __init__(self, course: Course, assignment: Assignment, gradebook: "Gradebook") -> None:
        from ..ledger import Ledger

        self._course, self._assignment, self._gradebook = course, assignment, gradebook
        self.ledger = Ledger(course, assignment.lesson, gradebook)
        with transaction(gradebook):  # while the copies still hold the texts that were marked
            self.changes = self.ledger.settle()

    def record(self, marking: Marking) -> None:
        outcome = marking.outcome
        with self._changing(outcome.student) as work:
            self._write_copy(marking)
            work.time = marking.timestamp
            for name, answer in answers_in(marking.notebook["cells"]).items():
                judgements = work.entries.get(name, Entry("")).judgements
                automatic, blank = marking.scores.get(name), name in marking.unanswered
                work.entries[name] = Entry(answer.digest, automatic, blank, judgements)
        outcome.copy = self.ledger.copy_digest(outcome.student)
        save_outcome(self._course, self._assignment.lesson, outcome)

    def keep(self, student: str, time: datetime | None) -> None:
        """The verdicts stay. A time without a zone follows the course's."""
        if time != self.ledger.time(student):
            with self._changing(student) as work:
                work.time = time

    def _write_copy(self, marking: Marking) -> None:
        copy, ours = self.ledger.copy(marking.outcome.student), self._assignment.files
        for name, path in marking.submission.files.items():
            if ".ipynb" not in name and name not in ours:
                write_atomically(copy.parent / name, path.read_bytes())
        for name, content in ours.items():
            write_atomically(copy.parent / name, content)
        write_json(copy, marking.notebook)

    @contextmanager
    def _changing(self, student: str) -> Iterator[Work]:
        """Store what becomes of the student's work, and note the points that change."""
        with transaction(self._gradebook):
            work = self.ledger.read(student)
            before = self.ledger.score(student, work) if work.entries else None
            yield work
            after = self.ledger.write(student, work)
        if before:
            old, new = (s.points | {PENALTY: s.penalty} for s in (before, after))
            self.changes += [
                Change(student, part.removeprefix("check_"), old[part], new[part])
                for part in new
                if old[part] != new[part]
            ]
