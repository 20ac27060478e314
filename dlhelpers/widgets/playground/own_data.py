"""A learner's own examples, and the output layers that their Y allows."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from dlhelpers.engine.settings import targets
from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_paired_columns

MOST_VALUES, MOST_CLASSES = 2_000_000, 200
FEW_CLASSES = 20  # whole numbers below this are classes, however many of them are missing
OUTPUTS = {
    "sigmoid": "only 0 and 1",
    "softmax": f"classes numbered from 0 to at most {MOST_CLASSES - 1}",
    "linear": "numbers",
}


@dataclass(frozen=True, eq=False)
class OwnData:
    X: Array
    Y: Array  # one row
    one_hot_rows: int = 0  # if Y was given so

    @classmethod
    def checked(cls, X: Array, Y: Array) -> Self:
        require_paired_columns(X, Y)
        if X.size > MOST_VALUES:
            raise ValueError(f"X has {X.size:,} values. The playground's limit is {MOST_VALUES:,}.")
        if X.shape[1] < 10:
            raise ValueError(
                f"X has shape {X.shape}. It needs at least 10 examples, as its columns."
            )
        if len(Y) > MOST_CLASSES:
            raise ValueError(f"Y has {len(Y):,} classes. The playground's limit is {MOST_CLASSES}.")
        if len(Y) > 1:
            labels = targets(X, Y, [len(X), len(Y)], "softmax").argmax(axis=0, keepdims=True)
            return cls(X.astype(float), labels.astype(float), len(Y))
        targets(X, Y, [len(X), 1], "linear")
        return cls(X.astype(float), Y.astype(float))

    @cached_property
    def fingerprint(self) -> str:
        """The same whenever the same data is given, so also after a restart."""
        return hashlib.sha256(self.X.tobytes() + self.Y.tobytes()).hexdigest()[:10]

    @cached_property
    def classes(self) -> int:
        """How many classes Y would be, or 0 if its values can't be classes."""
        if not np.isin(self.Y, range(MOST_CLASSES)).all():
            return 0
        return max(2, self.one_hot_rows, int(self.Y.max()) + 1)

    @property
    def possible_outputs(self) -> list[str]:
        if self.classes == 2:
            return ["sigmoid", "softmax", "linear"]
        return ["softmax", "linear"] if self.classes else ["linear"]

    def likely_output(self, prefer_softmax: bool) -> str:
        """Many whole numbers are classes if they start near 0 and leave few gaps; ages don't."""
        if self.one_hot_rows:
            return "softmax"
        if self.classes == 2:
            return "softmax" if prefer_softmax else "sigmoid"
        numbered = self.Y.min() <= 1 and 2 * len(np.unique(self.Y)) >= self.classes
        if self.classes and (self.classes <= FEW_CLASSES or numbered):
            return "softmax"
        return "linear"

    def reading(self, output: str) -> str:
        """How Y is being read, for the learner."""
        if output == "sigmoid":
            words = "Y is read as 2 classes, with one sigmoid output."
        elif output == "softmax":
            words = f"Y is read as {self.classes} classes, with a softmax output for each."
        else:
            words = "Y is read as amounts, so this is a regression."
        if self.classes:
            return f"{words} You can change the output under Data."
        if np.array_equal(self.Y, self.Y.round()):
            return f"{words} To be read as labels, it must hold {OUTPUTS['softmax']}."
        return words
