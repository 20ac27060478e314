"""The examples that each step of each network sees."""

import math
from collections.abc import Sequence

import numpy as np

from dlhelpers.reference.arrays import Array


class Shuffler:
    """An endless stream of example numbers: one shuffled epoch after another.

    Every batch has the same size, so one may hold the end of an epoch and the start of the next.
    """

    def __init__(self, m: int, seed: int) -> None:
        self._m, self._rng = m, np.random.default_rng([seed, 1])
        self._waiting = np.empty(0, np.intp)

    def take(self, count: int) -> Array:
        if count > len(self._waiting):
            epochs = math.ceil((count - len(self._waiting)) / self._m)
            fresh = [self._rng.permutation(self._m) for _ in range(epochs)]
            self._waiting = np.concatenate([self._waiting, *fresh])
        taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return taken


class Batches:
    """Inputs, with a last row of ones that multiplies the biases, and targets."""

    def __init__(self, X: Array, Y: Array, batch_size: int | None, seeds: Sequence[int]) -> None:
        m = X.shape[1]
        self.size = min(batch_size or m, m)
        self.full = self.size == m
        self.X = np.ones((len(X) + 1, m), np.float32, order="C" if self.full else "F")
        self.X[:-1] = X
        self.Y = np.array(Y, np.float32, order="C" if self.full else "F")
        self._shufflers = {seed: Shuffler(m, seed) for seed in seeds}
        self._seeds = seeds

    def draw(self, steps: int) -> tuple[Sequence[Array], Sequence[Array]]:
        """For each of the next steps, the inputs and targets: (networks, rows, size)."""
        if self.full:
            return [self.X] * steps, [self.Y] * steps
        drawn = {seed: s.take(steps * self.size) for seed, s in self._shufflers.items()}
        chosen = np.stack([drawn[seed].reshape(steps, -1) for seed in self._seeds], axis=1)
        X, Y = (rows.T.take(chosen, axis=0).swapaxes(-1, -2) for rows in (self.X, self.Y))
        return list(X), list(Y)
