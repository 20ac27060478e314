"""The shift and the scale between a table's own units and a network's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_finite, require_numbers

LEAST_SPREAD = 1e-8  # as in the course's `standardize`, which doesn't divide by less


@dataclass(frozen=True)
class Scaling:
    mean: Array  # (rows, 1)
    spread: Array

    @classmethod
    def checked(cls, mean: ArrayLike, spread: ArrayLike, rows: int, prefix: str = "") -> "Scaling":
        """The prefix is for the names in an error."""
        means = _column(f"{prefix}mean", mean, rows)
        spreads = _column(f"{prefix}spread", spread, rows)
        if (spreads < 0).any():
            raise ValueError(f"{prefix}spread has {spreads.min():g}, and can't be negative.")
        return cls(means, np.where(spreads > LEAST_SPREAD, spreads, 1.0))

    def apply(self, values: Array) -> Array:
        scaled: Array = (values - self.mean) / self.spread
        return scaled

    def undo(self, scaled: Array) -> Array:
        values: Array = scaled * self.spread + self.mean
        return values

    @property
    def changes_nothing(self) -> bool:
        return bool((self.mean == 0).all() and (self.spread == 1).all())


def _column(name: str, value: ArrayLike, rows: int) -> Array:
    array = require_numbers(name, np.asarray(value))
    if array.shape not in ((), (rows,), (rows, 1)):
        raise ValueError(f"{name} has shape {array.shape}, and should be ({rows}, 1).")
    column: Array = np.zeros((rows, 1)) + array.reshape(-1, 1)
    require_finite(name, column)
    return column
