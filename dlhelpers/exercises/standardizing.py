"""The exercise on bringing a table's features to one scale."""

from numpy.random import Generator

from dlhelpers.checking.evidence import gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import standardizing
from dlhelpers.reference.arrays import Array

from .advice import TEACH_FLAT_ARRAYS

_TEACH_STATISTICS = (
    "Standardise each feature with the training set's mean and spread, and mind a constant one "
    "(lesson 11, One scale for everything)."
)


def _table_cases(rng: Generator) -> list[Case]:
    """In the last, one feature is constant. With 300 examples, dividing by m - 1 passes too."""
    cases = []
    for n, m in ((4, 7), (6, 1), (3, 5)):
        centre, spread = rng.normal(0, 20, (n, 1)), rng.uniform(0.5, 30, (n, 1))
        X, X_train = (rng.normal(centre, spread, (n, count)) for count in (m, 300))
        about = f"X of shape {X.shape}"
        if m == 5:
            X[1], X_train[1] = 0.1, 0.1
            about += ", with one feature that is constant"
        cases.append(Case((X, X_train), {"n[0]": n, "m": m}, about, tolerance=5e-3))
    return cases


def _own_mean(X: Array, X_train: Array) -> Array:
    scaled: Array = (X - X.mean(axis=1, keepdims=True)) / X_train.std(axis=1, keepdims=True)
    return scaled


def _own_spread(X: Array, X_train: Array) -> Array:
    scaled: Array = (X - X_train.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)
    return scaled


register(
    Exercise(
        standardizing.standardize,
        _table_cases,
        returns=("X",),
        hints=(
            "A feature is a row, so take the mean and std of X_train with axis=1 and keepdims.",
            "Subtract, and then divide. Where a spread is below 1e-8, divide by 1: see np.where.",
        ),
        mistakes=(
            Mistake(
                "own-statistics",
                gives("X", lambda X, _: standardizing.standardize(X, X), _own_mean, _own_spread),
                "X is scaled by a mean or a spread of its own. The same example would then "
                "look different in different company. Take both from X_train.",
                teach=_TEACH_STATISTICS,
            ),
            Mistake(
                "all-features-together",
                gives("X", lambda X, X_train: (X - X_train.mean()) / X_train.std()),
                "One mean and one spread serve the whole table, so the large features stay large. "
                "Each row needs its own.",
                teach=_TEACH_STATISTICS,
            ),
            Mistake(
                "statistics-shape",
                raised("ValueError", "could not be broadcast"),
                "Each feature is a row, so the means and the spreads must be columns, (n[0], 1). "
                "A flat array is broadcast as a row. Look at the options of mean and std.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            Mistake(
                "divides-by-zero",
                lambda e: e.faulty("not-finite", "value") and len(e.failures) == 1,
                "A feature that never varies has a spread of 0, or after rounding of nearly 0. "
                "Leave a feature undivided if its spread is tiny.",
                teach=_TEACH_STATISTICS,
            ),
        ),
        teach=(
            "Standardise a table of two features by hand, and then one new example with the same "
            "numbers."
        ),
        explanation=(
            "Each feature is a row, so it gets its own mean and spread, along `axis=1`, and "
            "`keepdims` leaves them as columns that broadcast across the examples. Both come from "
            "`X_train`, whatever is being scaled: the network learnt what the numbers mean on "
            "that scale, and new data must be put on the same one. A feature that never varies "
            "has no spread to divide by, so it is divided by 1."
        ),
    )
)
