"""The exercise on tuning a network for the digits, which is judged by training it."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from dlhelpers import data
from dlhelpers.checking.comparison import Finding
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import batches, multiclass, tuning
from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.initialization import initialize_parameters_he
from dlhelpers.reference.notation import count_parameters

from .advice import TEACH_BUDGET
from .properties import Problem, found, verdict
from .samples import no_arguments

_TEACH_CURVES = (
    "Read training and validation curves together: too high, or too far apart (lesson 7)."
)


GOAL = 0.96  # the accuracy on the validation set
FITTED = 0.985  # below this accuracy on the training set, a network underfits
MOST_PARAMETERS = 10_000
MOST_LAYERS = 5
MOST_STEPS = 3000
MOST_EPOCHS = 100
KEYS = ("layer_dims", "learning_rate", "batch_size", "epochs")


def _form_problem(settings: Any) -> Problem | None:
    if not isinstance(settings, dict) or set(settings) != set(KEYS):
        return Problem(f"it should return a dictionary with the keys {', '.join(KEYS)}.")
    try:
        must.require_layer_dims(settings["layer_dims"])
        must.require_amount("learning_rate", settings["learning_rate"])
        must.require_count("batch_size", settings["batch_size"])
        must.require_count("epochs", settings["epochs"])
    except (TypeError, ValueError) as error:
        return Problem(str(error))
    if (settings["layer_dims"][0], settings["layer_dims"][-1]) != (64, 10):
        return Problem("layer_dims should start with the 64 pixels and end with the 10 classes.")
    return None


def _accuracy(X: Array, labels: Array, parameters: Parameters) -> float:
    AL, _ = multiclass.multiclass_forward(X, parameters)
    return float(np.mean(AL.argmax(axis=0) == labels))


def _training_problem(settings: dict[str, Any]) -> Problem | None:
    dims, rate, size, epochs = (settings[key] for key in KEYS)
    X_rest, labels_rest, _, _ = data.split(*data.load_digits(), held_out=0.2, seed=0)
    X, labels, X_validation, labels_validation = data.split(X_rest, labels_rest, 0.25, seed=0)
    for name, have, most in (
        ("parameters", count_parameters(list(dims)), MOST_PARAMETERS),
        ("layers", len(dims) - 1, MOST_LAYERS),
        ("epochs", epochs, MOST_EPOCHS),
        ("iterations", epochs * math.ceil(X.shape[1] / size), MOST_STEPS),
    ):
        if have > most:
            text = f"that is {have:,} {name}, and the budget is {most:,}."
            return Problem(text, f"too-many-{name}")
    parameters, Y = initialize_parameters_he(list(dims)), multiclass.one_hot(labels, 10)
    with np.errstate(all="ignore"):
        for epoch in range(epochs):
            parameters = batches.train_epoch(X, Y, parameters, rate, size, epoch)
        trained = _accuracy(X, labels, parameters)
        held_out = _accuracy(X_validation, labels_validation, parameters)
    if held_out >= GOAL:
        return None
    scores = f"{trained:.1%} in training and {held_out:.1%} in validation, short of {GOAL:.0%}"
    if trained < FITTED:
        return Problem(f"it underfits: {scores}.", "underfits")
    return Problem(f"it fits its examples: {scores}.", "fits")


def _compare(_case: Case, seen: Observation, _probes: Mapping[str, Observation]) -> list[Finding]:
    problem = _form_problem(seen.value) or _training_problem(seen.value)
    return verdict("settings", seen.value, problem)


register(
    Exercise(
        tuning.my_settings,
        no_arguments,
        returns=("settings",),
        compare=_compare,
        hints=(
            "Tune the learning rate first, in steps of about 3 times. Watch the training curve.",
            "Once the training accuracy is near 100 %, more epochs add little. Try more units.",
            "One hidden layer of 50 to 100 units is enough, with batches of about 32.",
        ),
        mistakes=(
            Mistake(
                "underfits",
                found("underfits"),
                "It has not yet learnt the examples that it was shown. If the cost is still "
                "falling, raise the rate or the epochs. If it jumps about, lower the rate. If it "
                "has levelled off, add units.",
                teach=_TEACH_CURVES,
            ),
            Mistake(
                "generalises-poorly",
                found("fits"),
                "Training longer won't close that gap. Try a wider layer, or smaller batches.",
                teach=_TEACH_CURVES,
            ),
            Mistake(
                "over-budget",
                found("too-many-iterations"),
                "Every batch of every epoch is one iteration. Use larger batches or fewer epochs, "
                "and make up for it with the learning rate.",
                teach=TEACH_BUDGET,
            ),
        ),
        teach=(
            "Tune in front of the class: the rate first, then the width, reading both curves "
            "after each run."
        ),
        explanation=(
            "These are one good choice among many. Find the learning rate first, in steps of "
            "about three times, because with a poor rate every architecture looks bad. Small "
            "batches give many steps in each epoch, and one fairly wide hidden layer is enough "
            "for these digits. The usual slip is to add layers or epochs when the training curve "
            "says that the rate is the trouble."
        ),
    )
)
