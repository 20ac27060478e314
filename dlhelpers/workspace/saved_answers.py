"""Find and check a learner's answers in the saved lessons, wherever each exercise is by now."""

from dlhelpers.checking import EXERCISES
from dlhelpers.checking.answer import NOT_HERE, Answer, Linked, answer_in, is_written
from dlhelpers.checking.assessment import Assessor
from dlhelpers.documents import UnreadableFile, load_answers, read_document
from dlhelpers.documents.answers import Answers
from dlhelpers.documents.attempts import may_answer
from dlhelpers.documents.document import Document
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.history import ever_set_in, given_to

from .saved import saved_lesson

BLANK = "blank, or not saved"
NO_FILE = "its lesson can't be read"
BROKEN = "Python can't run its cell"


class SavedAnswers:
    """Each notebook is read once, and loaded only if it holds an answer that is asked for."""

    def __init__(self) -> None:
        self.unreadable: dict[str, str] = {}  # for a lesson, a sentence on what is wrong
        self._documents: dict[str, Document | None] = {}
        self._exercises: dict[str, list[str]] = {}
        self._attempts: dict[str, set[str]] = {}
        self._loaded: dict[str, Answers] = {}
        self._assessor = Assessor()

    def answers_for(self, lesson: str) -> list[Answer]:
        """An answer for each exercise that the lesson sets, or has ever set."""
        return [self._best(name, lesson) for name in self._set_in(lesson)]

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
        """A function that merely has an exercise's name, in some other lesson, is no answer."""
        if lesson not in self._exercises:
            documents = filter(None, map(self.document, lesson_names()))
            names = ever_set_in(lesson, *(document.earlier for document in documents))
            if own := self.document(lesson):
                names += [name for name in own.exercises if name not in names]
            self._exercises[lesson] = names
        return self._exercises[lesson]

    def _best(self, name: str, lesson: str) -> Answer:
        """The first answer that passes, or else the first that was attempted."""
        first = self.answer(name, lesson)
        if first.result:
            return first
        others = [other for other in lesson_names() if other != lesson]
        answers = [first, *(self.answer(name, o) for o in others if name in self._set_in(o))]
        passing = [answer for answer in answers if answer.result]
        attempted = [answer for answer in answers if answer.problem not in (BLANK, NO_FILE)]
        return (passing or attempted or answers)[0]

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
            names = given_to(lesson, document.earlier, document.exercises)
            given = {other: _stand_in(other) for other in names}
            self._loaded[lesson] = load_answers(document, given)
        loaded = self._loaded[lesson]
        if broken := loaded.broken.get(name):
            return Answer(name, None, lesson, f"{BROKEN}: {broken.reason}")
        found = answer_in(loaded.namespace, name)
        if not is_written(found):
            return Answer(name, None, lesson, BLANK)
        return self._assessor.checked(Answer(name, found.function, lesson))


def _stand_in(name: str) -> Linked:
    """Marked as one, so that it is not taken for a function that the notebook imports."""
    answer = Answer(name, None, problem=NOT_HERE)
    return Linked(answer, EXERCISES[name].solution, is_stand_in=True)
