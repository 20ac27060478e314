"""The fast trainer is held to the reference."""

import csv
import io
import re
import threading
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal

from dlhelpers import data, sweep, train
from dlhelpers import reference as ref
from dlhelpers.engine import DivergenceError, Network, passes
from dlhelpers.engine.activations import KERNELS
from dlhelpers.engine.batches import Shuffler
from dlhelpers.engine.rule import Rule
from dlhelpers.engine.settings import Settings
from dlhelpers.engine.stack import Stack
from dlhelpers.reference.activation_table import ACTIVATIONS, HIDDEN_ACTIVATIONS, OUTPUT_ACTIVATIONS

from helpers.networks import random_labels, random_parameters

pytestmark = pytest.mark.filterwarnings("error")
X, Y = data.moons(60)
REGRESSION = {"layer_dims": [2, 6, 1], "activations": ["relu", "linear"]}


def assert_close(got, want):
    assert got.keys() == want.keys()
    for name in want:
        assert_allclose(got[name], want[name], atol=2e-5, rtol=1e-4, err_msg=name)


@pytest.mark.slow
@given(
    seed=st.integers(0, 10**6),
    hidden=st.lists(st.sampled_from(HIDDEN_ACTIVATIONS), max_size=4),
    output=st.sampled_from(OUTPUT_ACTIVATIONS),
    batch_size=st.sampled_from([None, 1, 4, 99]),
    l2=st.sampled_from([0, 0.1]),
    decay=st.booleans(),
    slab=st.sampled_from([1, 2, 4, 99]),
)
def test_train_follows_the_reference(seed, hidden, output, batch_size, l2, decay, slab):
    rng, activations, m, steps = np.random.default_rng(seed), [*hidden, output], 11, 7
    dims = [*rng.integers(1, 6, len(activations)), rng.integers(1 + (output == "softmax"), 4)]
    X, Y = rng.normal(size=(dims[0], m)), random_labels(rng, output, dims[-1], m)
    parameters = random_parameters(rng, dims)
    options = {"l2": l2, "decay": decay, "parameters": parameters}
    with mock.patch.multiple(passes, CACHE_FLOATS=0, NARROWEST_SLAB=slab):
        model = train(X, Y, dims, activations, 0.05, steps, batch_size, seed, **options)

    shuffler, costs = Shuffler(m, seed), []
    for step in range(steps):
        batch = shuffler.take(batch_size) if batch_size in (1, 4) else np.arange(m)
        AL, caches = ref.mixed_forward(X[:, batch], parameters, activations)
        costs.append(ref.mixed_cost(AL, Y[:, batch], output))
        grads = ref.mixed_backward(AL, Y[:, batch], caches, activations)
        grads |= {f"d{k}": grads[f"d{k}"] + l2 * W for k, W in parameters.items() if "W" in k}
        parameters = ref.update_parameters(parameters, grads, 0.05 * (1 - decay * step / steps))
    assert_close(model.parameters, parameters)
    assert_allclose(model.costs, costs, rtol=1e-3, atol=1e-6)


def test_the_lecun_start_gives_the_learners_own_training_loop():
    parameters, costs = ref.L_layer_model(X, Y, [2, 5, 3, 1], 0.1, 300)
    model = train(X, Y, [2, 5, 3, 1], num_iterations=300, initialization="lecun")
    assert_close(model.parameters, parameters)
    assert_allclose(model.costs, costs, rtol=1e-4)
    assert_equal(model.predict(X), ref.predict(X, parameters))


def test_starts_have_the_scale_that_is_asked_for():
    start = train(X, Y, [2, 900, 1], num_iterations=0, initialization=0.01, bias_scale=2).parameters
    assert [start[k].std() for k in start] == pytest.approx([0.01, 2, 0.01, 0], rel=0.1)


def test_every_epoch_sees_every_example_once_in_a_new_order():
    shuffler = Shuffler(10, seed=0)
    epochs = np.concatenate([shuffler.take(count) for count in (3, 24, 3)]).reshape(3, 10)
    assert_equal(np.sort(epochs), [range(10)] * 3)
    assert len({tuple(epoch) for epoch in epochs}) == 3


@pytest.mark.parametrize("batch_size", [None, 7])
def test_pausing_changes_nothing(batch_size):
    whole = train(X, Y, [2, 4, 1], num_iterations=600, batch_size=batch_size)
    resumed = train(X, Y, [2, 4, 1], num_iterations=33, batch_size=batch_size).step().step(566)
    assert_equal(resumed.parameters, whole.parameters)
    assert_allclose(resumed.costs, whole.costs, rtol=1e-6)


