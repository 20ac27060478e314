"""The exercise that carries He's argument over to another activation."""

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import initialization


def _cases(rng: Generator) -> list[Case]:
    sizes = rng.choice(np.arange(5, 200), 4, replace=False).tolist()
    return [
        Case((n_prev, leak), about=f"n_prev = {n_prev}, leak = {leak}")
        for n_prev, leak in zip(sizes, (0.5, 0.2, 0.0, 1.0), strict=True)
    ]


register(
    Exercise(
        initialization.steady_scale,
        _cases,
        returns=("scale",),
        hints=(
            "The linear step is as before. Only the activation's effect on the average square "
            "has changed. Work it out for the two sums 2 and -2, with a leak of 0.5.",
            "Half of the sums keep their square. The other half are multiplied by leak. What "
            "does that do to their squares?",
            "A layer multiplies the average square by n_prev · v · (1 + leak²) / 2. Make that 1, "
            "and remember that v is a variance.",
        ),
        mistakes=(
            Mistake(
                "leak-ignored",
                gives("", lambda n, leak: np.sqrt(2 / n), lambda n, leak: np.sqrt(1 / n)),
                "That doesn't depend on the leak. The negative sums are no longer thrown away, "
                "so the more they keep, the smaller the weights must be.",
            ),
            Mistake(
                "leak-not-squared",
                gives("", lambda n, leak: np.sqrt(2 / (n * (1 + leak)))),
                "That is right for a leak of 0 or 1, and not between. We follow the average "
                "square: what happens to a number's square when the number is halved?",
            ),
            Mistake(
                "halves-added-before-squaring",
                gives(
                    "",
                    lambda n, leak: np.sqrt(2 / n) / (1 + leak),
                    lambda n, leak: 2 / (np.sqrt(n) * (1 + leak)),
                ),
                "That combines the two slopes first, and squares afterwards. But each sum meets "
                "only one of them. Find the square in each half, and then average.",
            ),
            Mistake(
                "variance-for-scale",
                gives("", lambda n, leak: 2 / (n * (1 + leak**2))),
                "That is the right variance. Return the standard deviation.",
            ),
            Mistake(
                "factor-upside-down",
                gives("", lambda n, leak: np.sqrt((1 + leak**2) / (2 * n))),
                "That repeats what the activation does to the signal. The weights must undo it.",
            ),
        ),
        teach="Square the positive and the negative half of a layer's sums apart, and average.",
        explanation=(
            "With a leak of $s$, half of the sums keep their square, and the other half keep "
            "$s^2$ of it. So a layer multiplies the average square by $n v (1 + s^2) / 2$, which "
            "is 1 when $v = 2 / (n (1 + s^2))$. At $s = 0$ that is He's scale. At $s = 1$ the "
            "layer is linear, and it is lesson 2's."
        ),
    )
)
