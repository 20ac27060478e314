"""The signs that a mend is not the one that a teacher would make, and how much each counts.

Doubt is on a logarithmic scale: with one more of it, an explanation is e times less likely.
The weights are those under which the labels in benchmarks/slips/tuning are likeliest, rounded.
"""

from collections.abc import Mapping

Signs = Mapping[str, float]  # how often each was seen

WEIGHTS = {
    # In the edits themselves.
    "edit": -1.1,  # with its cost, the usual edit comes to a little
    "cost": 1.5,
    "rarity": 1.5,  # the cost beyond that of a possible slip
    "lines": 0.3,  # each one that is blamed
    "third edit": 1.9,
    "repeats": 1.0,  # it is made on several lines
    "adds": 1.8,  # a statement
    "moves": 1.5,  # a statement
    "returns": 0.6,  # it is in a return statement, where anything can be covered up
    "target": 0.8,  # it changes what is assigned to
    "unpacks": 0.3,  # from `A = ...` to `A, _ = ...`
    "renames": 0.6,
    "patches": 0.7,  # it puts something round a variable
    "patches own work": 0.5,  # round what the learner computed, a line or two before
    "patches a fact": 0.0,
    "patches once": 0.0,
    "afterthought": 1.4,  # a finished result is worked on as it is returned
    "relabels": 2.2,  # a variable that held a size, an entry or a helper's result no longer does
    "packs": 0.8,  # a value becomes a tuple before it is returned
    "neutral": 1.4,  # from `n - 1` to `n - 0`
    # In what they do to the rest of the answer.
    "made idle": 1.5,  # an assignment is no longer used
    "cut off": 2.0,  # a statement is no longer reached
    "frozen": 1.9,  # its value no longer varies
    "spoilt": 1.2,  # it no longer has the solution's values
    "discarded": 1.5,  # its result is no longer kept
    "pointless": 1.5,  # an operation no longer changes anything
    "grown": 0.4,  # the logarithm of the nodes added
    # In the mended answer, whatever it was before.
    "variable astray": 0.8,  # it has values that the solution never has
    "part astray": 0.5,  # likewise a calculation
    "named alike": -0.6,  # a variable has the solution's name and values
    "misnamed": 0.4,  # it has the name, and other values
    "idle": 1.0,  # it is never used
    "discarding": 1.4,  # a result is not kept
    "idling": 0.6,  # an operation changes nothing
    "alias": 1.7,  # one variable is only another
}


def doubt_from(signs: Signs) -> float:
    return sum(WEIGHTS[sign] * count for sign, count in signs.items())
