"""What lesson 9 says holds for data and seeds other than the ones it shows."""

import numpy as np
import pytest

from dlhelpers import data, sweep, train
from dlhelpers import reference as ref
from dlhelpers.exercises import adder

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

SEED = 31


def recipe(dims, steps):
    return {
        "layer_dims": dims,
        "activations": ["relu"] * (len(dims) - 2) + ["softmax"],
        "num_iterations": steps,
        "batch_size": 32,
        "decay": True,
        "progress": False,
    }


def compete(dims, steps, rates, training, validation, test):
    shared = recipe(dims, steps)
    tuning = sweep(*training, {"learning_rate": rates}, [SEED], validation=validation, **shared)
    return sweep(
        *training, [tuning.best_setting()], [SEED + 1, SEED + 2], validation=test, **shared
    )


def scores(runs):
    return np.array(runs.column("validation_accuracy"))


def probed(network, X, labels, X_new, labels_new):
    layers = zip(network.layers(X)[:-1], network.layers(X_new)[:-1], strict=True)
    return [ref.probe_accuracy(A, labels, A_new, labels_new) for A, A_new in layers]


def one_sidedness(network):
    by_image = np.sum(network.parameters["W1"].reshape(-1, 2, 64) ** 2, axis=2)
    return by_image.max(axis=1).sum() / by_image.sum()


@pytest.fixture(scope="module")
def pairs():
    """Training, validation and test examples: the pixels, the digits and the sums of each."""
    return (
        data.digit_sums(20_000, seed=SEED),
        data.digit_sums(3000, seed=SEED + 1),
        data.digit_sums(3000, held_out=True, seed=SEED + 2),
    )


@pytest.fixture(scope="module")
def sets(pairs):
    return [(X, sums) for X, _, sums in pairs]


@pytest.fixture(scope="module")
def shallow(sets):
    return compete([128, 82, 10], 12_000, [0.3, 0.6, 1.2], *sets)


@pytest.fixture(scope="module")
def deep(sets):
    return compete([128, 48, 48, 48, 10], 12_000, [0.3, 0.6, 1.2], *sets)


@pytest.fixture(scope="module")
def untrained(sets):
    return train(*sets[0], seed=SEED + 1, **recipe([128, 48, 48, 48, 10], 0))


def test_the_sums_climb_from_linear_to_shallow_to_deep(sets, shallow, deep):
    linear = train(*sets[0], learning_rate=0.3, seed=SEED, **recipe([128, 10], 12_000))
    assert linear.accuracy(*sets[2]) == pytest.approx(0.10, abs=0.03)
    assert scores(shallow) == pytest.approx(0.89, abs=0.025)
    assert scores(deep) == pytest.approx(0.95, abs=0.02)
    assert 0.3 < np.mean(1 - scores(deep)) / np.mean(1 - scores(shallow)) < 0.65


def test_the_digit_is_read_first_and_the_sum_later_but_only_with_training(pairs, deep, untrained):
    (X, digits, sums), _, (X_new, digits_new, sums_new) = pairs
    for_digit = (X[:, :5000], digits[:1, :5000], X_new, digits_new[:1])
    for_sum = (X[:, :5000], sums[:, :5000], X_new, sums_new)
    random_digit = probed(untrained, *for_digit)
    assert random_digit[0] == pytest.approx(0.94, abs=0.02)
    assert random_digit[1] == pytest.approx(0.8, abs=0.08)
    assert random_digit == sorted(random_digit, reverse=True)
    assert max(probed(untrained, *for_sum)) < 0.25
    for run in deep:
        digit, total = probed(run.network, *for_digit), probed(run.network, *for_sum)
        assert digit[1] == pytest.approx(0.97, abs=0.02)
        assert digit[1] > digit[0]
        assert total[1] < 0.4 < 0.6 < total[2] < total[3]


def test_only_the_deep_networks_first_units_look_at_one_image(shallow, deep, untrained):
    assert min(one_sidedness(run.network) for run in deep) > 0.75
    assert max(one_sidedness(run.network) for run in shallow) < 0.6
    assert one_sidedness(untrained) < 0.6


def test_the_liveliest_units_have_stripes_in_layer_one_which_break_up_later(pairs, deep):
    X, digits, _ = pairs[2]

    def stripiness(A):
        """The share of a table's variance that its rows alone, or its columns alone, explain."""
        tables = np.array([ref.response_table(a[None], digits) for a in A])
        tables = tables[np.argsort(-tables.var(axis=(1, 2)))[:5]]
        by_side = [tables.mean(axis=axis).var(axis=1) for axis in (1, 2)]
        return np.mean(np.max(by_side, axis=0) / tables.var(axis=(1, 2)))

    for run in deep:
        first, second, third = map(stripiness, run.network.layers(X)[1:4])
        assert first > 0.9 > second
        assert third < 0.6


def test_a_much_larger_shallow_network_narrows_the_gap(sets):
    wide = train(*sets[0], learning_rate=0.6, seed=SEED, **recipe([128, 500, 10], 12_000))
    assert wide.accuracy(*sets[2]) == pytest.approx(0.925, abs=0.02)


def test_phonemes_come_first_and_words_later_but_only_with_training():
    X, phonemes, words = data.speech(8000, SEED)
    X_new, phonemes_new, words_new = data.speech(2000, SEED + 1)

    def probes(steps):
        network = train(X, words, seed=SEED, **recipe([32, 32, 32, 32, 4], steps))
        return (
            probed(network, X, phonemes[:1], X_new, phonemes_new[:1]),
            probed(network, X, words, X_new, words_new),
        )

    (phoneme, word), (untrained_phoneme, untrained_word) = probes(10_000), probes(0)
    assert max(phoneme[0], word[0], word[1]) < 0.4
    assert min(phoneme[1], word[3]) > 0.85
    assert max(untrained_phoneme) < 0.65
    assert max(untrained_word) < 0.35


def single_digit_scores(dims, split):
    X_rest, Y_rest, *test = data.split(*data.load_digits(), seed=split)
    X, Y, *validation = data.split(X_rest, Y_rest, 0.25, split)
    return scores(compete(dims, 2000, [0.015, 0.05, 0.15, 0.5, 1.5], (X, Y), validation, test))


def test_depth_buys_nothing_on_single_digits():
    """The typical run of ten: whether a deep one collapses can turn on a computer's rounding."""
    deep, shallow, linear = (
        np.median([single_digit_scores(dims, SEED + n) for n in range(5)])
        for dims in ([64, 20, 20, 20, 10], [64, 31, 10], [64, 10])
    )
    assert shallow - 0.04 < deep < shallow + 0.005
    assert [shallow, linear] == pytest.approx([0.97, 0.97], abs=0.02)


def test_the_adders_mark_parts_the_widest_shallow_network_from_a_sensible_deep_one():
    widest = tuple(ref.widest_network(128, 1, 10, adder.MOST_PARAMETERS))
    best = max(adder.held_out_accuracy(widest, rate, SEED) for rate in (0.2, 0.4, 0.8))
    assert best < adder.GOAL - 0.02
    design = ref.my_adder()
    chosen = adder.held_out_accuracy(tuple(design["layer_dims"]), design["learning_rate"], SEED)
    assert chosen > adder.GOAL + 0.02
