"""A notebook keeps what it was given, wherever the exercises go later."""

import pytest

from dlhelpers.documents import read_document
from dlhelpers.lessons import building, exercises_of, history, lesson_names
from dlhelpers.lessons.first_release import FIRST_EXERCISES
from dlhelpers.workspace import bring_in
from dlhelpers.workspace.updating import outdated_lessons, survey

from helpers.learner import define

LAST = lesson_names()[-1]


def test_a_first_release_notebook_is_given_all_that_came_before_it_and_none_of_its_own():
    for lesson, own in FIRST_EXERCISES.items():
        earlier = {n for other, names in FIRST_EXERCISES.items() if other < lesson for n in names}
        given = set(history.given_to(lesson, {}, own))
        assert given >= earlier and given.isdisjoint(own)
    assert history.given_to(None, {}, ()) == []


def test_an_exercise_that_leaves_its_lesson_later_is_still_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / f"{LAST}.ipynb").write_text(building.lesson_text(LAST, "course"), "utf-8")
    monkeypatch.setattr(history, "FIRST_EXERCISES", {})
    monkeypatch.setattr(history, "exercises_of", lambda lesson: [])
    names = set(exercises_of("04_backward"))
    assert history.given_to(LAST, {}, ()) == []
    assert set(history.given_to(LAST, read_document(path).earlier, ())) >= names
    assert define('bring_in("04_backward")', bring_in=bring_in).keys() >= names


@pytest.mark.slow
def test_a_change_in_the_builder_is_an_update_and_no_damage(tmp_path, monkeypatch):
    building.add_missing_lessons(tmp_path, "learner")
    assert outdated_lessons(tmp_path) == []
    monkeypatch.setattr(building, "BLANK", "# Your turn\nraise NotImplementedError()")
    found = survey(tmp_path)
    assert "03_forward" in found.outdated and not found.damaged
    assert outdated_lessons(tmp_path) == found.outdated
