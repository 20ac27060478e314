"""The data that a playground trains on, and the points at which it looks at the network."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dlhelpers import data
from dlhelpers.engine.settings import targets
from dlhelpers.reference.arrays import Array

from .own_data import OwnData

GENERATED = {
    "circles": data.circles,
    "XOR": data.xor,
    "moons": data.moons,
    "spirals": data.spirals,
    "four classes": data.pinwheel,
    "regression": data.waves,
}
OWN = "my data"
OUTPUT_LAYERS = {"four classes": ("softmax", 4), "regression": ("linear", 1)}  # else, one sigmoid
POINTS = 400
MOST_MEASURED = 1500  # of a larger set, costs and sizes are measured on this many examples


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    X: Array
    Y: Array
    output: str  # the last layer's activation
    outputs: int  # and its size
    held_out: float
    seed: int
    source: str  # Python that makes X and Y
    own: OwnData | None = None

    @property
    def task(self) -> tuple[str, str, float]:
        """Costs on the same task can be compared. Another seed is another draw from it."""
        return self.name, self.output, self.held_out

    @cached_property
    def sets(self) -> list[tuple[Array, Array]]:
        """The training and the validation set, with Y as the outputs that are wanted."""
        wanted = targets(self.X, self.Y, [len(self.X), self.outputs], self.output)
        X_train, Y_train, X_val, Y_val = data.split(self.X, wanted, self.held_out, self.seed)
        return [(X_train, Y_train), (X_val, Y_val)]

    @cached_property
    def measured(self) -> list[tuple[Array, Array]]:
        return [
            (X[:, :MOST_MEASURED].astype(np.float32), Y[:, :MOST_MEASURED]) for X, Y in self.sets
        ]

    @property
    def is_flat(self) -> bool:
        return len(self.X) == 2

    @cached_property
    def limits(self) -> tuple[Array, Array]:
        low, high = self.X.min(axis=1), self.X.max(axis=1)
        margin = np.where(high > low, 0.05 * (high - low), 1)
        return low - margin, high + margin

    def sample(self, side: int) -> Array:
        """side² points, row by row: across the plane, or else examples sorted by label."""
        if self.is_flat:
            (left, bottom), (right, top) = self.limits
            shares = (np.arange(side) + 0.5) / side
            axes = left + shares * (right - left), top - shares * (top - bottom)
            return np.array(np.meshgrid(*axes), np.float32).reshape(2, -1)
        X, Y = self.measured[0]
        order = np.argsort(labels_of(Y), kind="stable")
        return X[:, order[np.linspace(0, len(order) - 1, side**2).astype(int)]]


def labels_of(outputs: Array) -> Array:
    """One value for each example: its likeliest class, or its only output."""
    labels: Array = outputs.argmax(axis=0) if len(outputs) > 1 else outputs[0]
    return labels


def classes_of(outputs: Array) -> Array:
    return labels_of(outputs) if len(outputs) > 1 else (outputs[0] > 0.5).astype(int)


def own_problem(own: OwnData, output: str, held_out: float, seed: int) -> Problem:
    outputs = own.classes if output == "softmax" else 1
    source = f'widgets.playground_data("{own.fingerprint}")  # what you gave the playground'
    return Problem(OWN, own.X, own.Y, output, outputs, held_out, seed, source, own)


def generated_problem(name: str, noise: float, held_out: float, seed: int) -> Problem:
    X, Y = GENERATED[name](POINTS, noise, seed)
    output, outputs = OUTPUT_LAYERS.get(name, ("sigmoid", 1))
    source = f"data.{GENERATED[name].__name__}({POINTS}, noise={noise!r}, seed={seed})"
    return Problem(f"{name} with noise {noise:g}", X, Y, output, outputs, held_out, seed, source)
