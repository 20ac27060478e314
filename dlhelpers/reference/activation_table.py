"""The activations that a network may use. A new one is an entry here, and one in the engine."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Array


@dataclass(frozen=True)
class Activation:
    forward: Callable[[Array], Array]  # from Z to A
    backward: Callable[[Array, Array], Array]  # from dA and Z to dZ
    curve: str  # its graph, in words
    entrywise: bool = True  # each entry of A depends on that entry of Z alone


@np.errstate(over="ignore")
def _sigmoid(Z: Array) -> Array:
    A: Array = 1 / (1 + np.exp(-Z))
    return A


def _sigmoid_backward(dA: Array, Z: Array) -> Array:
    A = _sigmoid(Z)
    dZ: Array = dA * A * (1 - A)
    return dZ


def _softmax(Z: Array) -> Array:
    E = np.exp(Z - Z.max(axis=0, keepdims=True))
    A: Array = E / E.sum(axis=0, keepdims=True)
    return A


def _softmax_backward(dA: Array, Z: Array) -> Array:
    A = _softmax(Z)
    dZ: Array = A * (dA - np.sum(dA * A, axis=0, keepdims=True))
    return dZ


ACTIVATIONS = {
    "relu": Activation(
        forward=lambda Z: np.maximum(0, Z),
        backward=lambda dA, Z: np.where(Z > 0, dA, 0.0),
        curve="ReLU is 0 up to z = 0 and then rises with slope 1",
    ),
    "leaky_relu": Activation(
        forward=lambda Z: np.where(Z > 0, Z, 0.01 * Z),
        backward=lambda dA, Z: np.where(Z > 0, dA, 0.01 * dA),
        curve="leaky ReLU has a slope of 0.01 on the left, too slight to see here",
    ),
    "tanh": Activation(
        forward=np.tanh,
        backward=lambda dA, Z: dA * (1 - np.tanh(Z) ** 2),
        curve="tanh rises in an S from −1 to 1",
    ),
    "sigmoid": Activation(
        forward=_sigmoid,
        backward=_sigmoid_backward,
        curve="the sigmoid rises in an S from 0 to 1",
    ),
    "linear": Activation(
        forward=lambda Z: Z,
        backward=lambda dA, Z: dA,
        curve="the linear activation changes nothing",
    ),
    "softmax": Activation(
        forward=_softmax,
        backward=_softmax_backward,
        curve="softmax works on a whole column, and has no curve of its own",
        entrywise=False,
    ),
}

HIDDEN_ACTIVATIONS = tuple(name for name, entry in ACTIVATIONS.items() if entry.entrywise)
OUTPUT_ACTIVATIONS = ("sigmoid", "softmax", "linear")  # each has a cost for which dZ is AL - Y
# What the exercise `activate` asks for. It stays as it is, so that answers that pass go on passing.
TAUGHT_ACTIVATIONS = ("relu", "leaky_relu", "tanh", "sigmoid", "linear", "softmax")


def activation_named(name: str) -> Activation:
    if not isinstance(name, str) or name not in ACTIVATIONS:
        raise ValueError(f"activation is {name!r}, and should be one of: {', '.join(ACTIVATIONS)}.")
    return ACTIVATIONS[name]
