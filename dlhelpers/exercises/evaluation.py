"""Exercises on judging a model: baselines, folds, ties and rare classes."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Finding, flat
from dlhelpers.checking.evidence import Evidence, gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import is_numeric, same
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import evaluation
from dlhelpers.reference.arrays import Array

from .advice import TEACH_HELD_OUT, TEACH_ROWS_AND_COLUMNS
from .properties import UNSEEDED, Problem, found, ignores_the_seed, seed_probes, verdict


def _group_cases(rng: Generator) -> list[Case]:
    """The groups' numbers have gaps, and their examples are scattered."""
    cases = []
    for count, largest, k in ((43, 4, 5), (20, 6, 3), (31, 1, 4)):
        numbers = rng.choice(500, count, replace=False)
        groups = rng.permutation(np.repeat(numbers, rng.integers(1, largest + 1, count)))
        about = f"{len(groups)} examples in {count} groups, k = {k}"
        cases.append(Case((groups, k, 1), {"m": len(groups)}, about))
    return [*cases, *seed_probes(cases[0])]


def _folds_problem(got: Any, groups: Array, k: int) -> Problem | None:
    if isinstance(got, list) and all(isinstance(fold, int | float) for fold in got):
        got = np.array(got)
    if not is_numeric(got) or np.shape(got) != groups.shape:
        text = f"it should return a flat array of {len(groups)} folds, one for each example."
        return Problem(text, "length")
    if not np.isin(got, np.arange(k)).all():
        return Problem(f"every fold should be a whole number from 0 to {k - 1}.")
    sizes = [0] * k
    for group in np.unique(groups):
        folds = np.unique(got[groups == group]).astype(int).tolist()
        if len(folds) > 1:
            return Problem(f"group {group} has examples in the folds {folds}.", "split")
        sizes[folds[0]] += 1
    if max(sizes) - min(sizes) > 1:
        text = f"the folds have {sizes} groups, and should differ by at most one."
        return Problem(text, "uneven")
    return None


def _compare_folds(
    case: Case, seen: Observation, probes: Mapping[str, Observation]
) -> list[Finding]:
    problem = _folds_problem(seen.value, *case.args[:2])
    if not problem and ignores_the_seed(seen, probes):
        problem = Problem("another seed gives the same folds.", "seed")
    return verdict("folds", seen.value, problem)


register(
    Exercise(
        evaluation.assign_folds,
        _group_cases,
        returns=("folds",),
        compare=_compare_folds,
        remarks=(UNSEEDED,),
        hints=(
            "Shuffle the groups and not the examples. np.unique lists each group once.",
            "Deal them like cards: the group at position p goes to fold p % k.",
            "groups == group is True for all of one group's examples, and can serve as an index.",
        ),
        mistakes=(
            Mistake(
                "group-split",
                found("split"),
                "A model would be tested on close relatives of what it was trained on. Choose a "
                "fold for each group, and let its examples follow.",
            ),
            Mistake(
                "fold-for-each-group",
                found("length"),
                "Once each group has its fold, every example must look up its own group's.",
            ),
            Mistake(
                "uneven-folds",
                found("uneven"),
                "A fold could end up nearly empty. Deal by a group's position in the shuffled "
                "order, and not by its number or by a separate draw for each.",
            ),
            Mistake(
                "not-shuffled",
                found("seed"),
                "A table's order often means something. Make a generator from seed, and shuffle "
                "the groups before you deal them.",
            ),
            Mistake(
                "group-as-position",
                raised("IndexError", "out of bounds"),
                "A group's number is only a name, and may be larger than the number of groups. "
                "Look at where you use one as an index.",
            ),
        ),
        teach=(
            "Deal six groups of rows into three folds by hand (lesson 11, Lock the test set away)."
        ),
        explanation=(
            "What gets shuffled and dealt is the list of *distinct* groups, and each example then "
            "takes its group's fold. Dealing by position keeps the folds within one group of each "
            "other, whatever the groups are called. Shuffling the examples themselves raises no "
            "error, and gives scores that are too good."
        ),
    )
)


def _target_cases(rng: Generator) -> list[Case]:
    """The numbers are skewed, and the commonest class is not always at either end or the middle.

    In one case a class is absent.
    """
    numbers = [rng.permutation(np.arange(m) ** 2 + rng.uniform(0, 1, m)) for m in (9, 14)]
    labels = [
        rng.permutation(np.repeat(np.arange(len(counts)), counts))
        for counts in ((2, 9, 1, 7, 6), (7, 3), (2, 3, 8), (1, 0, 0, 3, 6))
    ]
    return [
        Case((Y[None], kind), about=f'kind "{kind}", Y = {np.round(Y, 1).tolist()}')
        for kind, targets in (("number", numbers), ("class", labels))
        for Y in targets
    ]


def _for_kind(kind: str, *variants: Callable[[Array], Any]) -> Callable[[Evidence], object]:
    matches = gives("", *(lambda Y, _, variant=variant: variant(Y) for variant in variants))
    return lambda e: e.argument("kind") == kind and matches(e)


