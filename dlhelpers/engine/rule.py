"""A step of gradient descent made of ordinary functions, such as a learner's own."""

from collections.abc import Callable
from dataclasses import dataclass

from dlhelpers.reference.arrays import Array, Gradients, Parameters
from dlhelpers.reference.requirements import require_parameters


@dataclass(frozen=True)
class Rule:
    """differentiate(X, Y, parameters) returns AL and the gradients.

    update(parameters, grads, learning_rate) returns the new parameters.
    """

    differentiate: Callable[[Array, Array, Parameters], tuple[Array, Gradients]]
    update: Callable[[Parameters, Gradients, float], Parameters]

    def apply(
        self, X: Array, Y: Array, parameters: Parameters, learning_rate: float, l2: float
    ) -> tuple[Array, Parameters]:
        """Returns AL and the new parameters. The functions get float64 copies, theirs to spoil."""
        sizes = require_parameters(parameters)
        copies = {name: array.astype(float) for name, array in parameters.items()}
        AL, grads = self.differentiate(X.astype(float), Y.astype(float), copies)
        grads = dict(grads)
        for l in range(1, len(sizes)):
            grads[f"dW{l}"] = grads[f"dW{l}"] + l2 * parameters[f"W{l}"]
        moved = self.update(parameters, grads, learning_rate)
        if require_parameters(moved) != sizes:
            raise ValueError("update_parameters changed the sizes of the layers.")
        return AL, moved
