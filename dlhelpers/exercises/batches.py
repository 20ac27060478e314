"""Exercises on mini-batches, on tuning, and on preparing a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers import data
from dlhelpers.checking.comparison import Fault, Finding, compare
from dlhelpers.checking.evidence import Evidence, Test, gives, raised
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, expected, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import batches, multiclass, standardizing, tuning
from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.initialization import initialize_parameters_he
from dlhelpers.reference.notation import count_parameters
from dlhelpers.reference.training import update_parameters

from .multiclass import class_networks
from .notation import no_arguments
from .shared_mistakes import ignores_the_seed, says, verdict, with_another_seed
from .training import WHY_DISCARDED, WHY_UPHILL

GOAL, MOST_PARAMETERS, MOST_LAYERS, MOST_STEPS, MOST_EPOCHS = 0.96, 10_000, 5, 3000, 100


def _batch_cases(rng: Generator) -> list[Case]:
    cases = [
        Case((rng.normal(size=(5, m)), rng.normal(size=(3, m)), size, 1), {"m": m})
        for m, size in ((23, 4), (24, 8), (19, 50))
    ]
    return [*cases, with_another_seed(cases[0])]


def _batches_problem(got: Any, X: Array, Y: Array, size: int) -> str:
    if not isinstance(got, list | tuple) or not all(
        isinstance(pair, list | tuple)
        and [np.ndim(a) for a in pair if hasattr(a, "ndim")] == [2, 2]
        for pair in got
    ):
        return "it should return a list of pairs of arrays."
    m = X.shape[1]
    sizes = [min(size, m - start) for start in range(0, m, size)]
    if any(len(pair) != 2 or (len(pair[0]), len(pair[1])) != (len(X), len(Y)) for pair in got):
        return "each batch should be X_batch and Y_batch, with all of their rows."
    for part in (0, 1):
        if (have := [pair[part].shape[1] for pair in got]) != sizes:
            return f"the batches have {have} examples, and should have {sizes}."
    X_all, Y_all = (np.hstack(parts) for parts in zip(*got, strict=True))
    order = np.abs(X_all[0][:, None] - X[0]).argmin(axis=1)
    if len(set(order)) < m or not same(X_all, X[:, order]):
        return "the batches don't hold each column of X exactly once."
    if not same(Y_all, Y[:, order]):
        return "the columns of Y have parted from those of X."
    return "the examples are not shuffled." if size < m and (np.diff(order) > 0).all() else ""


def _compare_batches(
    case: Case, seen: Observation, probes: Mapping[str, Observation]
) -> list[Finding]:
    problem = _batches_problem(seen.value, *case.args[:3])
    if not problem and ignores_the_seed(seen, probes):
        problem = "another seed gives the same order."
    return verdict("batches", seen.value, problem)


register(
    Exercise(
        batches.mini_batches,
        _batch_cases,
        returns=("batches",),
        compare=_compare_batches,
        hints=(
            "Shuffle the column numbers once, with rng.permutation(m). Leave the arrays alone.",
            "range(0, m, batch_size) gives each batch's start. A slice may run past the end.",
            "Take the same column numbers from both arrays: X[:, chosen] and Y[:, chosen].",
        ),
        mistakes=(
            Mistake(
                "labels-parted",
                says("have parted"),
                "Each image now has some other image's label, so there is nothing to learn. Use "
                "one order for both arrays.",
            ),
            Mistake(
                "not-shuffled",
                says("not shuffled|same order"),
                "Every epoch would then see the same batches, and sorted data would give batches "
                "of one class. Make the generator from seed, and draw an order.",
            ),
            Mistake(
                "batch-sizes",
                says("the batches have"),
                "Every example must be in one batch, and no batch may be empty. Print where each "
                "batch starts and ends, and look at the last one too.",
            ),
            Mistake(
                "examples-as-rows",
                says("all of their rows|each column"),
                "Examples are columns, so shuffle and cut along axis 1.",
            ),
        ),
    )
)


def _epoch_cases(rng: Generator) -> list[Case]:
    """The order is the learner's own, so in each case it matters little or not at all."""
    (X, Y, p, about), (X2, Y2, p2, _), *_ = class_networks(rng)
    many = rng.normal(size=(len(X2), 24))
    labels = multiclass.one_hot(rng.integers(len(Y2), size=(1, 24)), len(Y2))
    alike = (np.tile(array[:, :1], 11) for array in (X2, Y2))
    distinct = Case(
        (many, labels, p2, 1e-5, 6, 1), about="24 examples, in batches of 6", scale=1e-4
    )
    return [
        Case((X, Y, p, 0.3, 50, 1), about["sizes"], f"{about['about']}, as a single batch"),
        Case((*alike, p2, 0.05, 4, 1), about="11 copies of one example, in batches of 4"),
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
            fault = Fault("value", name, text="every step uses the whole set.")
        elif ignores_the_seed(seen, probes):
            fault = Fault("value", name, text="another seed gives the very same result.")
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
            "Loop over mini_batches(X, Y, batch_size, seed), which gives pairs.",
            "For each pair: multiclass_forward, multiclass_backward and update_parameters. The "
            "cost is not needed.",
        ),
        mistakes=(
            Mistake("update-discarded", _ends_at(0, 0), WHY_DISCARDED),
            Mistake(
                "wrong-sign",
                _ends_at(-1, 1),
                WHY_UPHILL,
            ),
            Mistake(
                "one-step",
                _ends_at(1, 1),
                "The whole epoch made one step. Each batch needs its own update, inside the loop, "
                "from where the last one ended.",
            ),
            Mistake(
                "not-shuffled",
                says("another seed"),
                "Every epoch would then see the same batches. Hand the seed on to mini_batches.",
            ),
            Mistake(
                "whole-set",
                says("whole set"),
                "Inside the loop, look for X and Y where the batch's own arrays belong.",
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
            ),
        ),
    )
)


