"""Reading and counting a network."""

from . import requirements as must
from .exporting import requires


@requires(must.require_layer_dims)
def count_layers(layer_dims: list[int]) -> tuple[int, int]:
    """Count the layers of the network with the sizes [n0, n1, ..., nL].

    Returns two numbers: L, and the number of hidden layers.
    """
    L = len(layer_dims) - 1
    return L, L - 1


def read_diagram() -> dict[str, object]:
    """Describe the network in the diagram. Returns a dictionary with these keys:

    "L"           the number of layers
    "layer_dims"  the list [n0, n1, ..., nL]
    "g2"          the name of layer 2's activation, as the diagram spells it
    "weight"      the thick connection as (l, i, j), each counted from 1
    """
    return {"L": 3, "layer_dims": [4, 5, 3, 2], "g2": "tanh", "weight": (2, 1, 4)}


def trace_by_hand() -> dict[str, list[float]]:
    """Send x = (1, 3) through the tiny network, with pencil and paper.

    Returns a dictionary with the keys "z1", "a1", "z2" and "a2". Each value is
    a list with one number for each unit of that layer.
    """
    z1 = [2 * 1 - 1 * 3 + 0.0, 1 * 1 + 2 * 3 - 3.0]
    a1 = [max(0.0, z1[0]), max(0.0, z1[1])]
    z2 = [3 * a1[0] - 2 * a1[1] + 1]
    return {"z1": z1, "a1": a1, "z2": z2, "a2": z2}


@requires(must.require_layer_dims)
def count_parameters(layer_dims: list[int]) -> int:
    """Return the number of weights and biases in a network [n0, n1, ..., nL]."""
    total = 0
    for l in range(1, len(layer_dims)):
        total += layer_dims[l] * layer_dims[l - 1] + layer_dims[l]
    return total
