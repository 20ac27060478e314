"""The playground on the fast trainer, without a browser."""

import math
import re

import numpy as np
import pytest

from dlhelpers import data, load_parameters, widgets
from dlhelpers import reference as ref
from dlhelpers.widgets.playground import cost_chart, run, size_chart
from dlhelpers.widgets.playground.problems import GENERATED

from helpers.drawings import advance, assert_same_network, words
from helpers.learner import define

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def table(classes, m=600):
    rng = np.random.default_rng(classes)
    labels = np.arange(m)[None] % classes
    return rng.normal(size=(5, classes))[:, labels[0]] + rng.normal(0, 0.1, (5, m)), labels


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


def test_divergence_is_a_message_and_playing_without_a_kernel_does_not_hang():
    playground = widgets.playground(dataset="regression", learning_rate=100)
    advance(playground, 50)
    assert "Try a smaller learning rate" in playground.message.value
    playground.controls.rate.value = 0.1
    playground.controls.play.value = True
    assert (playground.message.value, playground.controls.play.value) == ("", False)


def test_every_cost_has_its_true_place_on_the_axis():
    rng = np.random.default_rng(0)
    for _ in range(200):
        costs = list(10 ** rng.normal(0, rng.choice([0.1, 1, 8]), 5))
        scale = cost_chart.cost_scale([[*costs, math.nan, math.inf]])
        low, high = float(scale.labels()[0]), float(scale.labels()[-1])
        for cost in costs:
            share = scale.share(cost)
            read = low * (high / low) ** share if scale.logarithmic else high * share
            assert 0 <= share <= 1
            assert read == pytest.approx(cost)


def test_a_blow_up_makes_the_cost_axis_logarithmic_and_says_so():
    for later, title in ((1.06, ">Cost<"), (17.8, ">Cost, logarithmic<")):
        history = [run.Point(0, 0.7, 0.7), run.Point(5, later, later)]
        assert title in "".join(cost_chart.draw_costs(history, [], 240, 240))


def test_gradients_of_zero_are_drawn_at_zero():
    snapshot = widgets.playground(initialization=0.0).run.snapshot
    assert snapshot.gradient_sizes == [0, 0, 0]
    drawing = "".join(size_chart.draw_sizes(snapshot, 240, 240))
    label = float(re.search(r'y="([\d.]+)"[^>]*>0<', drawing)[1])
    squares = re.search(r'd="([^"]*)"[^>]*linecap:square', drawing)[1]
    assert [float(y) for y in re.findall(r" ([\d.]+)h0", squares)] == [label - 4] * 3


def test_any_learning_rate_can_be_typed():
    playground = widgets.playground()
    c = playground.controls
    c.rate.value = 0.25
    assert (playground.run.settings.learning_rate, c.rate_slider.value) == (0.25, 0.3)
    c.rate_slider.value = 1
    assert (playground.run.settings.learning_rate, c.rate.value) == (1, 1)


def test_the_lock_says_when_it_cannot_be_kept():
    playground = widgets.playground(hidden_layers=10, width=64)
    playground.controls.lock.value = True
    assert playground.message.value == ""
    playground.controls.depth.value = 1
    assert "this network has 257, and you locked 37,697" in playground.message.value
    playground.controls.depth.value = 10
    assert playground.message.value == ""


def test_a_pinned_curve_says_what_it_is_and_keeps_to_its_problem():
    playground = widgets.playground(dataset="moons", activation="tanh")
    c = playground.controls
    advance(playground, 5)
    c.pin.value = True
    c.width.value = 3
    assert "pinned" in words(playground)
    for fact in ("moons", "2-8-8-1", "tanh then sigmoid", "course&#x27;s code", "step 5"):
        assert fact in playground.message.value
    c.dataset.value = "spirals"
    assert "pinned" not in words(playground)
    assert "another problem" in playground.message.value
    c.dataset.value = "moons"
    assert "pinned" in words(playground)


@pytest.mark.parametrize("classes", [3, 22, 50, 200])
def test_many_classes_are_classes(classes):
    playground = widgets.playground(*table(classes))
    advance(playground, 3)
    assert playground.parameters["b3"].shape == (classes, 1)
    assert f"read as {classes} classes" in playground.message.value
    assert "confusion matrix" in words(playground)


def test_a_regression_on_whole_numbers_is_never_silent():
    X, labels = table(60)
    ages = widgets.playground(X, labels + 18)
    assert "this is a regression" in ages.message.value
    ages.controls.output.value = "softmax"
    assert "read as 78 classes" in ages.message.value
    assert "from 0 to at most 199" in widgets.playground(*table(300)).message.value
    with pytest.raises(ValueError, match="from 0 to at most 199"):
        widgets.playground(*table(300), output="softmax")
    with pytest.raises(ValueError, match="only 0 and 1"):
        widgets.playground(X, labels, output="sigmoid")


def test_two_classes_can_match_the_lessons_softmax_network():
    X, labels = table(2)
    assert widgets.playground(X, labels).run.settings.activations[-1] == "sigmoid"
    lesson = {"widgets": widgets, "multiclass_forward": ref.multiclass_forward}
    for playground in (
        define("shown = widgets.playground(X, Y)", X=X, Y=labels, **lesson)["shown"],
        widgets.playground(X, labels, output="softmax"),
        widgets.playground(X, ref.one_hot(labels, 2)),
    ):
        advance(playground, 50)
        AL, _ = ref.multiclass_forward(X, playground.parameters)
        assert np.array_equal(AL.argmax(axis=0, keepdims=True), labels)


def test_exported_code_finds_its_data_and_leaves_a_lessons_names_alone():
    names = dict.fromkeys(["X", "Y", "X_train", "model", "train", "data"], "the lesson's")
    given = {"examples": table(4), "widgets": widgets}
    lesson = define("shown = widgets.playground(*examples)", **given, **names)
    advance(lesson["shown"], 20)
    exec(lesson["shown"].code, lesson)
    assert_same_network(lesson["playground_model_1"].parameters, lesson["shown"].parameters)
    assert {name: lesson[name] for name in names} == names
    with pytest.raises(ValueError, match="Run the playground's cell first"):
        widgets.playground_data("0000000000")


def test_the_lines_that_read_saved_parameters_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playground = widgets.playground()
    playground.controls.save.click()
    lines = re.search("<pre[^>]*>(.*)</pre>", playground.controls.saved.value, re.DOTALL)[1]
    assert_same_network(define(lines)["saved"], playground.parameters)
