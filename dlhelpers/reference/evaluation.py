"""Judging a model honestly: baselines, folds, ties and rare classes."""

from collections.abc import Callable

import numpy as np

from . import requirements as must
from .arrays import Array
from .exporting import requires

Score = Callable[[Array, Array, Array, Array], float]


def _enough_groups(groups: Array, k: int) -> None:
    must.require_shape("groups", groups, "m,", None)
    must.require_finite("groups", groups)
    must.require_count("k", k, least=2)
    if (count := len(np.unique(groups))) < k:
        raise ValueError(f"{k} folds need at least {k} groups, and there are {count}.")


@requires(_enough_groups)
def assign_folds(groups: Array, k: int, seed: int) -> Array:
    """Deal the groups, in a random order, into k folds.

    groups is flat, (m,), and holds the number of each example's group. Returns
    a flat array, (m,), with each example's fold, from 0 to k - 1.
    """
    shuffled = np.random.default_rng(seed).permutation(np.unique(groups))
    folds = np.zeros(len(groups), dtype=int)
    for position, group in enumerate(shuffled):
        folds[groups == group] = position % k
    return folds


def _targets_of_a_kind(Y: Array, kind: str) -> None:
    must.require_shape("Y", Y, "1, m", 1, None)
    must.require_choice("kind", kind, ("number", "class"))


@requires(_targets_of_a_kind)
def best_constant(Y: Array, kind: str) -> float:
    """Return the one answer that does best on all the targets in Y, (1, m).

    If kind is "number", it has the least squared error. If kind is "class",
    Y holds the labels 0, 1, 2 ... and it makes the fewest mistakes.
    """
    if kind == "number":
        return float(Y.mean())
    labels, counts = np.unique(Y, return_counts=True)
    return int(labels[counts.argmax()])


def _a_fold_for_each_example(X: Array, folds: Array) -> None:
    must.require_shape("folds", folds, "m,", X.shape[1])
    if len(np.unique(folds)) < 2:
        raise ValueError("With only one fold, nothing is left to train on.")


@requires(must.require_paired_columns, _a_fold_for_each_example)
def cross_validate(X: Array, Y: Array, folds: Array, score: Score) -> list[float]:
    """Hold out each fold in turn. folds is flat, (m,), with values 0 to k - 1.

    score(X_train, Y_train, X_val, Y_val) trains a model and scores it.
    Returns a list of the k scores, with fold 0's first.
    """
    scores = []
    for fold in range(folds.max() + 1):
        held = folds == fold
        scores.append(score(X[:, ~held], Y[:, ~held], X[:, held], Y[:, held]))
    return scores


def _errors_by_fold(errors: Array) -> None:
    _, k = must.require_shape("errors", errors, "models, k", None, None)
    must.require_finite("errors", errors)
    must.require_count("The number of folds", k, least=2)


@requires(_errors_by_fold)
def simplest_good_enough(errors: Array) -> int:
    """Choose a model. errors is (models, k), with the simplest model's row first.

    Returns the row number of the simplest model that ties with the best.
    """
    means = errors.mean(axis=1)
    best = means.argmin()
    standard_error = errors[best].std(ddof=1) / np.sqrt(errors.shape[1])
    good_enough = means <= means[best] + standard_error
    return int(np.flatnonzero(good_enough)[0])


def _square_counts(counts: Array) -> None:
    classes, _ = must.require_shape("counts", counts, "classes, classes", None, None)
    must.require_shape("counts", counts, "classes, classes", classes, classes)


@requires(_square_counts)
def class_recalls(counts: Array) -> Array:
    """Return each class's recall, as a flat array, from a confusion matrix.

    counts[i, j] is the number of examples of class i predicted as class j.
    """
    recalls: Array = np.diag(counts) / counts.sum(axis=1)
    return recalls
