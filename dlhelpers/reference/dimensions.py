"""The shape of every array in a network, and two repairs of silent shape bugs."""

import numpy as np

from . import requirements as must
from .arrays import Array, Shape
from .exporting import requires


@requires(must.require_layer_dims)
def parameter_shapes(layer_dims: list[int]) -> dict[str, Shape]:
    """Give the shape of each parameter of the network [n0, n1, ..., nL].

    Returns a dictionary with the keys "W1", "b1" ... "WL", "bL". Each value is
    a tuple (rows, columns).
    """
    shapes: dict[str, Shape] = {}
    for l in range(1, len(layer_dims)):
        shapes[f"W{l}"] = (layer_dims[l], layer_dims[l - 1])
        shapes[f"b{l}"] = (layer_dims[l], 1)
    return shapes


@requires(must.require_layer_dims, must.require_example_count)
def activation_shapes(layer_dims: list[int], m: int) -> dict[str, Shape]:
    """Give the shape of each array that m examples make on their way through.

    Returns a dictionary with the keys "A0", "Z1", "A1" ... "ZL", "AL". Each
    value is a tuple (rows, columns).
    """
    shapes: dict[str, Shape] = {"A0": (layer_dims[0], m)}
    for l in range(1, len(layer_dims)):
        shapes[f"Z{l}"] = (layer_dims[l], m)
        shapes[f"A{l}"] = (layer_dims[l], m)
    return shapes


def predict_shapes() -> dict[str, Shape]:
    """Work out five shapes by hand, for the network [64, 20, 7, 1] and m = 300.

    Returns a dictionary with the keys "dW1", "db2", "dZ2", "dW3" and "dA0".
    Each value is a tuple (rows, columns).
    """
    return {
        "dW1": (20, 64),
        "db2": (7, 1),
        "dZ2": (7, 300),
        "dW3": (1, 7),
        "dA0": (64, 300),
    }


def _flat_biases(A_prev: Array, W: Array, biases: Array) -> None:
    must.require_layer("A_prev", A_prev, W, must.require_numbers("biases", biases).reshape(-1, 1))


@requires(_flat_biases)
def repaired_layer(A_prev: Array, W: Array, biases: Array) -> Array:
    """Compute one layer's Z, of shape (n_l, m).

    A_prev is (n_prev, m) and W is (n_l, n_prev). biases is flat: (n_l,).
    """
    Z: Array = W @ A_prev + biases.reshape(-1, 1)
    return Z


def _label_pairs(predictions: Array, labels: Array) -> None:
    flat = must.require_numbers("labels", labels).ravel()
    guesses = must.require_numbers("predictions", predictions).ravel()
    must.require_shape("labels, flattened,", flat, "m", guesses.size)


@requires(_label_pairs)
def fraction_correct(predictions: Array, labels: Array) -> float:
    """Return the share of the m predictions that equal their label, from 0 to 1.

    Either array may arrive as a row (1, m), as a column (m, 1) or flat, (m,).
    """
    return float(np.mean(predictions.ravel() == labels.ravel()))
