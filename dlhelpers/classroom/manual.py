"""A person's marks: the texts to mark, and storing what they were given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.document import Cell, read_notebook

from .answers import Answer, answer_cells, answers_in
from .assignment import read_source
from .course import Course, CourseError, transaction
from .scoring import Points, Work
from .standings import Standing, Standings, read_standings


@dataclass(frozen=True)
class Mark:
    student: str
    name: str  # a graded cell; relu will do for check_relu
    digest: str | None  # of the text that was marked. None is whatever is there now
    points: float | None  # None leaves them as they are,
    comment: str | None = None  # and likewise the comment
    out_of: float | None = None  # the maximum that the marker saw
    remove: bool = False  # take away the points that a person gave this text


class MarksRefused(CourseError):  # noqa: N818
    def __init__(self, problems: dict[int, str]) -> None:
        super().__init__("\n  ".join(["No mark was stored.", *problems.values()]))
        self.problems = problems  # by the mark's position


def graded_cells(course: Course, standings: Standings, student: str) -> list[Cell]:
    folder = course.folder("autograded", standings.lesson, student)
    try:
        return list(read_notebook(folder / f"{standings.notebook}.ipynb")["cells"])
    except UnreadableFile as error:
        raise CourseError(f"{error} Grade again, with --student {student}.") from error


def read_answers(course: Course, standings: Standings, standing: Standing) -> dict[str, Answer]:
    """The text behind each cell that has points, as it was graded."""
    answers = answers_in(graded_cells(course, standings, standing.student.id))
    return {name: answers.get(name, Answer("")) for name in standings.maxima}


def store_marks(course: Course, lesson: str, marks: Sequence[Mark]) -> int:
    """Store all of them, or raise MarksRefused and store none. Returns how many changed a fact."""
    from .ledger import Ledger

    with course.locked():
        standings = read_standings(course, lesson)
        students = {standing.student.id: standing for standing in standings.graded}
        marks = [_with_full_name(mark, standings) for mark in marks]
        faults = (_fault(mark, standings, students.get(mark.student)) for mark in marks)
        if problems := {position: fault for position, fault in enumerate(faults) if fault}:
            raise MarksRefused(problems)
        about = answer_cells(read_source(course, lesson)[1]["cells"])
        with course.gradebook() as gradebook, transaction(gradebook):
            ledger = Ledger(course, lesson, gradebook)
            works = {student: ledger.read(student) for student in {m.student for m in marks}}
            changed = sum(
                _enter(m, works[m.student], standings.maxima[m.name], about.get(m.name, m.name))
                for m in marks
            )
            for student, work in works.items():
                ledger.write(student, work)
    return changed


def _with_full_name(mark: Mark, standings: Standings) -> Mark:
    if mark.name not in standings.maxima and f"check_{mark.name}" in standings.maxima:
        return replace(mark, name=f"check_{mark.name}")
    return mark


def _fault(mark: Mark, standings: Standings, standing: Standing | None) -> str:
    student, name = mark.student, mark.name.removeprefix("check_")
    if not standing:
        return f"{student!r} has no graded submission of {standings.lesson}."
    if mark.name not in standings.maxima:
        return f"{standings.lesson} gives no points for {name!r}."
    maximum = standings.maxima[mark.name] if mark.out_of is None else mark.out_of
    if mark.points is not None and not 0 <= mark.points <= maximum < 1e6:
        return f"{student} has {mark.points:g} for {name}, which is not from 0 to {maximum:g}."
    if standing.replaced or not standing.digests.get(mark.name):
        return f"{student}'s submission is to be graded again. Run course grade first."
    if mark.digest not in (None, standing.digests[mark.name]):
        return f"{student}'s answer to {name} has changed since it was marked."
    return ""


def _enter(mark: Mark, work: Work, worth: float, answer: str) -> bool:
    """A test's comment goes with its answer, where the Formgrader shows it."""
    scored = work.entries[mark.name].judgement
    commented = work.entries.get(answer, work.entries[mark.name]).judgement
    before = scored.points, commented.comment
    if mark.points is not None:
        scored.points = Points(mark.points, worth if mark.out_of is None else mark.out_of)
    elif mark.remove:
        scored.points = None
    if mark.comment is not None:
        commented.comment = mark.comment or None
    return before != (scored.points, commented.comment)
