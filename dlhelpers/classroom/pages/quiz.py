"""A paper quiz from the drills: the same topics for everyone, and other numbers for each."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path
from string import ascii_lowercase

from dlhelpers.exercises import drills
from dlhelpers.exercises.drills import Drill
from dlhelpers.files import write_atomically
from dlhelpers.lessons import lesson_names

from ..course import Course, CourseError
from ..roster import Student, load_roster
from .rendering import render

MOST_REDRAWS = 20


@dataclass(frozen=True)
class Paper:
    student: Student | None  # a spare has none
    drills: list[Drill]

    @property
    def code(self) -> str:
        """It is printed on the paper and in the key, so that the two can be seen to agree."""
        questions = "\n".join(drill.question for drill in self.drills)
        return hashlib.sha256(questions.encode()).hexdigest()[:6].upper()


def write_quiz(
    course: Course,
    lesson: str,
    questions: int | None = None,
    topics: Sequence[str] = (),
    spares: int = 0,
    folder: Path | None = None,
) -> str:
    """Returns what to tell the instructor."""
    topics = _topics(course, lesson, topics, questions or len(topics) or 4)
    with course.gradebook() as gradebook:
        students = list(load_roster(course, gradebook).students.values())
    if not students and not spares:
        raise CourseError(
            "The course has no students. Run dlhelpers course roster, or ask for papers with no "
            "name by --spare."
        )
    students.sort(key=lambda s: (s.last.casefold(), s.first.casefold(), s.id))
    papers = list(_papers(course, lesson, topics, [*students, *[None] * spares]))
    quiz, key = ((folder or course.reports()) / f"{lesson}_quiz{end}.html" for end in ("", "_key"))
    write_atomically(
        quiz, render("quiz.html", lesson=lesson, papers=papers, letters=ascii_lowercase)
    )
    titles = [drills.title_of(topic) for topic in topics]
    write_atomically(key, render("quiz_key.html", lesson=lesson, papers=papers, titles=titles))
    said = f"Print {quiz}, one-sided. Papers: {len(papers)}. The key is {key}"
    if repeats := len(papers) - len({paper.code for paper in papers}):
        said += f"\nWarning: {repeats} papers repeat another. Ask for more --questions."
    return said


def _topics(course: Course, lesson: str, chosen: Sequence[str], questions: int) -> list[str]:
    """By default the lesson's own, and then those of the lessons just before it."""
    if lesson not in lesson_names():
        course.require_lesson(lesson)
    if not chosen and lesson in lesson_names():
        taught = [topic for topic in drills.TOPICS if drills.lesson_of(topic) <= lesson]
        chosen = sorted(taught, key=drills.lesson_of, reverse=True)
    unknown = [topic for topic in chosen if topic not in drills.TOPICS]
    if unknown or not chosen:
        fault = f"There is no topic {unknown[0]!r}" if unknown else f"{lesson} has no drills"
        raise CourseError(f"{fault}. Choose with --topic, from: {', '.join(drills.TOPICS)}.")
    return list(islice(cycle(chosen), questions))


def _papers(
    course: Course, lesson: str, topics: list[str], students: list[Student | None]
) -> Iterator[Paper]:
    """A paper that repeats another, or one of its own questions, is drawn again."""
    taken, spare_numbers = set(), count(1)
    for student in students:
        owner = student.id if student else next(spare_numbers)
        for attempt in range(MOST_REDRAWS):
            seed = course.seed(repr(("quiz", lesson, owner, attempt)))
            paper = Paper(student, [drills.draw(t, seed + i) for i, t in enumerate(topics)])
            if paper.code not in taken and len({d.question for d in paper.drills}) == len(topics):
                break
        taken.add(paper.code)
        yield paper
