"""Setting up a fair contest, and seeing what a unit has learnt."""

from typing import Any

import numpy as np

from . import requirements as must
from .arrays import Array
from .exporting import requires
from .notation import count_parameters


def _room_for_a_network(n_inputs: int, hidden_layers: int, n_outputs: int, budget: int) -> None:
    must.require_count("n_inputs", n_inputs)
    must.require_count("hidden_layers", hidden_layers)
    must.require_count("n_outputs", n_outputs)
    must.require_count("budget", budget)
    least = count_parameters([n_inputs] + [1] * hidden_layers + [n_outputs])
    if budget < least:
        raise ValueError(f"budget is {budget}, and even layers of one unit need {least}.")


@requires(_room_for_a_network)
def widest_network(n_inputs: int, hidden_layers: int, n_outputs: int, budget: int) -> list[int]:
    """Find the widest network that has at most budget parameters.

    All its hidden layers have the same width. Returns its layer_dims, as a list.
    """
    width = 1
    while True:
        wider = [n_inputs] + [width + 1] * hidden_layers + [n_outputs]
        if count_parameters(wider) > budget:
            return [n_inputs] + [width] * hidden_layers + [n_outputs]
        width += 1


def _every_pair(a: Array, digits: Array) -> None:
    _, m = must.require_shape("a", a, "1, m", 1, None)
    must.require_shape("digits", digits, "2, m", 2, m)
    must.require_classes("digits", digits, 10)
    pairs = np.unique(digits, axis=1).shape[1]
    if pairs < 100:
        raise ValueError(f"digits has {pairs} of the 100 pairs, and should have them all.")


@requires(_every_pair)
def response_table(a: Array, digits: Array) -> Array:
    """Average one unit's activations, (1, m), over the examples of each pair of digits.

    digits is (2, m): the left digits, and then the right ones. Every pair occurs.
    Returns (10, 10), with a row for each left digit and a column for each right one.
    """
    table = np.zeros((10, 10))
    for left in range(10):
        for right in range(10):
            chosen = (digits[0] == left) & (digits[1] == right)
            table[left, right] = a[0, chosen].mean()
    return table


def my_adder() -> dict[str, Any]:
    """Return the network that you chose for adding two digits, as a dictionary.

    Its keys are "layer_dims" and "learning_rate".
    """
    return {"layer_dims": [128, 24, 28, 28, 10], "learning_rate": 0.3}
