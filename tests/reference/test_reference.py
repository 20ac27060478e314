import copy
import pickle
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal
from sklearn.neural_network import MLPClassifier, MLPRegressor

from dlhelpers import data
from dlhelpers import reference as ref
from dlhelpers.reference.activation_table import ACTIVATIONS, OUTPUT_ACTIVATIONS

from helpers.networks import random_labels, random_parameters

pytestmark = pytest.mark.filterwarnings("error")
seeds = st.integers(0, 2**32 - 1)
sizes = st.lists(st.integers(1, 5), min_size=2, max_size=6)


def peer(kind, layer_dims, activation, X, y, parameters, **fit):
    """A scikit-learn network that does plain full-batch descent from these parameters."""
    network = kind(
        hidden_layer_sizes=layer_dims[1:-1],
        activation=activation,
        solver="sgd",
        alpha=0,
        momentum=0,
        batch_size=X.shape[1],
        learning_rate_init=0.1,
        shuffle=False,
    )
    network.partial_fit(X.T, y, **fit)
    for l in range(1, len(layer_dims)):
        network.coefs_[l - 1][:] = parameters[f"W{l}"].T
        network.intercepts_[l - 1][:] = parameters[f"b{l}"].ravel()
    return network


def assert_same_network(parameters, network):
    for l, (W, b) in enumerate(zip(network.coefs_, network.intercepts_, strict=True), start=1):
        assert_allclose(parameters[f"W{l}"], W.T, atol=1e-12)
        assert_allclose(parameters[f"b{l}"].ravel(), b, atol=1e-12)


def test_training_follows_scikit_learn_step_for_step():
    X, digits = data.load_digits()
    X, Y, dims = X[:, :200], digits[:, :200] % 2, [64, 12, 7, 5, 1]
    start = ref.initialize_parameters_deep(dims)
    network = peer(MLPClassifier, dims, "relu", X, Y[0], start, classes=[0, 1])
    parameters, costs = ref.L_layer_model(X, Y, dims, 0.1, 40)
    for cost in costs:
        assert cost == pytest.approx(network.partial_fit(X.T, Y[0]).loss_, abs=1e-12)
    assert_same_network(parameters, network)
    assert_equal(ref.predict(X, parameters)[0], network.predict(X.T))


@pytest.mark.parametrize("output", ["softmax", "linear"])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("relu", "relu"), ("tanh", "tanh"), ("sigmoid", "logistic"), ("linear", "identity")],
)
def test_mixed_networks_follow_scikit_learn_step_for_step(ours, theirs, output):
    rng = np.random.default_rng(0)
    dims, activations = [6, 5, 4, 3 if output == "softmax" else 1], [ours, ours, output]
    parameters, X = random_parameters(rng, dims), rng.standard_normal((6, 30))
    Y = random_labels(rng, output, dims[-1], 30)
    if output == "softmax":
        y = Y.argmax(axis=0)
        network = peer(MLPClassifier, dims, theirs, X, y, parameters, classes=range(3))
    else:
        y = Y[0]
        network = peer(MLPRegressor, dims, theirs, X, y, parameters)
    for _ in range(20):
        AL, caches = ref.mixed_forward(X, parameters, activations)
        assert ref.mixed_cost(AL, Y, output) == pytest.approx(network.partial_fit(X.T, y).loss_)
        grads = ref.mixed_backward(AL, Y, caches, activations)
        parameters = ref.update_parameters(parameters, grads, 0.1)
        assert_same_network(parameters, network)


