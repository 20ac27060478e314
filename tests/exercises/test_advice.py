"""What each exercise has to say: to a learner who is stuck, and to the instructor."""

import re

import pytest

from dlhelpers.checking import EXERCISES, Exercise, Mistake
from dlhelpers.exercises.advice import teach_again

OURS = [name for name, x in EXERCISES.items() if x.solution.__module__.startswith("dlhelpers.")]


@pytest.mark.parametrize("name", OURS)
def test_each_exercise_has_hints_advice_and_an_explanation(name):
    exercise = EXERCISES[name]
    assert len(exercise.hints) >= 2
    assert exercise.teach
    prose = re.sub(r"\$[^$]+\$|`[^`]+`", "X", exercise.explanation)
    assert 2 <= len(re.split(r"(?<=[.?!]) (?=[A-Z*])", prose)) <= 4
    assert not set(prose) & set("$`\\")
    assert exercise.explanation.isprintable()  # "\times" in a string that is not raw holds a tab


def test_advice_is_the_mistakes_own_or_else_the_exercises(monkeypatch):
    def centre(X):
        return X

    mistakes = (
        Mistake("axis", bool, "Why."),
        Mistake("axis", bool, "Why.", teach="Axes."),
        Mistake("sign", bool, "Why."),
    )
    exercise = Exercise(centre, list, ("X",), (), mistakes, teach="Means.")
    monkeypatch.setitem(EXERCISES, "centre", exercise)
    advice = [teach_again("centre", mistake) for mistake in ("axis", "sign", "retired", None)]
    assert advice == ["Axes.", "Means.", "Means.", "Means."]
    assert teach_again("no_such_exercise", "axis") == ""
