"""The exercise on how many units the theory promises are enough."""

from dlhelpers.checking.evidence import gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import bounds

_TEACH_GUARANTEES = (
    "Put small numbers into both guarantees, and ask which way each should move (lesson 6, Beyond "
    "sawteeth)."
)

register(
    Exercise(
        bounds.guaranteed_units,
        lambda _: [Case(args) for args in ((8, 3, 0.1), (16, 5, 0.2), (4, 1, 0.05))],
        returns=("shallow", "deep"),
        hints=(
            "A power is written ** in Python. Put each exponent in brackets.",
            "Both exponents are negative, and n is in the exponent of only one of the two.",
        ),
        mistakes=(
            Mistake(
                "exponent-sign",
                gives("shallow", lambda n, r, epsilon: epsilon ** (n / r)),
                "That would need fewer units for a smaller error. Look at the exponent's sign.",
                teach=_TEACH_GUARANTEES,
            ),
            Mistake(
                "exponent-brackets",
                gives("shallow", lambda n, r, epsilon: epsilon**-n / r),
                "** is done before /, so the whole exponent needs brackets.",
                teach=_TEACH_GUARANTEES,
            ),
            Mistake(
                "one-node",
                gives("deep", lambda n, r, epsilon: epsilon ** (-2 / r)),
                "That is one node of the tree. How many nodes join n inputs, two at a time?",
                teach=_TEACH_GUARANTEES,
            ),
        ),
        teach="Put small numbers into both guarantees, and ask which way each should move.",
        explanation=(
            "The shallow network treats the target as one function of $n$ inputs, which puts $n$ "
            r"in the exponent: $\varepsilon^{-n/r}$. The deep one follows a tree of $n - 1$ "
            "functions of two inputs each, so the exponent has a 2 and $n$ is only a factor. "
            "Python takes powers before it divides, so each exponent needs its brackets. Both "
            "numbers say how many units are *enough*, up to a constant, and not how many a "
            "particular function needs."
        ),
    )
)
