"""Networks whose weights are set by hand.

In each, the hidden layers are ReLU and the output is linear.
"""

import numpy as np

from . import requirements as must
from .arrays import Array, Parameters
from .exporting import requires


def xor_network() -> Parameters:
    """Build a network of two inputs that computes XOR, with at most 2 hidden units.

    Returns a dictionary of arrays with the keys "W1", "b1", "W2" and "b2".
    """
    return {
        "W1": np.array([[1, 1], [1, 1]]),
        "b1": np.array([[0], [-1]]),
        "W2": np.array([[1, -2]]),
        "b2": np.array([[0]]),
    }


def _power_of_two(n: int) -> None:
    must.require_count("n", n, least=2)
    if n & (n - 1):
        raise ValueError(f"n is {n}, and should be a power of two.")


@requires(_power_of_two)
def parity_tree(n: int) -> Parameters:
    """Build a tree of XORs for the parity of n bits, where n is a power of two.

    Returns parameters with at most 2(n - 1) hidden units.
    """
    parameters = {}
    block = [[1, 1], [1, 1]]  # a gate of layer 1 reads two bits
    l, gates = 1, n // 2
    while gates >= 1:
        parameters[f"W{l}"] = np.kron(np.eye(gates), block)
        parameters[f"b{l}"] = np.tile([[0], [-1]], (gates, 1))
        block = [[1, -2, 1, -2], [1, -2, 1, -2]]  # later ones read two gates
        l, gates = l + 1, gates // 2
    parameters[f"W{l}"] = np.array([[1, -2]])
    parameters[f"b{l}"] = np.zeros((1, 1))
    return parameters


def _bit_columns(patterns: Array) -> None:
    must.require_shape("patterns", patterns, "n, count", None, None)
    must.require_classes("patterns", patterns, 2)


@requires(_bit_columns)
def pattern_network(patterns: Array) -> Parameters:
    """Build a network that gives 1 on the listed patterns of bits, and 0 on others.

    patterns is (n, count), one pattern in each column. Returns parameters with
    one hidden layer of at most count units.
    """
    count = patterns.shape[1]
    return {
        "W1": 2 * patterns.T - 1,
        "b1": 1 - patterns.sum(axis=0).reshape(-1, 1),
        "W2": np.ones((1, count)),
        "b2": np.zeros((1, 1)),
    }


def _bit_count(n: int) -> None:
    must.require_count("n", n)


@requires(_bit_count)
def counting_network(n: int) -> Parameters:
    """Build a network for the parity of n bits that works by counting them.

    Returns parameters with one hidden layer of at most n units.
    """
    turns = [1] + [2 * (-1) ** j for j in range(1, n)]
    return {
        "W1": np.ones((n, n)),
        "b1": -np.arange(n).reshape(-1, 1),
        "W2": np.array([turns]),
        "b2": np.zeros((1, 1)),
    }


def _fold_count(k: int) -> None:
    must.require_count("k", k)


@requires(_fold_count)
def sawtooth_network(k: int) -> Parameters:
    """Build a network of one input, from 0 to 1, that applies the tent k times.

    Returns parameters with at most 2k hidden units.
    """
    parameters = {}
    for l in range(1, k + 1):
        W = [[1], [1]] if l == 1 else [[2, -4], [2, -4]]
        parameters[f"W{l}"] = np.array(W)
        parameters[f"b{l}"] = np.array([[0], [-0.5]])
    parameters[f"W{k + 1}"] = np.array([[2, -4]])
    parameters[f"b{k + 1}"] = np.zeros((1, 1))
    return parameters


@requires(_power_of_two)
def folding_network(n: int) -> Parameters:
    """Build a network for the parity of n bits, a power of two, that works by folding.

    Returns parameters with at most 2 log2(n) hidden units.
    """
    parameters = sawtooth_network(round(np.log2(n)))
    parameters["W1"] = parameters["W1"] @ np.ones((1, n)) / n
    return parameters
