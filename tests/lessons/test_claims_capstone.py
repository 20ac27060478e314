"""What lesson 8 says about training, on other splits and starts than the lesson's own."""

import numpy as np
import pytest

from dlhelpers import data, train

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("seed", [101, 102, 103])]

RATES = (0.03, 0.1, 0.3, 1.0)


def tuned(seed, layer_dims, batch_size, epochs):
    """The best network of four rates, with the validation images and their digits."""
    X_rest, digits_rest, _, _ = data.split(*data.load_digits(), held_out=0.2, seed=seed)
    X, digits, X_val, digits_val = data.split(X_rest, digits_rest, held_out=0.25, seed=seed)
    activations = ["relu"] * (len(layer_dims) - 2) + ["softmax"]
    steps = epochs * -(-X.shape[1] // batch_size)
    networks = [
        train(X, digits, layer_dims, activations, rate, steps, batch_size, seed, progress=False)
        for rate in RATES
    ]
    return max(networks, key=lambda n: accuracy(n, X_val, digits_val)), X_val, digits_val


def accuracy(network, X, digits):
    return np.mean(network.outputs(X).argmax(axis=0) == digits)


def test_batches_beat_the_whole_set_by_a_wide_margin_in_five_epochs(seed):
    whole, batches = (accuracy(*tuned(seed, [64, 32, 10], size, 5)) for size in (1078, 32))
    assert batches > whole + 0.2


def test_a_linear_model_is_within_a_point_or_two_of_a_hidden_layer(seed):
    linear, hidden = (accuracy(*tuned(seed, dims, 32, 40)) for dims in ([64, 10], [64, 96, 10]))
    assert linear == pytest.approx(0.97, abs=0.02)
    assert abs(hidden - linear) < 0.025


def test_a_move_of_one_pixel_leaves_about_half_right(seed):
    network, X, digits = tuned(seed, [64, 96, 10], 32, 60)
    moved = np.roll(X.reshape(8, 8, -1), 1, axis=1).reshape(64, -1)
    assert 0.35 < accuracy(network, moved, digits) < 0.65
