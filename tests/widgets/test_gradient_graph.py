from xml.etree import ElementTree

import numpy as np
import pytest

from dlhelpers import reference
from dlhelpers.widgets.gradient_graph import NETWORK_TO_TRACE, graph_stepper, graph_to_trace
from dlhelpers.widgets.number_graph import LOSS, NUDGE, SmallNetwork, backward, forward, name_of
from dlhelpers.widgets.svg import description_of


def words_in(view):
    return "".join(ElementTree.fromstring(view.drawing.value).itertext())


@pytest.mark.parametrize("seed", range(10))
def test_every_gradient_is_what_a_nudge_measures(seed):
    rng = np.random.default_rng(seed)
    inputs, units = rng.integers(1, 4, size=2)
    # Whole numbers and biases of a half keep every sum further from a corner than a nudge goes.
    W1, W2, x = (rng.integers(-3, 4, size) for size in ((units, inputs), units, inputs))
    network = SmallNetwork(W1, rng.integers(-3, 4, units) + 0.5, W2, b2=0.25)
    graph = forward(network, x, y=1)
    for name, gradient in backward(graph).items():
        moved = forward(network, x, y=1, nudged=name)[LOSS].value - graph[LOSS].value
        assert gradient == pytest.approx(moved / NUDGE, abs=1e-9), name


def test_the_drawn_exercise_has_the_references_answer_and_does_not_show_it():
    gradients = backward(forward(NETWORK_TO_TRACE, x=[2], y=3))
    units = range(3)
    assert reference.trace_backward() == {
        "dz2": [gradients["z^[2]"]],
        "dW2": [gradients[name_of("W", 2, 0, i)] for i in units],
        "da1": [gradients[name_of("a", 1, i)] for i in units],
        "dz1": [gradients[name_of("z", 1, i)] for i in units],
        "dW1": [gradients[name_of("W", 1, i, 0)] for i in units],
        "dx": [gradients["x₁"]],
    }
    view = graph_to_trace()
    assert "x₁ = 2," in description_of(view.drawing.value)
    assert "target 3" in words_in(view)
    assert "d = " not in words_in(view)


def test_each_step_adds_one_gradient_and_the_last_is_a_fan_out():
    view = graph_stepper(x=(5, 2), y=4)
    (position,) = view.controls
    for step in range(1, position.max + 1):
        position.value = step
        assert words_in(view).count("d = ") == step
    assert position.max == 16
    said = description_of(view.drawing.value)
    assert "= (−1) × 3 + 2 × (−2) = −7" in said
    assert "from 9 to 8.93" in said


@pytest.mark.parametrize("x", [(1, 2, 3), (1, float("nan")), "12"])
def test_an_unfit_input_is_refused(x):
    with pytest.raises((TypeError, ValueError), match="x"):
        graph_stepper(x)
