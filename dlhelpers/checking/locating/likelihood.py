"""How likely each edit is to undo a learner's slip, before it is tried."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from .doubts import Signs, shares
from .edit import Edit
from .tables import table
from .traits import Describer

WEIGHTS: dict[str, float] = table("edits")
UNFORESEEN = 0.2  # the share of slips that are judged by their edit's cost alone
PLAIN_COST = -1.6  # its weight then


def likeliest_first(edits: Sequence[Edit], describer: Describer) -> list[Edit]:
    """Each is given its surprise: minus the logarithm of its share of the whole likelihood."""
    fitted = shares([_score(edit, describer) for edit in edits])
    plain = shares([PLAIN_COST * edit.cost for edit in edits])
    surprises = -np.log((1 - UNFORESEEN) * fitted + UNFORESEEN * plain)
    for edit, surprise in zip(edits, surprises.round(6).tolist(), strict=True):
        edit.surprise = surprise  # rounded, so that every machine orders them alike
    return sorted(edits, key=lambda edit: edit.surprise)


def signs_of(edit: Edit, describer: Describer) -> Signs:
    """What `_score` weighs."""
    return {**Counter(describer.traits(edit)), "cost": edit.cost}


def _score(edit: Edit, describer: Describer) -> float:
    weights = map(WEIGHTS.get, describer.traits(edit))
    return WEIGHTS["cost"] * edit.cost + sum(filter(None, weights))
