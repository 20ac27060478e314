"""A new answer or activation needs no list to be edited."""

import inspect
import pickle
import shutil
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_equal

from dlhelpers import reference
from dlhelpers.checking import EXERCISES
from dlhelpers.checking.exercise import draw_cases
from dlhelpers.lessons.stubs import head_and_body
from dlhelpers.reference import activations, mixed
from dlhelpers.reference.activation_table import ACTIVATIONS, TAUGHT_ACTIVATIONS, Activation

OURS = [name for name, x in EXERCISES.items() if x.solution.__module__.startswith("dlhelpers.")]
Z, dA = np.random.default_rng(0).normal(size=(2, 3, 5))


@pytest.fixture
def reference_with(tmp_path, monkeypatch):
    """Import a copy of the package that has one more module."""

    def load(source):
        shutil.copytree(Path(reference.__file__).parent, tmp_path / "copied")
        (tmp_path / "copied" / "added.py").write_text(source, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return import_module("copied")

    yield load
    for name in [name for name in sys.modules if name.partition(".")[0] == "copied"]:
        del sys.modules[name]


def test_a_new_module_is_exported_with_its_requirements(reference_with):
    package = reference_with(
        "from .exporting import requires\n"
        "from .requirements import require_example_count\n"
        "@requires(require_example_count)\n"
        "def halve(m): return m / 2\n"
    )
    assert (package.halve(3), package.added.halve(0)) == (1.5, 0)
    with pytest.raises(ValueError, match="m is 0"):
        package.halve(0)


@pytest.mark.parametrize("name", ["relu", "forward"])
def test_a_name_that_is_taken_is_refused(reference_with, name):
    with pytest.raises(ImportError, match=f"{name}, a name that is taken"):
        reference_with(f"def {name}(): pass")


def test_each_answer_is_public_and_its_exercise_has_the_bare_body():
    for name in OURS:
        public, solution = getattr(reference, name), EXERCISES[name].solution
        assert inspect.unwrap(public) is solution, name
        assert solution.__code__.co_name == name
        assert pickle.loads(pickle.dumps(public)) is public
        assert head_and_body(solution)[0].startswith(f"def {name}(")


def test_the_solved_sigmoid_is_the_textbook_one():
    assert "A = 1 / (1 + np.exp(-Z))" in head_and_body(EXERCISES["sigmoid"].solution)[1]


def test_a_solution_with_no_docstring_gives_nothing_away():
    def centre(X: np.ndarray, *, axis: int = 1):
        # Features are rows.
        mean = X.mean(axis=axis, keepdims=True)
        return X - mean

    head, body = head_and_body(centre)
    assert head == "def centre(X, *, axis=1):"
    assert [line.split()[0] for line in body.splitlines()] == ["#", "mean", "return"]


def test_the_table_agrees_with_the_answers():
    for name in TAUGHT_ACTIVATIONS:
        assert_equal(ACTIVATIONS[name].forward(Z), reference.activate(Z, name))
    assert_equal(ACTIVATIONS["relu"].backward(dA, Z), reference.relu_backward(dA, Z))
    assert_equal(ACTIVATIONS["sigmoid"].backward(dA, Z), reference.sigmoid_backward(dA, Z))


def test_an_unknown_activation_is_never_taken_for_linear():
    for call in (
        lambda: EXERCISES["activate"].solution(Z, "gelu?"),
        lambda: activations.activate(Z, "gelu?"),
        lambda: activations.activate_backward(dA, Z, "gelu?"),
        lambda: mixed.mixed_cost(Z, Z, "gelu?"),
    ):
        with pytest.raises(ValueError, match="'gelu\\?'"):
            call()


def test_a_new_entry_serves_the_reference_and_leaves_the_exercise_alone(monkeypatch):
    sine = Activation(np.sin, lambda dA, Z: dA * np.cos(Z), "a wave")
    monkeypatch.setitem(ACTIVATIONS, "sine", sine)
    parameters = {"W1": np.eye(3), "b1": np.zeros((3, 1))}
    assert_equal(reference.mixed_forward(Z, parameters, ["sine"])[0], np.sin(Z))
    assert_equal(reference.activate_backward(dA, Z, "sine"), dA * np.cos(Z))
    asked = {case.args[1] for case in draw_cases.__wrapped__(EXERCISES["activate"], 0)}
    assert asked == {"relu", "leaky_relu", "tanh", "sigmoid", "linear", "softmax"}
