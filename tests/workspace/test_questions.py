"""ask, review, practice, hints and the map, with their buttons pressed from Python."""

import shutil
from pathlib import Path

import nbformat
import pytest

from dlhelpers import ask, drills, progress, widgets
from dlhelpers.checking import EXERCISES
from dlhelpers.lessons import exercises_of
from dlhelpers.lessons.asking import find_question
from dlhelpers.lessons.building import add_missing_lessons
from dlhelpers.record import FILE_NAME, read_record
from dlhelpers.widgets.live import Live
from dlhelpers.widgets.questions.hints import HintCard
from dlhelpers.widgets.questions.text import literal
from dlhelpers.workspace import review, saved_answers
from dlhelpers.workspace.help import explained_solution

from helpers.learner import define, edit, solution

FIRST, SECOND = Path("01_notation.ipynb"), Path("02_dimensions.ipynb")


@pytest.fixture(scope="module")
def blank_folder(tmp_path_factory):
    add_missing_lessons(folder := tmp_path_factory.mktemp("blank"), "learner")
    return folder


@pytest.fixture(autouse=True)
def in_a_folder(blank_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(blank_folder, tmp_path / "my course"))
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)


def everything_in(widget):
    """All that a widget has sent to the browser."""
    parts = [str(widget.get_state()), str(widget.still() if isinstance(widget, Live) else "")]
    return " ".join([*parts, *map(everything_in, getattr(widget, "children", ()))])


def offered(buttons):
    return [button["name"] for button in buttons.row["buttons"] if button["enabled"]]


def hand_out(path):
    notebook = nbformat.read(path, 4)
    next(c for c in notebook.cells if "nbgrader" in c.metadata).metadata.nbgrader.checksum = "0"
    nbformat.write(notebook, path)


def test_a_prediction_is_revealed_only_by_a_reply_and_the_first_counts():
    asked = ask("shape_of_w")
    asked.card.buttons.press("Commit", "__import__('os')")
    assert "type a shape" in asked.card.feedback.markdown
    assert "(3, 5)" not in everything_in(asked) and "dlhelpers-veil" in asked.still()["text/html"]
    assert read_record().predictions == {}

    asked.card.buttons.press("Commit", "5 x 3")
    for card in (asked, ask("shape_of_w")):  # and when the cell is run again
        assert "how we read a diagram" in card.still()["text/markdown"]
        assert "The answer is (3, 5)" in card.card.feedback.markdown
        assert offered(card.card.buttons) == []


def test_skipping_lifts_the_veil_and_keeps_the_answer_back():
    asked = ask("what_grows")
    asked.card.buttons.press("Skip")
    assert "veil" not in str(asked.still()) and "Only the data grow" not in everything_in(asked)
    asked.card.buttons.press("(b)")
    assert read_record().predictions["what_grows"].right


def test_a_second_click_does_not_fall_on_the_next_button():
    card = HintCard(EXERCISES["relu"], str, hints_read=0)
    click = {"turn": card.buttons.row["turn"], "name": offered(card.buttons)[0], "text": ""}
    for _ in range(2):
        card.buttons._handle_custom_msg(click, [])
    assert read_record().help["relu"].hints == 1


def test_an_unknown_question_stops_no_lesson():
    assert "no question 'gone'" in ask("gone")


def test_a_damaged_record_stops_no_lesson():
    for show in (lambda: ask("what_grows"), lambda: review("02_dimensions"), progress):
        Path(FILE_NAME).write_text("{")
        assert "set aside" in everything_in(show())


def test_a_warm_up_asks_three_earlier_topics_and_what_went_wrong_first():
    ask("largest_network").card.buttons.press("(c)")
    card, topics = review("02_dimensions").card, []
    for _ in range(3):
        topics.append(card.drill.topic)
        card.buttons.press(*reply_to(card.drill, card.drill.answer))
        assert card.feedback.markdown.startswith("**Right.**")
        if offered(card.buttons):
            card.buttons.press("Next question")
    assert topics[0] == "parameter_count" and len(set(topics)) == 3 and not offered(card.buttons)
    assert {drills.lesson_of(topic) for topic in topics} == {"01_notation"}
    assert review("02_dimensions").card.drill.topic not in topics


def reply_to(drill, typed):
    return (f"({typed})",) if drill.options else ("Commit", typed)


def test_a_wrong_drill_is_due_on_the_map_until_it_is_put_right():
    card = widgets.practice("shapes").card
    mistake = card.drill.mistakes[0]
    card.buttons.press(*reply_to(card.drill, card.drill.kind.typed(mistake.gives)))
    assert mistake.name in card.feedback.markdown

    course = progress()
    assert drills.title_of("shapes") in course.news.markdown
    course.buttons.press("Review now")
    course.drills.buttons.press(*reply_to(course.drills.drill, course.drills.drill.answer))
    assert "Nothing is due" in course.news.markdown and "Review now" not in offered(course.buttons)


