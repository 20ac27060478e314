"""Exercises on classifying into several classes."""

from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import activations, multiclass
from dlhelpers.reference.arrays import Array, Cache, Gradients, Parameters
from dlhelpers.reference.backward import linear_backward
from dlhelpers.reference.forward import L_model_forward, compute_cost

from .activations import struggles_when_saturated
from .backward_pass import LOOP_MISTAKES
from .samples import EPSILON_TOLERANCE, different_sizes, random_parameters
from .shared_mistakes import AVERAGING, PRODUCTS


def _label_cases(rng: Generator) -> list[Case]:
    """In the second case the last class never occurs."""
    return [
        Case((rng.permutation(m)[None] % used, classes), {"classes": classes, "m": m})
        for classes, used, m in ((4, 4, 9), (6, 5, 8), (3, 3, 1))
    ]


def _transposed(e: Evidence) -> bool:
    fault = e.fault if e.faulty("shape", "value") else None
    return fault is not None and same(np.transpose(fault.got), fault.want)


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
            Mistake("examples-as-rows", _transposed, "In this course each example is a column."),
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
            ),
            Mistake(
                "counts-from-one",
                gives("Y", lambda labels, n: 1.0 * (np.arange(1, n + 1)[:, None] == labels)),
                "Each 1 is a row too high, and label 0 has none at all. "
                "Labels count from 0, like rows.",
            ),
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
            ),
            Mistake(
                "no-exponential",
                gives("A", lambda Z: Z / Z.sum(axis=0)),
                "Without the exponential, a negative score gives a negative probability.",
            ),
            Mistake(
                "shift-axis",
                gives("A", lambda Z: activations.softmax(Z - Z.max(axis=1, keepdims=True))),
                "A shift cancels only if every score in a column gets the same one. Look at the "
                "axis along which you take the largest.",
            ),
        ),
        remarks=(
            Mistake(
                None,
                struggles_when_saturated,
                "Good to know: if one score is 1000, this gives nan. Subtracting each column's "
                "own largest entry first prevents that, and changes nothing else.",
            ),
        ),
    )
)


def class_networks(rng: Generator) -> list[tuple[Array, Array, Parameters, dict[str, Any]]]:
    """X, one-hot Y, parameters and a case's description, at depths 4, 2, 1, 3 and 5."""
    drawn = []
    for depth in (4, 2, 1, 3, 5):
        *dims, m = different_sizes(rng, depth + 2)
        m = 1 if depth == 3 else m
        while True:
            X, parameters = rng.normal(size=(dims[0], m)), random_parameters(rng, dims)
            AL, caches = multiclass.multiclass_forward(X, parameters)
            if AL.min() > 0.015 and all(0.25 < np.mean(Z > 0) < 0.9 for _, Z in caches[:-1]):
                break
        Y = multiclass.one_hot(rng.integers(dims[-1], size=(1, m)), dims[-1])
        sizes = {f"n[{l}]": n for l, n in enumerate(dims)} | {"m": m}
        drawn.append((X, Y, parameters, {"sizes": sizes, "about": f"layer sizes {dims}, m = {m}"}))
    return drawn


def _last_Z(X: Array, parameters: Parameters) -> Array:
    return multiclass.multiclass_forward(X, parameters)[1][-1][1]


register(
    Exercise(
        multiclass.multiclass_forward,
        lambda rng: [Case((X, p), **about) for X, _, p, about in class_networks(rng)],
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
            ),
            *PRODUCTS,
        ),
    )
)


def _cost_cases(rng: Generator) -> list[Case]:
    return [
        Case((multiclass.multiclass_forward(X, p)[0], Y), tolerance=EPSILON_TOLERANCE, **about)
        for X, Y, p, about in class_networks(rng)
    ]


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
            ),
            Mistake(
                "cost-not-scalar",
                lambda e: e.faulty("shape"),
                "The cost is one number. Sum over the classes and over the examples.",
            ),
            Mistake(
                "wrong-m",
                gives("cost", lambda AL, Y: multiclass.multiclass_cost(AL, Y) / len(Y)),
                "That is the mean over all the entries, as np.mean takes it, so it shrinks as "
                "classes are added. Add up over the classes, and average over the examples alone.",
            ),
            *AVERAGING,
        ),
    )
)


def _backward_cases(rng: Generator) -> list[Case]:
    cases = []
    for X, Y, parameters, about in class_networks(rng):
        AL, caches = multiclass.multiclass_forward(X, parameters)
        cases.append(Case((AL, Y, caches), tolerance=EPSILON_TOLERANCE, **about))
    return cases


def _through_the_sigmoid(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
    linear_cache, Z = caches[-1]
    dZ = activations.sigmoid_backward((AL - Y) / (AL * (1 - AL)), Z)
    return {f"dW{len(caches)}": linear_backward(dZ, linear_cache)[1]}


register(
    Exercise(
        multiclass.multiclass_backward,
        _backward_cases,
        returns=("grads",),
        spare_keys=EXERCISES["L_model_backward"].spare_keys,
        hints=(
            "Look at your L_model_backward. Which of its lines knew about the sigmoid?",
            "Give AL - Y to linear_backward for layer L. The hidden layers are as before.",
        ),
        mistakes=(
            Mistake(
                "wrong-activation",
                gives("dW", _through_the_sigmoid),
                "This goes back through a sigmoid, and the output layer has none. Start from dZ.",
            ),
            *LOOP_MISTAKES,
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
                "transposed", _transposed, "The row is the true class, and the column the guess."
            ),
            Mistake(
                "counted-once",
                gives("", lambda *args: np.minimum(multiclass.confusion_matrix(*args), 1)),
                "No entry gets past 1. counts[rows, columns] += 1 adds only once to an entry that "
                "is named several times, so take the examples one by one.",
            ),
        ),
    )
)
