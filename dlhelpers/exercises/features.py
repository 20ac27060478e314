"""The exercises on matching networks for size, and on seeing what a unit responds to."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import features
from dlhelpers.reference.arrays import Array
from dlhelpers.reference.notation import count_parameters

from .advice import TEACH_BIASES, TEACH_BUDGET, TEACH_NUMBERING, TEACH_ROWS_AND_COLUMNS


def _budget_cases(_: Generator) -> list[Case]:
    """The third budget is met exactly, and the last leaves room for one unit a layer."""
    return [
        Case(arguments)
        for arguments in (
            (5, 3, 2, 400),
            (20, 1, 3, 1000),
            (7, 2, 4, count_parameters([7, 12, 12, 4])),
            (2, 1, 1, 6000),
            (9, 4, 3, 25),
        )
    ]


def _returns(variant: Callable[..., list[int]]) -> Test:
    """Every list that came back is what this wrong version gives."""
    return lambda e: all(same(t.observation.value, variant(*t.case.args)) for t in e.trials)


def _one_too_wide(n_inputs: int, hidden_layers: int, n_outputs: int, budget: int) -> list[int]:
    width = features.widest_network(n_inputs, hidden_layers, n_outputs, budget)[1]
    return [n_inputs, *[width + 1] * hidden_layers, n_outputs]


def _weights_only(n_inputs: int, hidden_layers: int, n_outputs: int, budget: int) -> list[int]:
    w = np.arange(1, budget)
    weights = (n_inputs + n_outputs) * w + (hidden_layers - 1) * w**2
    return [n_inputs, *[int(w[weights <= budget].max())] * hidden_layers, n_outputs]


def _misses_an_exact_fit(e: Evidence) -> bool:
    n_inputs, hidden_layers, n_outputs, budget = e.trial.case.args
    narrower = features.widest_network(n_inputs, hidden_layers, n_outputs, budget - 1)
    return same(e.trial.observation.value, narrower)


register(
    Exercise(
        features.widest_network,
        _budget_cases,
        returns=("layer_dims",),
        hints=(
            "You need no formula. Try the widths 1, 2, 3 ... and let count_parameters judge each.",
            "[width] * hidden_layers repeats a width, and + joins lists.",
            "Widen the layers for as long as the *next* width would still fit the budget.",
        ),
        mistakes=(
            Mistake(
                "width-alone",
                lambda e: isinstance(e.trial.observation.value, int),
                "That is one number. Return the whole list of sizes, from inputs to outputs.",
            ),
            Mistake(
                "hidden-layer-count",
                lambda e: len(e.trial.observation.value) != e.argument("hidden_layers") + 2,
                "The list holds the inputs, then one width for each hidden layer, and then the "
                "outputs.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "over-budget",
                _returns(_one_too_wide),
                "That is the first network that does not fit. A loop that stops on passing the "
                "budget has already gone one step too far.",
                teach=TEACH_BUDGET,
            ),
            Mistake(
                "bias-missing",
                _returns(_weights_only),
                "Its weights fit the budget, but biases are parameters too.",
                teach=TEACH_BIASES,
            ),
            Mistake(
                "exact-fit",
                _misses_an_exact_fit,
                "Here a wider network uses up the budget exactly, and that is allowed. Look at "
                "your comparison.",
                teach=TEACH_BUDGET,
            ),
        ),
        teach="Tabulate the parameters at widths 1, 2 and 3, and ask when the search should stop.",
        explanation=(
            "The number of parameters only grows with the width, so it is enough to widen the "
            "layers until the next step would pass the budget. There are two usual slips: "
            "returning the first network that is too large, and refusing one that fits "
            "exactly. With one hidden layer the count grows in step with the width, and with "
            "more it grows with its square."
        ),
    )
)


def _table_cases(rng: Generator) -> list[Case]:
    """Every pair occurs, some more often than others, and the unit is often silent."""
    every_pair = np.indices((10, 10)).reshape(2, -1)
    cases = []
    for m in (437, 260):
        digits = rng.permutation(np.hstack([every_pair, rng.integers(10, size=(2, m - 100))]), 1)
        a = np.maximum(0, rng.normal(0.3 * digits[:1] - 0.1 * digits[1:], 1))
        cases.append(Case((a, digits), {"m": m}))
    return cases


def _tabulating(entry: Callable[[Array, Array, Array], object]) -> Test:
    """Each entry is this function of the activations and the masks of its row and column."""

    def table(a: Array, digits: Array) -> Array:
        lefts, rights = (np.arange(10)[:, None] == row for row in digits)
        return np.array([[entry(a[0], left, right) for right in rights] for left in lefts])

    return gives("", table)


register(
    Exercise(
        features.response_table,
        _table_cases,
        returns=("table",),
        hints=(
            "Start from np.zeros((10, 10)), and fill it in with two loops.",
            "digits[0] == 3 is a mask: True for each example whose left digit is 3. Two masks "
            "are joined with &, each in its own brackets.",
            "a[0, mask] holds the activations of just those examples. Take their mean.",
        ),
        mistakes=(
            Mistake(
                "table-transposed",
                gives("", lambda a, digits: features.response_table(a, digits).T),
                "Rows and columns are swapped. The left digit, digits[0], picks the row.",
            ),
            Mistake(
                "table-of-sums",
                _tabulating(lambda a, left, right: a[left & right].sum()),
                "Those are totals, so a pair looks more active just because it is more common.",
            ),
            Mistake(
                "averaged-over-all",
                _tabulating(lambda a, left, right: np.mean(a * (left & right))),
                "Each total is divided by all m examples. Only those of its own pair count.",
            ),
            Mistake(
                "either-digit",
                _tabulating(lambda a, left, right: a[left | right].mean()),
                "That takes the examples in which either digit matches. Both must.",
            ),
            Mistake(
                "last-example",
                _tabulating(lambda a, left, right: a[left & right][-1]),
                "Each entry holds only the last example of its pair. A pair occurs many times, "
                "and assigning to an entry, even with += and arrays of indices, keeps just one.",
            ),
            Mistake(
                "masks-joined",
                raised("ValueError", "truth value of an array"),
                "Python's `and` can't join arrays. Use &, and put each comparison in brackets, "
                "because & is done before ==.",
            ),
            Mistake(
                "mask-on-rows",
                raised("IndexError", "boolean index did not match"),
                "a is (1, m), so the examples are its columns. The mask belongs on that axis.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
        ),
        teach="Pick out one pair's examples with a mask, and print how many there are.",
        explanation=(
            "For each pair of digits, a mask picks out the examples in which *both* match, and "
            "the entry is the mean of the unit's activations over just those. Averaging removes "
            "the differences between one person's 3 and another's, and leaves what the unit makes "
            "of the digits themselves. A total would not do, because some pairs are drawn more "
            "often than others."
        ),
    )
)
