"""Reading out what a layer's activations hold."""

import numpy as np

from . import requirements as must
from .arrays import Array
from .exporting import requires


def _probe_data(A_train: Array, Y_train: Array, A_test: Array, Y_test: Array) -> None:
    units, m = must.require_shape("A_train", A_train, "units, m", None, None)
    must.require_shape("Y_train", Y_train, "1, m", 1, m)
    _, m = must.require_shape("A_test", A_test, "units, m", units, None)
    must.require_shape("Y_test", Y_test, "1, m", 1, m)


@requires(_probe_data)
def probe_accuracy(A_train: Array, Y_train: Array, A_test: Array, Y_test: Array) -> float:
    """Fit a linear read-out on the training columns, and score it on the others.

    Each A is (units, m). Each Y is (1, m), and holds the classes 0, 1, 2 ...
    Returns the share of Y_test that the read-out gets right.
    """
    wanted = np.arange(Y_train.max() + 1).reshape(-1, 1) == Y_train
    inputs = np.vstack([A_train, np.ones(Y_train.shape)])
    W = np.linalg.lstsq(inputs.T, wanted.T)[0].T
    scores = W @ np.vstack([A_test, np.ones(Y_test.shape)])
    return float(np.mean(scores.argmax(axis=0) == Y_test))
