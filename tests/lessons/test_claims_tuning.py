"""What lessons 7 and 8 say holds for seeds other than the ones they show."""

import numpy as np
import pytest

from dlhelpers import data, sweep, train
from dlhelpers import reference as ref

seeds = pytest.mark.parametrize("seed", [11, 12, 13])
BASE = {"layer_dims": [2, 16, 16, 1], "learning_rate": 0.3, "num_iterations": 3000}


def spirals(seed, settings, column="validation_accuracy"):
    validation = data.spirals(500, 0.06, seed + 100)
    settings = [BASE | setting for setting in settings]
    table = sweep(*data.spirals(300, 0.06, seed), settings, [seed], validation=validation)
    return np.array(table.column(column))


def fit(X, labels, seed, layer_dims, learning_rate, batch_size, epochs):
    parameters = ref.initialize_parameters_he(layer_dims, seed)
    Y = ref.one_hot(labels, layer_dims[-1])
    for epoch in range(epochs):
        parameters = ref.train_epoch(X, Y, parameters, learning_rate, batch_size, seed + epoch)
    return parameters


def accuracy(parameters, X, labels):
    return np.mean(ref.multiclass_forward(X, parameters)[0].argmax(axis=0) == labels)


@seeds
def test_no_straight_line_parts_the_circles_and_a_network_does(seed):
    X, Y = data.circles(120, seed=seed)
    options = {"learning_rate": 0.3, "num_iterations": 3000, "bias_scale": 0.5, "seed": seed}
    assert train(X, Y, [2, 1], **options).accuracy(X, Y) < 0.75
    assert train(X, Y, [2, 16, 16, 1], **options).accuracy(X, Y) > 0.98


@seeds
def test_the_middling_rate_ends_lowest(seed):
    assert (
        np.argmin(spirals(seed, [{"learning_rate": r} for r in (0.003, 0.03, 0.3, 3)], "cost")) == 2
    )


@seeds
def test_long_training_on_few_points_overfits_and_l2_helps(seed):
    plain, penalised = (
        train(
            *data.moons(40, 0.3, seed),
            [2, 32, 32, 1],
            learning_rate=0.3,
            num_iterations=3000,
            seed=seed,
            l2=l2,
            validation=data.moons(500, 0.3, seed + 100),
        )
        for l2 in (0, 0.01)
    )
    assert min(plain.costs[-50:]) < 0.1
    assert plain.validation_costs[3000] > 1.5 * min(plain.validation_costs.values())
    assert penalised.validation_costs[3000] < plain.validation_costs[3000]


@seeds
def test_depth_and_width_help_until_there_is_enough(seed):
    shapes = [[], [2, 2], [4, 4], [16, 16], [16] * 4, [64, 64]]
    scores = spirals(seed, [{"layer_dims": [2, *hidden, 1]} for hidden in shapes])
    assert scores[0] < 0.7
    assert max(scores[1:3]) < scores[3]
    assert min(scores[3:]) > 0.95


@seeds
def test_linear_and_sigmoid_fail_but_the_sigmoid_can_be_rescued(seed):
    settings = [{"activations": [g, g, "sigmoid"]} for g in ("linear", "sigmoid", "tanh", "relu")]
    scores = spirals(
        seed, [*settings, settings[1] | {"learning_rate": 2, "num_iterations": 10_000}]
    )
    assert max(scores[:2]) < 0.7
    assert min(scores[2:]) > 0.95


@seeds
def test_the_rate_matters_far_more_than_the_penalty(seed):
    grid = ref.grid_search({"learning_rate": [0.001, 0.1, 0.6], "l2": [1e-7, 1e-5, 1e-3]})
    costs = spirals(seed, [s | {"num_iterations": 1000} for s in grid], "validation_cost")
    assert np.ptp(costs.reshape(3, 3), axis=0).min() > 3 * np.ptp(costs.reshape(3, 3), axis=1).max()


def test_the_model_settings_read_about_97_in_100_digits_on_other_splits():
    scores = []
    for seed in range(11, 17):
        X, labels, *test = data.split(*data.load_digits(), seed=seed)
        scores.append(accuracy(fit(X, labels, seed, **ref.my_settings()), *test))
    assert min(scores) >= 0.96
    assert 0.965 < np.mean(scores) < 0.985


@seeds
def test_many_rough_steps_beat_few_exact_ones(seed):
    X, labels, *test = data.split(*data.load_digits(), seed=seed)
    rough, exact = (fit(X, labels, seed, [64, 32, 10], 0.3, size, 5) for size in (32, 9999))
    assert accuracy(rough, *test) > accuracy(exact, *test) + 0.2


@seeds
def test_standardising_turns_guessing_into_reading_the_wines(seed):
    X, labels, X_test, labels_test = data.split(
        *data.load_csv(data.EXAMPLE_TABLE, "cultivar"), 0.25, seed
    )
    with np.errstate(all="ignore"):
        assert accuracy(fit(X, labels, seed, [13, 16, 3], 0.1, 16, 30), X_test, labels_test) < 0.6
    scaled = fit(ref.standardize(X, X), labels, seed, [13, 16, 3], 0.1, 16, 30)
    assert accuracy(scaled, ref.standardize(X_test, X), labels_test) > 0.9