def test_practice_on_an_unknown_topic_lists_the_topics():
    with pytest.raises(ValueError, match="broadcasting"):
        widgets.practice("shape")


def test_a_written_answer_gets_the_rubric_and_then_its_own_model_answer():
    card, question = ask("written_notation"), find_question("written_notation")
    card.buttons.press("Check my answer")
    assert "no answer here yet" in card.advice.markdown and not card.checklist.children

    edit(FIRST, written_notation="YOUR ANSWER HERE L is 2.")
    card.buttons.press("Check my answer")
    assert len(card.checklist.children) == 2 and "784 inputs" not in everything_in(card)
    card.checklist.children[1].value = True
    card.buttons.press("Show a model answer")
    assert question.model_answer in card.model_answer.markdown
    assert [box.value for box in ask("written_notation").checklist.children] == [False, True]
    assert [state.written for state in progress().states[:2]] == ["self-checked", "not yet"]

    edit(FIRST, written_notation="Something else.")
    assert progress().states[0].written == "written"


def test_a_handed_out_notebook_reveals_nothing_even_beside_the_learners_own(monkeypatch):
    edit(FIRST, written_notation="L is 2.")
    hand_out(shutil.copy(FIRST, "homework.ipynb"))
    assert "def count_layers" in explained_solution("count_layers")
    monkeypatch.setenv("JPY_SESSION_NAME", "/somewhere/homework.ipynb")
    card = ask("written_notation")
    card.buttons.press("Check my answer")
    assert "instructor" in card.advice.markdown and not card.checklist.children
    assert explained_solution("count_layers") == ""

    monkeypatch.delenv("JPY_SESSION_NAME")
    FIRST.unlink()  # now nothing says whose it is
    assert explained_solution("count_layers") == ""


def test_the_solution_comes_after_the_last_hint_and_the_map_says_so():
    exercise = EXERCISES["count_layers"]
    card = HintCard(exercise, lambda: explained_solution(exercise.name), hints_read=0)
    for number in range(1, len(exercise.hints) + 1):
        assert f"Hint {number}" not in card.text.markdown
        assert offered(card.buttons) == [f"Show hint {number} of {len(exercise.hints)}"]
        card.buttons.press(*offered(card.buttons))
    assert "def count_layers" not in everything_in(card)
    assert "solution seen" not in everything_in(progress())
    card.buttons.press("Show the solution")
    assert exercise.explanation in card.text.markdown and "def count_layers" in card.text.markdown
    assert "solution seen: count_layers" in everything_in(progress())


def test_the_map_follows_the_saved_notebooks_and_checks_only_what_changed(monkeypatch):
    assert repr(progress()).endswith("Next: begin (01_notation.ipynb).")
    answers = {name: solution(name) for name in exercises_of("01_notation")}
    edit(FIRST, **answers | {"count_parameters": "def count_parameters(dims): return 9"})
    course = progress()
    assert "3 of 4 exercises passed" in repr(course) and "Next: mend count_parameters" in repr(
        course
    )

    loaded, load = [], saved_answers.load_answers
    monkeypatch.setattr(
        saved_answers,
        "load_answers",
        lambda d, *a, **k: loaded.append(d.lesson) or load(d, *a, **k),
    )
    edit(SECOND, parameter_shapes=solution("parameter_shapes"))
    course.buttons.press("Refresh")
    assert "Next: write activation_shapes (02_dimensions.ipynb)" in repr(course)
    assert repr(progress()) == repr(course) and loaded == ["02_dimensions"]


def test_the_maps_button_mends_lessons_after_a_word_on_saving():
    edit(FIRST, count_layers=solution("count_layers"), setup="oops(")
    SECOND.unlink()
    course = progress()
    assert "Missing" in course.news.markdown and "Damaged" in course.news.markdown
    course.buttons.press("Mend or update lessons")
    assert "Save" in course.report.markdown and not SECOND.exists()
    course.buttons.press("I have saved: go on")
    assert SECOND.exists() and "Damaged" not in course.news.markdown
    assert course.states[0].exercises["count_layers"] == "passed"


def test_a_summary_judges_what_is_in_the_kernel_saved_or_not():
    cells = solution("count_layers"), "def count_parameters(dims): return 9"
    ending = "from dlhelpers.workspace import summary\nshown = summary('01_notation')"
    state = define(*cells, ending)["shown"].state
    assert list(state.exercises.values()) == ["passed", "unattempted", "unattempted", "failed"]


def test_a_changed_demonstration_is_no_damage_but_mending_warns_that_it_restores_it():
    edit(SECOND, **{"sum-sizes": "print('an experiment')"})
    course = progress()
    assert "Damaged" not in course.news.markdown
    course.buttons.press("Mend or update lessons")
    assert literal("changed the course's code in 02_dimensions") in course.report.markdown
    edit(SECOND, **{"sum-sizes": "print('an experiment'"})
    course.buttons.press("Cancel")
    assert "Damaged" in course.news.markdown
