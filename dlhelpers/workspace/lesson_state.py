"""How far a learner has come in each lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dlhelpers import __version__
from dlhelpers.checking.answer import Answer
from dlhelpers.documents.document import UnreadableFile, checksum, read_notebook
from dlhelpers.exercises.questions import Prediction
from dlhelpers.lessons import exercises_of, graded_lessons
from dlhelpers.lessons.asking import questions_of
from dlhelpers.lessons.catalog import optional_exercises
from dlhelpers.record import Record, Verdicts, changing_record, read_record
from dlhelpers.widgets.questions.self_check import digest_of

from .own_notebook import written_answers
from .saved import saved_lesson
from .saved_answers import BLANK, SavedAnswers

PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class LessonState:
    lesson: str
    path: Path | None = None
    problem: str = ""  # why its notebook can't be read
    exercises: Mapping[str, str] = field(default_factory=dict)  # with the status of each
    solutions_seen: tuple[str, ...] = ()
    predictions: tuple[str, ...] = ()  # a status for each
    written: str = ""  # "not yet", "written" or "self-checked"; empty if none is asked for

    @property
    def required(self) -> dict[str, str]:
        optional = optional_exercises(self.lesson)
        return {name: status for name, status in self.exercises.items() if name not in optional}

    @property
    def is_begun(self) -> bool:
        statuses = {*self.exercises.values(), *self.predictions}
        return bool(statuses - {"unattempted"}) or self.written not in ("", "not yet")

    @property
    def next_step(self) -> str:
        """What is left to do first, or nothing."""
        for name, status in self.required.items():
            if status != "passed":
                return f"{'mend' if status == 'failed' else 'write'} {name}"
        if self.written == "not yet":
            return "answer the written question"
        return ""


def saved_states() -> tuple[list[LessonState], Record]:
    """From the saved notebooks. One whose code has not changed is not checked again."""
    record, saved, surroundings = read_record(), SavedAnswers(), _surroundings()
    states = []
    for lesson in graded_lessons():
        document = saved.document(lesson)
        if document is None:
            states.append(LessonState(lesson, problem=saved.unreadable[lesson]))
            continue
        names = document.exercises or exercises_of(lesson)
        digest = checksum(repr((surroundings, names, document.cells)))
        known = record.lessons.get(lesson)
        if not known or known.digest != digest or not _are_statuses(known.statuses, names):
            known = Verdicts(digest, {name: _status(saved.answer(name, lesson)) for name in names})
            with changing_record() as latest:
                latest.lessons[lesson] = known
            record.notice = record.notice or latest.notice
        states.append(state_of(lesson, {name: known.statuses[name] for name in names}, record))
    return states, record


def state_of(lesson: str, exercises: Mapping[str, str], record: Record) -> LessonState:
    """These statuses of its exercises, with the rest from the record and the saved notebook."""
    predictions = []
    for question in questions_of(lesson):
        if isinstance(question, Prediction):
            reply = record.predictions.get(question.id)
            predictions.append(("passed" if reply.right else "failed") if reply else "unattempted")
    seen = tuple(name for name in exercises if name in record.help and record.help[name].solution)
    path = saved_lesson(lesson)
    written = _written(path, lesson, record) if path else "not yet"
    return LessonState(lesson, path, "", exercises, seen, tuple(predictions), written)


def _written(path: Path, lesson: str, record: Record) -> str:
    try:
        answers = written_answers(read_notebook(path), lesson)
    except UnreadableFile:
        return "not yet"
    if not answers:
        return ""
    if not all(answers.values()):
        return "not yet"
    for name, text in answers.items():
        check = record.written.get(name)
        if not (check and check.compared and check.digest == digest_of(text)):
            return "written"
    return "self-checked"


def _status(answer: Answer) -> str:
    if answer.result is not None:
        return answer.result.status
    return "unattempted" if answer.problem == BLANK else "failed"


def _are_statuses(statuses: Mapping[str, str], names: list[str]) -> bool:
    return all(statuses.get(name) in ("passed", "failed", "unattempted") for name in names)


def _surroundings() -> object:
    """All else that a verdict rests on: the checker, and any script that an answer imports."""
    files = [*PACKAGE.rglob("*.py"), *Path().glob("*.py")]
    return __version__, sorted((str(f), f.lstat().st_mtime_ns) for f in files)
