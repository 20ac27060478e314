"""Feedback pages show the lines at fault, which are found in the sandbox and change no score."""

import pytest

from dlhelpers.classroom.grading import lines

from helpers.students import exported, run, submit, text_of

pytestmark = pytest.mark.slow
LESSON = "03_forward"
WRONG = "def relu(Z):\n    floor = 1\n    return np.maximum(floor, Z), Z"
POINTER = "Look at line 2 of relu:floor = 1"


@pytest.fixture
def course(short_course, monkeypatch):
    monkeypatch.delenv("DLHELPERS_FIND_LINES")
    submit(short_course, "ada", LESSON, {"relu": WRONG})
    run("grade", short_course, LESSON)
    return short_course


def page(course):
    run("feedback", course, LESSON)
    return text_of(course / "feedback" / "ada" / LESSON / f"{LESSON}.html")


def test_the_line_is_searched_for_once_and_changes_no_score(course, monkeypatch):
    before = exported(course, LESSON)
    assert POINTER in page(course)
    monkeypatch.setattr(lines, "supervise", None)
    assert POINTER in page(course)
    assert exported(course, LESSON) == before


def test_a_file_that_is_not_the_graded_one_is_not_searched_until_it_is_graded(course):
    submit(course, "ada", LESSON, {"relu": WRONG.replace("floor = 1", "floor = 2")})
    assert "Look at" not in page(course)
    run("grade", course, LESSON)
    assert "Look at line 2 of relu:floor = 2" in page(course)
