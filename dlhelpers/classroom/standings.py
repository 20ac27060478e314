"""Where each student stands in one lesson: the gradebook, with what grading found out."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from dlhelpers.documents.alignment import grade_id
from dlhelpers.documents.document import section

from .assignment import read_source
from .course import Course, CourseError
from .grading.submission import Ungradable, open_submission
from .outcomes import Outcome, load_outcome
from .receipts import Receipt, load_receipts
from .roster import Student, load_roster

if TYPE_CHECKING:
    from nbgrader.api import Gradebook

Status = Literal["graded", "pending", "not graded", "missing"]


@dataclass
class Standing:
    student: Student
    outcome: Outcome
    receipt: Receipt | None
    handed_in: bool
    points: dict[str, float | None] = field(default_factory=dict)  # None awaits a person
    by_hand: set[str] = field(default_factory=set)
    comments: dict[str, str] = field(default_factory=dict)
    time: datetime | None = None
    seconds_late: float = 0
    penalty: float = 0
    problem: str = ""  # why the gradebook does not reflect what is in submitted/

    @property
    def pending(self) -> list[str]:
        return [name for name, points in self.points.items() if points is None]

    @property
    def status(self) -> Status:
        if self.points:
            return "pending" if self.pending else "graded"
        return "not graded" if self.handed_in else "missing"

    @property
    def score(self) -> float | None:
        """The points so far, less any penalty. Ungraded is None, and never 0."""
        earned = sum(points or 0 for points in self.points.values())
        return max(0.0, earned - self.penalty) if self.points else None

    @property
    def late(self) -> bool:
        return self.seconds_late > 0 or bool(self.receipt and self.receipt.late)


@dataclass(frozen=True)
class Standings:
    lesson: str
    notebook: str  # its name, without .ipynb
    maxima: dict[str, float]  # by grade_id, in the notebook's order
    students: list[Standing]
    strays: list[str]

    @property
    def maximum(self) -> float:
        return sum(self.maxima.values())

    @property
    def graded(self) -> list[Standing]:
        return [standing for standing in self.students if standing.points]

    def require_grades(self) -> None:
        if not self.graded:
            raise CourseError(
                f"Nothing is graded yet. Run: dlhelpers course grade COURSE {self.lesson}"
            )

    def warnings(self) -> list[str]:
        lines = [f"{s.student.id}: {s.problem}" for s in self.students if s.problem]
        if pending := sum(bool(standing.pending) for standing in self.students):
            lines.append(
                f"Manual grades are pending for {pending} of {len(self.graded)} submissions, "
                "whose scores are the points so far."
            )
        return lines


def read_standings(course: Course, lesson: str) -> Standings:
    path, source = read_source(course, lesson)
    with course.locked(), course.gradebook() as gradebook:
        receipts, submitters = load_receipts(course, lesson), set(course.submitters(lesson))
        known = {s: Student(s) for s in submitters} | load_roster(course, gradebook).students
        standings = {
            s: Standing(
                known[s],
                load_outcome(course, lesson, s) or Outcome(s),
                receipts.students.get(s),
                s in submitters,
            )
            for s in sorted(known)
        }
        worth = _enter_grades(gradebook, lesson, standings)
        for student in submitters:
            standings[student].problem = _problem(course, lesson, standings[student])
    order = [grade_id(cell) for cell in source["cells"] if "points" in section(cell, "nbgrader")]
    maxima = {name: worth[name] for name in (*order, *worth) if name in worth}
    return Standings(lesson, path.stem, maxima, list(standings.values()), receipts.strays)


def _enter_grades(
    gradebook: "Gradebook", lesson: str, standings: dict[str, Standing]
) -> dict[str, float]:
    """Returns what each cell is worth."""
    from nbgrader.api import MissingEntry

    try:
        notebooks = gradebook.find_assignment(lesson).notebooks
    except MissingEntry as error:
        raise CourseError(f"Run this first: dlhelpers course release COURSE {lesson}") from error
    cells = [cell for book in notebooks for cell in (*book.grade_cells, *book.task_cells)]
    names = {c.id: c.name for book in notebooks for c in (*cells, *book.solution_cells)}
    for submission in gradebook.assignment_submissions(lesson):
        standing = standings[submission.student_id]
        standing.time, standing.seconds_late = submission.timestamp, submission.total_seconds_late
        for notebook in submission.notebooks:
            standing.penalty += notebook.late_submission_penalty or 0
            for grade in notebook.grades:
                marked = grade.auto_score is not None or grade.manual_score is not None
                standing.points[name := names[grade.cell_id]] = grade.score if marked else None
                if grade.manual_score is not None:
                    standing.by_hand.add(name)
            comments = (comment for comment in notebook.comments if comment.comment)
            standing.comments |= {names[comment.cell_id]: comment.comment for comment in comments}
    return {cell.name: cell.max_score for cell in cells}


def _problem(course: Course, lesson: str, standing: Standing) -> str:
    if standing.outcome.failure:
        return standing.outcome.failure
    if not standing.points:
        return "It has not been graded yet."
    with suppress(Ungradable):
        digest = open_submission(course, lesson, standing.student.id).digest
        if standing.outcome.submitted in ("", digest):  # stock nbgrader leaves no outcome
            return ""
    return "It has changed since it was graded, so the score is that of the earlier one."
