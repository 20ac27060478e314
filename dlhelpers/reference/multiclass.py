"""A network of ReLU layers and a softmax, for more than two classes."""

import numpy as np

from . import requirements as must
from .activations import softmax
from .arrays import Array, Cache, Gradients, Parameters
from .backward import linear_activation_backward, linear_backward
from .exporting import requires
from .forward import linear_activation_forward, linear_forward


def _class_labels(labels: Array, classes: int) -> None:
    must.require_shape("labels", labels, "1, m", 1, None)
    must.require_classes("labels", labels, classes)


@requires(_class_labels)
def one_hot(labels: Array, classes: int) -> Array:
    """Turn a (1, m) row of the labels 0 ... classes - 1 into a (classes, m) array.

    Each column has a 1 in its label's row, and 0 elsewhere.
    """
    Y: Array = np.arange(classes).reshape(-1, 1) == labels
    return Y.astype(float)


@requires(must.require_network_inputs)
def multiclass_forward(X: Array, parameters: Parameters) -> tuple[Array, list[Cache]]:
    """Run X, (n0, m), through L - 1 ReLU layers and then a softmax layer.

    Returns AL, (classes, m), and a list of the L caches, each ((A_prev, W, b), Z).
    """
    L = len(parameters) // 2
    A = X
    caches = []
    for l in range(1, L):
        W, b = parameters[f"W{l}"], parameters[f"b{l}"]
        A, cache = linear_activation_forward(A, W, b, "relu")
        caches.append(cache)
    Z, linear_cache = linear_forward(A, parameters[f"W{L}"], parameters[f"b{L}"])
    caches.append((linear_cache, Z))
    return softmax(Z), caches


def _class_outputs(AL: Array, Y: Array) -> None:
    must.require_outputs(AL, Y, "softmax")


@requires(_class_outputs)
def multiclass_cost(AL: Array, Y: Array) -> float:
    """Return the mean cross-entropy over the m examples, as one number.

    AL holds the probabilities and Y is one-hot. Both are (classes, m).
    """
    m = Y.shape[1]
    return float(-np.sum(Y * np.log(np.maximum(AL, 1e-15))) / m)


@requires(must.require_caches, _class_outputs)
def multiclass_backward(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
    """Find the gradient of multiclass_cost for every parameter.

    AL and caches come from multiclass_forward, and Y is one-hot. Returns a
    dictionary with the keys "dW1", "db1" ... "dWL", "dbL".
    """
    L = len(caches)
    grads = {}
    dA, grads[f"dW{L}"], grads[f"db{L}"] = linear_backward(AL - Y, caches[-1][0])
    for l in range(L - 1, 0, -1):
        dA, dW, db = linear_activation_backward(dA, caches[l - 1], "relu")
        grads[f"dW{l}"], grads[f"db{l}"] = dW, db
    return grads


def _class_predictions(labels: Array, predictions: Array, classes: int) -> None:
    must.require_same_shape("predictions", predictions, "labels", labels)
    must.require_classes("predictions", predictions, classes)


@requires(_class_labels, _class_predictions)
def confusion_matrix(labels: Array, predictions: Array, classes: int) -> Array:
    """Count how often each class is taken for each. Both arrays are (1, m).

    Returns a (classes, classes) array: entry [i, j] counts the examples of
    class i that were predicted as class j.
    """
    truths = one_hot(labels, classes).astype(int)
    guesses = one_hot(predictions, classes).astype(int)
    counts: Array = truths @ guesses.T
    return counts
