"""Holding examples out."""

import numpy as np

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_paired_columns


def split(
    X: Array, Y: Array, held_out: float = 0.2, seed: int = 0
) -> tuple[Array, Array, Array, Array]:
    """Shuffle the examples and set a share of them aside.

    Returns X_train, Y_train, X_held_out, Y_held_out.
    """
    require_paired_columns(X, Y)
    m = X.shape[1]
    if not (0 < held_out < 1 and 0 < round(held_out * m) < m):
        raise ValueError(f"held_out is {held_out}, which leaves one part of {m} examples empty.")
    aside, kept = np.split(np.random.default_rng(seed).permutation(m), [round(held_out * m)])
    return X[:, kept], Y[:, kept], X[:, aside], Y[:, aside]
