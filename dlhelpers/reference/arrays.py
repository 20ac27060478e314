"""Names for the values that pass between the network's functions, and their size."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
Parameters = dict[str, Array]  # W1, b1 ... WL, bL
Gradients = dict[str, Array]  # dW1, db1 ... dWL, dbL
LinearCache = tuple[Array, Array, Array]  # A_prev, W, b
Cache = tuple[LinearCache, Array]  # the linear cache, and Z
CostFunction = Callable[[Parameters], float]


def root_mean_square(array: Array) -> float:
    """The typical size of its entries."""
    return float(np.sqrt(np.mean(array**2)))
