"""Bringing a table's features to one scale."""

import numpy as np

from . import requirements as must
from .arrays import Array
from .exporting import requires


def _same_features(X: Array, X_train: Array) -> None:
    n, _ = must.require_shape("X_train", X_train, "n[0], m", None, None)
    must.require_shape("X", X, "n[0], m", n, None)


@requires(_same_features)
def standardize(X: Array, X_train: Array) -> Array:
    """Shift and scale each row of X by that row's mean and spread in X_train.

    Returns a new array of the shape of X.
    """
    mean = X_train.mean(axis=1, keepdims=True)
    spread = X_train.std(axis=1, keepdims=True)
    scaled: Array = (X - mean) / np.where(spread > 1e-8, spread, 1)
    return scaled