def _settings_problem(settings: Any) -> str:
    keys = ["layer_dims", "learning_rate", "batch_size", "epochs"]
    if not isinstance(settings, dict) or set(settings) != set(keys):
        return f"it should return a dictionary with the keys {', '.join(keys)}."
    try:
        must.require_layer_dims(settings["layer_dims"])
        must.require_amount("learning_rate", settings["learning_rate"])
        must.require_count("batch_size", settings["batch_size"])
        must.require_count("epochs", settings["epochs"])
    except (TypeError, ValueError) as error:
        return str(error)
    dims, rate, size, epochs = (settings[key] for key in keys)
    if (dims[0], dims[-1]) != (64, 10):
        return "layer_dims should start with the 64 pixels and end with the 10 classes."

    X_rest, labels_rest, _, _ = data.split(*data.load_digits(), held_out=0.2, seed=0)
    X, labels, X_validation, labels_validation = data.split(X_rest, labels_rest, 0.25, seed=0)
    for name, have, most in (
        ("parameters", count_parameters(list(dims)), MOST_PARAMETERS),
        ("layers", len(dims) - 1, MOST_LAYERS),
        ("epochs", epochs, MOST_EPOCHS),
        ("iterations", epochs * -(-X.shape[1] // size), MOST_STEPS),
    ):
        if have > most:
            return f"that is {have:,} {name}, and the budget is {most:,}."
    parameters, Y = initialize_parameters_he(list(dims)), multiclass.one_hot(labels, 10)
    with np.errstate(all="ignore"):
        for epoch in range(epochs):
            parameters = batches.train_epoch(X, Y, parameters, rate, size, epoch)
        trained, held_out = (
            np.mean(multiclass.multiclass_forward(A, parameters)[0].argmax(axis=0) == truth)
            for A, truth in ((X, labels), (X_validation, labels_validation))
        )
    fit = "it underfits" if trained < 0.985 else "it fits its examples"
    scores = f"{trained:.1%} in training and {held_out:.1%} in validation, short of {GOAL:.0%}"
    return "" if held_out >= GOAL else f"{fit}: {scores}."


register(
    Exercise(
        tuning.my_settings,
        no_arguments,
        returns=("settings",),
        compare=lambda _case, seen, _: verdict(
            "settings", seen.value, _settings_problem(seen.value)
        ),
        hints=(
            "Tune the learning rate first, in steps of about 3 times. Watch the training curve.",
            "Once the training accuracy is near 100 %, more epochs add little. Try more units.",
            "One hidden layer of 50 to 100 units is enough, with batches of about 32.",
        ),
        mistakes=(
            Mistake(
                "underfits",
                says("underfits"),
                "It has not yet learnt the examples that it was shown. If the cost is still "
                "falling, raise the rate or the epochs. If it jumps about, lower the rate. If it "
                "has levelled off, add units.",
            ),
            Mistake(
                "generalises-poorly",
                says("it fits"),
                "Training longer won't close that gap. Try a wider layer, or smaller batches.",
            ),
            Mistake(
                "over-budget",
                says("iterations, and the budget"),
                "Every batch of every epoch is one iteration. Use larger batches or fewer epochs, "
                "and make up for it with the learning rate.",
            ),
        ),
    )
)


def _table_cases(rng: Generator) -> list[Case]:
    """In the last, one feature is constant. With 300 examples, dividing by m - 1 passes too."""
    cases = []
    for n, m in ((4, 7), (6, 1), (3, 5)):
        centre, spread = rng.normal(0, 20, (n, 1)), rng.uniform(0.5, 30, (n, 1))
        X, X_train = (rng.normal(centre, spread, (n, count)) for count in (m, 300))
        if m == 5:
            X[1], X_train[1] = 0.1, 0.1
        about = f"X of shape {X.shape}" + (", with one feature that is constant" if m == 5 else "")
        cases.append(Case((X, X_train), {"n[0]": n, "m": m}, about, tolerance=5e-3))
    return cases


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
                gives("X", lambda X, _: standardizing.standardize(X, X)),
                "X is scaled by its own mean and spread. The same example would then look "
                "different in different company, and a single one would become all zeros.",
            ),
            Mistake(
                "all-features-together",
                gives("X", lambda X, X_train: (X - X_train.mean()) / X_train.std()),
                "One mean and one spread serve the whole table, so the large features stay large. "
                "Each row needs its own.",
            ),
            Mistake(
                "statistics-shape",
                raised("ValueError", "could not be broadcast"),
                "Each feature is a row, so the means and the spreads must be columns, (n[0], 1). "
                "A flat array is broadcast as a row. Look at the options of mean and std.",
            ),
            Mistake(
                "divides-by-zero",
                lambda e: e.faulty("not-finite", "value") and len(e.failures) == 1,
                "A feature that never varies has a spread of 0, or after rounding of nearly 0. "
                "Leave a feature undivided if its spread is tiny.",
            ),
        ),
    )
)
