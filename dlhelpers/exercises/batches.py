"""Exercises on mini-batches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Fault, Finding, compare
from dlhelpers.checking.evidence import Evidence, Test, gives
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, expected, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import batches, multiclass
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.training import update_parameters

from .advice import TEACH_ROWS_AND_COLUMNS, TEACH_SIGNS, TEACH_TRAINING_LOOP
from .properties import (
    UNSEEDED,
    Problem,
    found,
    ignores_the_seed,
    seed_probes,
    verdict,
    with_another_seed,
)
from .samples import class_networks
from .training import WHY_DISCARDED, WHY_UPHILL

_TEACH_SHUFFLING = (
    "Shuffle ten numbered examples with one order for X and Y, and cut them into batches of four "
    "(lesson 8, Mini-batches)."
)
_TEACH_EPOCH = "An epoch makes one update for each batch, from that batch (lesson 8)."


def _batch_cases(rng: Generator) -> list[Case]:
    cases = [
        Case((rng.normal(size=(5, m)), rng.normal(size=(3, m)), size, 1), {"m": m})
        for m, size in ((23, 4), (24, 8), (19, 50))
    ]
    return [*cases, *seed_probes(cases[0])]


def _is_pair_of_matrices(pair: Any) -> bool:
    if not isinstance(pair, list | tuple):
        return False
    return [array.ndim for array in pair if isinstance(array, np.ndarray)] == [2, 2]


def _batches_problem(got: Any, X: Array, Y: Array, size: int) -> Problem | None:
    if not isinstance(got, list | tuple) or not all(map(_is_pair_of_matrices, got)):
        return Problem("it should return a list of pairs of arrays.")
    m = X.shape[1]
    sizes = [min(size, m - start) for start in range(0, m, size)]
    if any(len(pair) != 2 or (len(pair[0]), len(pair[1])) != (len(X), len(Y)) for pair in got):
        return Problem("each batch should be X_batch and Y_batch, with all of their rows.", "rows")
    for part in (0, 1):
        if (have := [pair[part].shape[1] for pair in got]) != sizes:
            return Problem(f"the batches have {have} examples, and should have {sizes}.", "sizes")
    X_all, Y_all = (np.hstack(parts) for parts in zip(*got, strict=True))
    order = np.abs(X_all[0][:, None] - X[0]).argmin(axis=1)  # where in X each column came from
    if len(set(order)) < m or not same(X_all, X[:, order]):
        return Problem("the batches don't hold each column of X exactly once.", "columns")
    if not same(Y_all, Y[:, order]):
        return Problem("the columns of Y have parted from those of X.", "parted")
    if size < m and (np.diff(order) > 0).all():
        return Problem("the examples are not shuffled.", "in-order")
    return None


def _compare_batches(
    case: Case, seen: Observation, probes: Mapping[str, Observation]
) -> list[Finding]:
    problem = _batches_problem(seen.value, *case.args[:3])
    if not problem and ignores_the_seed(seen, probes):
        problem = Problem("another seed gives the same order.", "seed")
    return verdict("batches", seen.value, problem)


register(
    Exercise(
        batches.mini_batches,
        _batch_cases,
        returns=("batches",),
        compare=_compare_batches,
        remarks=(UNSEEDED,),
        hints=(
            "Shuffle the column numbers once, with rng.permutation(m). Leave the arrays alone.",
            "range(0, m, batch_size) gives each batch's start. A slice may run past the end.",
            "Take the same column numbers from both arrays: X[:, chosen] and Y[:, chosen].",
        ),
        mistakes=(
            Mistake(
                "labels-parted",
                found("parted"),
                "Each image now has some other image's label, so there is nothing to learn. Use "
                "one order for both arrays.",
                teach=_TEACH_SHUFFLING,
            ),
            Mistake(
                "not-shuffled",
                found("in-order", "seed"),
                "Every epoch would then see the same batches, and sorted data would give batches "
                "of one class. Make the generator from seed, and draw an order.",
                teach=_TEACH_SHUFFLING,
            ),
            Mistake(
                "batch-sizes",
                found("sizes"),
                "Every example must be in one batch, and no batch may be empty. Print where each "
                "batch starts and ends, and look at the last one too.",
                teach=_TEACH_SHUFFLING,
            ),
            Mistake(
                "examples-as-rows",
                found("rows", "columns"),
                "Examples are columns, so shuffle and cut along axis 1.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
        ),
        teach=(
            "Shuffle ten numbered examples with one order for X and Y, and cut them into batches "
            "of four."
        ),
        explanation=(
            "Shuffle the column *numbers*, once, and use the same numbers to pick from both "
            "arrays, so that every example keeps its label. Shuffling $X$ and $Y$ separately "
            "raises no error, and leaves nothing to learn. A slice may run past the end of an "
            "array, so the smaller last batch needs no special case."
        ),
    )
)


def _epoch_cases(rng: Generator) -> list[Case]:
    """The order is the learner's own, so in each case it matters little or not at all."""
    deep, shallow, *_ = class_networks(rng)
    classes = len(shallow.Y)
    X = rng.normal(size=(len(shallow.X), 24))
    Y = multiclass.one_hot(rng.integers(classes, size=(1, 24)), classes)
    X_alike, Y_alike = np.tile(shallow.X[:, :1], 11), np.tile(shallow.Y[:, :1], 11)
    whole = deep.case(deep.X, deep.Y, deep.parameters, 0.3, 50, 1)
    alike = Case(
        (X_alike, Y_alike, shallow.parameters, 0.05, 4, 1),
        about="11 copies of one example, in batches of 4",
    )
    distinct = Case(
        (X, Y, shallow.parameters, 1e-5, 6, 1), about="24 examples, in batches of 6", scale=1e-4
    )
    return [
        replace(whole, about=f"{whole.about}, as a single batch"),
        alike,
        distinct,
        with_another_seed(distinct),
    ]


