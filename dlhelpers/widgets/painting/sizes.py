"""Networks of different depths with the same number of parameters."""

from dlhelpers.reference.notation import count_parameters

FEWEST_LAYERS, MOST_LAYERS = 2, 10
NARROWEST = 8
MOST_PARAMETERS = 10_000  # with more, the painting is too slow to watch


def layer_dims(hidden_layers: int, width: int) -> list[int]:
    """From a pixel's position to its red, green and blue."""
    return [2, *[width] * hidden_layers, 3]


def size(hidden_layers: int, width: int) -> int:
    return count_parameters(layer_dims(hidden_layers, width))


def widest(hidden_layers: int, parameters: int = MOST_PARAMETERS) -> int:
    """The greatest width that takes no more than this many parameters."""
    width = NARROWEST
    while size(hidden_layers, width + 1) <= parameters:
        width += 1
    return width


def width_for(hidden_layers: int, parameters: int) -> int:
    """The width that comes nearest to this many parameters."""
    below = widest(hidden_layers, parameters)
    return min(below, below + 1, key=lambda width: abs(size(hidden_layers, width) - parameters))
