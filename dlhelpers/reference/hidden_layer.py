"""What one hidden layer can do, with its weights chosen by hand."""

import numpy as np

from . import requirements as must
from .arrays import Array, Parameters
from .exporting import requires


def ramp_network() -> Parameters:
    """Draw straight lines from (0, 1) to (2, 5) to (3, 2) to (5, 3).

    The network has one input, three ReLU units and a linear output.
    Returns a dictionary of arrays with the keys "W1", "b1", "W2" and "b2".
    """
    return {
        "W1": np.array([[1.0], [1.0], [1.0]]),
        "b1": np.array([[0.0], [-2.0], [-3.0]]),
        "W2": np.array([[2.0, -5.0, 3.5]]),
        "b2": np.array([[1.0]]),
    }


def _dots(xs: Array, ys: Array) -> None:
    must.require_numbers("xs", xs)
    must.require_same_shape("ys", ys, "xs", xs)
    must.require_finite("xs", xs)
    must.require_finite("ys", ys)
    if xs.ndim != 1 or xs.size < 2 or not np.all(xs[1:] > xs[:-1]):
        raise ValueError("xs should be flat, with two or more numbers, each above the last.")


@requires(_dots)
def join_the_dots(xs: Array, ys: Array) -> Parameters:
    """Build a network that joins n dots with straight lines.

    xs and ys are flat, (n,), and xs increases. The network has one input, at
    most n ReLU units in one hidden layer, and a linear output. Returns its
    parameters. What it does beyond the first and last dots doesn't matter.
    """
    slopes = np.diff(ys) / np.diff(xs)
    changes = np.diff(slopes, prepend=0)
    return {
        "W1": np.ones((len(slopes), 1)),
        "b1": -xs[:-1].reshape(-1, 1),
        "W2": changes.reshape(1, -1),
        "b2": np.array([[ys[0]]]),
    }


def fence_network() -> Parameters:
    """Say yes within 0.45 of the origin, and no from 0.7 to 0.95 away from it.

    The network has two inputs, at most four ReLU units in one hidden layer,
    and a sigmoid output, which means yes above 0.5. Returns its parameters.
    """
    return {
        "W1": np.array([[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]),
        "b1": np.zeros((4, 1)),
        "W2": np.array([[-1.0, -1.0, -1.0, -1.0]]),
        "b2": np.array([[0.67]]),
    }
