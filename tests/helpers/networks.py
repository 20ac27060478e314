"""Random networks for the tests."""

import numpy as np


def random_parameters(rng, layer_dims):
    """Biases are random too: at zero, ReLU units sit on their kink and nudging misleads."""
    parameters = {}
    for l in range(1, len(layer_dims)):
        shape = (layer_dims[l], layer_dims[l - 1])
        parameters[f"W{l}"] = rng.standard_normal(shape) / np.sqrt(shape[1])
        parameters[f"b{l}"] = 0.3 * rng.standard_normal((shape[0], 1))
    return parameters


def random_labels(rng, activation, outputs, m):
    if activation == "softmax":
        return np.eye(outputs)[:, rng.integers(outputs, size=m)]
    if activation == "sigmoid":
        return rng.integers(2, size=(outputs, m))
    return rng.standard_normal((outputs, m))
