"""Exercises on classifying into several classes."""

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import activations, multiclass
from dlhelpers.reference.arrays import Array, Cache, Gradients, Parameters
from dlhelpers.reference.backward import linear_backward
from dlhelpers.reference.forward import L_model_forward, compute_cost

from .activations import struggles_when_saturated
from .advice import (
    TEACH_ACTIVATIONS,
    TEACH_AVERAGING,
    TEACH_CLASSES,
    TEACH_FLAT_ARRAYS,
    TEACH_LOSS_TO_COST,
    TEACH_ROWS_AND_COLUMNS,
)
from .backward_pass import LOOP_MISTAKES, SPARE_GRADIENTS
from .samples import EPSILON_TOLERANCE, class_networks
from .shared_mistakes import AVERAGING, PRODUCTS

_TEACH_SOFTMAX = (
    "Work softmax and its cost for one column of three scores by hand (lesson 8, From two classes "
    "to ten)."
)


def _label_cases(rng: Generator) -> list[Case]:
    """In the second case the last class never occurs."""
    return [
        Case((rng.permutation(m)[None] % used, classes), {"classes": classes, "m": m})
        for classes, used, m in ((4, 4, 9), (6, 5, 8), (3, 3, 1))
    ]


def _transposed(e: Evidence) -> bool:
    fault = e.fault if e.faulty("shape", "value") else None
    return fault is not None and same(np.transpose(fault.got), fault.want)


def _is_boolean(e: Evidence) -> bool:
    return getattr(e.trial.observation.value, "dtype", None) == np.dtype(bool)


register(
    Exercise(
        multiclass.one_hot,
        _label_cases,
        returns=("Y",),
        hints=(
            "Entry [i, k] is 1 exactly when example k's label is i.",
            "Compare a column of the class numbers with the row of labels. For once, broadcasting "
            "a column against a row is just what you want.",
        ),
        mistakes=(
            Mistake(
                "examples-as-rows",
                _transposed,
                "In this course each example is a column.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "ignores-argument",
                gives("Y", lambda labels, _: multiclass.one_hot(labels, labels.max() + 1)),
                "The number of rows comes from the labels, but a batch may lack the last class.",
            ),
            Mistake(
                "extra-axis",
                lambda e: e.faulty("shape") and e.fault and np.ndim(e.fault.got) == 3,
                "labels has two axes, (1, m), and indexing with it keeps them both. Make it flat "
                "first.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            Mistake(
                "counts-from-one",
                gives("Y", lambda labels, n: 1.0 * (np.arange(1, n + 1)[:, None] == labels)),
                "Each 1 is a row too high, and label 0 has none at all. "
                "Labels count from 0, like rows.",
                teach=TEACH_CLASSES,
            ),
        ),
        remarks=(
            Mistake(
                "booleans",
                _is_boolean,
                "Good to know: these are True and False, which NumPy won't negate, or count in a "
                "matrix product. .astype(float) makes them 1 and 0, and saves trouble later.",
            ),
        ),
        teach=(
            "Write out the one-hot array for four labels by hand, with classes down and examples "
            "across."
        ),
        explanation=(
            "Entry $(i, k)$ should be 1 exactly when example $k$ has the label $i$. Comparing a "
            "column of the class numbers with the row of labels asks all of those questions at "
            "once, by broadcasting. Take the number of rows from `classes` and not from the "
            "largest label, since a small batch may lack the last class."
        ),
    )
)


def _score_cases(rng: Generator) -> list[Case]:
    shapes = ((4, 7), (6, 3), (5, 1), (4, 4))
    cases = [Case((2 * rng.normal(size=s),), {"classes": s[0], "m": s[1]}) for s in shapes]
    return [*cases, Case((np.array([[1000.0, 0.0], [0.0, 0.0]]),), probe="saturated")]


def _totals_one(e: Evidence, axis: int | None) -> bool:
    """Whatever was subtracted first, the entries add up to 1 along this axis."""
    fault = e.fault if e.faulty("value") else None
    return fault is not None and np.allclose(np.sum(fault.got, axis=axis), 1)


