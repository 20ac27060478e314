"""ask and review: the questions in a lesson."""

from functools import partial

from dlhelpers.checking import Hint
from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.document import is_handed_out
from dlhelpers.exercises import drills
from dlhelpers.exercises.questions import Prediction, WrittenQuestion
from dlhelpers.lessons.asking import find_question
from dlhelpers.lessons.catalog import require_lesson
from dlhelpers.widgets.questions.practice import Round
from dlhelpers.widgets.questions.prediction import PredictionCard
from dlhelpers.widgets.questions.self_check import NotYet, SelfCheckCard

from .own_notebook import running_notebook, written_answers

WARM_UP = 3


def ask(name: str) -> PredictionCard | SelfCheckCard | Hint:
    """A prediction to commit to, or the self-check of a written answer. It never waits."""
    question = find_question(name)
    if question is None:  # an older notebook must still run to its end
        return Hint(f"This version has no question {name!r}. The start page can update the lesson.")
    if isinstance(question, Prediction):
        return PredictionCard(question)
    return SelfCheckCard(question, partial(_saved_answer, question))


def review(lesson: str) -> Round | None:
    """Three drills on the lessons before this one: what went wrong, or was longest ago."""
    require_lesson(lesson)
    topics = [topic for topic in drills.TOPICS if drills.lesson_of(topic) < lesson]
    return Round("Warm-up", topics, WARM_UP) if topics else None


def _saved_answer(question: WrittenQuestion) -> str:
    try:
        notebook = running_notebook(question.lesson)
    except UnreadableFile as error:
        raise NotYet(str(error)) from error
    if is_handed_out(notebook):
        raise NotYet("Your instructor handed this notebook out, and will mark this answer.")
    answer = written_answers(notebook, question.lesson).get(question.id)
    if not answer:
        raise NotYet(
            "The saved notebook has no answer here yet. Write yours in place of YOUR ANSWER HERE, "
            "save with Ctrl + S (⌘ + S on a Mac), and press the button again."
        )
    return answer
