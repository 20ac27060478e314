"""What every lesson owes a learner, read from its source."""

import re
from collections import Counter

import pytest

from dlhelpers import drills
from dlhelpers.exercises.questions import Prediction, WrittenQuestion
from dlhelpers.lessons import graded_lessons, lesson_names
from dlhelpers.lessons.asking import prediction, questions_of
from dlhelpers.lessons.building import POINTS, lesson_text
from dlhelpers.lessons.source import cells_of, source_of, split_cells

each_lesson = pytest.mark.parametrize("lesson", graded_lessons())
QUESTIONS = [question for lesson in lesson_names() for question in questions_of(lesson)]
PREDICTIONS = [question for question in QUESTIONS if isinstance(question, Prediction)]


def points(lesson):
    """Those that need thought, and all."""
    graded = [c.options for c in cells_of(lesson) if c.options.keys() & {"exercise", "question"}]
    assert {o.get("work") for o in graded} <= {"build", "debug", "derive", "decide", None}
    thought = [o for o in graded if "work" in o or "question" in o]
    return tuple(sum(o.get("points", POINTS) for o in group) for group in (thought, graded))


def test_two_thirds_of_the_points_need_thought_and_a_third_in_every_lesson():
    shares = {lesson: points(lesson) for lesson in graded_lessons()}
    assert [lesson for lesson, (thought, total) in shares.items() if 3 * thought < total] == []
    thought, total = map(sum, zip(*shares.values(), strict=True))
    assert 3 * thought >= 2 * total


@each_lesson
def test_a_lesson_opens_with_a_warm_up_and_closes_with_its_summary(lesson):
    setup, second, *_, last = (cell.text for cell in cells_of(lesson) if cell.cell_type == "code")
    assert len(setup.splitlines()) <= 9
    assert second == f'review("{lesson}")' or lesson == graded_lessons()[0]
    assert last == f'summary("{lesson}")'


@each_lesson
def test_over_an_hour_has_a_marked_break(lesson):
    time = re.search(r"\*\*Time:\*\* (.+)", source_of(lesson))[1]
    minutes = int(re.search(r"\d+", time)[0])
    assert minutes <= 60 or "## A good place for a break" in source_of(lesson)


@each_lesson
def test_every_prediction_takes_an_answer(lesson):
    assert [
        c.options for c in cells_of(lesson) if "**Predict" in c.text and "ask" not in c.options
    ] == []
    assert sum(question.lesson == lesson for question in PREDICTIONS) >= 2


def test_no_two_questions_share_an_id():
    assert [name for name, n in Counter(q.id for q in QUESTIONS).items() if n > 1] == []


@pytest.mark.parametrize("question", PREDICTIONS, ids=lambda question: question.id)
def test_each_reply_to_a_prediction_gets_its_own_reason(question):
    assert question.respond(question.answer).status == "passed"
    assert question.tells_mistakes_apart()
    assert question.topic in ("", *drills.TOPICS)
    assert question.mistakes
    for mistake in question.mistakes:
        response = question.respond(question.kind.typed(mistake.gives))
        assert response.status == "failed"
        assert mistake.why and mistake.why in response.message
        assert question.working in response.message


@each_lesson
def test_an_unrun_notebook_has_the_questions_and_none_of_their_answers(lesson):
    words = " ".join(re.findall(r"[a-z]{2,}", lesson_text(lesson, "learner").replace("\\n", " ")))

    def is_there(text):
        return " ".join(re.findall(r"[a-z]{2,}", text)) in words

    for question in questions_of(lesson):
        if isinstance(question, WrittenQuestion):
            assert len(question.rubric) == POINTS and not is_there(question.model_answer)
        else:
            assert is_there(question.question) and not is_there(question.working)


def test_a_prediction_with_no_right_answer_is_refused():
    (cell,) = split_cells(
        '# %% [markdown] ask="x"\nr"""\nWhich?\n\n- [ ] This.\n\n**Why.** So.\n"""'
    )
    with pytest.raises(ValueError, match=r"x needs one line with - \[x\]"):
        prediction(cell, "01_notation")