def test_classes_as_a_row_or_one_hot_and_validation_costs():
    X, Y = data.pinwheel(200)
    held_out, activations = data.pinwheel(100, seed=1), ["tanh", "softmax"]
    model = train(X, Y, [2, 16, 4], activations, 0.5, validation=held_out)
    assert model.costs == train(X, np.eye(4)[:, Y[0]], [2, 16, 4], activations, 0.5).costs
    assert model.predict(X).shape == (1, 200)
    assert model.accuracy(*held_out) > 0.9
    assert model.validation_costs[1000] == model.cost(*held_out) < model.validation_costs[0]


@pytest.mark.parametrize("batch_size", [None, 8])
def test_a_sweep_gives_what_train_gives(batch_size):
    grid = {"layer_dims": [[2, 1], [2, 5, 3, 1]], "learning_rate": [0.05, 0.2], "l2": [0, 0.01]}
    shared = {"num_iterations": 40, "batch_size": batch_size, "decay": True}
    table = sweep(X, Y, grid, seeds=[3, 8], validation=(X[:, :9], Y[:, :9]), **shared)
    assert len(table) == 16
    assert len(table.where(layer_dims=[2, 1], seed=8)) == 4
    for row in table:
        model = train(X, Y, seed=row["seed"], **row.setting, **shared)
        assert_close(row.network.parameters, model.parameters)
        assert_allclose(row.costs, model.costs, rtol=1e-4)
        assert row["validation_cost"] == pytest.approx(model.cost(X[:, :9], Y[:, :9]), rel=1e-4)
    text = io.StringIO()
    csv.DictWriter(text, table[0]).writerows(table)
    assert len(text.getvalue().splitlines()) == 16


@pytest.mark.parametrize("has_threads", [True, False])
def test_a_large_sweep_keeps_its_rows_in_order(has_threads, monkeypatch):
    if not has_threads:
        refusal = RuntimeError("can't start new thread")
        monkeypatch.setattr(threading.Thread, "start", mock.Mock(side_effect=refusal))
    X, Y = data.circles(400)
    table = sweep(X, Y, seeds=40, layer_dims=[2, 8, 8, 8, 1], num_iterations=5)
    assert table.column("seed") == list(range(40))
    for row in table[::13]:
        model = train(X, Y, [2, 8, 8, 8, 1], num_iterations=5, seed=row["seed"])
        assert_close(row.network.parameters, model.parameters)


@pytest.mark.parametrize(
    "options",
    [REGRESSION | {"learning_rate": 3}, {"layer_dims": [2, 6, 6, 1], "learning_rate": 1e5}],
)
def test_divergence_names_the_very_step_and_keeps_the_network_before_it(options):
    with pytest.raises(DivergenceError, match="smaller learning rate") as caught:
        train(X, Y, **options)
    step, model = caught.value.step, caught.value.model
    assert f"step {step}:" in str(caught.value)
    before = train(X, Y, num_iterations=step - 1, **options)
    assert_equal((model.parameters, model.costs), (before.parameters, before.costs))
    with pytest.raises(DivergenceError):
        before.step()


