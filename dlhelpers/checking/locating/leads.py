"""An edit that mends nothing alone may still undo one slip of two."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .edit import Edit
from .program import Program

LEAST_GAIN = 0.02
A_FURTHER_SLIP = 1.5  # most answers have only one
# The logarithm of the odds against an edit, for each sign. From a logistic regression on the
# tuning answers that have two slips.
WEIGHTS = {
    "surprise": 0.7,
    "better": -1.7,
    "how much better": -2.5,
    "worse": 2.3,
    "gets further": 1.5,
    "crashes sooner": 2.3,
    "crashes": -1.5,
    "wiser": -0.7,
    "how much wiser": -1.7,
    "less wise": 0.9,
}


class Nearness(NamedTuple):
    """Of one run, to a right one."""

    share: float  # of its output that is right
    reach: float  # 1 if it didn't crash, and otherwise how far it got
    insight: float  # from 0 to 2, for the right values on its way
    behaviour: Hashable


@dataclass(frozen=True, eq=False)
class Lead:
    """A program on which to try further edits."""

    program: Program
    edits: tuple[Edit, ...] = ()
    remoteness: float = 0.0  # minus the logarithm of the chance that its edits are right
    behaviour: Hashable = None


def _signs(edit: Edit, before: Nearness, after: Nearness) -> dict[str, float]:
    share, reach = after.share - before.share, after.reach - before.reach
    insight = after.insight - before.insight
    return {
        "surprise": edit.surprise,
        "better": share > LEAST_GAIN,
        "how much better": max(0, share),
        "worse": share < -LEAST_GAIN,
        "gets further": reach > 0,
        "crashes sooner": reach < 0,
        "crashes": after.reach < 1,
        "wiser": insight > LEAST_GAIN,
        "how much wiser": max(0, insight),
        "less wise": insight < -LEAST_GAIN,
    }


def progress(edit: Edit, before: Nearness, after: Nearness) -> float:
    """Minus the logarithm of the chance that an edit is right, though it was not enough."""
    signs = _signs(edit, before, after)
    against = sum(WEIGHTS[sign] * count for sign, count in signs.items())
    return A_FURTHER_SLIP + float(np.logaddexp(0, against))
