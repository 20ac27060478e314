"""How much each sign counts against a mend being the one that a teacher would make.

Doubt is on a logarithmic scale: with one more of it, an explanation is e times less likely.
The signs are read in edit_signs.py, oddities.py and idioms.py.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .tables import table

Signs = Mapping[str, float]  # how often each was seen, or how strongly

WEIGHTS: dict[str, float] = table("mends")


def doubt_from(signs: Signs) -> float:
    """A sign counts for nothing until it has been fitted."""
    return sum(WEIGHTS.get(sign, 0.0) * count for sign, count in signs.items())


def shares(scores: Sequence[float]) -> NDArray[np.float64]:
    """They add up to 1, and one more of score makes a share e times as large."""
    return np.exp(np.subtract(scores, np.logaddexp.reduce(scores)))
