"""What lesson 6 says holds for seeds other than the ones it shows."""

import numpy as np
import pytest

from dlhelpers import data, sweep
from dlhelpers import reference as ref
from dlhelpers.data.photographs import portrait
from dlhelpers.engine import Network
from dlhelpers.widgets.depth import parity_units, widest
from dlhelpers.widgets.painting.pupil import STEPS, Pupil
from dlhelpers.widgets.painting.subject import Subject

seeds = pytest.mark.parametrize("seed", [21, 22])


def by_hand(parameters):
    return Network(parameters, ["relu"] * (len(parameters) // 2 - 1) + ["linear"])


@pytest.mark.parametrize("n", [2, 4, 8])
def test_four_networks_compute_parity_with_the_units_that_the_slider_shows(n):
    X = data.bit_patterns(n)
    Y = X.sum(axis=0, keepdims=True) % 2
    patterns = ref.pattern_network(X[:, Y[0] == 1])
    built = [patterns, ref.parity_tree(n), ref.counting_network(n), ref.folding_network(n)]
    for network, units in zip(map(by_hand, built), parity_units(n).values(), strict=True):
        np.testing.assert_allclose(network.outputs(X), Y, atol=1e-12)
        assert sum(network.layer_dims[1:-1]) == units


@pytest.mark.parametrize(("width", "depth"), [(2, 10), (3, 4), (7, 4), (66, 1)])
def test_layers_of_width_w_fold_into_w_to_the_d_pieces(width, depth):
    turns = width * np.array([[1] + [2 * (-1) ** j for j in range(1, width)]])
    parameters = {}
    for l in range(1, depth + 1):
        parameters[f"W{l}"] = np.ones((width, 1)) @ (turns if l > 1 else [[1]])
        parameters[f"b{l}"] = -np.arange(width)[:, None] / width
    parameters |= {f"W{depth + 1}": turns, f"b{depth + 1}": np.zeros((1, 1))}
    y = by_hand(parameters).outputs(np.linspace(0, 1, 4 * width**depth + 1)[None])
    assert 1 + np.sum(np.abs(np.diff(y, 2)) > 1e-6) == width**depth
    assert widest(ref.count_parameters([1, *[width] * depth, 1]), depth) == width


def best_error(folds, width, seed):
    """The least error of the lesson's eight tries, as a share of a constant's."""
    x = np.linspace(0, 1, 257)[None]
    y = by_hand(ref.sawtooth_network(folds)).outputs(x)
    runs = sweep(
        x,
        y,
        {"learning_rate": [0.01, 0.1]},
        range(4 * seed, 4 * seed + 4),
        layer_dims=[1, *[width] * 6, 1],
        activations=["relu"] * 6 + ["linear"],
        num_iterations=2000,
        bias_scale=1,
        progress=False,
    )
    return np.nanmin(runs.column("cost")) / (np.var(y) / 2)


@pytest.mark.slow
@pytest.mark.thorough
@seeds
def test_neither_network_learns_the_sawtooth_though_the_roomier_learns_the_tent(seed):
    assert best_error(folds=6, width=2, seed=seed) > 0.95
    assert best_error(folds=6, width=16, seed=seed) > 0.95
    assert best_error(folds=1, width=16, seed=seed) < 0.02


def painted_error(dims, seed):
    pupil = Pupil(Subject(portrait()), dims, seed)
    while not pupil.finished:
        pupil.advance(STEPS)
    return pupil.error


@pytest.mark.slow
@pytest.mark.thorough
@seeds
def test_most_of_the_gap_on_the_photograph_is_in_the_search(seed):
    shallow, deep = painted_error([2, 560, 3], seed), painted_error([2, *[21] * 8, 3], seed)
    X, Y, X_new, Y_new = data.split(*data.photograph(), held_out=0.2)
    rng = np.random.default_rng(seed)
    W1 = rng.standard_normal((560, 2))
    b1 = -np.sum(W1 * rng.uniform(-1.7, 1.7, (560, 2)), axis=1, keepdims=True)
    A, A_new = (np.vstack([np.maximum(0, W1 @ x + b1), np.ones(x.shape[1])]) for x in (X, X_new))
    W2 = np.linalg.lstsq(A.T, Y.T)[0].T
    solved = np.mean((W2 @ A_new - Y_new) ** 2) / Y_new.var(axis=1).mean()
    assert 0.39 < shallow < 0.51
    assert 0.09 < deep < 0.21
    assert solved == pytest.approx(0.2, abs=0.04)
    assert shallow - solved > (shallow - deep) / 2
    assert np.abs(W2).max() > 10  # though no colour is above 1
