"""Where each student stands in one lesson: their score, and whether it is final."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from dlhelpers.checking.wording import listing
from dlhelpers.documents.alignment import grade_id
from dlhelpers.documents.document import section

from .answers import Question, questions_in
from .assignment import read_source
from .attempts import timely_attempt, warning_about
from .course import Course, CourseError
from .grading.conditions import Setting
from .grading.submission import Ungradable, open_submission
from .outcomes import Outcome, load_outcome
from .receipts import Receipt, load_receipts
from .roster import Student, load_roster
from .scoring import Score

Status = Literal["graded", "pending", "not graded", "missing"]
REPLACED = "It has changed since it was graded, so the score is that of the earlier one."
LESSON_CHANGED = "The lesson has changed since it was graded. Run course refresh."


@dataclass
class Standing(Score):
    student: Student
    outcome: Outcome
    receipt: Receipt | None
    handed_in: bool
    late: bool = False
    had_timely_attempt: bool = False  # and nobody has chosen between them
    problem: str = ""  # why the points may not be those of what is in submitted/

    @property
    def replaced(self) -> bool:
        return self.problem == REPLACED

    @property
    def status(self) -> Status:
        if self.points:
            return "pending" if self.pending or self.problem else "graded"
        return "not graded" if self.handed_in else "missing"


@dataclass(frozen=True)
class Standings:
    lesson: str
    notebook: str  # its name, without .ipynb
    maxima: dict[str, float]  # by grade_id, in the notebook's order
    questions: dict[str, Question]
    students: list[Standing]
    strays: list[str]
    charges_by_the_day: bool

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
        troubled: dict[str, list[str]] = {}
        for standing in self.students:
            if standing.problem:
                troubled.setdefault(standing.problem, []).append(standing.student.id)
        lines = [f"{listing(students)}: {problem}" for problem, students in troubled.items()]
        return lines + self.left_to_a_person()

    def left_to_a_person(self) -> list[str]:
        """The warnings that grading neither gives nor ends."""
        lines = []
        if replaced := [s.student.id for s in self.students if s.had_timely_attempt]:
            lines.append(warning_about(replaced, self.lesson))
        untimed = [s.student.id for s in self.graded if s.late and not s.seconds_late]
        if untimed and self.charges_by_the_day:
            lines.append(
                "Late by the LMS's word, with no penalty here, since that needs a time and a due "
                f"date: {listing(untimed)}."
            )
        if outdated := [s.student.id for s in self.students if s.outdated]:
            lines.append(f"An answer has changed since a person marked it: {listing(outdated)}.")
        if pending := sum(bool(standing.pending) for standing in self.students):
            lines.append(
                f"Manual grades are pending for {pending} of {len(self.graded)} submissions, "
                "whose scores are the points so far."
            )
        return lines


def read_standings(course: Course, lesson: str) -> Standings:
    """It writes nothing, and takes no lock."""
    from .ledger import Ledger

    path, source = read_source(course, lesson)
    setting = Setting(course, lesson)
    receipts, submitters = load_receipts(course, lesson), set(course.submitters(lesson))
    standings = []
    with course.gradebook() as gradebook:
        ledger = Ledger(course, lesson, gradebook)
        known = {s: Student(s) for s in submitters} | load_roster(course, gradebook).students
        for student in sorted(known):
            outcome = load_outcome(course, lesson, student) or Outcome(student)
            score = ledger.score(student, ledger.read(student)) if ledger.has(student) else Score()
            receipt, handed_in = receipts.students.get(student), student in submitters
            standing = Standing(known[student], outcome, receipt, handed_in, **vars(score))
            flagged = bool(receipt and receipt.late)
            standing.late = ledger.lateness.is_late(student, score.time, flagged)
            if handed_in:
                standing.problem = _problem(course, lesson, standing, setting)
                timely = timely_attempt(course, lesson, student, receipts, ledger.lateness)
                standing.had_timely_attempt = bool(timely)
            standings.append(standing)
    order = [grade_id(cell) for cell in source["cells"] if "points" in section(cell, "nbgrader")]
    maxima = {n: ledger.maxima[n] for n in (*order, *ledger.maxima) if n in ledger.maxima}
    questions = {question.name: question for question in questions_in(source["cells"], maxima)}
    by_the_day = ledger.lateness.policy.percent_per_day > 0
    return Standings(lesson, path.stem, maxima, questions, standings, receipts.strays, by_the_day)


def _problem(course: Course, lesson: str, standing: Standing, setting: Setting) -> str:
    outcome = standing.outcome
    if outcome.failure:
        return outcome.failure
    if not standing.points:
        return "It has not been graded yet."
    with suppress(Ungradable):
        submission = open_submission(course, lesson, standing.student.id)
        same_time = submission.timestamp(course.timezone) == standing.time
        if same_time and outcome.submitted in ("", submission.digest):  # nbgrader leaves no outcome
            return "" if setting.was_used_for(outcome) else LESSON_CHANGED
    return REPLACED
