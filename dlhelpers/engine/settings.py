"""The hyperparameters of one run, checked, and the data in the form that training needs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.initialization import initialize_parameters_deep, initialize_parameters_he

LARGEST_VALUE = 1e18  # its square still fits in float32


@dataclass(frozen=True)
class Settings:
    layer_dims: Sequence[int]
    activations: Sequence[str] = ()  # by default, ReLU layers and then a sigmoid
    learning_rate: float = 0.1
    num_iterations: int = 1000
    batch_size: int | None = None
    seed: int = 0
    l2: float = 0.0
    decay: bool = False
    initialization: str | float = "he"
    bias_scale: float = 0.0

    def __post_init__(self) -> None:
        must.require_layer_dims(self.layer_dims)
        L = len(self.layer_dims) - 1
        activations = activations_or_default(self.activations, L)
        must.require_choice("The last activation", activations[-1], must.OUTPUT_ACTIVATIONS)
        if "softmax" in activations[:-1]:
            raise ValueError("softmax can only be the last activation.")
        if activations[-1] == "softmax" and self.layer_dims[-1] < 2:
            raise ValueError("A softmax output needs one unit for each class, so at least two.")
        for name in ("learning_rate", "l2", "bias_scale"):
            must.require_amount(name, getattr(self, name))
        must.require_count("num_iterations", self.num_iterations, least=0)
        must.require_count("seed", self.seed, least=0)
        if self.batch_size is not None:
            must.require_count("batch_size", self.batch_size)
        if self.decay not in (False, True):
            raise ValueError(f"decay is {self.decay!r}, and should be True or False.")
        if isinstance(self.initialization, str):
            must.require_choice("initialization", self.initialization, ("he", "lecun"))
        else:
            must.require_amount("initialization", self.initialization)
        object.__setattr__(self, "layer_dims", tuple(map(int, self.layer_dims)))
        object.__setattr__(self, "activations", tuple(activations))
        for name, value in vars(self).items():
            if isinstance(value, np.generic):  # NumPy's small integers overflow in arithmetic
                object.__setattr__(self, name, value.item())

    def start(self) -> Parameters:
        """The parameters before training. "he" and "lecun" are the course's two initialisers."""
        make = (
            initialize_parameters_he if self.initialization == "he" else initialize_parameters_deep
        )
        parameters = make(list(self.layer_dims), self.seed)
        if not isinstance(self.initialization, str):
            for l, n_prev in enumerate(self.layer_dims[:-1], start=1):
                parameters[f"W{l}"] *= self.initialization * np.sqrt(n_prev)
        if self.bias_scale:
            rng = np.random.default_rng([self.seed, 2])
            parameters["b1"] = rng.normal(0, self.bias_scale, parameters["b1"].shape)
        return parameters


def activations_or_default(activations: Sequence[str] | None, L: int) -> list[str]:
    """The L names, checked. By default, ReLU layers and then a sigmoid."""
    if activations is None or len(activations) == 0:
        return ["relu"] * (L - 1) + ["sigmoid"]
    must.require_activations(activations, L)
    return [str(name) for name in activations]


def targets(X: Array, Y: Array, layer_dims: Sequence[int], activation: str) -> Array:
    """Check a data set, and return Y as the outputs that are wanted: one-hot, for classes."""
    _, m = must.require_shape("X", X, "n[0], m", layer_dims[0], None)
    outputs, is_row = layer_dims[-1], must.require_numbers("Y", Y).shape == (1, m)
    if is_row and outputs > 1 and activation == "sigmoid":
        raise ValueError(
            f"Y is one row, and the network has {outputs} outputs. For several classes, end "
            'activations with "softmax".'
        )
    if is_row and activation == "softmax":
        must.require_classes("Y", Y, outputs)
        Y = np.arange(outputs)[:, None] == Y
    must.require_labels(Y, outputs, m, activation)
    must.require_finite("X", X)
    for name, array in (("X", X), ("Y", Y)):
        if max(float(array.max()), -float(array.min())) > LARGEST_VALUE:
            raise ValueError(f"{name} has values beyond {LARGEST_VALUE:g}. Scale them down.")
    return Y.astype(np.float32)
