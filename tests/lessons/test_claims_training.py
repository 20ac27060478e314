"""What lessons 1 to 5 say about training holds for seeds other than the ones they show."""

import numpy as np
import pytest

from dlhelpers import data
from dlhelpers import reference as ref

X, DIGITS = data.load_digits()
seeds = pytest.mark.parametrize("seed", [1, 2, 3])
pytestmark = [pytest.mark.slow, pytest.mark.thorough]


def small(layer_dims, seed):
    rng = np.random.default_rng(seed)
    shapes = ref.parameter_shapes(layer_dims)
    return {k: 0.01 * rng.standard_normal(s) * (k[0] == "W") for k, s in shapes.items()}


def descend(X, Y, parameters, rate, steps):
    for _ in range(steps):
        parameters, cost = ref.training_step(X, Y, parameters, rate)
    return parameters, cost


def settled_cost(X, Y, parameters, rate, steps):
    """The median of the last 50 costs: a very deep network's cost spikes now and then."""
    costs = []
    for _ in range(steps):
        parameters, cost = ref.training_step(X, Y, parameters, rate)
        costs.append(cost)
    return np.median(costs[-50:])


def test_the_counts_in_the_text():
    counts = {(2, 2, 1): 9, (3, 4, 4, 1): 41, (3, 4, 4, 4, 4, 1): 81, (3, 8, 8, 1): 113}
    counts[1, 8, 8, 8, 8, 1] = 241
    assert {dims: ref.count_parameters(list(dims)) for dims in counts} == counts


@seeds
@pytest.mark.parametrize("initialize", [small, ref.initialize_parameters_deep])
def test_odd_and_even_are_told_apart_from_any_accepted_start(initialize, seed):
    X_train, Y_train, X_test, Y_test = data.split(X, DIGITS % 2, seed=seed)
    parameters, _ = descend(X_train, Y_train, initialize([64, 32, 1], seed), 0.5, 1000)
    assert np.mean(ref.predict(X_test, parameters) == Y_test) > 0.95


@seeds
@pytest.mark.parametrize("hidden", [1, 3, 8])
def test_small_weights_stall_deep_networks_and_hes_scale_does_not(hidden, seed):
    X_train, Y_train, _, _ = data.split(X, DIGITS % 2, seed=seed)
    dims = [64] + [16] * hidden + [1]
    _, from_small = descend(X_train, Y_train, small(dims, seed), 0.1, 600)
    _, from_he = descend(X_train, Y_train, ref.initialize_parameters_he(dims, seed), 0.1, 600)
    assert from_small < 0.3 if hidden == 1 else from_small > 0.69
    assert from_he < 0.3


@seeds
def test_small_weights_shrink_the_signal_35_times_a_layer_and_every_gradient(seed):
    AL, caches = ref.L_model_forward(X, small([64] + [16] * 8 + [1], seed))
    first, last = (np.sqrt(np.mean(caches[l][1] ** 2)) for l in (0, 7))
    assert 25 < (first / last) ** (1 / 7) < 50
    grads = ref.L_model_backward(AL, DIGITS % 2, caches)
    assert max(np.abs(grads[f"dW{l}"]).max() for l in range(1, 10)) < 1e-11


@seeds
def test_hes_scale_brings_the_signal_through_at_a_usable_size(seed):
    _, caches = ref.L_model_forward(X, ref.initialize_parameters_he([64] + [16] * 8 + [1], seed))
    assert all(1e-3 < np.sqrt(np.mean(Z**2)) < 10 for _, Z in caches)


@seeds
def test_without_relus_gate_the_cost_falls_at_first_and_never_gets_far(seed):
    points, Y = data.spirals(300, seed=seed)
    start = ref.initialize_parameters_he([2, 16, 16, 1], seed)
    parameters, costs = start, []
    for _ in range(2000):
        AL, caches = ref.L_model_forward(points, parameters)
        costs.append(ref.compute_cost(AL, Y))
        all_open = [(linear_cache, np.ones_like(Z)) for linear_cache, Z in caches]
        parameters = ref.update_parameters(parameters, ref.L_model_backward(AL, Y, all_open), 0.3)
    assert costs[100] < costs[0]
    assert min(costs) > 0.3
    assert descend(points, Y, start, 0.3, 2000)[1] < 0.05


@seeds
def test_no_hidden_layer_gets_about_92_percent_and_one_removes_most_mistakes(seed):
    X_train, Y_train, X_test, Y_test = data.split(X, DIGITS % 2, seed=seed)
    wrong = []
    for dims in ([64, 1], [64, 32, 1]):
        start = ref.initialize_parameters_deep(dims, seed)
        parameters, _ = descend(X_train, Y_train, start, 0.5, 1000)
        wrong.append(np.mean(ref.predict(X_test, parameters) != Y_test))
    assert 0.05 < wrong[0] < 0.12
    assert wrong[1] < wrong[0] / 2


@seeds
def test_lesson_twos_scale_serves_for_eight_layers_and_not_for_thirty(seed):
    X_train, Y_train, _, _ = data.split(X, DIGITS % 2, seed=seed)
    start = ref.initialize_parameters_deep([64] + [16] * 8 + [1], seed)
    assert descend(X_train, Y_train, start, 0.1, 600)[1] < 0.3

    few, dims = (X_train[:, :200], Y_train[:, :200]), [64] + [32] * 30 + [1]
    for rate in (0.01, 0.1, 1):
        assert settled_cost(*few, ref.initialize_parameters_deep(dims, seed), rate, 400) > 0.65


def test_thirty_layers_learn_from_most_starts_at_hes_scale():
    """Which of them fall back can turn on a computer's rounding."""
    costs = []
    for seed in range(1, 21):
        X_train, Y_train, _, _ = data.split(X, DIGITS % 2, seed=seed)
        start = ref.initialize_parameters_he([64] + [32] * 30 + [1], seed)
        costs.append(settled_cost(X_train[:, :200], Y_train[:, :200], start, 0.01, 400))
    assert np.mean(np.array(costs) < 0.5) >= 0.75


@pytest.mark.parametrize("leak", [0, 0.3, 1])
def test_a_leaky_layer_at_its_steady_scale_keeps_the_average_square(leak):
    rng = np.random.default_rng(1)
    Z = ref.steady_scale(300, leak) * rng.normal(size=(400, 300)) @ rng.normal(size=(300, 500))
    assert np.mean(np.where(Z > 0, Z, leak * Z) ** 2) == pytest.approx(1, abs=0.02)


@seeds
def test_a_different_activation_in_each_layer_learns_odd_and_even(seed):
    X_train, Y_train, X_test, Y_test = data.split(X, DIGITS % 2, seed=seed)
    activations = ["tanh", "relu", "leaky_relu", "sigmoid"]
    parameters = ref.initialize_parameters_deep([64, 32, 16, 8, 1], seed)
    parameters |= {name: parameters[name] * np.sqrt(2) for name in ("W2", "W3")}
    for _ in range(600):
        AL, caches = ref.mixed_forward(X_train, parameters, activations)
        grads = ref.mixed_backward(AL, Y_train, caches, activations)
        parameters = ref.update_parameters(parameters, grads, 0.1)
    assert np.mean((ref.mixed_forward(X_test, parameters, activations)[0] > 0.5) == Y_test) > 0.95
