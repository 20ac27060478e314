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

from .advice import TEACH_BUDGET
from .exhibits import beside_target, trace
from .properties import Problem, found
from .samples import no_arguments

_TEACH_BENDS = (
    "Plot the output against the number of ones, and add one ReLU for each bend (lesson 6, XOR)."
)
_TEACH_MERGING = (
    "A linear step needs no layer of its own. Multiply it into the next layer's weights (lesson "
    "6, Folding)."
)
_TEACH_DETECTOR = (
    "Build the detector for one 3-bit pattern, and tabulate its sum on all eight (lesson 6, "
    "Optional: three more exercises)."
)
_TEACH_FOLDS = (
    "A fold maps [0, 1] onto itself and doubles the pieces. Draw three in a row (lesson 6, "
    "Folding)."
)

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
        ones = np.repeat(np.arange(n + 1), 20)
        X = np.arange(n)[:, None] < ones
        X = np.random.default_rng(0).permuted(X, axis=0).astype(int)
    return Task(X, X.sum(axis=0) % 2, units, shallow)


def _listed_patterns(patterns: Array) -> Task:
    X = bit_patterns(len(patterns))
    Y = (X[:, :, None] == patterns[:, None]).all(axis=0).any(axis=1)
    return Task(X, Y.astype(int), patterns.shape[1], shallow=True)


def _sawtooth(k: int) -> Task:
    x = np.concatenate([np.linspace(0, 1, 4 * 2**k + 1), np.linspace(0, 1, 97)])
    return Task(x[None], 1 - np.abs(x * 2**k % 2 - 1), 2 * k)


def _is_malformed(parameters: Any) -> bool:
    """Some entry is not a matrix, or some b is not a column."""
    return isinstance(parameters, dict) and any(
        not isinstance(value, np.ndarray)
        or value.ndim != 2
        or (key[0] == "b" and value.shape[1] != 1)
        for key, value in parameters.items()
    )


def _misfit(parameters: Any) -> Problem | None:
    """The first two arrays, each well formed, that disagree about a layer's number of units."""
    if not isinstance(parameters, dict) or _is_malformed(parameters):
        return None
    L = len(parameters) // 2
    if parameters.keys() != {f"{kind}{l}" for l in range(1, L + 1) for kind in "Wb"}:
        return None
    for l in range(1, L + 1):
        W, b = parameters[f"W{l}"], parameters[f"b{l}"]
        read = parameters[f"W{l + 1}"].shape[1] if l < L else 1
        if len(W) == len(b) != read and l < L:
            shape = parameters[f"W{l + 1}"].shape
            text = f"W{l + 1} has shape {shape}, and layer {l} has {len(W)} units for it to read."
            return Problem(text, "unchained")
        if len(W) != len(b):
            text = f"W{l} has shape {W.shape}, and b{l} has shape {b.shape}."
            if read in (len(W), len(b)):
                odd, other = (f"W{l}", f"b{l}") if read == len(b) else (f"b{l}", f"W{l}")
                witness = f"W{l + 1}" if l < L else "the single output"
                text = (
                    f"{odd} has shape {parameters[odd].shape}, but by {other} and {witness} its "
                    f"number of rows should be {read}."
                )
            return Problem(text, "rows")
    return None


def _form_problem(task: Task, parameters: Any) -> Problem | None:
    try:
        dims = require_parameters(parameters)
    except (TypeError, ValueError) as error:
        return _misfit(parameters) or Problem(str(error))
    if (dims[0], dims[-1]) == (len(task.X), 1):
        return None
    text = f"its layer sizes are {dims}; the first and last should be {len(task.X)} and 1."
    return Problem(text, "inputs" if dims[0] != len(task.X) else "outputs")


def _judge(task: Task, parameters: Any) -> list[Finding]:
    if problem := _form_problem(task, parameters):
        fault = Fault("type", "the network", parameters, text=problem.text, code=problem.code)
        return [Finding("the network", parameters, None, fault)]

    dims = require_parameters(parameters)
    with np.errstate(all="ignore"):
        got = mixed_forward(task.X, parameters, ["relu"] * (len(dims) - 2) + ["linear"])[0][0]
    wrong, size = None, None
    right = np.abs(got - task.Y) <= TOLERANCE
    if not right.all():
        k = np.flatnonzero(~right)[0]
        x = ", ".join(f"{value:g}" for value in task.X[:, k])
        text = f"on the input ({x}) it gives {got[k]:.4g}, and should give {task.Y[k]:g}."
        table, layers = beside_target(task.X, got, task.Y, right), trace(parameters, task.X[:, [k]])
        wrong = Fault("value", "outputs", got, task.Y, text, exhibit=f"{table}\n\n{layers}")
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