register(
    Exercise(
        activations.softmax,
        _score_cases,
        returns=("A",),
        hints=(
            "Take np.exp of everything, and then divide each column by its own sum.",
            "A column's entries run along axis 0. keepdims=True gives a (1, m) row to divide by.",
        ),
        mistakes=(
            Mistake(
                "softmax-axis",
                lambda e: _totals_one(e, axis=None) or _totals_one(e, axis=1),
                "The sum runs over different examples, so one example's answer would depend on "
                "the others in its batch. Each column must add up to 1 by itself.",
                teach=_TEACH_SOFTMAX,
            ),
            Mistake(
                "no-exponential",
                gives("A", lambda Z: Z / Z.sum(axis=0)),
                "Without the exponential, a negative score gives a negative probability.",
                teach=_TEACH_SOFTMAX,
            ),
            Mistake(
                "shift-axis",
                gives("A", lambda Z: activations.softmax(Z - Z.max(axis=1, keepdims=True))),
                "A shift cancels only if every score in a column gets the same one. Look at the "
                "axis along which you take the largest.",
                teach=_TEACH_SOFTMAX,
            ),
        ),
        remarks=(
            Mistake(
                "overflow",
                struggles_when_saturated,
                "Good to know: if one score is 1000, this gives nan. Subtracting each column's "
                "own largest entry first prevents that, and changes nothing else.",
            ),
        ),
        teach=(
            "Work softmax by hand for one column of three scores, and again with 10 added to each."
        ),
        explanation=(
            "The exponential makes every score positive, and dividing by the column's total makes "
            "each example's probabilities add up to 1. Examples are columns, so the sum runs "
            "along `axis=0`; any other sum would let one example's answer depend on the rest of "
            "its batch. Subtracting a column's largest score multiplies the top and the bottom by "
            "the same number, so it changes nothing except that `np.exp` can no longer overflow."
        ),
    )
)


def _last_Z(X: Array, parameters: Parameters) -> Array:
    return multiclass.multiclass_forward(X, parameters)[1][-1][1]


register(
    Exercise(
        multiclass.multiclass_forward,
        lambda rng: [net.case(net.X, net.parameters) for net in class_networks(rng)],
        returns=("AL", "caches"),
        hints=(
            "The hidden layers are just as in L_model_forward. Loop over layers 1 to L - 1.",
            "For layer L, call linear_forward and then softmax, which returns no cache.",
            "That layer's cache is the pair of the linear cache and Z, like the others.",
        ),
        mistakes=(
            Mistake(
                "wrong-activation",
                gives(
                    "AL",
                    lambda X, p: L_model_forward(X, p)[0],
                    lambda X, p: activations.softmax(L_model_forward(X, p)[0]),
                    lambda X, p: activations.softmax(np.maximum(0, _last_Z(X, p))),
                    _last_Z,
                ),
                "The output layer's activation should be softmax, and softmax alone: it is applied "
                "straight to Z.",
                teach=TEACH_ACTIVATIONS,
            ),
            *PRODUCTS,
        ),
        teach=(
            "Put the binary and the multiclass forward pass side by side, and mark the one step "
            "that differs."
        ),
        explanation=(
            "The hidden layers are those of `L_model_forward`, and only the last layer changes. "
            "Its scores go *straight* into softmax, with no ReLU or sigmoid first, so it calls "
            "`linear_forward` and not the whole-layer helper. `softmax` returns no cache, so you "
            "pair the linear cache with $Z$ yourself, to give the backward pass the same layout "
            "in every layer."
        ),
    )
)


def _cost_cases(rng: Generator) -> list[Case]:
    return [net.case(net.AL, net.Y, tolerance=EPSILON_TOLERANCE) for net in class_networks(rng)]


register(
    Exercise(
        multiclass.multiclass_cost,
        _cost_cases,
        returns=("cost",),
        hints=(
            "Multiplying by a one-hot Y, entry by entry, keeps only each true class's term.",
            "Sum over everything, and divide by the number of examples, not of entries.",
        ),
        mistakes=(
            Mistake(
                "binary-cost",
                gives("cost", compute_cost, lambda AL, Y: compute_cost(AL, Y) / len(Y)),
                "That is the cost for separate yes-or-no questions. Softmax has already taken "
                "from the other classes whatever the true one gets, so there is no second term.",
                teach=_TEACH_SOFTMAX,
            ),
            Mistake(
                "cost-not-scalar",
                lambda e: e.faulty("shape"),
                "The cost is one number. Sum over the classes and over the examples.",
                teach=TEACH_LOSS_TO_COST,
            ),
            Mistake(
                "wrong-m",
                gives("cost", lambda AL, Y: multiclass.multiclass_cost(AL, Y) / len(Y)),
                "That is the mean over all the entries, as np.mean takes it, so it shrinks as "
                "classes are added. Add up over the classes, and average over the examples alone.",
                teach=TEACH_AVERAGING,
            ),
            *AVERAGING,
        ),
        teach=(
            "Work the cost of one one-hot column by hand, and show that a single term survives."
        ),
        explanation=(
            "Multiplying by a one-hot $Y$ keeps one term in each column: the logarithm of the "
            "probability that was given to the true class. There is no $(1 - y)$ term, since "
            "under softmax whatever the wrong classes get has already been taken from the right "
            "one. Divide by the number of examples, for `np.mean` would divide by the number of "
            "classes as well."
        ),
    )
)


