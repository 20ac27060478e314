"""The exercise on the cross-entropy cost."""

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Function, Mistake, register
from dlhelpers.checking.numbers import factor, is_numeric, near
from dlhelpers.reference import forward

from .activations import struggles_when_saturated
from .advice import (
    TEACH_AVERAGING,
    TEACH_BOTH_LABELS,
    TEACH_LOSS_TO_COST,
    TEACH_PREDICTIONS_FIRST,
    TEACH_ROW_MEETS_COLUMN,
)
from .samples import EPSILON_TOLERANCE, labels
from .shared_mistakes import AVERAGING, PRODUCTS, WRONG_M, WRONG_SIGN


def _cases(rng: Generator) -> list[Case]:
    def case(m: int, probe: str = "") -> Case:
        # Better than chance, so that no prediction can be paired with another's label unnoticed.
        Y = labels(rng, m)
        AL = np.abs(Y - rng.uniform(0.1, 0.45, (1, m)))
        AL[0, 0] = 1 - AL[0, 0]
        Y = rng.uniform(0.1, 0.9, (1, m)) if probe == "soft" else Y
        return Case((AL, Y), {"m": m}, probe=probe, tolerance=EPSILON_TOLERANCE / 4)

    first, second, third = (int(m) for m in rng.choice(np.arange(5, 14), 3, replace=False))
    cases = [case(m) for m in (first, second, 1, third)]
    AL, Y = cases[0].args
    return [
        *cases,
        case(7, "soft"),
        Case((AL[0], Y[0]), probe="flat"),
        Case((AL.T, Y.T), probe="column"),
        Case((np.array([[0.0, 1.0]]), np.array([[0.0, 1.0]])), probe="saturated"),
    ]


def _computes(*formulas: Function) -> Test:
    """The cost is one of these, sign and average aside. One case alone could match by luck."""
    in_the_reported_case = gives("cost", *formulas, loosely=True)

    def in_the_next_case(e: Evidence) -> bool:
        if len(e.failures) < 2 or not e.failures[1].fault:
            return True
        case, got = e.failures[1].case, e.failures[1].fault.got
        ratios = [factor(got, formula(*case.args)) or 0 for formula in formulas]
        m = case.sizes["m"]
        return any(near(abs(ratio), slip) for ratio in ratios for slip in (1, m, 1 / m))

    return lambda e: in_the_reported_case(e) and in_the_next_case(e)


def _counts_rows(e: Evidence) -> bool:
    """Dividing a row's sum by its one row looks like not dividing, until the row is turned."""
    if not e.scaled(lambda case, ratio: near(ratio, case.sizes["m"])):
        return False
    mean = forward.compute_cost(*e.trials[0].case.args)
    return any(near(factor(e.probes[name].value, mean), 1) for name in ("flat", "column"))


def _array_came_back(e: Evidence) -> bool:
    if e.crash and e.raised("TypeError", "can be converted to Python scalars"):
        return "float" in e.crash.names and "math" not in e.crash.names
    return e.faulty("shape")


def _warns_or_fails_when_saturated(e: Evidence) -> bool:
    value = e.probes["saturated"].value
    return struggles_when_saturated(e) or not (is_numeric(value) and np.isfinite(value).all())


register(
    Exercise(
        forward.compute_cost,
        _cases,
        returns=("cost",),
        hints=(
            "First compute each example's loss, as a (1, m) array. Then take the mean.",
            "The loss has two terms, one for each label. Multiply entry by entry with *, and "
            "use np.log.",
            "m is Y.shape[1]. Put both terms inside one np.sum, and the minus sign and the 1/m "
            "outside it.",
        ),
        mistakes=(
            Mistake(
                "arguments-swapped",
                gives("cost", lambda AL, Y: forward.compute_cost(Y, AL), loosely=True, on="soft"),
                "The formula is right, with the roles exchanged: it takes the logarithm of the "
                "labels, and log 0 is infinite. Here the predictions come first, then the labels.",
                teach=TEACH_PREDICTIONS_FIRST,
            ),
            Mistake(
                "cost-outer-product",
                gives(
                    "cost",
                    lambda AL, Y: np.sum(Y.T @ np.log(AL) + (1 - Y).T @ np.log(1 - AL)) / Y.size,
                    loosely=True,
                ),
                "A column met a row, so every label was paired with every prediction: m × m "
                "terms, where each example should have one. Look at the shape of what you sum.",
                teach=TEACH_ROW_MEETS_COLUMN,
            ),
            Mistake(
                "cost-one-term",
                _computes(
                    lambda AL, Y: np.mean(Y * np.log(AL)),
                    lambda AL, Y: np.mean((1 - Y) * np.log(1 - AL)),
                ),
                "Only the examples of one label count, so the network could reach a cost of 0 "
                "by always answering that label. The loss has a term for each.",
                teach=TEACH_BOTH_LABELS,
            ),
            Mistake(
                "cost-not-scalar",
                _array_came_back,
                "The cost is one number for the whole set, so that networks can be compared and "
                "curves drawn. Check that one np.sum or np.mean, with no axis, covers both terms.",
                teach=TEACH_LOSS_TO_COST,
            ),
            WRONG_SIGN,
            Mistake("wrong-m", _counts_rows, WRONG_M.why, teach=TEACH_AVERAGING),
            *AVERAGING,
            Mistake(
                "terms-opposed",
                _computes(lambda AL, Y: np.mean(Y * np.log(AL) - (1 - Y) * np.log(1 - AL))),
                "The two terms have opposite signs. One minus sign should cover both.",
                teach=TEACH_BOTH_LABELS,
            ),
            Mistake(
                "logs-swapped",
                _computes(lambda AL, Y: forward.compute_cost(1 - AL, Y)),
                "The two logarithms have changed places. Label 1 goes with log(AL).",
                teach=TEACH_BOTH_LABELS,
            ),
            *PRODUCTS,
        ),
        remarks=(
            Mistake(
                "log-of-zero",
                _warns_or_fails_when_saturated,
                "Good to know: if AL is ever exactly 0 or 1, this takes log(0). Clipping AL to "
                "between 1e-15 and 1 - 1e-15 prevents that.",
            ),
        ),
        teach="Work out the loss of one example of each label by hand, and then average them.",
        explanation=(
            r"The labels act as switches: where $y = 1$ only $\log a$ survives, and where $y = 0$ "
            r"only $\log(1 - a)$, so each example is charged for the probability that it gave to "
            "the right answer. Logarithms of probabilities are negative, and one minus sign must "
            "cover *both* terms. The examples are the columns, so $m$ is `Y.shape[1]`, where "
            r"`len(Y)` would be 1. The floor of `1e-15` is a safeguard against $\log 0$, and the "
            "check doesn't require it."
        ),
    )
)
