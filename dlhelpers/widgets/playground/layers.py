"""The hidden layers that the controls ask for, and the lock on their number of parameters."""

from dlhelpers.reference.notation import count_parameters

MOST_LAYERS, MOST_UNITS = 10, 64
NEAR = 0.1  # of a budget


class Layers:
    """Settings for every layer that there could be, so that a removed one comes back as it was."""

    def __init__(self, width: int, activation: str) -> None:
        self.widths = [width] * MOST_LAYERS
        self.activations = [activation] * MOST_LAYERS


class Budget:
    """The number of parameters that a network had when it was locked."""

    def __init__(self, layer_dims: list[int]) -> None:
        self.parameters = count_parameters(layer_dims)

    def width_for(self, inputs: int, depth: int, outputs: int) -> int:
        widths = range(1, MOST_UNITS + 1)
        return min(widths, key=lambda width: self._miss([inputs, *[width] * depth, outputs]))

    def depth_for(self, inputs: int, width: int, outputs: int) -> int:
        depths = range(1, MOST_LAYERS + 1)
        return min(depths, key=lambda depth: self._miss([inputs, *[width] * depth, outputs]))

    def shortfall(self, layer_dims: list[int]) -> str:
        """A warning, if this network is not near the budget."""
        if self._miss(layer_dims) <= NEAR * self.parameters:
            return ""
        return (
            f"The parameters are not equal: this network has {count_parameters(layer_dims):,}, "
            f"and you locked {self.parameters:,}. The sliders stop at {MOST_LAYERS} layers and "
            f"{MOST_UNITS} units, and move in whole steps."
        )

    def _miss(self, layer_dims: list[int]) -> int:
        return abs(count_parameters(layer_dims) - self.parameters)
