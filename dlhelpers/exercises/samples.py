"""Inputs that expose mistakes: every size different, biases not zero, caches from a real pass."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.exercise import Case
from dlhelpers.reference.arrays import Array, Cache, Gradients, Parameters
from dlhelpers.reference.backward import L_model_backward
from dlhelpers.reference.forward import L_model_forward
from dlhelpers.reference.multiclass import multiclass_forward, one_hot

EPSILON_TOLERANCE = 2e-3  # leaves room for a 1e-5 that guards a logarithm or a division


def no_arguments(_: Generator) -> list[Case]:
    return [Case(())]


def different_sizes(rng: Generator, count: int) -> list[int]:
    return [int(size) for size in rng.choice(np.arange(3, 12), count, replace=False)]


def labels(rng: Generator, m: int) -> Array:
    """Mostly ones, so that errors don't cancel, but both labels where there is room."""
    zeros = max(1, m // 3) if m > 1 else 0
    return rng.permutation(np.arange(m) >= zeros).astype(float)[None]


@dataclass(frozen=True)
class Layer:
    A_prev: Array
    W: Array
    b: Array
    dA: Array
    probe: str

    @property
    def Z(self) -> Array:
        Z: Array = self.W @ self.A_prev + self.b
        return Z

    def case(self, *args: Any) -> Case:
        (n, n_prev), m = self.W.shape, self.A_prev.shape[1]
        about = f"n[l-1] = {n_prev}, n[l] = {n}, m = {m}"
        if isinstance(args[-1], str):
            about += f', activation "{args[-1]}"'
        return Case(args, {"n[l-1]": n_prev, "n[l]": n, "m": m}, about, self.probe)


def layer(rng: Generator, n_prev: int, n: int, m: int, probe: str = "") -> Layer:
    """A layer in which Z has both signs, and so has dA where Z is positive."""
    while True:
        A_prev, W = rng.normal(size=(n_prev, m)), rng.normal(size=(n, n_prev)) / np.sqrt(n_prev)
        drawn = Layer(A_prev, W, rng.normal(size=(n, 1)), rng.normal(size=(n, m)), probe)
        passed = drawn.dA[drawn.Z > 0]
        if (drawn.Z < 0).any() and (passed > 0).any() and (passed < 0).any():
            return drawn


def layers(rng: Generator) -> list[Layer]:
    """Two general layers, one example, one unit, and a square probe on which any product runs."""
    a, b, c, d, e, f = different_sizes(rng, 6)
    shapes = [(a, b, c), (d, e, f), (c, d, 1), (b, 1, e)]
    return [*(layer(rng, *shape) for shape in shapes), layer(rng, 5, 5, 5, "square")]


@dataclass(frozen=True)
class Network:
    dims: list[int]
    X: Array
    Y: Array
    parameters: Parameters
    AL: Array
    caches: list[Cache]
    grads: Gradients
    probe: str

    def case(self, *args: Any, **options: Any) -> Case:
        m = self.X.shape[1]
        sizes = {f"n[{l}]": n for l, n in enumerate(self.dims[:-1])} | {"m": m}
        options.setdefault("about", f"layer sizes {self.dims}, m = {m}")
        return Case(args, sizes, probe=self.probe, **options)


def random_parameters(rng: Generator, dims: list[int]) -> Parameters:
    parameters = {}
    for l in range(1, len(dims)):
        parameters[f"W{l}"] = rng.normal(size=(dims[l], dims[l - 1])) * np.sqrt(1.5 / dims[l - 1])
        parameters[f"b{l}"] = rng.normal(0.1, 0.3, size=(dims[l], 1))
    return parameters


def network(rng: Generator, dims: list[int], m: int, probe: str = "") -> Network:
    """A network in which every layer matters and a small epsilon doesn't."""
    while True:
        parameters, X = random_parameters(rng, dims), rng.normal(size=(dims[0], m))
        AL, caches = L_model_forward(X, parameters)
        hidden = [Z for _, Z in caches[:-1]]
        if np.abs(AL - 0.5).max() > 0.4 or not all(0.25 < np.mean(Z > 0) < 0.9 for Z in hidden):
            continue
        Y = np.vstack([labels(rng, m) for _ in range(dims[-1])])
        grads = L_model_backward(AL, Y, caches)
        uncancelled = L_model_backward(np.abs(AL - Y), np.zeros_like(Y), caches)
        if all(
            np.abs(grads[key]).max() > max(1e-3, 0.25 * np.abs(uncancelled[key]).max())
            for key in grads
        ) and (m == 1 or AL.std() > 0.02):
            return Network(dims, X, Y, parameters, AL, caches, grads, probe)


def networks(rng: Generator) -> list[Network]:
    """Depths 1 to 5, with 4 first, then two probes on which layers can be mixed up unpunished."""
    drawn = []
    for depth in (4, 2, 1, 3, 5):
        *dims, m = different_sizes(rng, depth + 1)
        drawn.append(network(rng, [*dims, 1], 1 if depth == 3 else m))
    return [*drawn, network(rng, [6, 6, 6, 6, 1], 7, "equal"), network(rng, [5] * 5, 5, "square")]


@dataclass(frozen=True)
class ClassNetwork:
    """A network that ends in a softmax, with one-hot labels."""

    dims: list[int]
    X: Array
    Y: Array
    parameters: Parameters
    AL: Array
    caches: list[Cache]

    def case(self, *args: Any, **options: Any) -> Case:
        m = self.X.shape[1]
        sizes = {f"n[{l}]": n for l, n in enumerate(self.dims)} | {"m": m}
        return Case(args, sizes, f"layer sizes {self.dims}, m = {m}", **options)


def class_networks(rng: Generator) -> list[ClassNetwork]:
    """Depths 1 to 5, with 4 first. In each, every layer matters and a small epsilon doesn't."""
    drawn = []
    for depth in (4, 2, 1, 3, 5):
        *dims, m = different_sizes(rng, depth + 2)
        m = 1 if depth == 3 else m
        while True:
            X, parameters = rng.normal(size=(dims[0], m)), random_parameters(rng, dims)
            AL, caches = multiclass_forward(X, parameters)
            if AL.min() > 0.015 and all(0.25 < np.mean(Z > 0) < 0.9 for _, Z in caches[:-1]):
                break
        Y = one_hot(rng.integers(dims[-1], size=(1, m)), dims[-1])
        drawn.append(ClassNetwork(dims, X, Y, parameters, AL, caches))
    return drawn


def architectures(rng: Generator) -> list[list[int]]:
    return [different_sizes(rng, depth + 1) for depth in (4, 2, 1, 3, 5)]
