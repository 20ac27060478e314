"""Searching among architectures, and one that learns the spirals on a small budget."""

from typing import Any

import numpy as np

from . import requirements as must
from .exporting import requires


def _whole_ranges(depths: tuple[int, int], widths: tuple[int, int], functions: list[str]) -> None:
    for name, (low, high) in (("depths", depths), ("widths", widths)):
        must.require_count(f"The low end of {name}", low)
        must.require_count(f"The high end of {name}", high, least=low)
    if isinstance(functions, str) or not len(functions):
        raise ValueError(f"functions is {functions!r}, and should list one name or more.")


@requires(_whole_ranges)
def random_architectures(
    depths: tuple[int, int], widths: tuple[int, int], functions: list[str], count: int, seed: int
) -> list[dict[str, Any]]:
    """Draw count networks, each with 2 inputs and one sigmoid output.

    depths is (fewest, most) hidden layers, and widths is (fewest, most) units.
    A network's hidden layers share one width, and one name from functions.
    Returns a list of dictionaries with the keys "layer_dims" and "activations".
    """
    rng = np.random.default_rng(seed)
    networks = []
    for _ in range(count):
        depth = rng.integers(depths[0], depths[1] + 1)
        width = round(10 ** rng.uniform(np.log10(widths[0]), np.log10(widths[1])))
        function = functions[rng.integers(len(functions))]
        networks.append(
            {
                "layer_dims": [2] + [width] * depth + [1],
                "activations": [function] * depth + ["sigmoid"],
            }
        )
    return networks


def my_spiral_network() -> dict[str, Any]:
    """Return the setting that you chose for the spirals, as a dictionary.

    Its keys are "layer_dims", "activations" and "learning_rate".
    """
    return {
        "layer_dims": [2, 8, 7, 1],
        "activations": ["tanh", "tanh", "sigmoid"],
        "learning_rate": 0.6,
    }
