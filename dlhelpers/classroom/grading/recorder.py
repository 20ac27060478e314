"""Write one graded submission: its copy, then the gradebook, and last the note that it is done."""

import hashlib
from datetime import datetime
from typing import TYPE_CHECKING

from dlhelpers.files import write_atomically, write_json

from ..answers import answers_in
from ..assignment import Assignment
from ..changes import PENALTY, Change
from ..course import Course, transaction
from ..outcomes import save_outcome
from ..scoring import Entry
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

    def copy_digest(self, student: str) -> str:
        folder = self._course.folder("autograded", self._assignment.lesson, student)
        copy = folder / f"{self._assignment.name}.ipynb"
        return hashlib.sha256(copy.read_bytes()).hexdigest() if copy.is_file() else ""

    def record(self, marking: Marking) -> None:
        assignment, outcome = self._assignment, marking.outcome
        folder = self._course.folder("autograded", assignment.lesson, outcome.student)
        for name, path in marking.submission.files.items():
            if ".ipynb" not in name and name not in assignment.files:
                write_atomically(folder / name, path.read_bytes())
        for name, content in assignment.files.items():
            write_atomically(folder / name, content)
        write_json(folder / f"{assignment.name}.ipynb", marking.notebook)
        outcome.copy = self.copy_digest(outcome.student)
        self._enter(outcome.student, marking.timestamp, marking)
        save_outcome(self._course, assignment.lesson, outcome)

    def keep(self, student: str, time: datetime | None) -> None:
        """The verdicts stay. A time without a zone follows the course's."""
        if time != self.ledger.time(student):
            self._enter(student, time)

    def _enter(self, student: str, time: datetime | None, marking: Marking | None = None) -> None:
        with transaction(self._gradebook):
            work = self.ledger.read(student)
            before = self.ledger.score(student, work) if work.entries else None
            work.time = time
            if marking:
                for name, answer in answers_in(marking.notebook["cells"]).items():
                    judgements = work.entries.get(name, Entry("")).judgements
                    automatic, blank = marking.scores.get(name), name in marking.unanswered
                    work.entries[name] = Entry(answer.digest, automatic, blank, judgements)
            after = self.ledger.write(student, work)
        if before:
            old, new = (s.points | {PENALTY: s.penalty} for s in (before, after))
            self.changes += [
                Change(student, part.removeprefix("check_"), old[part], new[part])
                for part in new
                if old[part] != new[part]
            ]
