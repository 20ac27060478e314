"""Training on a few examples at a time."""

import numpy as np

from . import requirements as must
from .arrays import Array, Parameters
from .exporting import requires
from .multiclass import multiclass_backward, multiclass_forward
from .training import update_parameters


@requires(must.require_paired_columns, must.require_batch_size)
def mini_batches(X: Array, Y: Array, batch_size: int, seed: int) -> list[tuple[Array, Array]]:
    """Shuffle the examples, and cut them into batches of batch_size columns.

    Returns a list of pairs (X_batch, Y_batch). The last may be smaller.
    """
    m = X.shape[1]
    order = np.random.default_rng(seed).permutation(m)
    batches = []
    for start in range(0, m, batch_size):
        chosen = order[start : start + batch_size]
        batches.append((X[:, chosen], Y[:, chosen]))
    return batches


def _epoch_labels(X: Array, Y: Array, parameters: Parameters) -> None:
    must.require_labels(Y, must.require_parameters(parameters)[-1], X.shape[1], "softmax")


@requires(
    must.require_network_inputs, _epoch_labels, must.require_learning_rate, must.require_batch_size
)
def train_epoch(
    X: Array, Y: Array, parameters: Parameters, learning_rate: float, batch_size: int, seed: int
) -> Parameters:
    """Take one step of gradient descent on each mini-batch. Y is one-hot.

    The seed is for mini_batches. Returns the new parameters.
    """
    for X_batch, Y_batch in mini_batches(X, Y, batch_size, seed):
        AL, caches = multiclass_forward(X_batch, parameters)
        grads = multiclass_backward(AL, Y_batch, caches)
        parameters = update_parameters(parameters, grads, learning_rate)
    return parameters
