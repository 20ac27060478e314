"""The fast trainer is held to the reference."""

import csv
import io
import re
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal

from dlhelpers import data, load_parameters, save_parameters, sweep, train
from dlhelpers import reference as ref
from dlhelpers.engine import DivergenceError, passes, progress, storage
from dlhelpers.engine.batches import Shuffler

from helpers.learner import define, solution
from helpers.networks import random_labels, random_parameters

pytestmark = pytest.mark.filterwarnings("error")
X, Y = data.moons(60)
REGRESSION = {"layer_dims": [2, 6, 1], "activations": ["relu", "linear"]}


def assert_close(got, want):
    assert got.keys() == want.keys()
    for name in want:
        assert_allclose(got[name], want[name], atol=2e-5, rtol=1e-4, err_msg=name)


@given(
    seed=st.integers(0, 10**6),
    hidden=st.lists(
        st.sampled_from(["relu", "leaky_relu", "tanh", "sigmoid", "linear"]), max_size=4
    ),
    output=st.sampled_from(["sigmoid", "softmax", "linear"]),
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


def test_a_sweep_that_runs_in_threads_keeps_its_rows_in_order():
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


def test_only_a_long_run_shows_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 3600)
    train(X, Y, [2, 1])
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "PATIENCE", 0)
    train(X, Y, [2, 1])
    assert "/1000" in capsys.readouterr().err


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
        (lambda: sweep(X, Y), "needs layer_dims"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        call()


def test_saved_parameters_work_in_the_learners_own_forward_pass(tmp_path):
    model = train(X, Y, [2, *[3] * 10, 1], num_iterations=20)
    model.save(tmp_path / "my network.npz")
    names = ["sigmoid", "relu", "linear_forward", "linear_activation_forward", "L_model_forward"]
    forward = define(*map(solution, names))["L_model_forward"]
    assert_equal(forward(X, load_parameters(tmp_path / "my network.npz"))[0], model.outputs(X))
    assert [path.name for path in tmp_path.iterdir()] == ["my network.npz"]


def test_files_that_are_not_parameters_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "p.npz"
    save_parameters(path, ref.initialize_parameters_he([9, 9, 1]))
    whole = path.read_bytes()
    for content in (b"", b"text", whole[:-50]):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"p\.npz is damaged"):
            load_parameters(path)
    for arrays in ({"X": X}, {"W1": np.array([[print]]), "b1": np.zeros((1, 1))}):
        np.savez(path, **arrays)
        with pytest.raises(ValueError, match="does not hold a network's parameters"):
            load_parameters(path)
    path.write_bytes(whole)
    monkeypatch.setattr(storage, "LARGEST", 100)
    with pytest.raises(ValueError, match="unpacks to more than"):
        load_parameters(path)
