"""The exercise on what it costs to learn nothing from the inputs."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import forward

from .advice import TEACH_BOTH_LABELS
from .shared_mistakes import WRONG_SIGN

SEARCH_TOLERANCE = 2e-3  # trying 0.01, 0.02 ... 0.99 comes this close


def _cases(rng: Generator) -> list[Case]:
    cases = []
    for ones, m in ((9, 40), (27, 31), (4, 8), (5, 13)):
        Y = rng.permutation(np.arange(m) < ones).astype(int)[None]
        about = f"{ones} ones among {m} labels"
        cases.append(Case((Y,), {"m": m}, about, tolerance=SEARCH_TOLERANCE))
    return cases


def _answering(constant: Callable[[float], float]) -> Test:
    """It is the cost of always answering this function of the share of ones."""
    return gives("", lambda Y: forward.compute_cost(np.full(Y.shape, constant(Y.mean())), Y))


register(
    Exercise(
        forward.constant_cost,
        _cases,
        returns=("cost",),
        hints=(
            "Take nine 1s and one 0. Use compute_cost and np.full to try a = 0.5, 0.6 ... 0.99. "
            "Which is cheapest? Now try seven 1s and three 0s.",
            "If a share p of the labels are 1, the cost is -p log(a) - (1 - p) log(1 - a). At its "
            "lowest point, its slope with respect to a is 0.",
            "That slope is -p / a + (1 - p) / (1 - a). Solve for a, and return the cost there.",
        ),
        mistakes=(
            Mistake(
                "always-a-half",
                _answering(lambda p: 0.5),
                "That is the cost of answering 0.5. When one label is the commoner, leaning "
                "towards it costs less.",
            ),
            Mistake(
                "always-the-commoner",
                _answering(round),
                "That is the cost of being certain of the commoner label. Each example of the "
                "other then has an enormous loss, so it pays to leave some doubt.",
            ),
            Mistake(
                "constant-for-cost",
                gives("", np.mean),
                "That is the best answer to give. Return what it costs.",
            ),
            Mistake(
                "leaning-the-wrong-way",
                _answering(lambda p: 1 - p),
                "That leans towards the rarer label. The answer is the probability of a 1.",
            ),
            Mistake(
                "cost-one-term",
                gives("", lambda Y: -Y.mean() * np.log(Y.mean())),
                "That charges for the examples of label 1 alone. The 0s have a loss too.",
                teach=TEACH_BOTH_LABELS,
            ),
            WRONG_SIGN,
        ),
        teach="Plot the cost of a constant answer for nine 1s and a 0, and find its lowest point.",
        explanation=(
            r"With a share $p$ of ones, always answering $a$ costs $-p \log a - (1 - p) \log(1 - "
            r"a)$. Its slope, $-p / a + (1 - p) / (1 - a)$, is 0 at $a = p$. So cross-entropy "
            "rewards an honest probability: neither a shrug, nor certainty of the commoner label."
        ),
    )
)
