"""What lesson 4 says about its own numbers."""

import numpy as np
import pytest

from dlhelpers import reference
from dlhelpers.widgets.gradient_graph import TINY_NETWORK
from dlhelpers.widgets.number_graph import backward, forward, name_of

from helpers.demonstrations import run_demonstrations

LESSON = "04_backward"


def test_the_matrices_hold_the_two_graphs_gradients():
    shown = run_demonstrations(LESSON, "two-by-two")
    graphs = [backward(forward(TINY_NETWORK, x, y)) for x, y in (((5, 2), 4), ((1, -1), 12))]

    def columns(letter, layer):
        return [[graph[name_of(letter, layer, i)] for graph in graphs] for i in (0, 1)]

    cache = (shown["A_prev"], np.array(TINY_NETWORK.W1), np.zeros((2, 1)))
    dA_prev, dW, db = reference.linear_backward(shown["dZ"], cache)
    assert shown["dZ"].tolist() == columns("z", 1)
    assert dA_prev.tolist() == columns("x", 0) == [[4, -6], [-7, 3]]
    assert db.ravel().tolist() == np.mean(columns("b", 1), axis=1).tolist() == [0, -1]
    assert dW.tolist() == [[6, 4.5], [-5, -2]]
    for (i, j), mean in np.ndenumerate(dW):
        assert mean == np.mean([graph[name_of("W", 1, i, j)] for graph in graphs])


def test_the_error_of_a_nudge_falls_and_then_rises():
    shown = run_demonstrations(LESSON, "epsilon")
    errors = dict(zip(range(-14, 0), shown["errors"], strict=True))
    assert max(errors[-5], errors[-6]) < 1e-8
    assert min(errors[-14], errors[-1]) > 1e-4


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 401, 402, 403, 404])
def test_the_planted_bug_spoils_its_layer_and_the_one_below(seed):
    reseeded = {"default_rng(0)": f"default_rng({seed})"}
    shown = run_demonstrations(LESSON, "run-check", "sabotage", changing=reseeded)
    right, buggy = (
        reference.gradient_check(shown["cost_of"], shown["parameters"], shown[name])
        for name in ("grads", "buggy")
    )
    assert max(right.values()) < 1e-6
    assert {name for name, error in buggy.items() if error > 1e-3} == {"W1", "b1", "W2", "b2"}


@pytest.mark.parametrize(
    ("cell", "printed", "derived"),
    [
        ("tanh-trial", "np.tanh(Z) * (1 - np.tanh(Z))", "1 / np.cosh(Z) ** 2"),
        ("squared-error-trial", "np.tanh(Z) - y", "(np.tanh(Z) - y) / np.cosh(Z) ** 2"),
    ],
)
def test_a_trial_fails_as_printed_and_passes_when_put_right(cell, printed, derived):
    assert run_demonstrations(LESSON, cell)["error"] > 1e-3
    mended = {f"claimed = {printed}": f"claimed = {derived}"}
    assert run_demonstrations(LESSON, cell, changing=mended)["error"] < 1e-6
