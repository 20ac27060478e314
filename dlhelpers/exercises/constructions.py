"""Networks set by hand. Any weights pass that compute the function within the budget of units."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Fault, Finding
from dlhelpers.checking.evidence import Evidence, Test, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation
from dlhelpers.data import bit_patterns
from dlhelpers.reference import constructions
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.mixed import mixed_forward
from dlhelpers.reference.requirements import require_parameters

from .notation import no_arguments
from .shared_mistakes import says

TOLERANCE = 1e-4


@dataclass(frozen=True)
class Task:
    X: Array
    Y: Array
    units: int
    shallow: bool = False


def _parity(n: int, units: int, shallow: bool = False) -> Task:
    """Every pattern of a few bits. Of many, a sample with every count of ones."""
    if n <= 10:
        X = bit_patterns(n)
    else:
        X = np.arange(n)[:, None] < np.arange(20 * (n + 1)) // 20
        X = np.random.default_rng(0).permuted(X, axis=0).astype(int)
    return Task(X, X.sum(axis=0) % 2, units, shallow)


def _listed_patterns(patterns: Array) -> Task:
    X = bit_patterns(len(patterns))
    Y = (X[:, :, None] == patterns[:, None]).all(axis=0).any(axis=1)
    return Task(X, Y.astype(int), patterns.shape[1], shallow=True)


def _sawtooth(k: int) -> Task:
    x = np.concatenate([np.linspace(0, 1, 4 * 2**k + 1), np.linspace(0, 1, 97)])
    return Task(x[None], 1 - np.abs(x * 2**k % 2 - 1), 2 * k)


def _judge(task: Task, parameters: Any) -> list[Finding]:
    try:
        dims = require_parameters(parameters)
        if (dims[0], dims[-1]) != (len(task.X), 1):
            wanted = f"{len(task.X)} and 1"
            raise ValueError(f"its layer sizes are {dims}; the first and last should be {wanted}.")
    except (TypeError, ValueError) as error:
        fault = Fault("type", "the network", parameters, text=str(error))
        return [Finding("the network", parameters, None, fault)]

    with np.errstate(all="ignore"):
        got = mixed_forward(task.X, parameters, ["relu"] * (len(dims) - 2) + ["linear"])[0][0]
    wrong, size = None, None
    for k in np.flatnonzero(~(np.abs(got - task.Y) <= TOLERANCE))[:1]:
        x = ", ".join(f"{value:g}" for value in task.X[:, k])
        text = f"on the input ({x}) it gives {got[k]:.4g}, and should give {task.Y[k]:g}."
        wrong = Fault("value", "outputs", got, task.Y, text)
    if task.shallow and len(dims) > 3:
        size = Fault("value", "size", text=f"it has {len(dims) - 2} hidden layers, and may have 1.")
    elif sum(dims[1:-1]) > task.units:
        text = f"it has {sum(dims[1:-1])} hidden units, and the budget is {task.units}."
        size = Fault("value", "size", text=text)
    return [Finding("outputs", got, task.Y, wrong), Finding("size", dims, None, size, passive=True)]


def _evaluating(task: Callable[..., Task]) -> Callable[..., list[Finding]]:
    def compare(case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
        return _judge(task(*case.args), seen.value)

    return compare


def _outputs(test: Callable[[Array, Array], object]) -> Test:
    return lambda e: e.group == "outputs" and e.fault and test(e.fault.got, e.fault.want)


def _sizes(*values: int) -> Callable[[Generator], list[Case]]:
    return lambda _: [Case((value,)) for value in values]


def _right_only_without_a_second_layer(e: Evidence) -> bool:
    """The case that needs a single hidden layer passes."""
    return e.group == "outputs" and not e.trials[1].failed


def _unscaled(e: Evidence) -> bool:
    if e.group != "outputs" or not e.fault:
        return False
    n = e.argument("n")
    parameters = constructions.folding_network(n)
    parameters["W1"] *= n
    return same(e.fault.got, _judge(_parity(n, n), parameters)[0].got)


def _parameters(test: Callable[[Parameters], object]) -> Test:
    """The network is well formed, its outputs are wrong, and this holds of it."""
    return lambda e: e.group == "outputs" and test(e.trial.observation.value)


def _wrong_number_of_folds(e: Evidence) -> bool:
    calls = e.calls("sawtooth_network")
    return bool(calls) and not same(calls[-1].args, (np.log2(e.argument("n")),))


_MISTAKES = (
    Mistake(
        "opposite-parity",
        _outputs(lambda got, want: same(got, 1 - want)),
        "Every answer is the opposite one. The output should be 1 for an odd number of ones.",
    ),
    Mistake(
        "over-budget",
        lambda e: e.group == "size",
        "It computes the right function. Now look for units that only add up or pass on other "
        "units: the next layer's weights can do that for nothing.",
    ),
    Mistake(
        "layers-unchained",
        says(r"^W([2-9]|\d\d+) has shape \(\d+, \d+\)"),
        "That layer does not fit the one before it: W needs a column for each unit that it reads. "
        "Print the shape of every W, and compare them with the sizes that you meant to build.",
    ),
    Mistake(
        None,
        lambda e: e.group == "the network" and e.fault and e.fault.got is not None,
        "As always, each W is a NumPy array (n[l], n[l-1]), and each b is a column (n[l], 1).",
    ),
)
_BIAS_SIGN = Mistake(
    "bias-sign",
    _parameters(lambda p: np.min(p["b1"]) == 0 < np.max(p["b1"])),
    "A unit with a positive bias is already awake when every input is 0. The bias is added to the "
    "weighted sum, so look at the signs inside the formula's ReLUs.",
)
_UNMERGED = Mistake(
    "layers-unmerged",
    _right_only_without_a_second_layer,
    "The smallest network works, so look at what changes as it grows. Later layers read pairs of "
    "units, and must combine each pair as the output layer does. Print your W1 and W2.",
)

register(
    Exercise(
        constructions.xor_network,
        no_arguments,
        returns=("parameters",),
        compare=_evaluating(lambda: _parity(2, units=2)),
        hints=(
            "Both hidden units add up the two bits. They differ only in their biases.",
            "Row i of W1 and of b1 is what stands inside the i-th ReLU. W2 has the two numbers "
            "that stand in front of them.",
        ),
        mistakes=(
            Mistake(
                "no-turn",
                _outputs(lambda got, want: same(got[:3], want[:3])),
                "Three of the four are right. At (1, 1) the second unit wakes up, and must take "
                "away all that the first one gives.",
            ),
            *_MISTAKES,
            _BIAS_SIGN,
        ),
    )
)

register(
    Exercise(
        constructions.parity_tree,
        _sizes(4, 2, 8, 16),
        returns=("parameters",),
        compare=_evaluating(lambda n: _parity(n, units=2 * (n - 1))),
        hints=(
            "Get n = 4 right on paper first: the sizes are [4, 4, 2, 1].",
            "Layer 1 has n // 2 gates, and each later layer has half as many as the one before. "
            "Loop while there is at least one gate.",
            "Each W is np.kron(np.eye(gates), block), with one block for layer 1 and the other "
            "for the rest. After the loop, add the output layer of xor_network.",
        ),
        mistakes=(*_MISTAKES, _BIAS_SIGN, _UNMERGED),
    )
)


def _pattern_cases(rng: Generator) -> list[Case]:
    chosen = [rng.permutation(bit_patterns(n), axis=1)[:, :k] for n, k in ((4, 6), (3, 2), (5, 1))]
    odd = bit_patterns(4)[:, bit_patterns(4).sum(axis=0) % 2 == 1]
    return [Case((patterns,)) for patterns in [*chosen, odd]]


register(
    Exercise(
        constructions.pattern_network,
        _pattern_cases,
        returns=("parameters",),
        compare=_evaluating(_listed_patterns),
        hints=(
            "Each pattern is a column, and its unit's weights are a row, so you need a transpose.",
            "2 * p - 1 turns bits into the weights -1 and +1. What sum does the pattern itself "
            "then reach?",
            "That sum is the pattern's number of ones, and the bias must bring it to exactly 1. "
            "The output adds up all the units.",
        ),
        mistakes=(
            Mistake(
                "never-fires",
                _outputs(lambda got, _: not got.any()),
                "No unit ever fires. On its own pattern a unit's sum, with the bias, should be 1.",
            ),
            Mistake(
                "fires-too-often",
                _outputs(lambda got, want: (got >= want - TOLERANCE).all()),
                "Units also fire on patterns that are not their own. Every wrong bit must lower "
                "the sum by 1, whether it is a missing 1 or an extra one. Check the biases too.",
            ),
            *_MISTAKES,
            Mistake(
                None,
                lambda e: e.group == "outputs",
                "A unit's bias depends on its pattern: on the pattern itself, the weighted sum "
                "plus the bias must be exactly 1.",
            ),
        ),
    )
)

register(
    Exercise(
        constructions.counting_network,
        _sizes(4, 1, 3, 7, 12),
        returns=("parameters",),
        compare=_evaluating(lambda n: _parity(n, units=n, shallow=True)),
        hints=(
            "Every unit computes the same sum s, so W1 is all ones.",
            "Unit j, counted from 0, is ReLU(s - j). np.arange and reshape make those biases.",
            "The output weights are 1, -2, 2, -2, 2 ...: only the first is different.",
        ),
        mistakes=(
            *_MISTAKES,
            Mistake(
                "no-turn",
                _outputs(lambda got, want: same(got[:3], want[:3])),
                "It is right up to s = 1. From there, each unit must turn the slope from +1 to "
                "-1 or back. How large a change is that?",
            ),
            _BIAS_SIGN,
            Mistake(
                "first-slope",
                _outputs(lambda got, _: same(list(got[:2]), [0, 2])),
                "From s = 0 it climbs twice as fast as it should. The later units turn a slope "
                "round, but the first only has to start one.",
            ),
        ),
    )
)

register(
    Exercise(
        constructions.sawtooth_network,
        _sizes(2, 1, 3, 6),
        returns=("parameters",),
        compare=_evaluating(_sawtooth),
        hints=(
            "For k = 1 this is xor_network with other numbers: the sizes are [1, 2, 1].",
            "All k hidden layers have the same biases. The output layer forms 2 a1 - 4 a2.",
            "Both units of a later hidden layer need that same 2 a1 - 4 a2 as their input, so "
            "their W has that row twice.",
        ),
        mistakes=(
            *_MISTAKES,
            _BIAS_SIGN,
            _UNMERGED,
            Mistake(
                "factors-inside",
                _parameters(lambda p: same(np.abs(p["W1"]), np.array([[2], [4]]))),
                "The 2 and the 4 stand outside the ReLUs, so they belong to the layer that reads "
                "these units. W1 and b1 hold only what stands inside.",
            ),
        ),
    )
)

register(
    Exercise(
        constructions.folding_network,
        _sizes(4, 2, 8, 64),
        returns=("parameters",),
        compare=_evaluating(lambda n: _parity(n, units=2 * (n.bit_length() - 1))),
        hints=(
            "Start from sawtooth_network(k), where 2**k is n. Only W1 has to change.",
            "Where layer 1 read the one number x, it should now read s / n.",
            "The new W1 is (2, n), and each bit has 1/n of the weight that x had.",
        ),
        mistakes=(
            Mistake(
                "fold-count",
                _wrong_number_of_folds,
                "sawtooth_network takes the number of folds. Each fold doubles the pieces, and "
                "the zigzag for n bits has n pieces.",
            ),
            Mistake(
                "layer-count",
                raised("TypeError", "cannot be interpreted as an integer"),
                "A logarithm is a float, such as 2.0, even when it is whole. The number of folds "
                "must be an int.",
            ),
            *_MISTAKES,
            Mistake(
                "not-scaled",
                _unscaled,
                "The sawtooth only works on inputs from 0 to 1, and the sum of the bits goes up "
                "to n.",
            ),
        ),
    )
)
