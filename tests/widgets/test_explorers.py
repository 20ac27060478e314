"""The explorers and the stepper, without a browser."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from dlhelpers import reference as ref
from dlhelpers import widgets
from dlhelpers.widgets import tiny_pass

from helpers.drawings import words


@pytest.mark.parametrize(
    "name", ["network_explorer", "parity_explorer", "fold_explorer", "budget_explorer", "stepper"]
)
@pytest.mark.parametrize("width", [440, 840])
def test_each_slider_changes_the_picture_at_every_extreme(name, width):
    view = getattr(widgets, name)()
    view.browser.width = width
    assert f'width="{width}"' in view.drawing.value
    ends = [
        c.options[:: len(c.options) - 1] if hasattr(c, "options") else (c.min, c.max)
        for c in view.controls
    ]
    pictures = []
    for values in itertools.product(*ends):
        for control, value in zip(view.controls, values, strict=True):
            control.value = value
        pictures.append(words(view))
    idle_width = 4 if name == "network_explorer" else 0  # with no hidden layer, there is no width
    assert len(set(pictures)) == len(pictures) - idle_width


def test_the_steppers_equations_are_true_of_its_numbers():
    values = tiny_pass.arrays()
    functions = {
        "ReLU(": "(lambda Z: np.maximum(0, Z))(",
        "sigmoid(": "(lambda Z: 1/(1+np.exp(-Z)))(",
    }
    functions |= {"cost(": "ref.compute_cost(", "row-means(": "(lambda Z: Z.mean(1)[:, None])("}
    functions |= {"−": "-", "⊙": "*", "/m": "/4"}
    for step in tiny_pass.FORWARD + tiny_pass.BACKWARD:
        code = [
            f"values[{w!r}]" if w in values else functions.get(w, w) for w in step.equation.split()
        ]
        got = eval(" ".join(code[2:]), {"np": np, "ref": ref, "values": values})
        assert_allclose(got, values[step.result], atol=1e-12)


@pytest.mark.parametrize("name", ["parity_explorer", "fold_explorer", "budget_explorer"])
def test_logarithmic_bars_say_so(name):
    assert "logarithmic scale" in words(getattr(widgets, name)())