@pytest.mark.slow
@given(seeds, sizes, st.integers(1, 6), st.data())
def test_backpropagation_matches_nudging_in_any_architecture(seed, dims, m, draws):
    activations = [draws.draw(st.sampled_from(list(ACTIVATIONS))) for _ in dims[2:]]
    activations.append(draws.draw(st.sampled_from(OUTPUT_ACTIVATIONS)))
    rng = np.random.default_rng(seed)
    parameters, X = random_parameters(rng, dims), rng.standard_normal((dims[0], m))
    Y = random_labels(rng, activations[-1], dims[-1], m)

    def cost_of(trial):
        return ref.mixed_cost(ref.mixed_forward(X, trial, activations)[0], Y, activations[-1])

    AL, caches = ref.mixed_forward(X, parameters, activations)
    grads = ref.mixed_backward(AL, Y, caches, activations)
    for name in parameters:
        measured = ref.numerical_gradient(cost_of, parameters, name)
        assert_allclose(grads[f"d{name}"], measured, rtol=1e-5, atol=1e-7)


@given(seeds, sizes, st.integers(1, 6))
def test_the_standard_network_is_the_mixed_one_with_relu_then_sigmoid(seed, dims, m):
    rng, dims = np.random.default_rng(seed), [*dims[:-1], 1]
    parameters, X = random_parameters(rng, dims), rng.standard_normal((dims[0], m))
    Y, activations = rng.integers(2, size=(1, m)), ["relu"] * (len(dims) - 2) + ["sigmoid"]
    AL, caches = ref.L_model_forward(X, parameters)
    assert_equal((AL, caches), ref.mixed_forward(X, parameters, activations))
    before = copy.deepcopy((X, Y, parameters, caches))
    assert_equal(
        ref.L_model_backward(AL, Y, caches), ref.mixed_backward(AL, Y, caches, activations)
    )
    ref.training_step(X, Y, parameters, 0.1)
    assert_equal((X, Y, parameters, caches), before)


def test_gradient_check_points_at_the_wrong_gradient_alone():
    parameters = {"W1": np.array([[1.0, -2.0]]), "b1": np.array([[3.0]])}
    grads = {"dW1": 2 * parameters["W1"], "db1": 6 * parameters["b1"]}
    errors = ref.gradient_check(lambda p: sum((v**2).sum() for v in p.values()), parameters, grads)
    assert errors == pytest.approx({"W1": 0, "b1": 0.5}, abs=1e-8)


@pytest.mark.parametrize("output", OUTPUT_ACTIVATIONS)
@pytest.mark.parametrize("hidden", ACTIVATIONS)
def test_saturated_networks_stay_finite_and_silent(hidden, output):
    X, Y = np.array([[1000.0, -1000.0], [-1000.0, 1000.0]]), np.array([[0, 1], [1, 0]])
    parameters = {"W1": np.eye(2), "W2": 1000 * np.eye(2)}
    parameters |= {"b1": np.zeros((2, 1)), "b2": np.zeros((2, 1))}
    AL, caches = ref.mixed_forward(X, parameters, [hidden, output])
    grads = ref.mixed_backward(AL, Y, caches, [hidden, output])
    assert np.isfinite(ref.mixed_cost(AL, Y, output))
    assert all(np.isfinite(gradient).all() for gradient in grads.values())


def test_sigmoid_takes_lists_and_single_numbers():
    assert_equal(ref.sigmoid(Z=[0, -1000]), (np.array([0.5, 0]), [0, -1000]))
    assert ref.sigmoid(0) == (0.5, 0)


def test_sigmoid_keeps_its_precision_in_the_tails():
    A, _ = ref.sigmoid(np.array([[-1000.0, -50.0, 0.0, 1000.0]]))
    assert_allclose(A, [[0, np.exp(-50), 0.5, 1]], rtol=1e-14)


@given(sizes)
def test_counts_and_shapes_describe_the_real_arrays(dims):
    parameters = ref.initialize_parameters_he(dims)
    assert ref.parameter_shapes(dims) == {name: value.shape for name, value in parameters.items()}
    assert ref.count_parameters(dims) == sum(value.size for value in parameters.values())
    _, caches = ref.L_model_forward(np.ones((dims[0], 9)), parameters)
    assert ref.count_layers(dims) == (len(caches), len(caches) - 1)
    shapes = ref.activation_shapes(dims, 9)
    for l, ((A_prev, _, _), Z) in enumerate(caches, start=1):
        assert (shapes[f"A{l - 1}"], shapes[f"Z{l}"]) == (A_prev.shape, Z.shape)


