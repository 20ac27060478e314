"""From inputs to outputs and their cost, in a network of ReLU layers and a sigmoid."""

import numpy as np

from . import requirements as must
from .activations import relu, sigmoid
from .arrays import Array, Cache, LinearCache, Parameters
from .exporting import requires


def _linear_inputs(A: Array, W: Array, b: Array) -> None:
    must.require_layer("A", A, W, b)


@requires(_linear_inputs)
def linear_forward(A: Array, W: Array, b: Array) -> tuple[Array, LinearCache]:
    """Compute one layer's weighted sums.

    A is the layer's input, (n_prev, m). W is (n_l, n_prev) and b is (n_l, 1).
    Returns Z, (n_l, m), and the cache (A, W, b).
    """
    Z = W @ A + b
    return Z, (A, W, b)


def _layer_inputs(A_prev: Array, W: Array, b: Array) -> None:
    must.require_layer("A_prev", A_prev, W, b)


@requires(_layer_inputs, must.require_relu_or_sigmoid)
def linear_activation_forward(
    A_prev: Array, W: Array, b: Array, activation: str
) -> tuple[Array, Cache]:
    """Run one whole layer. activation is "relu" or "sigmoid".

    Returns A, (n_l, m), and the cache ((A_prev, W, b), Z).
    """
    Z, linear_cache = linear_forward(A_prev, W, b)
    if activation == "relu":
        A, activation_cache = relu(Z)
    else:
        A, activation_cache = sigmoid(Z)
    return A, (linear_cache, activation_cache)


@requires(must.require_network_inputs)
def L_model_forward(X: Array, parameters: Parameters) -> tuple[Array, list[Cache]]:
    """Run X, (n0, m), through L - 1 ReLU layers and then a sigmoid layer.

    Returns AL, (1, m), and a list of the L layers' caches, layer 1 first.
    """
    L = len(parameters) // 2
    A = X
    caches = []
    for l in range(1, L + 1):
        W, b = parameters[f"W{l}"], parameters[f"b{l}"]
        activation = "sigmoid" if l == L else "relu"
        A, cache = linear_activation_forward(A, W, b, activation)
        caches.append(cache)
    return A, caches


@requires(must.require_binary_outputs)
def compute_cost(AL: Array, Y: Array) -> float:
    """Return the mean cross-entropy over the m examples, as one number.

    AL holds the probabilities and Y the labels, 0 or 1. Both are (1, m).
    """
    m = Y.shape[1]
    # The floor keeps the logarithm finite when AL is exactly 0 or 1.
    log_yes = np.log(np.maximum(AL, 1e-15))
    log_no = np.log(np.maximum(1 - AL, 1e-15))
    return float(-np.sum(Y * log_yes + (1 - Y) * log_no) / m)


def _both_labels(Y: Array) -> None:
    _, m = must.require_shape("Y", Y, "1, m", 1, None)
    must.require_labels(Y, 1, m)
    if not 0 < Y.sum() < m:
        raise ValueError("Y should hold both labels, 0 and 1.")


@requires(_both_labels)
def constant_cost(Y: Array) -> float:
    """Return the lowest cost of giving every example the same probability.

    Y is (1, m), and holds both 0s and 1s.
    """
    share_of_ones = np.mean(Y)
    return compute_cost(np.full(Y.shape, share_of_ones), Y)
