"""The signs that a mend is not the one that a teacher would make, and how much each counts.

Doubt is on a logarithmic scale: with one more of it, an explanation is e times less likely.
The weights are fitted to the labels in benchmarks/slips/tuning, and rounded.
"""

from collections.abc import Mapping

Signs = Mapping[str, float]  # how often each was seen

WEIGHTS = {
    # In the edits themselves.
    "edit": -1.1,  # with its cost, the usual edit comes to a little
    "cost": 1.6,
    "rarity": 1.2,  # the cost beyond that of a possible slip
    "lines": 0.1,  # each one that is blamed
    "third edit": 1.8,
    "repeats": 1.7,  # it is made on several lines
    "adds": 2.3,  # a statement
    "moves": 1.4,  # a statement
    "returns": 0.4,  # it is in the answer's own return, where anything can be covered up
    "returns another": -0.5,  # the wrong variable was returned, as it often is
    "target": 2.0,  # it changes what is assigned to
    "unpacks": -0.2,  # from `A = ...` to `A, _ = ...`, or back
    "renames": 0.1,
    "patches": 0.45,  # it puts something round a variable
    "patches own work": 1.2,  # round what the learner computed, a line or two before
    "afterthought": 1.7,  # a finished result is worked on as it is returned
    "relabels": 2.4,  # a variable that held a size, an entry or a helper's result no longer does
    "packs": 0.8,  # a value becomes a tuple before it is returned
    "overrides": 1.0,  # a constant becomes a calculation
    "resizes": 0.8,  # from `len(dims) - 1` to `len(dims)`
    "neutral": 1.5,  # from `n - 1` to `n - 0`
    # In what they do to the rest of the answer.
    "made idle": 1.0,  # an assignment is no longer used
    "cut off": 2.0,  # a statement is no longer reached
    "frozen": 1.8,  # its value no longer varies
    "spoilt": 1.1,  # it no longer has the solution's values
    "discarded": 1.5,  # its result is no longer kept
    "pointless": 0.9,  # an operation no longer changes anything
    "grown": 0.3,  # the logarithm of the nodes added
    # In the mended answer, whatever it was before.
    "variable astray": 0.7,  # it has values that the solution never has
    "part astray": 0.4,  # likewise a calculation
    "named alike": -0.5,  # a variable has the solution's name and values
    "misnamed": 0.6,  # it has the name, and other values
    "idle": 1.2,  # it is never used
    "discarding": 1.5,  # a result is not kept
    "idling": 0.9,  # an operation changes nothing
    "alias": 1.7,  # one variable is only another
}
OF_ANY_EDIT = {"edit", "cost", "lines", "returns", "returns another", "grown"}


def doubt_from(signs: Signs) -> float:
    return sum(WEIGHTS[sign] * count for sign, count in signs.items())
