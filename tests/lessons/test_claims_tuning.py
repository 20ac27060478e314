"""What lesson 7 says holds for seeds other than the ones it shows."""

import numpy as np
import pytest

from dlhelpers import data, sweep, train
from dlhelpers import reference as ref

pytestmark = [pytest.mark.slow, pytest.mark.thorough]
seeds = pytest.mark.parametrize("seed", [11, 12, 13])
BASE = {"layer_dims": [2, 16, 16, 1], "learning_rate": 0.3, "num_iterations": 3000}


def spirals(seed, settings, column="validation_accuracy"):
    validation = data.spirals(500, 0.06, seed + 100)
    settings = [BASE | setting for setting in settings]
    table = sweep(*data.spirals(300, 0.06, seed), settings, [seed], validation=validation)
    return np.array(table.column(column))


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
def test_long_training_on_few_points_overfits(seed):
    few, many = data.moons(40, 0.3, seed), data.moons(500, 0.3, seed + 100)
    model = train(*few, [2, 32, 32, 1], None, 0.3, 3000, seed=seed, validation=many)
    assert min(model.costs[-50:]) < 0.1
    assert model.validation_costs[3000] > 1.5 * min(model.validation_costs.values())


@seeds
def test_one_hidden_layer_falls_short_only_for_want_of_iterations(seed):
    runs = [{"layer_dims": [2, 16, 1], "num_iterations": n} for n in (3000, 20_000)]
    short, long = spirals(seed, runs)
    assert long > max(short, 0.93)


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


def test_the_model_setting_meets_the_goal_on_other_spirals_and_the_starting_one_does_not():
    start = {"layer_dims": [2, 4, 4, 1], "learning_rate": 0.03}
    settings = [setting | {"num_iterations": 1500} for setting in (ref.my_spiral_network(), start)]
    tuned, untuned = np.mean([spirals(seed, settings) for seed in range(11, 17)], axis=0)
    assert tuned > 0.96
    assert untuned < 0.75
