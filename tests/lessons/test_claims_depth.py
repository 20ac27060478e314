"""What lesson 6 says holds for seeds other than the ones it shows."""

import numpy as np
import pytest

from dlhelpers import data, sweep, train
from dlhelpers import reference as ref
from dlhelpers.engine import Network
from dlhelpers.widgets.depth import parity_units, widest

seeds = pytest.mark.parametrize("seed", [11, 12])


def relu_then(output, dims):
    return ["relu"] * (len(dims) - 2) + [output]


def by_hand(parameters):
    return Network(parameters, ["relu"] * (len(parameters) // 2 - 1) + ["linear"])


def contest(dims, output, training, validation, test, options, steps, seed):
    shared = {"layer_dims": dims, "activations": relu_then(output, dims), "progress": False}
    shared |= {"num_iterations": steps, "batch_size": 32, "decay": True}
    tuning = sweep(*training, options, [10 * seed, 10 * seed + 1], validation=validation, **shared)
    fresh = range(10 * seed + 2, 10 * seed + 8)
    return sweep(*training, [tuning.best_setting()], fresh, validation=test, **shared)


@pytest.mark.parametrize("n", [2, 4, 8])
def test_four_networks_compute_parity_with_the_units_that_the_slider_shows(n):
    X = data.bit_patterns(n)
    Y = X.sum(axis=0, keepdims=True) % 2
    patterns = ref.pattern_network(X[:, Y[0] == 1])
    built = [patterns, ref.parity_tree(n), ref.counting_network(n), ref.folding_network(n)]
    for network, units in zip(map(by_hand, built), parity_units(n).values(), strict=True):
        np.testing.assert_allclose(network.outputs(X), Y, atol=1e-12)
        assert sum(network.layer_dims[1:-1]) == units


@pytest.mark.parametrize(("width", "depth"), [(2, 10), (3, 4), (7, 2)])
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


@seeds
def test_the_sawtooth_is_not_learnt(seed):
    x, dims = np.linspace(0, 1, 1025)[None], [1, *[2] * 6, 1]
    y = by_hand(ref.sawtooth_network(6)).outputs(x)
    shared = {"layer_dims": dims, "activations": relu_then("linear", dims), "bias_scale": 1}
    shared |= {"num_iterations": 5000, "batch_size": 32, "decay": True}
    runs = sweep(x, y, {"learning_rate": [0.01, 0.1, 0.3]}, range(5 * seed, 5 * seed + 5), **shared)
    assert np.nanmin(runs.column("cost")) > 0.95 * np.var(y) / 2


@seeds
def test_on_ripples_the_typical_deep_run_is_several_times_better_than_any_shallow_one(seed):
    sets = [data.ripples(4000, 3 * seed + k) for k in range(3)]
    options = {"learning_rate": [0.01, 0.02, 0.04, 0.08, 0.16], "bias_scale": [0, 1]}
    deep, shallow = (
        np.array(contest(dims, "linear", *sets, options, 20_000, seed).column("validation_cost"))
        for dims in ([4, 16, 16, 16, 1], [4, 107, 1])
    )
    assert 3 * np.median(np.nan_to_num(deep, nan=np.inf)) < np.nanmin(shallow)


@seeds
def test_depth_buys_nothing_on_the_digits(seed):
    X_rest, Y_rest, *test = data.split(*data.load_digits(), seed=seed)
    X, Y, *validation = data.split(X_rest, Y_rest, 0.25, seed)
    options = {"learning_rate": [0.03, 0.1, 0.3, 1]}
    deep, shallow, linear = (
        np.median(
            contest(dims, "softmax", (X, Y), validation, test, options, 3000, seed).column(
                "validation_accuracy"
            )
        )
        for dims in ([64, 20, 20, 20, 10], [64, 31, 10], [64, 10])
    )
    assert deep < shallow + 0.005
    assert linear > 0.93


@seeds
def test_phonemes_come_first_and_words_later_but_only_with_training(seed):
    (X, phonemes, words), (new_X, new_phonemes, new_words) = (
        data.speech(m, 2 * seed + k) for k, m in enumerate((8000, 2000))
    )

    def trained(dims, steps):
        return train(X, words, dims, relu_then("softmax", dims), 0.1, steps, 32, seed, decay=True)

    def probes(steps):
        model = trained([32, 32, 32, 32, 4], steps)
        layers = list(zip(model.layers(X)[:-1], model.layers(new_X)[:-1], strict=True))
        return (
            [ref.probe_accuracy(A, labels, B, new_labels) for A, B in layers]
            for labels, new_labels in ((phonemes[:1], new_phonemes[:1]), (words, new_words))
        )

    (phoneme, word), (untrained_phoneme, untrained_word) = probes(10_000), probes(0)
    assert max(phoneme[0], word[0], word[1]) < 0.4
    assert min(phoneme[1], word[3]) > 0.85
    assert word[2] < word[3]
    assert max(untrained_phoneme) < 0.65
    assert max(untrained_word) < 0.35
    assert trained([32, 256, 4], 10_000).accuracy(new_X, new_words) > 0.88
