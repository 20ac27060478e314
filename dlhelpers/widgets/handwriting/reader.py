"""The network that reads the pad: the learner's, or one that is trained on the spot."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from dlhelpers.data import load_digits
from dlhelpers.engine import Network, train
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.requirements import require_finite, require_parameters

LAYER_DIMS = (64, 64, 36, 10)
MOST_HIDDEN_LAYERS = 12
SLANTS, WIDTHS, SHIFTS = (-0.25, 0, 0.25), (0.85, 1, 1.15), (-0.4, 0, 0.4)


@cache
def trained_reader() -> Network:
    """It learns from the real digits, and from slanted, stretched and shifted copies of them."""
    X, digits = load_digits()
    copies = [_distortion(*amounts) @ X for amounts in product(SLANTS, WIDTHS, SHIFTS)]
    return train(
        np.hstack(copies),
        np.tile(digits, len(copies)),
        LAYER_DIMS,
        ["relu", "relu", "softmax"],
        learning_rate=0.3,
        num_iterations=4000,
        batch_size=64,
        l2=0.001,
        decay=True,
        progress=False,
    )


def own_reader(parameters: Parameters, activations: Sequence[str] | None) -> Network:
    """A copy of the learner's network, if it is one that reads digits."""
    sizes = require_parameters(parameters)
    if (sizes[0], sizes[-1]) != (64, 10):
        raise ValueError(
            f"These parameters are for layers of sizes {sizes}. The pad needs 64 inputs, one for "
            "each pixel, and 10 outputs, one for each digit."
        )
    hidden_layers = len(sizes) - 2
    if hidden_layers > MOST_HIDDEN_LAYERS:
        raise ValueError(
            f"The pad has room for {MOST_HIDDEN_LAYERS} hidden layers, not {hidden_layers}."
        )
    for name, array in parameters.items():
        require_finite(name, array)
    if activations is None:
        activations = ["relu"] * hidden_layers + ["softmax"]
    network = Network({name: array.copy() for name, array in parameters.items()}, activations)
    if network.activations[-1] != "softmax":
        raise ValueError(
            f'The last activation is "{network.activations[-1]}". The pad needs "softmax", '
            "which gives a probability for each digit."
        )
    return network


def _distortion(slant: float, width: float, shift: float) -> Array:
    """The (64, 64) matrix that moves each row's ink sideways, by linear interpolation."""
    y, x = np.indices((8, 8)).reshape(2, 64, 1) - 3.5
    source = x / width + slant * y + shift
    matrix: Array = np.maximum(1 - np.abs(source - x.T), 0) * (y == y.T)
    return matrix.astype(np.float32)
