"""Find and check a learner's answers in the saved lessons, wherever each exercise is by now."""

from dlhelpers.checking import EXERCISES
from dlhelpers.checking.answer import Answer, answer_in, is_written
from dlhelpers.checking.assessment import Assessor
from dlhelpers.documents import UnreadableFile, load_answers, read_document
from dlhelpers.documents.answers import Answers
from dlhelpers.documents.attempts import may_answer
from dlhelpers.documents.document import Document
from dlhelpers.lessons import exercises_before, exercises_of, lesson_names

from .released import RELEASED_EXERCISES
from .saved import saved_lesson

BLANK = "blank, or not saved"
NO_FILE = "its lesson can't be read"
BROKEN = "Python can't run its cell"


class SavedAnswers:
    """Each notebook is read once, and loaded only if it holds an answer that is asked for."""

    def __init__(self) -> None:
        self.unreadable: dict[str, str] = {}  # for a lesson, a sentence on what is wrong
        self._documents: dict[str, Document | None] = {}
        self._attempts: dict[str, set[str]] = {}
        self._loaded: dict[str, Answers] = {}
        self._assessor = Assessor()

    def answers_for(self, lesson: str) -> list[Answer]:
        """An answer for each exercise that the lesson sets, or has ever set."""
        names = [*RELEASED_EXERCISES.get(lesson, ()), *self._set_in(lesson)]
        return [self._best(name, lesson) for name in dict.fromkeys(names)]

    def document(self, lesson: str) -> Document | None:
        if lesson not in self._documents:
            self._documents[lesson] = self._read(lesson)
        return self._documents[lesson]

    def _read(self, lesson: str) -> Document | None:
        path = saved_lesson(lesson)
        if path is None:
            self.unreadable[lesson] = (
                f"{lesson}.ipynb is not in this folder. If you renamed it, give it that name again."
            )
            return None
        try:
            return read_document(path)
        except UnreadableFile as error:
            self.unreadable[lesson] = str(error)
            return None

    def _set_in(self, lesson: str) -> list[str]:
        document = self.document(lesson)
        return [*exercises_of(lesson), *(document.exercises if document else ())]

    def _best(self, name: str, lesson: str) -> Answer:
        """The first answer that passes, or else the first that was attempted."""
        first = self.answer(name, lesson)
        if first.result:
            return first
        others = [other for other in lesson_names() if other != lesson]
        answers = [first, *(self.answer(name, o) for o in others if self._may_hold(o, name))]
        passing = [answer for answer in answers if answer.result]
        attempted = [answer for answer in answers if answer.problem not in (BLANK, NO_FILE)]
        return (passing or attempted or answers)[0]

    def _may_hold(self, lesson: str, name: str) -> bool:
        """A function that merely has an exercise's name, in some other lesson, is no answer."""
        return name in self._set_in(lesson) or name in RELEASED_EXERCISES.get(lesson, ())

    def answer(self, name: str, lesson: str) -> Answer:
        """The checked answer that this one saved lesson holds."""
        document = self.document(lesson)
        if document is None:
            return Answer(name, None, lesson, NO_FILE)
        if lesson not in self._attempts:
            self._attempts[lesson] = may_answer(document)
        if name not in self._attempts[lesson]:
            return Answer(name, None, lesson, BLANK)
        if lesson not in self._loaded:
            given = {other: EXERCISES[other].solution for other in self._given_to(lesson)}
            self._loaded[lesson] = load_answers(document, given)
        loaded = self._loaded[lesson]
        if broken := loaded.broken.get(name):
            return Answer(name, None, lesson, f"{BROKEN}: {broken.reason}")
        found = answer_in(loaded.namespace, name)
        if not is_written(found):
            return Answer(name, None, lesson, BLANK)
        return self._assessor.checked(Answer(name, found.function, lesson))

    def _given_to(self, lesson: str) -> list[str]:
        """What the notebook's own first cell would have brought in."""
        released = [
            name for old, names in RELEASED_EXERCISES.items() if old < lesson for name in names
        ]
        return [*released, *exercises_before(lesson)]
