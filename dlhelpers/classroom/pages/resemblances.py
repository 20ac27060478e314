"""Work that may not be the student's own. It is listed for a person to judge, and costs nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from markupsafe import Markup, escape

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.document import Cell, read_notebook, section
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import plain_lesson

from ..answers import Answer, answers_in
from ..assignment import read_source
from ..course import Course, CourseError
from ..grading.submission import Ungradable, open_submission
from ..likeness import Phrase, located_phrases, near_groups, nearly_match, phrases_of
from ..manual import read_answers
from ..roster import Student
from ..standings import Standings
from .outline import Outline

LONGEST_QUOTED = 3_000  # characters
_INSTRUCTORS_PART = re.compile(r"### (BEGIN|END) SOLUTION|\*\*Rubric.*", re.DOTALL)

Answers = dict[str, Answer]  # by the cell's name


@dataclass(frozen=True)
class Match:
    label: str  # the question's
    model: Markup | None  # None if they match each other
    quotes: list[tuple[Student, Markup]]  # what they share is highlighted


@dataclass
class Resemblances:
    solved: list[tuple[Student, str]] = field(default_factory=list)  # and how that is known
    matches: list[Match] = field(default_factory=list)
    unread: list[Student] = field(default_factory=list)

    @property
    def students(self) -> set[str]:
        quoted = (student.id for match in self.matches for student, _ in match.quotes)
        return {*quoted, *(student.id for student, _ in self.solved)}


def find_resemblances(course: Course, standings: Standings, outline: Outline) -> Resemblances:
    found, editions = Resemblances(), list(_solved_editions(course, standings.lesson))
    written: dict[str, dict[str, str]] = {name: {} for name in standings.questions}
    for standing in standings.graded:
        student = standing.student
        try:
            answers = read_answers(course, standings, standing)
        except CourseError:
            found.unread.append(student)
            continue
        if any(_same_throughout(answers, edition) for edition in editions):
            found.solved.append((student, "Every answer is the solved edition's, word for word."))
        elif name := _file_marked_as_solved(course, standings.lesson, student.id):
            found.solved.append((student, f"{name} began as the solved edition."))
        for name, texts in written.items():
            if not answers[name].is_code:
                texts[student.id] = answers[name].text
    students = {standing.student.id: standing.student for standing in standings.graded}
    taught = {phrase for text in outline.prose for phrase in phrases_of(text)}
    for name, texts in written.items():
        models = [e[name].text for e in editions if name in e and not e[name].is_code]
        found.matches += _matches(outline.labels[name], texts, models, taught, students)
    return found


def _matches(
    label: str,
    texts: dict[str, str],
    models: list[str],
    taught: set[Phrase],
    students: dict[str, Student],
) -> Iterator[Match]:
    """The lesson's own phrases don't count: anyone may repeat the question."""
    phrases = {student: phrases_of(text) - taught for student, text in texts.items()}
    for model in dict.fromkeys(models):
        own = phrases_of(model) - taught
        if near := [student for student in phrases if nearly_match(phrases[student], own)]:
            quotes = [(students[s], _highlighted(texts[s], own)) for s in near]
            yield Match(label, escape(model), quotes)
            for student in near:
                del phrases[student]
    for group in near_groups(phrases):
        holders = Counter(phrase for student in group for phrase in phrases[student])
        shared = {phrase for phrase, count in holders.items() if count > 1}
        yield Match(label, None, [(students[s], _highlighted(texts[s], shared)) for s in group])


def _solved_editions(course: Course, lesson: str) -> Iterator[Answers]:
    """The course's own, which may be edited or older, and the one that anyone can build."""
    editions: list[list[Cell]] = [read_source(course, lesson)[1]["cells"]]
    if lesson in lesson_names():
        editions.append(plain_lesson(lesson, "solved")["cells"])
    for cells in editions:
        yield {
            name: Answer(_INSTRUCTORS_PART.sub("", answer.text).strip(), answer.is_code)
            for name, answer in answers_in(cells).items()
        }


def _same_throughout(answers: Answers, edition: Answers) -> bool:
    """Code alone shows nothing, since honest short answers look alike."""
    names = answers.keys() & edition.keys()
    has_prose = any(not edition[name].is_code and phrases_of(edition[name].text) for name in names)
    return has_prose and all(answers[n].text.split() == edition[n].text.split() for n in names)


def _file_marked_as_solved(course: Course, lesson: str, student: str) -> str:
    files = {}
    with suppress(Ungradable, OSError):
        files = open_submission(course, lesson, student).files
    for name, path in files.items():
        with suppress(UnreadableFile):
            ours = section(read_notebook(path), "dlhelpers") if ".ipynb" in name.lower() else {}
            if (ours.get("lesson"), ours.get("edition")) == (lesson, "solved"):
                return name
    return ""


def _highlighted(text: str, shared: set[Phrase]) -> Markup:
    shown, spans = text[:LONGEST_QUOTED], list[list[int]]()
    for phrase, start, end in located_phrases(shown):
        if phrase in shared and spans and start <= spans[-1][1]:
            spans[-1][1] = end
        elif phrase in shared:
            spans.append([start, end])
    pieces, done = [], 0
    for start, end in spans:
        pieces.append(Markup("{}<mark>{}</mark>").format(shown[done:start], shown[start:end]))
        done = end
    return Markup().join([*pieces, shown[done:], " …" if shown != text else ""])
