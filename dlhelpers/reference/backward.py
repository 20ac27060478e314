"""From the cost back to the gradient of every parameter."""

from . import requirements as must
from .activations import relu_backward, sigmoid_backward
from .arrays import Array, Cache, Gradients, LinearCache
from .exporting import requires


def trace_backward() -> dict[str, list[float]]:
    """Send the gradient back through the graph above, with pencil and paper.

    Returns a dictionary in which each value is a list, top unit first:
    "dz2" has one number; "dW2", "da1", "dz1" and "dW1" have three; "dx" has one.
    """
    dz2 = -1  # the output is below its target, so raising it lowers the loss
    dW2 = [dz2 * 5.0, 0, dz2 * 4]  # times the a1 that each weight multiplied
    da1 = [dz2 * 2.0, dz2 * 4, dz2 * -3]  # times the weight that each a1 met
    dz1 = [da1[0], 0, da1[2]]  # the second ReLU is shut
    dW1 = [dz1[0] * 2, dz1[1] * 2, dz1[2] * 2]  # times x
    dx = dz1[0] * 3 + dz1[1] * -2 + dz1[2] * 5  # three routes
    return {"dz2": [dz2], "dW2": dW2, "da1": da1, "dz1": dz1, "dW1": dW1, "dx": [dx]}


def _fits_linear_cache(dZ: Array, cache: LinearCache) -> None:
    must.require_shape("dZ", dZ, "n[l], m", *must.require_linear_cache("cache", cache))


@requires(_fits_linear_cache)
def linear_backward(dZ: Array, cache: LinearCache) -> tuple[Array, Array, Array]:
    """Send the gradient back through Z = W @ A_prev + b.

    dZ is (n_l, m) and the cache is (A_prev, W, b). Returns dA_prev, dW and db,
    which have the shapes of A_prev, W and b.
    """
    A_prev, W, _ = cache
    m = A_prev.shape[1]
    dW = dZ @ A_prev.T / m
    db = dZ.sum(axis=1, keepdims=True) / m
    dA_prev = W.T @ dZ
    return dA_prev, dW, db


def _fits_layer_cache(dA: Array, cache: Cache) -> None:
    must.require_shape("dA", dA, "n[l], m", *must.require_layer_cache("cache", cache))


@requires(_fits_layer_cache, must.require_relu_or_sigmoid)
def linear_activation_backward(
    dA: Array, cache: Cache, activation: str
) -> tuple[Array, Array, Array]:
    """Send the gradient back through one whole layer.

    dA is (n_l, m), the cache is ((A_prev, W, b), Z), and activation is "relu"
    or "sigmoid". Returns dA_prev, dW and db.
    """
    linear_cache, Z = cache
    dZ = relu_backward(dA, Z) if activation == "relu" else sigmoid_backward(dA, Z)
    return linear_backward(dZ, linear_cache)


@requires(must.require_caches, must.require_binary_outputs)
def L_model_backward(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
    """Find the gradient of the cost for every parameter.

    AL and caches come from L_model_forward, and Y is (1, m). Returns a
    dictionary with the keys "dW1", "db1" ... "dWL", "dbL".
    """
    L = len(caches)
    grads = {}
    linear_cache, _ = caches[L - 1]
    dA, grads[f"dW{L}"], grads[f"db{L}"] = linear_backward(AL - Y, linear_cache)
    for l in range(L - 1, 0, -1):
        dA, dW, db = linear_activation_backward(dA, caches[l - 1], "relu")
        grads[f"dW{l}"], grads[f"db{l}"] = dW, db
    return grads
