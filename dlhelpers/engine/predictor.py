"""A model that can be used tomorrow: a network with its table's names and scaling."""

from collections.abc import Sequence
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from dlhelpers.data import Dataset
from dlhelpers.data.schema import Schema
from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array, Parameters

from .network import Network
from .scaling import Scaling
from .storage import read_model, write_model

Predictions = list[str] | list[int] | list[float]


class Predictor:
    """Takes rows in the table's own units, and answers in the table's own terms.

    network         what `train` returned, or a dictionary of parameters
    table           what `load_csv` returned; only its names are kept, and none of its rows
    activations     one for each layer; needed with a dictionary of parameters
    mean, spread    those that standardised the inputs, one for each row of X
    target_mean, target_spread   those that standardised the target of a regression
    """

    def __init__(
        self,
        network: Network | Parameters,
        table: Dataset | Schema,
        activations: Sequence[str] | None = None,
        *,
        mean: ArrayLike = 0.0,
        spread: ArrayLike = 1.0,
        target_mean: ArrayLike = 0.0,
        target_spread: ArrayLike = 1.0,
    ) -> None:
        if not isinstance(table, Dataset | Schema):
            raise TypeError(
                f"table should be what load_csv returned, and is a {type(table).__name__}."
            )
        self.network = _copy_of(network, activations)
        self.schema = table.schema if isinstance(table, Dataset) else table
        self.features, self.target = self.schema.features, self.schema.target.name
        self.classes = list(self.schema.target.categories)
        self._inputs = Scaling.checked(mean, spread, len(self.features))
        self._target = Scaling.checked(target_mean, target_spread, 1, prefix="target_")
        self._require_fit()
        if isinstance(table, Dataset) and not self._is_regression and not self.classes:
            self._require_numbered_classes(table[1])

    def predict(self, X: Array) -> Predictions:
        """For each column of an unscaled X, its class's name, or a number in the target's units."""
        if self._is_regression:
            return [float(value) for value in self._target.undo(self._outputs(X))[0]]
        labels = [int(label) for label in self.probabilities(X).argmax(axis=0)]
        if self.classes:
            return [self.classes[label] for label in labels]
        return labels

    def predict_csv(
        self, path: str | PathLike[str], *, decimal: str | None = None, encoding: str = "utf-8-sig"
    ) -> Predictions:
        """One prediction for each row of a file. Columns are matched by name, in any order."""
        X, _ = self.schema.read(path, decimal, encoding)
        return self.predict(X)

    def probabilities(self, X: Array) -> Array:
        """Each class's probability for an unscaled X: (classes, m)."""
        if self._is_regression:
            raise ValueError("A regression has no probabilities. Use predict.")
        AL = self._outputs(X)
        return np.vstack([1 - AL, AL]) if self.network.activations[-1] == "sigmoid" else AL

    def save(self, path: str | PathLike[str]) -> None:
        """Write one file, which `load_model` reads."""
        details = {
            "activations": self.network.activations,
            "table": self.schema.to_json(),
            "mean": self._inputs.mean.ravel().tolist(),
            "spread": self._inputs.spread.ravel().tolist(),
            "target_mean": self._target.mean.item(),
            "target_spread": self._target.spread.item(),
        }
        write_model(path, self.network.parameters, details)

    def __repr__(self) -> str:
        return f"<predictor of {self.target!r}, by {self.network!r}>"

    @property
    def _is_regression(self) -> bool:
        return self.network.activations[-1] == "linear"

    def _outputs(self, X: Array) -> Array:
        must.require_shape("X", X, "n[0], m", len(self.features), None)
        must.require_finite("X", X)
        with np.errstate(all="ignore"):
            AL = self.network.outputs(self._inputs.apply(X))
        if not np.isfinite(AL).all():
            example = np.flatnonzero(~np.isfinite(AL).all(axis=0))[0] + 1
            raise ValueError(f"Example {example} has values too large for the network.")
        return AL

    def _require_fit(self) -> None:
        dims, last = self.network.layer_dims, self.network.activations[-1]
        if dims[0] != len(self.features):
            raise ValueError(
                f"The network has {dims[0]} inputs, and X has {len(self.features)} rows."
            )
        if len(self.classes) == 2:
            fitting = {"sigmoid": 1, "softmax": 2}
        elif self.classes:
            fitting = {"softmax": len(self.classes)}
        else:
            fitting = {"linear": 1, "sigmoid": 1, "softmax": max(2, dims[-1])}
        if fitting.get(last) != dims[-1]:
            kind = f"has {len(self.classes)} classes" if self.classes else "is a number"
            wanted = " or ".join(f"{units} {name}" for name, units in fitting.items())
            raise ValueError(
                f"{self.target!r} {kind}, so the last layer's units should be {wanted}. They are "
                f"{dims[-1]} {last}."
            )
        if not self._is_regression and not self._target.changes_nothing:
            raise ValueError("target_mean and target_spread are only for a regression.")

    def _require_numbered_classes(self, Y: Array) -> None:
        """A classifier answers 0, 1, 2 ..., which must be what the target's numbers mean."""
        count = max(2, self.network.layer_dims[-1])
        if not np.isin(Y, np.arange(count)).all():
            raise ValueError(
                f"The network picks a class from 0 to {count - 1}, and {self.target!r} holds other "
                f"numbers. Load the table with categorical=[{self.target!r}]; or, to predict a "
                'quantity, end the activations with "linear".'
            )


def load_model(path: str | PathLike[str]) -> Predictor:
    """Read what `Predictor.save` wrote."""
    parameters, details = read_model(path)
    try:
        return Predictor(
            parameters,
            Schema.from_json(details["table"]),
            details["activations"],
            mean=details["mean"],
            spread=details["spread"],
            target_mean=details["target_mean"],
            target_spread=details["target_spread"],
        )
    except KeyError as error:
        raise ValueError(f"{path} is damaged: its description lacks {error}.") from error
    except (ValueError, TypeError) as error:
        raise ValueError(f"{path} is damaged: {error}") from error


def _copy_of(network: Network | Parameters, activations: Sequence[str] | None) -> Network:
    """A copy, so that further training doesn't change a predictor."""
    if isinstance(network, Network):
        if activations is not None and list(activations) != network.activations:
            raise ValueError(f"The model's activations are {network.activations}. Leave them out.")
        parameters, activations = network.parameters, network.activations
    else:
        parameters = network
    L = len(must.require_parameters(parameters)) - 1
    if activations is None:
        example = ["relu"] * (L - 1) + ["softmax"]
        raise ValueError(f"Parameters don't say their activations. Give them, such as {example}.")
    must.require_activations(activations, L)
    for name, array in parameters.items():
        must.require_finite(name, array)
    return Network({name: array.astype(float) for name, array in parameters.items()}, activations)
