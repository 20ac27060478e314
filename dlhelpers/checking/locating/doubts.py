"""The signs that a mend is not the one that a teacher would make, and how much each counts.

Doubt is on a logarithmic scale: with one more of it, an explanation is e times less likely.
The weights are those under which the labels in benchmarks/slips/tuning are likeliest, rounded.
"""

from collections.abc import Mapping

Signs = Mapping[str, float]  # how often each was seen

WEIGHTS = {
    "edit": -1.0,
    "cost": 1.3,
    "rarity": 1.5,
    "adds": 1.7,
    "patches": 0.8,
    "afterthought": 1.2,
    "relabels": 2.0,
    "moves": 1.5,
    "target": 0.8,
    "renames": 0.7,
    "repeats": 1.1,
    "returns": 0.7,
    "made idle": 1.8,
    "cut off": 2.0,
    "frozen": 1.9,
    "spoilt": 1.4,
    "grown": 0.4,
    "variable astray": 0.9,
    "part astray": 0.5,
    "named alike": -0.5,
    "misnamed": 0.2,
    "discarded": 2.8,
    "pointless": 1.8,
    "idling": 0.8,
    "rekinds": 0.5,
    "alias": 1.4,
    "idle": 0.9,
    "third edit": 1.9,
    "lines": 0.6,
    "fact": 0.3,
    "neutral": 1.3,
    "unpacks": -1.0,
}


def doubt_from(signs: Signs) -> float:
    return sum(WEIGHTS[sign] * count for sign, count in signs.items())