register(
    Exercise(
        evaluation.best_constant,
        _target_cases,
        returns=("the constant",),
        hints=(
            "The slope of the sum of (c - y) ** 2 with respect to c is the sum of 2 * (c - y). "
            "For which c is that 0?",
            "A constant class is right exactly as often as that class occurs. "
            "np.unique(Y, return_counts=True) gives the labels and their counts.",
        ),
        mistakes=(
            Mistake(
                "median",
                _for_kind("number", np.median),
                "The median has the least absolute error. Squaring makes a distant target pull "
                "harder. Set the slope of the squared error to 0, and solve.",
            ),
            Mistake(
                "classes-averaged",
                _for_kind("class", np.mean, np.median, lambda Y: round(Y.mean())),
                "Labels are names, so their middle means nothing. Count how often each constant "
                "would be right.",
            ),
            Mistake(
                "count-for-label",
                _for_kind("class", lambda Y: np.bincount(Y[0]).max()),
                "That is how often the class occurs. Return the class itself.",
            ),
            Mistake(
                "position-for-label",
                _for_kind("class", lambda Y: np.unique(Y, return_counts=True)[1].argmax()),
                "That is the class's position among those that occur in Y. When a class is "
                "absent, positions and labels part company.",
            ),
        ),
        teach=(
            "Minimise the squared error of a constant for three targets (lesson 11, A baseline)."
        ),
        explanation=(
            r"The slope of $\sum (c - y)^2$ is $2 \sum (c - y)$, which is 0 when $c$ is the mean. "
            "The RMSE of that constant is the target's standard deviation. A constant class is "
            "right whenever that class occurs, so the commonest does best; a mean of labels "
            "means nothing."
        ),
    )
)


def _telling_score(X_train: Array, Y_train: Array, X_val: Array, Y_val: Array) -> float:
    """Depends on which examples are in each part, and on their targets, but not on their order.

    The targets are squared, so that they can't change places with the inputs unnoticed.
    """
    return float(np.sum(X_train * Y_train**2) + 3 * np.sum(X_val * Y_val**2) + X_val.shape[1])


def _validation_cases(rng: Generator) -> list[Case]:
    cases = []
    for n, m, k in ((3, 17, 4), (5, 11, 2), (2, 23, 6)):
        X, Y = rng.normal(size=(n, m)), rng.normal(size=(1, m))
        folds = rng.permutation(m) % k
        about = f"{m} examples in {k} folds, and a made-up score"
        cases.append(Case((X, Y, folds, _telling_score), {"n[0]": n, "m": m}, about))
    return cases


def _scores_with(parts: Callable[[Array], tuple[Array, Array]]) -> Callable[[Evidence], object]:
    """`parts` turns the fold's mask into the two that were used. The last fold may be missing."""

    def seen(e: Evidence) -> bool:
        X, Y, folds, score = e.trial.case.args
        masks = [parts(folds == fold) for fold in np.unique(folds)]
        scores = [score(X[:, a], Y[:, a], X[:, b], Y[:, b]) for a, b in masks]
        got = flat(e.trial.observation.value)
        return same(got, scores) or same(got, scores[:-1])

    return seen


register(
    Exercise(
        evaluation.cross_validate,
        _validation_cases,
        returns=("scores",),
        hints=(
            "Five folds are numbered 0 to 4. Which numbers does range(4) give?",
            "Which examples should a model never see before it is scored? ~mask turns a mask's "
            "True into False, and its False into True.",
        ),
        mistakes=(
            Mistake(
                "trains-on-held-out",
                _scores_with(lambda held: (np.ones_like(held), held)),
                "The model is trained on every example, the held-out fold among them, so its "
                "score is a training score. Look at the first two arguments of score.",
                teach=TEACH_HELD_OUT,
            ),
            Mistake(
                "parts-swapped",
                _scores_with(lambda held: (held, ~held)),
                "This trains on one fold and scores on all the others. It is the single fold "
                "that is held out.",
            ),
            Mistake(
                "last-fold-missed",
                _scores_with(lambda held: (~held, held)),
                "Your scores are right, but the last fold never has its turn. Folds count from 0.",
            ),
            Mistake(
                "scores-averaged",
                lambda e: same(
                    e.trial.observation.value,
                    np.mean(evaluation.cross_validate(*e.trial.case.args)),
                ),
                "That is their mean. Return every fold's score: their spread gives the error bar.",
            ),
        ),
        teach=(
            "Draw five folds as five bars, and shade the held-out one in each (lesson 11, "
            "Cross-validation)."
        ),
        explanation=(
            "Each fold is held out once, and the model for that turn is trained on all the "
            "*other* examples, which `~held` picks. If the fold stays in the training set, "
            "nothing crashes and the scores improve, which is why nobody goes looking for the "
            "bug. Folds count from 0, so there is one more of them than the largest number."
        ),
    )
)


