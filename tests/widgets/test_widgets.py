"""The widgets without a browser: what they compute and draw."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

from dlhelpers import data, load_parameters, widgets
from dlhelpers import reference as ref
from dlhelpers.checking import guards
from dlhelpers.widgets import stepping
from dlhelpers.widgets.playground import charts, run
from dlhelpers.widgets.playground.problems import GENERATED

from helpers.learner import define, solution

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
NETWORK = ["relu", "sigmoid", "linear_forward", "linear_activation_forward", "L_model_forward"]
NETWORK += ["linear_backward", "relu_backward", "linear_activation_backward", "L_model_backward"]


def words(widget):
    """The text of the picture that a saved notebook keeps. It must be well-formed SVG."""
    drawing = widget._repr_mimebundle_()["image/svg+xml"]
    assert not re.search(r"[ \"ML]-?(nan|inf)", re.sub(r'href="[^"]*"', "", drawing))
    return " ".join(ElementTree.fromstring(drawing).itertext())


def in_a_notebook(*cells, arguments="my_code=True"):
    """A playground in a namespace with the solved network, and then these cells."""
    cells = [*map(solution, NETWORK), *cells, f"shown = widgets.playground({arguments})"]
    return define(*cells, widgets=widgets)["shown"]


def advance(playground, steps):
    playground.run.advance(steps - 1)
    playground.controls.step.click()


def assert_same_network(got, want):
    assert got.keys() == want.keys()
    for name in want:
        assert_allclose(got[name], want[name], atol=1e-5)


@pytest.mark.parametrize(
    "name", ["network_explorer", "parity_explorer", "fold_explorer", "budget_explorer", "stepper"]
)
def test_each_slider_changes_the_picture_at_every_extreme(name):
    view = getattr(widgets, name)()
    ends = [
        c.options[:: len(c.options) - 1] if hasattr(c, "options") else (c.min, c.max)
        for c in view.controls
    ]
    pictures = []
    for values in itertools.product(*ends):
        for control, value in zip(view.controls, values, strict=True):
            control.value = value
        pictures.append(words(view))
    idle_width = 4 * (name == "network_explorer")  # with no hidden layer, there is no width
    assert len(set(pictures)) == len(pictures) - idle_width


def test_the_steppers_equations_are_true_of_its_numbers():
    values = stepping.tiny_pass()
    functions = {
        "ReLU(": "(lambda Z: np.maximum(0, Z))(",
        "sigmoid(": "(lambda Z: 1/(1+np.exp(-Z)))(",
    }
    functions |= {"cost(": "ref.compute_cost(", "row-means(": "(lambda Z: Z.mean(1)[:, None])("}
    functions |= {"−": "-", "⊙": "*", "/m": "/4"}
    for step in stepping.FORWARD + stepping.BACKWARD:
        code = [
            f"values[{w!r}]" if w in values else functions.get(w, w) for w in step.equation.split()
        ]
        got = eval(" ".join(code[2:]), {"np": np, "ref": ref, "values": values})
        assert_allclose(got, values[step.result], atol=1e-12)


@pytest.mark.parametrize("dataset", GENERATED)
def test_every_data_set_trains_and_the_exported_code_repeats_the_run(dataset):
    playground = widgets.playground(dataset=dataset)
    c = playground.controls
    c.batch.value, c.l2.value, c.seed.value, c.noise.value, c.held_out.value = (
        16,
        0.001,
        3,
        0.1,
        0.5,
    )
    c.widths[1].value, c.activations[0].value = 5, "tanh"
    advance(playground, 500)
    assert "step 500" in words(playground)
    assert playground.run.history[-1][1] < playground.run.history[0][1]
    model = define(playground.code)["model"]
    assert (model.layer_dims[1:3], model.activations[:2]) == ([8, 5], ["tanh", "relu"])
    assert_same_network(playground.parameters, model.parameters)
    assert playground.run.history[-1][2] == pytest.approx(model.validation_costs[500], rel=1e-4)


@pytest.mark.parametrize(("depth", "width"), [(0, 1), (10, 1), (10, 64), (1, 33)])
@pytest.mark.parametrize("start", ["he", 0.0, 0.01, 1.0])
def test_the_extremes_draw(depth, width, start):
    playground = widgets.playground(hidden_layers=depth, width=width, initialization=start)
    advance(playground, 3)
    assert f"{ref.count_parameters([2, *[width] * depth, 1]):,} parameters" in words(playground)


def test_vanishing_gradients_and_dead_units_show():
    small, he = (widgets.playground(hidden_layers=4, initialization=s) for s in (0.01, "he"))
    assert max(small.run.snapshot.gradient_sizes) < 1e-6 < min(he.run.snapshot.gradient_sizes)
    assert "layer 2, 8 dead" in words(widgets.playground(initialization=0.0))


def test_a_learners_own_data():
    X, digits = data.load_digits()
    assert "confusion matrix" in words(widgets.playground(X, ref.one_hot(digits, 10)))
    assert "Validation outputs" in words(widgets.playground(X, digits / 7))
    assert "across the plane" in words(widgets.playground(1000 + X[20:22], digits % 2))
    with pytest.raises(ValueError, match=re.escape("Y has shape (1797,)")):
        widgets.playground(X, digits[0])


def test_the_lock_trades_depth_for_width():
    playground = widgets.playground(hidden_layers=1, width=64)
    c = playground.controls
    c.lock.value, c.depth.value = True, 3
    assert playground.run.settings.layer_dims == (2, 10, 10, 10, 1)  # 261 against 257
    c.width.value = 14
    assert playground.run.settings.layer_dims == (2, 14, 14, 1)


def test_the_history_stays_bounded_and_spans_the_run():
    playground = widgets.playground(hidden_layers=0)
    for _ in range(3 * run.HISTORY):
        playground.run.advance(2)
    steps = [step for step, _, _ in playground.run.history]
    assert (steps[0], steps[-1]) == (0, 6 * run.HISTORY)
    assert run.HISTORY / 3 < len(steps) <= run.HISTORY


def test_saving_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playground = widgets.playground()
    saved = []
    for _ in range(2):
        advance(playground, 5)
        playground.controls.save.click()
        saved.append(playground.parameters)
    for number, parameters in enumerate(saved, start=1):
        assert_same_network(load_parameters(f"playground_{number}.npz"), parameters)


@pytest.mark.parametrize("dataset", ["moons", "four classes"])
def test_right_code_follows_the_fast_trainer(dataset):
    own, fast = (
        in_a_notebook(arguments=f"dataset={dataset!r}, my_code={b}") for b in (True, False)
    )
    for playground in (own, fast):
        playground.controls.batch.value, playground.controls.l2.value = 32, 0.01
        advance(playground, 30)
    assert_same_network(own.parameters, fast.parameters)
    assert "The reference stands in for" in own.message.value


def test_wrong_code_is_run_as_it_is():
    uphill = in_a_notebook(solution("linear_backward").replace("/ m", "/ -m"))
    advance(uphill, 20)
    assert uphill.run.history[-1][1] > uphill.run.history[0][1]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("def relu(Z): return Z < '<b>'", "Z &lt; &#x27;&lt;b&gt;&#x27;"),
        (solution("linear_backward").replace(", keepdims=True", ""), "db1 has shape (8,)"),
        ("def L_model_forward(X, p): return 1, 2", "AL should be a NumPy array"),
        ("def relu(Z): exit()", "SystemExit"),
        ("def relu(Z):\n    while True: pass", "ran too long"),
        ("def update_parameters(p, g, r): return {k: v * 1e9 for k, v in p.items()}", "at step 1."),
    ],
)
def test_trouble_in_the_learners_code_is_a_message(cell, message, monkeypatch):
    if "while" in cell:
        monkeypatch.setattr(guards, "SECONDS_PER_CALL", 0.2)
    playground = in_a_notebook(cell)
    playground.controls.step.click()
    assert message in playground.message.value
    playground.controls.my_code.value = False
    assert playground.message.value == ""


def test_divergence_is_a_message_and_playing_without_a_kernel_does_not_hang():
    playground = widgets.playground(dataset="regression", learning_rate=100)
    advance(playground, 50)
    assert "Try a smaller learning rate" in playground.message.value
    playground.controls.rate.value = 0.1
    playground.controls.play.value = True
    assert (playground.message.value, playground.controls.play.value) == ("", False)


@pytest.mark.parametrize(("later", "top"), [(0.3, "1"), (1.06, "2"), (1e9, "4"), (np.nan, "1")])
def test_the_cost_axis_makes_room_for_a_rise_but_not_for_a_blow_up(later, top):
    drawing = "".join(charts.draw_costs([(0, 0.7, 0.7), (5, later, later)], []))
    assert re.findall(r">([\d.]+)<", drawing)[2] == top
