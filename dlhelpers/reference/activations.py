"""Activation functions, each with its backward step beside it."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import requirements as must
from .activation_table import ACTIVATIONS, TAUGHT_ACTIVATIONS, activation_named
from .arrays import Array
from .exporting import requires

WithCache = Callable[[Array], tuple[Array, Array]]
ByName = Callable[[Array, str], Array]
BackwardByName = Callable[[Array, Array, str], Array]


def _for_any_numbers(textbook: WithCache) -> WithCache:
    """Take a list too, and be silent far below 0: exp gives inf there, and 1 / inf is right."""

    @functools.wraps(textbook)
    def tolerant(Z: Any) -> tuple[Array, Array]:
        with np.errstate(over="ignore"):
            A, _ = textbook(np.array(Z) if isinstance(Z, Sequence) else Z)
        return A, Z

    return tolerant


@_for_any_numbers
def sigmoid(Z: Array) -> tuple[Array, Array]:
    """Apply the sigmoid to each entry of Z.

    Returns A, which has the shape of Z, and the cache, which is Z itself.
    """
    A = 1 / (1 + np.exp(-Z))
    return A, Z


def _activation_cache(dA: Array, cache: Array) -> None:
    must.require_same_shape("dA", dA, "the cache Z", cache)


@requires(_activation_cache)
def sigmoid_backward(dA: Array, cache: Array) -> Array:
    """Send the gradient back through A = sigmoid(Z).

    The cache is Z. Returns dZ. All three arrays have the same shape.
    """
    s, _ = sigmoid(cache)
    dZ: Array = dA * s * (1 - s)
    return dZ


def relu(Z: Array) -> tuple[Array, Array]:
    """Apply ReLU to each entry of Z.

    Returns A, which has the shape of Z, and the cache, which is Z itself.
    """
    return np.maximum(0, Z), Z


@requires(_activation_cache)
def relu_backward(dA: Array, cache: Array) -> Array:
    """Send the gradient back through A = relu(Z).

    The cache is Z. Returns dZ. All three arrays have the same shape.
    """
    return np.where(cache > 0, dA, 0.0)


def _columns(Z: Array) -> None:
    must.require_shape("Z", Z, "n[l], m", None, None)


@requires(_columns)
def softmax(Z: Array) -> Array:
    """Turn each column of Z, (classes, m), into probabilities that sum to 1."""
    # Subtracting a column's largest entry changes no ratio, and prevents overflow.
    E = np.exp(Z - Z.max(axis=0, keepdims=True))
    A: Array = E / E.sum(axis=0, keepdims=True)
    return A


def _any_activation(activation: str) -> None:
    must.require_choice("activation", activation, ACTIVATIONS)


def _with_the_whole_table(taught: ByName) -> ByName:
    """The exercise knows six names. Its callers get any others that the table has, too."""

    @functools.wraps(taught)
    def by_any_name(Z: Array, activation: str) -> Array:
        if activation in TAUGHT_ACTIVATIONS:
            return taught(Z, activation)
        return activation_named(activation).forward(Z)

    return by_any_name


@requires(_columns, _any_activation)
@_with_the_whole_table
def activate(Z: Array, activation: str) -> Array:
    """Apply the named activation to Z, (n_l, m). Returns A alone, with no cache.

    The names: "relu", "leaky_relu", "tanh", "sigmoid", "linear" and "softmax".
    """
    if activation == "relu":
        A, _ = relu(Z)
    elif activation == "leaky_relu":
        A = np.where(Z > 0, Z, 0.01 * Z)
    elif activation == "tanh":
        A = np.tanh(Z)
    elif activation == "sigmoid":
        A, _ = sigmoid(Z)
    elif activation == "softmax":
        E = np.exp(Z - Z.max(axis=0))  # the shift changes no ratio, and prevents overflow
        A = E / E.sum(axis=0)
    elif activation == "linear":
        A = Z
    else:
        raise ValueError(f"There is no activation called {activation!r}.")
    return A


def _activation_input(dA: Array, Z: Array) -> None:
    must.require_same_shape("dA", dA, "Z", Z)


def _backward_with_the_whole_table(taught: BackwardByName) -> BackwardByName:
    """The exercise knows five names. Its callers get softmax, and any others, from the table."""

    @functools.wraps(taught)
    def by_any_name(dA: Array, Z: Array, activation: str) -> Array:
        if activation in TAUGHT_ACTIVATIONS and activation != "softmax":
            return taught(dA, Z, activation)
        return activation_named(activation).backward(dA, Z)

    return by_any_name


@requires(_activation_input, _any_activation)
@_backward_with_the_whole_table
def activate_backward(dA: Array, Z: Array, activation: str) -> Array:
    """Send the gradient back through A = activate(Z, activation).

    The names: "relu", "leaky_relu", "tanh", "sigmoid" and "linear". Returns
    dZ. All three arrays have the same shape.
    """
    if activation == "relu":
        dZ = relu_backward(dA, Z)
    elif activation == "leaky_relu":
        dZ = np.where(Z > 0, dA, 0.01 * dA)
    elif activation == "tanh":
        dZ = dA * (1 - np.tanh(Z) ** 2)
    elif activation == "sigmoid":
        dZ = sigmoid_backward(dA, Z)
    elif activation == "linear":
        dZ = dA
    else:
        raise ValueError(f"There is no activation called {activation!r}.")
    return dZ