def _why_inputs(e: Evidence) -> str:
    text = "W1 needs a column for each of the network's inputs."
    if e.calls("sawtooth_network") and e.trial.observation.value["W1"].shape[1] == 1:
        text += (
            " Yours still reads the sawtooth's one number, and scaling it doesn't change that. It "
            "must also add up the n bits."
        )
    return text


def _turns_wrongly(e: Evidence) -> bool:
    """Each unit wakes up where it should, and the first one starts the slope."""
    if not _outputs(lambda got, want: same(got[:3], want[:3]))(e):
        return False
    parameters, n = e.trial.observation.value, e.argument("n")
    return same(parameters["W1"], np.ones((n, n))) and same(
        np.sort(-parameters["b1"][:, 0]), np.arange(n)
    )


def _only_the_biases_differ(e: Evidence) -> bool:
    if e.group != "outputs":
        return False
    theirs, ours = e.trial.observation.value, constructions.pattern_network(e.argument("patterns"))
    return all(same(theirs[name], ours[name]) for name in ("W1", "W2", "b2"))


def _wrong_number_of_folds(e: Evidence) -> bool:
    calls = e.calls("sawtooth_network")
    return bool(calls) and not same(calls[-1].args, (np.log2(e.argument("n")),))


_MISTAKES = (
    Mistake(
        "opposite-parity",
        _outputs(lambda got, want: same(got, 1 - want)),
        "Every answer is the opposite one. The output should be 1 for an odd number of ones.",
        teach=_TEACH_BENDS,
    ),
    Mistake(
        "over-budget",
        lambda e: e.group == "size",
        "It computes the right function. Now look for units that only add up or pass on other "
        "units: the next layer's weights can do that for nothing.",
        teach=TEACH_BUDGET,
    ),
    Mistake(
        "layers-unchained",
        found("unchained"),
        "That layer does not fit the one before it: W needs a column for each unit that it reads. "
        "Print the shape of every W, and compare them with the sizes that you meant to build.",
        teach=_TEACH_MERGING,
    ),
    Mistake(
        "units-disagree",
        found("rows"),
        "A layer's W and b each have one row for each of its units. Count the units that you meant "
        "this layer to have, and the rows that each piece of W and of b brings.",
        teach=_TEACH_MERGING,
    ),
    Mistake(
        "input-count",
        found("inputs"),
        _why_inputs,
        teach=_TEACH_MERGING,
    ),
    Mistake(
        "network-form",
        lambda e: e.group == "the network" and e.fault and _is_malformed(e.fault.got),
        "As always, each W is a NumPy array (n[l], n[l-1]), and each b is a column (n[l], 1).",
    ),
)
_BIAS_SIGN = Mistake(
    "bias-sign",
    _parameters(lambda p: np.min(p["b1"]) == 0 < np.max(p["b1"])),
    "A unit with a positive bias is already awake when every input is 0. The bias is added to the "
    "weighted sum, so which sign makes a unit wake up later?",
    teach=_TEACH_BENDS,
)
_UNMERGED = Mistake(
    "layers-unmerged",
    _right_only_without_a_second_layer,
    "The smallest network works, so look at what changes as it grows. Print the first two weight "
    "matrices of the next size up. Which units does each row read, and how does it combine them?",
    teach=_TEACH_MERGING,
)

