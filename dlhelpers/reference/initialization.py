"""Where training starts."""

import numpy as np

from . import requirements as must
from .arrays import Parameters
from .exporting import requires


@requires(must.require_layer_dims)
def initialize_parameters_deep(layer_dims: list[int], seed: int = 0) -> Parameters:
    """Make small random weights and zero biases for the network [n0, ..., nL].

    Returns a dictionary with the keys "W1", "b1" ... "WL", "bL". Wl is
    (n_l, n_prev) and bl is (n_l, 1). The same seed gives the same weights.
    """
    rng = np.random.default_rng(seed)
    parameters = {}
    for l in range(1, len(layer_dims)):
        n_l, n_prev = layer_dims[l], layer_dims[l - 1]
        parameters[f"W{l}"] = rng.standard_normal((n_l, n_prev)) / np.sqrt(n_prev)
        parameters[f"b{l}"] = np.zeros((n_l, 1))
    return parameters


@requires(must.require_layer_dims)
def initialize_parameters_he(layer_dims: list[int], seed: int = 0) -> Parameters:
    """Make weights at He's scale, and zero biases, for the network [n0, ..., nL].

    Returns a dictionary with the keys "W1", "b1" ... "WL", "bL". Wl is
    (n_l, n_prev) and bl is (n_l, 1). The same seed gives the same weights.
    """
    rng = np.random.default_rng(seed)
    parameters = {}
    for l in range(1, len(layer_dims)):
        n_l, n_prev = layer_dims[l], layer_dims[l - 1]
        scale = np.sqrt(2 / n_prev)
        parameters[f"W{l}"] = scale * rng.standard_normal((n_l, n_prev))
        parameters[f"b{l}"] = np.zeros((n_l, 1))
    return parameters


def _leaky_layer(n_prev: int, leak: float) -> None:
    must.require_count("n_prev", n_prev)
    must.require_amount("leak", leak)


@requires(_leaky_layer)
def steady_scale(n_prev: int, leak: float) -> float:
    """Find the weights' standard deviation at which a leaky layer keeps its signal's size.

    The layer has n_prev inputs. Its activation gives z where z is positive,
    and leak * z elsewhere. Returns one number.
    """
    kept = (1 + leak**2) / 2
    return float(np.sqrt(1 / (n_prev * kept)))