def _error_cases(rng: Generator) -> list[Case]:
    """Each model is a mean and a standard error. Dividing by k or by k - 1 chooses alike."""
    contests = (
        (5, [(9.0, 0.3), (7.5, 2.0), (6.5, 0.1), (6.2, 0.3), (6.0, 0.3), (6.1, 0.2)]),
        (4, [(16.0, 0.5), (10.0, 0.4), (7.0, 0.2)]),
        (9, [(3.1, 0.1), (3.0, 0.2), (3.4, 0.1)]),
        (16, [(5.35, 0.1), (5.2, 0.1), (5.0, 0.3), (8.0, 0.1)]),
        (3, [(4.8, 0.2), (4.6, 0.2), (4.3, 0.2), (4.0, 0.5)]),  # dividing by k - 2 lets 4.6 in
    )
    cases = []
    for k, models in contests:
        noise = rng.normal(size=(len(models), k))
        noise -= noise.mean(axis=1, keepdims=True)
        noise *= np.sqrt(k) / noise.std(axis=1, ddof=1, keepdims=True)
        means, bars = np.array(models).T[:, :, None]
        about = f"{k} folds, and errors of " + ", ".join(f"{mean} ± {bar}" for mean, bar in models)
        cases.append(Case((means + bars * noise,), {"models": len(models), "k": k}, about))
    steady_best = np.array([[3.0, 4.0, 5.0], [1.0, 1.0, 1.0]])
    return [*cases, Case((steady_best,), probe="no spread")]


def _within(errors: Array, margin: Array) -> Array:
    """The rows whose means are within the margin of the lowest."""
    means = errors.mean(axis=1)
    return np.flatnonzero(means <= means.min() + margin)


def _best_spread(errors: Array) -> Array:
    spread: Array = errors[errors.mean(axis=1).argmin()].std(ddof=1)
    return spread


register(
    Exercise(
        evaluation.simplest_good_enough,
        _error_cases,
        returns=("the row",),
        hints=(
            "First find the row with the lowest mean, and that row's standard error.",
            "Their sum is the limit. Go through the rows from the top, and stop at the first "
            "whose mean is no higher.",
        ),
        mistakes=(
            Mistake(
                "lowest-mean",
                gives("", lambda errors: errors.mean(axis=1).argmin()),
                "That model has the lowest mean, but a simpler one is within its error bar.",
            ),
            Mistake(
                "spread-for-standard-error",
                gives("", lambda errors: _within(errors, _best_spread(errors))[0]),
                "The margin is too wide: it is the spread of single folds. A mean of k folds is "
                "steadier than any one of them.",
            ),
            Mistake(
                "own-error-bar",
                gives("", lambda e: _within(e, e.std(axis=1, ddof=1) / np.sqrt(e.shape[1]))[0]),
                "Each model is judged by its own error bar, so a poor one gets in by being "
                "erratic. One margin serves them all: the best model's.",
            ),
            Mistake(
                "last-that-ties",
                gives("", lambda e: _within(e, _best_spread(e) / np.sqrt(e.shape[1]))[-1]),
                "That is the last of the models that tie, and so the least simple.",
            ),
        ),
        remarks=(
            Mistake(
                "limit-excluded",
                lambda e: not same(e.probes["no spread"].value, 1),
                "Good to know: if the best model has the same error in every fold, its standard "
                "error is 0, and this doesn't find it. A mean that is exactly at the limit ties.",
            ),
        ),
        teach=(
            "Draw four means with error bars, and a line at the top of the lowest one's bar "
            "(lesson 11, Choose a model)."
        ),
        explanation=(
            "The lowest mean, plus that model's standard error, sets one limit for everybody. "
            "Any model under it might have won on other folds, so we take the first, which is "
            r"the simplest. The usual slip is to leave out the $\sqrt{k}$, which lets in models "
            "that really are worse."
        ),
    )
)


def _count_cases(rng: Generator) -> list[Case]:
    cases = []
    for classes in (3, 2, 5):
        counts = rng.integers(1, 9, (classes, classes)) + np.diag(rng.integers(5, 40, classes))
        counts[0] *= 11  # one class is far commoner than the others
        cases.append(Case((counts,), {"classes": classes}))
    return cases


register(
    Exercise(
        evaluation.class_recalls,
        _count_cases,
        returns=("recalls",),
        hints=(
            "Where in the matrix are the examples of class i that were found? See np.diag.",
            "And where are all the examples of class i, found or not?",
        ),
        mistakes=(
            Mistake(
                "precision",
                gives("", lambda counts: np.diag(counts) / counts.sum(axis=0)),
                "That is the precision: how often the model is right when it names a class. A "
                "column holds what was called that class, and not what truly is.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "share-of-all",
                gives("", lambda c: np.diag(c) / c.sum(), lambda c: np.trace(c) / c.sum()),
                "That divides by all the examples, so a rare class can hardly count. Each class "
                "is measured against its own examples.",
            ),
        ),
        teach=(
            "Read recall along a row of a 2 × 2 confusion matrix, and precision down a column "
            "(lesson 11, When one class is rare)."
        ),
        explanation=(
            "Row $i$ holds every example of class $i$, and its entry on the diagonal holds those "
            "that were found. Their ratio doesn't depend on how common the other classes are, "
            "which is why it shows what accuracy hides. Dividing by the column's total gives the "
            "precision instead."
        ),
    )
)
