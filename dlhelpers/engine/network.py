"""A network that is ready to use."""

from collections.abc import Sequence
from os import PathLike

import numpy as np

from dlhelpers import reference
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.requirements import require_parameters

from .settings import activations_or_default, targets
from .storage import save_parameters


class Network:
    """Parameters and their activations. By default, ReLU layers and then a sigmoid."""

    def __init__(self, parameters: Parameters, activations: Sequence[str] | None = None) -> None:
        self.parameters, self.layer_dims = parameters, require_parameters(parameters)
        self.activations = activations_or_default(activations, len(self.layer_dims) - 1)

    def layers(self, X: Array) -> list[Array]:
        """Every layer's activations: A[0] = X, A[1] ... A[L]."""
        AL, caches = reference.mixed_forward(X, self.parameters, self.activations)
        return [*(A_prev for (A_prev, _, _), _ in caches), AL]

    def outputs(self, X: Array) -> Array:
        return self.layers(X)[-1]

    def predict(self, X: Array) -> Array:
        """A row of labels from a classifier, or the outputs of a regression."""
        AL = self.outputs(X)
        if self.activations[-1] == "softmax":
            labels: Array = AL.argmax(axis=0, keepdims=True)
            return labels
        return (AL > 0.5).astype(int) if self.activations[-1] == "sigmoid" else AL

    def cost(self, X: Array, Y: Array) -> float:
        return reference.mixed_cost(self.outputs(X), self._targets(X, Y), self.activations[-1])

    def accuracy(self, X: Array, Y: Array) -> float:
        if self.activations[-1] == "linear":
            raise ValueError("A regression has no accuracy. Use cost.")
        Y = self._targets(X, Y)
        labels = Y.argmax(axis=0) if self.activations[-1] == "softmax" else Y
        return float(np.mean(self.predict(X) == labels))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the parameters to an .npz file."""
        save_parameters(path, self.parameters)

    def __repr__(self) -> str:
        return f"<network {self.layer_dims}: {', '.join(self.activations)}>"

    def _targets(self, X: Array, Y: Array) -> Array:
        return targets(X, Y, self.layer_dims, self.activations[-1]).astype(float)
