"""Networks in which each layer has an activation of its own."""

import numpy as np

from . import requirements as must
from .activation_table import ACTIVATIONS
from .activations import activate, activate_backward
from .arrays import Array, Cache, Gradients, Parameters
from .backward import linear_backward
from .exporting import requires
from .forward import compute_cost, linear_forward


def _activation_per_layer(parameters: Parameters, activations: list[str]) -> None:
    must.require_activations(activations, len(parameters) // 2)


@requires(must.require_network_inputs, _activation_per_layer)
def mixed_forward(
    X: Array, parameters: Parameters, activations: list[str]
) -> tuple[Array, list[Cache]]:
    """Run X, (n0, m), through L layers. activations has L names, layer 1 first.

    Returns AL, (nL, m), and a list of the L caches, each ((A_prev, W, b), Z).
    """
    A = X
    caches = []
    for l, activation in enumerate(activations, start=1):
        Z, linear_cache = linear_forward(A, parameters[f"W{l}"], parameters[f"b{l}"])
        A = activate(Z, activation)
        caches.append((linear_cache, Z))
    return A, caches


@requires(must.require_outputs)
def mixed_cost(AL: Array, Y: Array, activation: str) -> float:
    """Return the cost that matches the output layer's activation, as one number.

    "sigmoid": binary cross-entropy. "softmax": cross-entropy, with a single 1
    in each column of Y. "linear": half the squared error. AL and Y are (nL, m);
    each cost is summed over the outputs and averaged over the examples.
    """
    m = Y.shape[1]
    if activation == "sigmoid":
        return compute_cost(AL, Y)
    if activation == "softmax":
        return float(-np.sum(Y * np.log(np.maximum(AL, 1e-15))) / m)
    if activation == "linear":
        return float(np.sum((AL - Y) ** 2) / (2 * m))
    raise ValueError(f"No cost goes with the activation {activation!r}.")


def _output_sums(ZL: Array, Y: Array, activation: str) -> None:
    must.require_shape("ZL", ZL, "n[L], m", None, None)
    must.require_same_shape("Y", Y, "ZL", ZL)
    must.require_choice("activation", activation, ACTIVATIONS)


@requires(_output_sums)
def squared_error_backward(ZL: Array, Y: Array, activation: str) -> Array:
    """Start the backward pass from half the squared error.

    The predictions are activate(ZL, activation), for any name that
    activate_backward knows. Returns dZL. ZL, Y and dZL are all (nL, m).
    """
    dAL = activate(ZL, activation) - Y
    return activate_backward(dAL, ZL, activation)


def _mixed_outputs(AL: Array, Y: Array, caches: list[Cache], activations: list[str]) -> None:
    must.require_activations(activations, len(caches))
    must.require_outputs(AL, Y, activations[-1])


@requires(must.require_caches, _mixed_outputs)
def mixed_backward(AL: Array, Y: Array, caches: list[Cache], activations: list[str]) -> Gradients:
    """Find the gradient of the cost for every parameter.

    AL and caches come from mixed_forward, and activations has L names, layer 1
    first. The last is "sigmoid" or "softmax", with cross-entropy as the cost,
    or "linear", with half the squared error. Returns a dictionary with the
    keys "dW1", "db1" ... "dWL", "dbL".
    """
    grads = {}
    dZ = AL - Y  # true of all three pairs of output activation and cost
    for l in range(len(caches), 0, -1):
        linear_cache, _ = caches[l - 1]
        dA_prev, grads[f"dW{l}"], grads[f"db{l}"] = linear_backward(dZ, linear_cache)
        if l > 1:
            _, Z_prev = caches[l - 2]
            dZ = activate_backward(dA_prev, Z_prev, activations[l - 2])
    return grads