P = ref.initialize_parameters_deep([4, 3, 1])
X, Y = np.ones((4, 5)), np.ones((1, 5))
AL, CACHES = ref.L_model_forward(X, P)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ref.L_model_forward, (X.T, P), "X has shape (5, 4), and should be (4, m) = (n[0], m)"),
        (ref.predict, (X, P | {"b1": np.zeros(3)}), "b1 has shape (3,), and should be (3, 1)"),
        (ref.predict, (X, P | {"W2": P["W2"].T}), "W2 has shape (3, 1), and should be (n[2], 3)"),
        (ref.predict, (X, {"W1": P["W1"]}), "should have W1, b1"),
        (ref.predict, (X * np.nan, P), "X should hold finite numbers"),
        (ref.predict, (X.tolist(), P), "X should be a NumPy array, and is a list"),
        (ref.predict, (X[:, :0], P), "no size of 0"),
        (ref.compute_cost, (AL, Y[0]), "Y has shape (5,), and should be (1, 5)"),
        (ref.compute_cost, (AL, -Y), "Y should hold only the labels 0 and 1, and holds -1"),
        (ref.compute_cost, (AL + 2, Y), "AL should hold probabilities"),
        (ref.mixed_cost, (X / 4, X, "softmax"), "a single 1 in each column"),
        (ref.mixed_cost, (AL, Y, "tanh"), "should be one of: sigmoid, softmax, linear"),
        (ref.mixed_forward, (X, P, ["relu"]), "one name for each of the 2 layers"),
        (ref.activate, (X, "ReLU"), "activation is 'ReLU'"),
        (ref.linear_forward, (X, P["W1"], P["b1"].T), "b has shape (1, 3), and should be (3, 1)"),
        (ref.linear_backward, (Y, CACHES[0][0]), "dZ has shape (1, 5), and should be (3, 5)"),
        (ref.linear_backward, (Y, CACHES[0]), "should be the three arrays (A_prev, W, b)"),
        (ref.relu_backward, (Y, X), "dA has shape (1, 5), and should be (4, 5)"),
        (ref.L_model_backward, (AL, Y, CACHES[::-1]), "A_prev in caches[1] has shape (4, 5)"),
        (ref.update_parameters, (P, {}, 0.1), "grads has no dW1"),
        (ref.L_layer_model, (X, Y, [4, 2], 0.1, 3), "Y has shape (1, 5), and should be (2, 5)"),
        (ref.L_layer_model, (X, Y, [4, 1], -1, 3), "learning_rate is -1"),
        (ref.initialize_parameters_deep, ([4, 0, 1],), "layer_dims[1] is 0"),
        (ref.initialize_parameters_deep, ([4],), "at least two sizes"),
        (data.split, (X, Y.T), "Y has shape (5, 1)"),
        (data.split, (X, Y, 0.01), "leaves one part of 5 examples empty"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        function(*arguments)


def test_public_functions_can_be_sent_to_other_processes():
    assert pickle.loads(pickle.dumps(ref.predict)) is ref.predict


def test_split_parts_the_digits_and_keeps_each_with_its_label():
    X, digits = data.load_digits()
    assert (X.shape, X.min(), X.max(), set(digits[0])) == ((64, 1797), 0, 1, set(range(10)))
    X_a, index_a, X_b, index_b = data.split(X, np.arange(1797)[None])
    assert sorted([*index_a[0], *index_b[0]]) == list(range(1797))
    assert_equal((X_a, X_b), (X[:, index_a[0]], X[:, index_b[0]]))
    assert X_b.shape[1] == 359