def _backward_cases(rng: Generator) -> list[Case]:
    return [
        net.case(net.AL, net.Y, net.caches, tolerance=EPSILON_TOLERANCE)
        for net in class_networks(rng)
    ]


def _through_the_sigmoid(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
    linear_cache, Z = caches[-1]
    dZ = activations.sigmoid_backward((AL - Y) / (AL * (1 - AL)), Z)
    return {f"dW{len(caches)}": linear_backward(dZ, linear_cache)[1]}


register(
    Exercise(
        multiclass.multiclass_backward,
        _backward_cases,
        returns=("grads",),
        spare_keys=SPARE_GRADIENTS,
        hints=(
            "The loss is -z[c] + log(sum of exp(z[j])). The slope of log(u) is 1 / u times the "
            "slope of u. Compare your result with the softmax itself.",
            "Look at your L_model_backward. Which of its lines knew about the sigmoid?",
            "Give AL - Y to linear_backward for layer L. The hidden layers are as before.",
        ),
        mistakes=(
            Mistake(
                "wrong-activation",
                gives("dW", _through_the_sigmoid),
                "This goes back through a sigmoid, and the output layer has none. Start from dZ.",
                teach=TEACH_ACTIVATIONS,
            ),
            *LOOP_MISTAKES,
        ),
        teach=(
            "Derive dZ = AL - Y for softmax, and ask which lines of L_model_backward have to "
            "change."
        ),
        explanation=(
            "Softmax with its cross-entropy gives $dZ^{[L]} = A^{[L]} - Y$, just as the sigmoid "
            "did with its own. So a backward pass that starts from $dZ$ needs no change at all, "
            "and the arrays merely have more rows. One that starts from $dA$ and calls "
            "`sigmoid_backward` does not carry over, since this output layer has no sigmoid."
        ),
    )
)


def _prediction_cases(rng: Generator) -> list[Case]:
    """Each class is mostly mistaken for the next one, so a transpose shows."""
    cases = []
    for classes, used, m in ((4, 4, 60), (6, 4, 35), (2, 2, 9)):
        labels = rng.permutation(m)[None] % used
        predictions = np.where(np.arange(m) % 3 == 0, np.minimum(labels + 1, used - 1), labels)
        cases.append(Case((labels, predictions, classes), {"classes": classes}))
    return cases


register(
    Exercise(
        multiclass.confusion_matrix,
        _prediction_cases,
        returns=("the matrix",),
        hints=(
            "Start from zeros, and let each example add 1 to one entry.",
            "The arrays are rows, so loop over zip(labels[0], predictions[0]).",
        ),
        mistakes=(
            Mistake(
                "transposed",
                _transposed,
                "The row is the true class, and the column the guess.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "boolean-product",
                _is_boolean,
                "The result holds True and False, so no entry gets past 1: a product of two "
                "boolean arrays is boolean too. Turn them into numbers first, with astype.",
            ),
            Mistake(
                "counted-once",
                gives("", lambda *args: np.minimum(multiclass.confusion_matrix(*args), 1)),
                "No entry gets past 1. counts[rows, columns] += 1 adds only once to an entry that "
                "is named several times, so take the examples one by one.",
                teach=(
                    "Show that counts[rows, columns] += 1 counts a repeated pair once (lesson 8)."
                ),
            ),
        ),
        teach=(
            "Tally six labelled predictions into a table by hand, with the true class as the row."
        ),
        explanation=(
            "Each example adds 1 to the entry in its true class's row and its predicted class's "
            "column, and a plain loop that does so is a fine answer. The product of the two "
            "one-hot arrays is the same tally: entry $(i, j)$ counts the examples that have a 1 "
            "in row $i$ of the first and in row $j$ of the second. The shortcut `counts[labels, "
            "predictions] += 1` fails, because NumPy adds only once to an entry that is named "
            "several times."
        ),
    )
)
