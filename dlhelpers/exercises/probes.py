"""The exercise on reading out a layer's activations with a linear probe."""

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import probes
from dlhelpers.reference.arrays import Array

from .advice import (
    TEACH_BIASES,
    TEACH_CLASSES,
    TEACH_HELD_OUT,
    TEACH_PRODUCTS,
    TEACH_ROWS_AND_COLUMNS,
    TEACH_SHAPE_TUPLES,
)


def _probe_cases(rng: Generator) -> list[Case]:
    """The classes overlap, and lie away from the origin, so that the biases matter.

    The last activations are small, so that their largest is no guide to the number of classes.
    """
    cases = []
    for units, classes, m, size in ((6, 4, 45, 1), (3, 2, 30, 1), (9, 5, 60, 0.1)):
        centres = rng.normal(3, 0.6, (units, classes))
        Y_train, Y_test = (rng.permutation(count)[None] % classes for count in (m, 401))
        A_train, A_test = (size * rng.normal(centres[:, Y[0]]) for Y in (Y_train, Y_test))
        cases.append(Case((A_train, Y_train, A_test, Y_test)))
    return cases


def _without_biases(A_train: Array, Y_train: Array, A_test: Array, Y_test: Array) -> float:
    W = np.linalg.lstsq(A_train.T, np.eye(Y_train.max() + 1)[Y_train[0]])[0].T
    return float(np.mean((W @ A_test).argmax(axis=0) == Y_test))


def _without_the_last_class(A_train: Array, Y_train: Array, A_test: Array, Y_test: Array) -> float:
    inputs, tests = (np.vstack([A, np.ones(A.shape[1])]) for A in (A_train, A_test))
    W = np.linalg.lstsq(inputs.T, np.arange(Y_train.max()) == Y_train.T)[0].T
    return float(np.mean((W @ tests).argmax(axis=0) == Y_test))


register(
    Exercise(
        probes.probe_accuracy,
        _probe_cases,
        returns=("the accuracy",),
        hints=(
            "There are four steps: one-hot labels, a row of ones, the fit, and the score. Print "
            "each shape. W should be (classes, units + 1).",
            "np.vstack([A, np.ones((1, m))]) adds the row of ones. A_test needs one too, with "
            "its own m.",
            "The scores are W @ the padded A_test. argmax(axis=0) gives each column's class.",
        ),
        mistakes=(
            Mistake(
                "scored-on-training",
                gives(
                    "",
                    lambda A, Y, _A, _Y: probes.probe_accuracy(A, Y, A, Y),
                    lambda _A, _Y, A, Y: probes.probe_accuracy(A, Y, A, Y),
                ),
                "The probe is scored on the columns that it was fitted to, which flatters it. "
                "Fit on one set, and score on the other.",
                teach=TEACH_HELD_OUT,
            ),
            Mistake(
                "bias-missing",
                gives("", _without_biases),
                "Without the row of ones the read-out has no biases, and all its boundaries must "
                "pass through the origin.",
                teach=TEACH_BIASES,
            ),
            Mistake(
                "examples-as-rows",
                raised("LinAlgError"),
                "lstsq wants one example in each row, so transpose both of its arguments.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "class-missing",
                gives("", _without_the_last_class),
                "The last class has no row in wanted, so it is never the answer. The classes "
                "count from 0, and np.arange stops before its end.",
                teach=TEACH_CLASSES,
            ),
            Mistake(
                "shape-argument",
                raised("TypeError", "vstack|data type"),
                "np.vstack takes its arrays in one list, and np.ones its sizes in one tuple, each "
                "in brackets of its own.",
                teach=TEACH_SHAPE_TUPLES,
            ),
            Mistake(
                "product-order",
                raised("ValueError", "not aligned|mismatch in its core dimension"),
                "W has a column for each unit and one more for the biases. Whatever it "
                "multiplies needs as many rows, so look at which arrays got the row of ones.",
                teach=TEACH_PRODUCTS,
            ),
        ),
        teach=(
            "Write the probe's four steps with the shape at each: one-hot, a row of ones, the "
            "fit, the score."
        ),
        explanation=(
            "A probe asks how much can be read from the activations by the simplest of readers, a "
            "linear map fitted to one-hot targets. The row of ones gives that map its biases, and "
            "the test activations need one too. `lstsq` wants one example in each row, which "
            "explains all the transposes. Scoring on columns that the fit never saw keeps a wide "
            "layer from looking good by memorising."
        ),
    )
)