def test_in_a_sweep_divergence_marks_that_run_only():
    options = REGRESSION | {"batch_size": 10, "num_iterations": 600}
    table = sweep(X, Y, {"learning_rate": [50, 0.05]}, validation=(X, Y), **options)
    assert table[0]["diverged"] > 0
    assert np.isnan(table[0]["cost"])
    assert table[1]["diverged"] is None
    assert_close(table[1].network.parameters, train(X, Y, learning_rate=0.05, **options).parameters)
    assert table.best_setting() == {"learning_rate": 0.05}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train(X.T, Y, [2, 1]), "X has shape (60, 2), and should be (2, m)"),
        (lambda: train(X, Y[0], [2, 1]), "Y has shape (60,), and should be (1, 60)"),
        (lambda: train(X, Y, [2, 3]), 'end activations with "softmax"'),
        (lambda: train(X, Y + 2, [2, 3], ["softmax"]), "the classes 0 to 2, and has 3"),
        (lambda: train(X, Y, [2, 1], ["relu"]), "The last activation is 'relu'"),
        (lambda: train(X, Y, [2, 1], batch_size=0), "batch_size is 0"),
        (lambda: train(X * 1e40, Y, [2, 1]), "Scale them down"),
        (lambda: train(X, Y, [2, 1], validation=(X, Y[:, :3])), "Y has shape (1, 3)"),
        (lambda: sweep(X, Y, {"rate": [1]}, layer_dims=[2, 1]), "no setting 'rate'"),
        (lambda: sweep(X, Y, {"learning_rate": 1}, layer_dims=[2, 1]), "should be a list"),
        (lambda: sweep(X, Y, seeds=2.5, layer_dims=[2, 1]), "seeds is 2.5"),
        (lambda: sweep(X, Y), "needs layer_dims"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        call()


def test_the_engine_has_every_activation_of_the_reference():
    assert KERNELS.keys() == ACTIVATIONS.keys()
    assert {name for name in KERNELS if KERNELS[name].backward} == set(HIDDEN_ACTIVATIONS)
    assert {name for name in KERNELS if KERNELS[name].cost} == set(OUTPUT_ACTIVATIONS)


def test_an_activation_that_only_the_reference_has_is_refused(monkeypatch):
    monkeypatch.delitem(KERNELS, "tanh")
    with pytest.raises(ValueError, match="has no activation 'tanh'"):
        train(X, Y, [2, 3, 1], ["tanh", "sigmoid"])


def test_step_goes_on_from_edited_parameters():
    model = train(X, Y, [2, 4, 1], num_iterations=20)
    model.parameters["W1"][0] = 0.5
    model.parameters["b2"] = np.array([[3.0]])
    expected = train(X, Y, [2, 4, 1], num_iterations=9, parameters=model.parameters)
    assert_equal(model.step(9).parameters, expected.parameters)

    model.parameters["b1"] = np.zeros(4)
    with pytest.raises(ValueError, match=r"b1 has shape \(4,\)"):
        model.step()
    model.activations[0] = "tanh"
    with pytest.raises(ValueError, match="can't change its activations"):
        model.step()


def test_an_edit_revives_a_model_that_diverged():
    with pytest.raises(DivergenceError) as caught:
        train(X, Y, learning_rate=3, **REGRESSION)
    model = caught.value.model
    model.parameters = {name: 0 * array for name, array in model.parameters.items()}
    assert len(model.step().costs) == caught.value.step
    assert model.parameters["b2"] == pytest.approx(3 * Y.mean())


def test_steps_after_a_decayed_run_are_a_decayed_run_of_their_own():
    model = train(X, Y, [2, 4, 1], num_iterations=50, decay=True)
    for steps in (30, 1):
        again = train(
            X, Y, [2, 4, 1], num_iterations=steps, decay=True, parameters=model.parameters
        )
        assert_equal(model.step(steps).parameters, again.parameters)
    assert len(model.costs) == 81


def test_numpys_values_serve_wherever_pythons_do():
    plain = sweep(X, Y, {"l2": [0.5]}, 2, layer_dims=[2, 3, 1], num_iterations=200, batch_size=50)
    for seeds in (np.int64(2), np.arange(2), iter([0, 1])):
        table = sweep(
            X,
            Y,
            (setting for setting in [{"l2": np.float32(0.5)}]),
            seeds,
            layer_dims=np.array([2, 3, 1]),
            activations=np.array(["relu", "sigmoid"]),
            num_iterations=np.uint8(200),
            batch_size=np.uint8(50),
        )
        assert table == plain
    network = Network(plain[0].network.parameters, np.array(["relu", "sigmoid"]))
    assert network.cost(X, Y) == plain[0]["cost"]


def differentiate(X, Y, parameters):
    AL, caches = ref.L_model_forward(X, parameters)
    return AL, ref.L_model_backward(AL, Y, caches)


@pytest.mark.parametrize("batch_size", [None, 7])
def test_a_rule_of_ordinary_functions_takes_the_same_steps(batch_size):
    settings = Settings([2, 5, 1], num_iterations=40, batch_size=batch_size, l2=0.1, decay=True)
    fast = Stack(X, Y, [settings])
    own = Stack(X, Y, [settings], rule=Rule(differentiate, ref.update_parameters))
    assert_allclose(own.run(40), fast.run(40), rtol=1e-4)
    assert_close(own.parameters(), fast.parameters())


def test_an_error_in_a_rule_leaves_the_last_whole_step():
    calls = []

    def update(parameters, grads, learning_rate):
        calls.append(learning_rate)
        if len(calls) == 4:
            parameters["W1"] += 100
            raise KeyError("dW3")
        return ref.update_parameters(parameters, grads, learning_rate)

    stack = Stack(X, Y, [Settings([2, 5, 1])], rule=Rule(differentiate, update))
    with pytest.raises(KeyError):
        stack.run(10)
    assert stack.steps == 3
    assert_close(stack.parameters(), train(X, Y, [2, 5, 1], num_iterations=3).parameters)
