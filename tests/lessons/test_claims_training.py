"""What lessons 1 to 5 say about training holds for seeds other than the ones they show."""

import numpy as np
import pytest

from dlhelpers import data
from dlhelpers import reference as ref

X, DIGITS = data.load_digits()
seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def small(layer_dims, seed):
    rng = np.random.default_rng(seed)
    shapes = ref.parameter_shapes(layer_dims)
    return {k: 0.01 * rng.standard_normal(s) * (k[0] == "W") for k, s in shapes.items()}


def descend(X, Y, parameters, rate, steps):
    for _ in range(steps):
        parameters, cost = ref.training_step(X, Y, parameters, rate)
    return parameters, cost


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