def _whole_steps(X: Array, Y: Array, parameters: Parameters, rate: float, steps: int) -> Parameters:
    for _ in range(steps):
        AL, caches = multiclass.multiclass_forward(X, parameters)
        parameters = update_parameters(
            parameters, multiclass.multiclass_backward(AL, Y, caches), rate
        )
    return parameters


def _ends_at(sign: int, steps: int) -> Test:
    """Not in the case with a tiny rate, where all such ends look alike."""
    matches = gives("", lambda X, Y, p, rate, *_: _whole_steps(X, Y, p, sign * rate, steps))
    return lambda e: not e.trial.case.scale and matches(e)


def _compare_epoch(
    case: Case, seen: Observation, probes: Mapping[str, Observation]
) -> list[Finding]:
    """Judge how far each parameter moved, which at a small rate is nearly the same in any order."""
    exercise, (X, Y, start, rate, size, _seed) = EXERCISES["train_epoch"], case.args
    unbatched = _whole_steps(X, Y, start, rate, X.shape[1] // size) if case.scale else {}

    def rejudge(finding: Finding) -> Finding:
        name = finding.name
        if name not in start or (finding.fault and finding.fault.kind != "value"):
            return finding
        moved, fault = finding.got - start[name], None
        if not same(moved, finding.want - start[name], 0.02):
            fault = Fault("value", name, finding.got, finding.want)
        elif unbatched and same(moved, unbatched[name] - start[name], 1e-8):
            fault = Fault("value", name, text="every step uses the whole set.", code="whole-set")
        elif ignores_the_seed(seen, probes):
            text = "another seed gives the very same result."
            fault = Fault("value", name, text=text, code="seed")
        return replace(finding, fault=fault)

    return compare(exercise, case, seen.value, expected(exercise, case), rejudge)


def _mixes_batch_and_set(e: Evidence) -> bool:
    """In some case, the backward pass was given an AL and a Y of different widths."""
    calls = [call for trial in e.trials for call in trial.observation.calls]
    pairs = [call.args[:2] for call in calls if call.helper == "multiclass_backward"]
    shapes = [[a.shape for a in pair if isinstance(a, np.ndarray)] for pair in pairs]
    return any(len(s) == 2 and s[0][:-1] == s[1][:-1] and s[0] != s[1] for s in shapes)


register(
    Exercise(
        batches.train_epoch,
        _epoch_cases,
        returns=("parameters",),
        may_change=(2,),
        compare=_compare_epoch,
        hints=(
            "Which parameters does the second batch start from? And is every argument used?",
            "Loop over mini_batches(X, Y, batch_size, seed), which gives pairs.",
            "For each pair: multiclass_forward, multiclass_backward and update_parameters. The "
            "cost is not needed.",
        ),
        mistakes=(
            Mistake("update-discarded", _ends_at(0, 0), WHY_DISCARDED, teach=TEACH_TRAINING_LOOP),
            Mistake("wrong-sign", _ends_at(-1, 1), WHY_UPHILL, teach=TEACH_SIGNS),
            Mistake(
                "one-step",
                _ends_at(1, 1),
                "The whole epoch made one step. Each batch needs its own update, inside the loop, "
                "from where the last one ended.",
                teach=_TEACH_EPOCH,
            ),
            Mistake(
                "not-shuffled",
                found("seed"),
                "Every epoch would then see the same batches. Hand the seed on to mini_batches.",
                teach=_TEACH_SHUFFLING,
            ),
            Mistake(
                "whole-set",
                found("whole-set"),
                "Inside the loop, look for X and Y where the batch's own arrays belong.",
                teach=_TEACH_EPOCH,
            ),
            Mistake(
                "wrong-activation",
                lambda e: e.calls("L_model_forward", "training_step"),
                "L_model_forward and training_step end in a sigmoid. Use this lesson's functions.",
            ),
            Mistake(
                "labels-parted",
                _mixes_batch_and_set,
                "A batch meets the whole set, so examples are scored against labels that are not "
                "theirs. Inside the loop, look for X or Y where the batch's own array belongs.",
                teach=_TEACH_SHUFFLING,
            ),
        ),
        teach="Write one epoch on the board as a loop over batches, with the update inside it.",
        explanation=(
            "An epoch is the familiar step, forward, backward and update, taken once for each "
            "batch. The update is inside the loop and is assigned back to `parameters`, so each "
            "batch starts from where the last one ended. Inside the loop only `X_batch` and "
            "`Y_batch` should appear: with `X` and `Y` there it still learns, but pays for the "
            "whole set at every step."
        ),
    )
)