register(
    Exercise(
        constructions.xor_network,
        no_arguments,
        returns=("parameters",),
        compare=_evaluating(lambda: _parity(2, units=2)),
        hints=(
            "Let both hidden units add up the two bits, so that they differ only in their biases.",
            "Let the first unit be the sum s itself. It goes 0, 1, 2, which is right until s = 2. "
            "Which bias keeps the second unit at 0 until then?",
            "The units are ReLU(s) and ReLU(s - 1). Write down their values at s = 2, and choose "
            "the two weights of W2 so that the output is 0 there, and 1 at s = 1.",
        ),
        mistakes=(
            Mistake(
                "no-turn",
                _outputs(lambda got, want: same(got[:3], want[:3])),
                "Three of the four are right. At (1, 1) the second unit wakes up, and must take "
                "away all that the first one gives.",
                teach=_TEACH_BENDS,
            ),
            *_MISTAKES,
            _BIAS_SIGN,
        ),
        teach="Plot XOR against the number of ones, and build that tent from two ReLUs.",
        explanation=(
            "XOR depends only on the sum $s$ of the two bits, and should go 0, 1, 0 as $s$ goes "
            r"0, 1, 2. The first unit is $s$ itself, and the second, $\text{ReLU}(s - 1)$, wakes "
            "up only at $s = 2$. There the first unit gives 2 and the second 1, so the second "
            "needs the weight $-2$: a weight of $-1$ would only stop the climb."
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
        teach=(
            "Draw the tree for four bits, and multiply one gate's output weights into the next "
            "gate's input."
        ),
        explanation=(
            "The parity of many bits is the XOR of the parities of their two halves, so each "
            "layer of gates halves the number of values. A gate's result, $a_1 - 2a_2$, is linear "
            "and needs no layer of its own: the next gate reads the two units directly, which is "
            "why its rows are `[1, -2, 1, -2]`. Only layer 1 reads plain bits, and using its "
            "block again further up is the usual slip. `np.kron` with an identity matrix lays one "
            "copy of the block along the diagonal for each gate."
        ),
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
                teach=_TEACH_DETECTOR,
            ),
            Mistake(
                "fires-too-often",
                _outputs(lambda got, want: (got >= want - TOLERANCE).all()),
                "Units also fire on patterns that are not their own. Every wrong bit must lower "
                "the sum by 1, whether it is a missing 1 or an extra one. Check the biases too.",
                teach=_TEACH_DETECTOR,
            ),
            *_MISTAKES,
            Mistake(
                "pattern-bias",
                _only_the_biases_differ,
                "A unit's bias depends on its pattern: on the pattern itself, the weighted sum "
                "plus the bias must be exactly 1.",
                teach=_TEACH_DETECTOR,
            ),
        ),
        teach=(
            "Build the detector for one 3-bit pattern, and tabulate its sum on all eight inputs."
        ),
        explanation=(
            "Give each pattern a unit with the weight $+1$ where the pattern has a one and $-1$ "
            "where it has a zero. On its own pattern the sum is the pattern's number of ones, and "
            "every wrong bit, missing or extra, lowers it by 1. The bias, different for each "
            "pattern, brings that best sum to exactly 1, so anything else gives 0 or less and "
            "ReLU silences it. At most one unit fires, and the output can simply add them up."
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
            "A unit's output weight is the change of slope at its corner. The slopes must go 0, "
            "+1, -1, +1 ..., so write down the differences. Only the first is of another size.",
        ),
        mistakes=(
            *_MISTAKES,
            Mistake(
                "no-turn",
                _turns_wrongly,
                "It is right up to s = 1. From there, each unit must turn the slope from +1 to "
                "-1 or back. How large is each change, and which way does it go?",
                teach=_TEACH_BENDS,
            ),
            _BIAS_SIGN,
            Mistake(
                "first-slope",
                _outputs(lambda got, _: same(list(got[:2]), [0, 2])),
                "From s = 0 it climbs twice as fast as it should. The later units turn a slope "
                "round, but the first only has to start one.",
                teach=_TEACH_BENDS,
            ),
        ),
        teach="Plot parity against the number of ones, and add one ReLU for each bend.",
        explanation=(
            "As a function of the number of ones, $s$, parity is a zigzag with the slopes "
            r"$+1, -1, +1, \dots$. Unit $j$ is $\text{ReLU}(s - j)$, which wakes at $s = j$ and "
            "changes the slope from there on by its output weight. Turning $+1$ into $-1$ takes a "
            r"change of 2, so the weights are $\mp 2$, all but the first, which only has to start "
            "the slope from 0."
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
                teach=_TEACH_MERGING,
            ),
        ),
        teach=(
            "Draw the tent, then the tent of the tent, and write the second layer's input in "
            "terms of the first one's units."
        ),
        explanation=(
            r"The tent is $2\,\text{ReLU}(x) - 4\,\text{ReLU}(x - 0.5)$. It takes each half "
            "of $[0, 1]$ onto the whole of it, so every further tent doubles the number of "
            "pieces. The 2 and the $-4$ stand *outside* the ReLUs, and so belong to whichever "
            "layer comes next. Both units of that layer need the same input, which is why its $W$ "
            "has the row `[2, -4]` twice."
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
                teach=_TEACH_FOLDS,
            ),
            Mistake(
                "layer-count",
                raised("TypeError", "cannot be interpreted as an integer"),
                "A logarithm is a float, such as 2.0, even when it is whole. The number of folds "
                "must be an int.",
                teach=_TEACH_FOLDS,
            ),
            *_MISTAKES,
            Mistake(
                "not-scaled",
                _unscaled,
                "The sawtooth only works on inputs from 0 to 1, and the sum of the bits goes up "
                "to n.",
                teach=_TEACH_FOLDS,
            ),
        ),
        teach=(
            "Lay the zigzag of parity over a sawtooth, and ask how the input must be scaled for "
            "them to match."
        ),
        explanation=(
            "A sawtooth of $k$ folds goes 0, 1, 0, 1 ... at the multiples of $1/2^k$. With "
            "$2^k = n$, that is the parity of the number of ones, $s$, read at $x = s/n$. Forming "
            "$s/n$ is linear, so it merges into $W^{[1]}$ and costs no units. The slips are to "
            r"forget the $1/n$, or to ask for $n$ folds where $\log_2 n$ are enough."
        ),
    )
)
