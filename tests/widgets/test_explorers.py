"""The explorers and the stepper, without a browser."""

import itertools

import numpy as np
import pytest
from ipywidgets import IntSlider
from numpy.testing import assert_allclose

from dlhelpers import reference as ref
from dlhelpers import widgets
from dlhelpers.widgets import descent, hidden_layer, scale, tiny_pass
from dlhelpers.widgets.step_buttons import step_buttons

from helpers.drawings import words


@pytest.mark.parametrize(
    "name", [*(name for name in widgets.__all__ if name.endswith("_explorer")), "stepper"]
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
def test_logarithmic_bars_say_so_and_are_described_in_words(name):
    view = getattr(widgets, name)()
    assert "logarithmic scale" in words(view)
    assert "{" not in view.drawing.value


def test_each_step_button_is_disabled_at_its_own_end():
    position = IntSlider(1, min=1, max=3)
    back, next_ = step_buttons(position)
    for disabled in ((True, False), (False, False), (False, True)):
        assert (back.disabled, next_.disabled) == disabled
        next_.click()
    back.click()
    assert (position.value, next_.disabled) == (2, False)


def test_the_waves_target_can_be_met_with_the_sliders():
    view = widgets.ramp_explorer()
    assert "aim for" in words(view)
    for control, value in zip(view.controls, (0, 1.2, 1, -2.4, 3, 2.4), strict=True):
        control.value = value
    assert "a good fit" in words(view)


def test_the_valley_needs_its_hidden_layer():
    from sklearn.svm import SVC

    X, inside = hidden_layer.valley()
    A = np.maximum(0, hidden_layer.W1 @ X + hidden_layer.B1)
    scores = [SVC(kernel="linear", C=100).fit(P.T, inside).score(P.T, inside) for P in (X, A)]
    assert scores[0] < 0.9 and scores[1] == 1


def test_the_bowls_rings_and_steps_are_those_of_its_cost():
    for level in descent.LEVELS:
        assert_allclose([descent.cost(point) for point in descent.contour(level).T], level)
    start, after = descent.descend(0.1, 1)
    slope = [(descent.cost(start + h) - descent.cost(start - h)) / 2e-4 for h in 1e-4 * np.eye(2)]
    assert_allclose(after, start - 0.1 * np.array(slope))
    climbs = [
        r for r in descent.RATES if descent.cost(descent.descend(r, 30)[-1]) > descent.cost(start)
    ]
    assert climbs == [0.6, 0.7]


@pytest.mark.parametrize(("c", "outcome"), [(1.0, "vanishes"), (1.4, "holds"), (2.0, "explodes")])
def test_the_scale_slider_shows_a_real_networks_signal(c, outcome):
    view = widgets.scale_explorer()
    view.controls[0].value = c
    assert outcome in words(view)
    rng = np.random.default_rng(0)
    A = first = rng.standard_normal((scale.UNITS, scale.EXAMPLES))
    for _ in range(30):
        A = np.maximum(0, rng.normal(0, c / np.sqrt(scale.UNITS), (scale.UNITS,) * 2) @ A)
    assert_allclose(scale.sizes(c, 30)[-1], np.linalg.norm(A) / np.linalg.norm(first))
