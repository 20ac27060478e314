"""Write one graded submission: its copy, then the gradebook, and last the note that it is done."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dlhelpers.checking.wording import listing
from dlhelpers.files import write_atomically, write_json

from ..assignment import Assignment
from ..course import Course, transaction
from ..deadlines import extensions
from ..outcomes import Outcome, save_outcome
from .marking import Marking
from .summary import Change

if TYPE_CHECKING:
    from nbgrader.api import Gradebook


class Recorder:
    def __init__(self, course: Course, assignment: Assignment, gradebook: "Gradebook") -> None:
        from nbgrader.api import SubmittedAssignment as Submitted

        self.changes: list[Change] = []  # to points that the gradebook already held
        self._course, self._assignment, self._gradebook = course, assignment, gradebook
        known = gradebook.find_assignment(assignment.lesson)
        self._due: datetime | None = known.duedate
        rows = gradebook.db.query(Submitted.student_id, Submitted.extension)
        self._recorded = dict(rows.filter(Submitted.assignment_id == known.id).all())
        granted = extensions(course, assignment.lesson) if self._due else {}
        self._extensions = self._recorded | {s: due - known.duedate for s, due in granted.items()}

    def deadline(self, student: str) -> str:
        return f"{self._due} + {self._extensions.get(student)}"

    def has(self, student: str) -> bool:
        return student in self._recorded

    def copy_digest(self, student: str) -> str:
        folder = self._course.folder("autograded", self._assignment.lesson, student)
        copy = folder / f"{self._assignment.name}.ipynb"
        return hashlib.sha256(copy.read_bytes()).hexdigest() if copy.is_file() else ""

    def record(self, marking: Marking, earlier: Outcome | None) -> None:
        assignment, outcome = self._assignment, marking.outcome
        folder = self._course.folder("autograded", assignment.lesson, outcome.student)
        for name, path in marking.submission.files.items():
            if ".ipynb" not in name and name not in assignment.files:
                write_atomically(folder / name, path.read_bytes())
        for name, content in assignment.files.items():
            write_atomically(folder / name, content)
        write_json(folder / f"{assignment.name}.ipynb", marking.notebook)
        outcome.copy = self.copy_digest(outcome.student)
        resubmitted = earlier is not None and earlier.submitted != outcome.submitted
        with self._noting_changes(outcome.student):
            self._enter(marking, resubmitted)
        save_outcome(self._course, assignment.lesson, outcome)

    def update_lateness(self, student: str) -> None:
        """Apply today's deadline and penalty to the points that are there."""
        with self._noting_changes(student):
            submission = self._gradebook.find_submission(self._assignment.lesson, student)
            submission.extension = self._extensions.get(student)
            self._penalise(submission, student)

    @contextmanager
    def _noting_changes(self, student: str) -> Iterator[None]:
        with transaction(self._gradebook):
            before = self._points(student) if self.has(student) else {}
            yield
            after = self._points(student) if before else {}
        for part, old in before.items():
            if after[part] != old:
                self.changes.append(Change(student, part.removeprefix("check_"), old, after[part]))

    def _points(self, student: str) -> dict[str, float | None]:
        (notebook,) = self._gradebook.find_submission(self._assignment.lesson, student).notebooks
        points = {grade.name: grade.auto_score for grade in notebook.grades}
        return points | {"late penalty": notebook.late_submission_penalty or 0}

    def _enter(self, marking: Marking, resubmitted: bool) -> None:
        gradebook, outcome = self._gradebook, marking.outcome
        student, lesson = outcome.student, self._assignment.lesson
        gradebook.update_or_create_student(student)
        times = {"timestamp": marking.timestamp, "extension": self._extensions.get(student)}
        submission = gradebook.update_or_create_submission(lesson, student, **times)
        (notebook,) = submission.notebooks
        outdated = []
        for grade in notebook.grades:
            grade.auto_score = marking.scores[grade.name]
            if grade.manual_score is None:
                grade.needs_manual_grade = grade.auto_score is None
            elif resubmitted:
                grade.needs_manual_grade = True
                outdated.append(grade.name)
        for comment in notebook.comments:
            comment.auto_comment = "No response." if comment.name in marking.unanswered else None
        if outdated:
            outcome.flags.append(f"Handed in again after a person had marked {listing(outdated)}.")
        self._penalise(submission, student)

    def _penalise(self, submission: Any, student: str) -> None:
        gradebook, (notebook,) = self._gradebook, submission.notebooks
        notebook.late_submission_penalty = None
        if late := submission.total_seconds_late:
            gradebook.db.flush()
            gradebook.db.refresh(notebook)
            penalty = self._penalties.late_submission_penalty(student, notebook.score, late)
            if penalty is not None:
                notebook.late_submission_penalty = min(max(penalty, 0), notebook.score)

    @cached_property
    def _penalties(self) -> Any:
        """The plug-in that nbgrader_config.py names."""
        from nbgrader.preprocessors import AssignLatePenalties

        assigner = AssignLatePenalties(config=self._course.config)
        assigner.init_plugin()
        return assigner.plugin_inst
