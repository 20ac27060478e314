"""Exercises on finding dead units, and on naming and curing the faults of the mystery runs."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Finding
from dlhelpers.checking.evidence import Evidence, Test
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation
from dlhelpers.checking.wording import sketch
from dlhelpers.reference import diagnosis, forward
from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array

from .advice import TEACH_NUMBERING, TEACH_ROWS_AND_COLUMNS
from .mystery_runs import FAULTS, mystery
from .properties import Problem, debrief, found, verdict
from .samples import no_arguments

_TEACH_EARLIEST = (
    "Put the charts of the runs that stick at 0.693 side by side, and find the earliest thing "
    "that is wrong in each (lesson 10, Six runs that won't learn)."
)
_TEACH_FACTOR = (
    "Read the factor from one layer to the next off the signal's chart, and undo it (lesson 10, "
    "A sound run)."
)


def _network_cases(rng: Generator) -> list[Case]:
    """Every hidden layer has a dead unit, one that always fires, and one that fires only once.

    After layer 1, the dead units very nearly fire. In the probe, a unit has sums of exactly 0.
    """
    cases = []
    for dims, m in (([3, 8, 5, 1], 11), ([4, 7, 10, 6, 1], 9), ([2, 9, 1], 13)):
        A = X = rng.normal(size=(dims[0], m))
        parameters = {}
        for l, (n_prev, n_l) in enumerate(pairwise(dims), start=1):
            W = rng.normal(size=(n_l, n_prev))
            sums = np.sort(W @ A, axis=1)
            b = -sums[:, -2:].mean(axis=1, keepdims=True)  # each unit fires for one example
            b[-1] = 1 - sums[-1, 0]
            if n_l > 1:
                dead = rng.permutation(n_l - 1)[: rng.integers(1, (n_l + 1) // 2)]
                margin = 2 if l == 1 else 0.05
                b[dead] = -margin - sums[dead, -1:]
            parameters[f"W{l}"], parameters[f"b{l}"] = W, b
            A = np.maximum(0, W @ A + b)
        cases.append(Case((X, parameters), {"m": m}))
    W1, W2 = np.array([[0.0], [1.0]]), np.ones((1, 2))
    silent = {"W1": W1, "b1": np.zeros((2, 1)), "W2": W2, "b2": np.zeros((1, 1))}
    return [*cases, Case((np.array([[1.0, 2.0, 3.0]]), silent), probe="sums of 0")]


def _measures(measure: Callable[[Array], object]) -> Test:
    """Each entry is this function of the layer's mask, which is true where a ReLU is shut."""

    def entries(case: Case) -> list[object]:
        _, caches = forward.L_model_forward(*case.args)
        return [measure(Z <= 0) for _, Z in caches[:-1]]

    return lambda e: same(np.ravel(e.trial.observation.value), np.array(entries(e.trial.case)))


register(
    Exercise(
        diagnosis.dead_shares,
        _network_cases,
        returns=("shares",),
        hints=(
            "L_model_forward returns a cache for each layer, and each is (linear_cache, Z).",
            "Z <= 0 is true wherever a ReLU is shut. A unit is one row of it.",
            "all(axis=...) asks whether a whole row or column is true, and the mean of true and "
            "false values is a share.",
        ),
        mistakes=(
            Mistake(
                "output-layer-included",
                lambda e: len(e.trial.observation.value) == len(e.argument("parameters")) // 2,
                "There is one entry too many. Only the hidden layers have ReLUs.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "share-of-zeros",
                _measures(np.mean),
                "That is the share of all the activations that are 0, which is about half in a "
                "healthy layer. A dead unit is 0 for every example.",
            ),
            Mistake(
                "shut-once",
                _measures(lambda shut: shut.any(axis=1).mean()),
                "That also counts units which fire for just one example. Those are alive: a dead "
                "unit fires for none.",
            ),
            Mistake(
                "share-of-examples",
                _measures(lambda shut: shut.all(axis=0).mean()),
                "That looks for examples which shut every unit. A unit is a row.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "count-for-share",
                _measures(lambda shut: shut.all(axis=1).sum()),
                "Those are the numbers of dead units. Give each as a share of its layer.",
            ),
            Mistake(
                "share-alive",
                _measures(lambda shut: 1 - shut.all(axis=1).mean()),
                "Those are the shares that are alive.",
            ),
        ),
        remarks=(
            Mistake(
                "zero-counted-alive",
                lambda e: same(np.ravel(e.probes["sums of 0"].value), np.zeros(1)),
                "Good to know: this counts a unit as alive if its Z is exactly 0, though its ReLU "
                "gives 0 there too. That happens after a dead layer, while the biases are still 0.",
            ),
        ),
        teach="Print a small layer's A, and find a row of zeros among the scattered ones.",
        explanation=(
            "A unit is a row of $Z$, and it is dead only if the *whole* row is 0 or less, so `all` "
            "runs along the examples and the mean along the units. The usual slip is to count "
            "zeros. About half of a healthy ReLU layer's activations are 0, and that is how it "
            "bends."
        ),
    )
)


SIGNS = {
    "rate too low": "With too low a rate, the layers look sound, and the two costs creep smoothly "
    "down together. Even ten examples are learnt slowly.",
    "rate too high": "With too high a rate, the signal and the first cost are sound, since no "
    "step has been taken yet. Then the cost leaps up, and units may die.",
    "vanishing signal": "A vanishing signal enters at an ordinary size, and shrinks by about the "
    "same factor in each hidden layer. The cost never leaves 0.693.",
    "exploding signal": "An exploding signal enters at an ordinary size, and grows by about the "
    "same factor in each hidden layer. The very first cost is huge.",
    "dead units": "If dead units were the cause, whole layers would be dead before the first step. "
    "A few do no harm, and those that die later were killed by something else.",
    "unscaled inputs": "With unscaled inputs, the signal is far from 1 already at layer 0, and the "
    "layers pass it on at about that size.",
    "labels out of step": "With labels out of step, the training cost creeps down as the network "
    "memorises, and the validation cost hardly improves. Ten examples are learnt easily.",
    "overfitting": "With overfitting, the training cost goes almost to 0. The validation cost "
    "falls at first, and then turns and climbs, far above it.",
    "wrong gradient": "With a wrong gradient, the layers look sound, but the backward pass "
    "disagrees with the slopes that nudging measures. Often even ten examples aren't learnt.",
    "nothing wrong": "In a sound run, both costs fall a long way and stay fairly close, and over "
    "90% of the validation set is right.",
}


def _letters_problem(got: Any, letters: str) -> Problem | None:
    if isinstance(got, dict) and set(got) == set(letters):
        return None
    return Problem(f"it should return a dictionary with the keys {', '.join(letters)}.")


def _naming_problem(got: dict[str, Any]) -> Problem | None:
    named = {letter: " ".join(str(got[letter]).lower().split()) for letter in sorted(got)}
    for letter, fault in named.items():
        if fault not in SIGNS:
            text = f"run {letter} has {sketch(got[letter])}, and needs one of: {', '.join(SIGNS)}."
            return Problem(text)
    for letter, fault in named.items():
        if fault != FAULTS[letter]:
            return Problem(f'"{fault}" is not the diagnosis for run {letter}.', fault)
    return None


def _compare_names(
    letters: str, _case: Case, seen: Observation, _probes: Mapping[str, Observation]
) -> list[Finding]:
    problem = _letters_problem(seen.value, letters) or _naming_problem(seen.value)
    return verdict("diagnoses", seen.value, problem)


_MISDIAGNOSES = tuple(
    Mistake(f"taken-for-{fault.replace(' ', '-')}", found(fault), sign)
    for fault, sign in SIGNS.items()
)
_LOUD_RUNS = (
    "Five of these runs end at about 0.693, so the end tells you little. A is dead from "
    "the start, C's signal is too large on arrival, and the layers shrink D's and swell "
    "F's. B and E start soundly, which leaves the steps: too long in B, and too short in "
    "E. The usual slip is to blame the dead units in B, C and F, which huge steps killed."
)
_QUIET_RUNS = (
    "G and H both stay near 0.693, but G learns ten examples, so its machinery works and "
    "its data are suspect: the pictures show each label one place late. H can't learn "
    "ten, and its gradient disagrees with nudging. J learns its few examples perfectly "
    "while its validation cost climbs. Run I has a small gap between its costs, as sound "
    "runs do."
)

register(
    Exercise(
        diagnosis.name_faults,
        no_arguments,
        returns=("diagnoses",),
        compare=partial(_compare_names, "ABCDEF"),
        hints=(
            "Begin with what was measured before the first step: the signal, and the pale bars. "
            "The learning rate can't be to blame for those.",
            "Where the signal is wrong, was it wrong on arrival, at layer 0, or did the layers "
            "make it so?",
            "Two runs start soundly. In those, look at what the first steps did to the cost.",
        ),
        mistakes=_MISDIAGNOSES,
        teach=_TEACH_EARLIEST,
        remarks=(debrief(_LOUD_RUNS),),
        explanation=_LOUD_RUNS,
    )
)

register(
    Exercise(
        diagnosis.name_quiet_faults,
        no_arguments,
        returns=("diagnoses",),
        compare=partial(_compare_names, "GHIJ"),
        hints=(
            "Two of the four learn their training sets. Compare their validation curves.",
            "Put the other two on the bench. Which can learn ten examples?",
            "Read the labels under the pictures, and compare the two rows of slopes.",
        ),
        mistakes=_MISDIAGNOSES,
        teach="Run the three tests of the bench on G and on H, side by side (lesson 10).",
        remarks=(debrief(_QUIET_RUNS),),
        explanation=_QUIET_RUNS,
    )
)


GOAL = 0.85  # the accuracy on the validation set
KNOBS = ("learning_rate", "weights", "biases", "inputs")


@lru_cache(maxsize=256)
def _accuracy_after(letter: str, knob: str, factor: float) -> float:
    return mystery(letter).times(**{knob: factor}).train().validation_accuracy


def _cure_form_problem(cures: dict[str, Any]) -> Problem | None:
    for letter, cure in sorted(cures.items()):
        if not isinstance(cure, dict) or len(cure) != 1 or not set(cure) <= set(KNOBS):
            wanted = f"a dictionary with just one of the keys {', '.join(KNOBS)}"
            return Problem(f"the cure for run {letter} should be {wanted}.")
        try:
            must.require_amount(f"the factor for run {letter}", *cure.values())
        except ValueError as error:
            return Problem(str(error))
    return None


def _why_not_cured(letter: str, knob: str, factor: float) -> str:
    ((needed_knob, needed),) = diagnosis.my_cures()[letter].items()
    if knob != needed_knob:
        return "knob"
    if (factor - 1) * (needed - 1) <= 0:
        return "direction"
    return "too little" if min(1, needed) < factor < max(1, needed) else "too much"


def _how_they_did(evidence: Evidence) -> str:
    scores = []
    for letter, cure in sorted(evidence.trial.observation.value.items()):
        ((knob, factor),) = cure.items()
        scores.append(f"{letter} {_accuracy_after(letter, knob, float(factor)):.0%}")
    return f"Validation accuracy after your cures: {', '.join(scores)}."


def _cure_problem(cures: dict[str, dict[str, float]]) -> Problem | None:
    for letter, cure in sorted(cures.items()):
        ((knob, factor),) = cure.items()
        accuracy = _accuracy_after(letter, knob, float(factor))
        if accuracy < GOAL:
            text = (
                f"with its {knob} times {factor:.3g}, run {letter} gets {accuracy:.1%} of the "
                f"validation set right, short of {GOAL:.0%}."
            )
            return Problem(text, _why_not_cured(letter, knob, factor))
    return None


def _compare_cures(_case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
    got = seen.value
    problem = _letters_problem(got, "ABCDEF") or _cure_form_problem(got) or _cure_problem(got)
    return verdict("cures", got, problem)


register(
    Exercise(
        diagnosis.my_cures,
        no_arguments,
        returns=("cures",),
        compare=_compare_cures,
        hints=(
            "Change the thing that caused the fault. What can shut a ReLU for every example, "
            "while the signal keeps its size?",
            "A factor on the weights acts once in every layer. Divide one layer's signal by the "
            "one before, to see what has to be undone.",
            "Move a rate in factors of ten. A factor of 0 is allowed, and right for one run.",
        ),
        mistakes=(
            Mistake(
                "symptom-treated",
                found("knob"),
                "That is not where this run's fault lies. Find the earliest thing that is wrong "
                "in its charts, and ask what sets that.",
                teach=_TEACH_EARLIEST,
            ),
            Mistake(
                "wrong-direction",
                found("direction"),
                "That is the thing to change, but this factor does not move it the right way.",
            ),
            Mistake(
                "dose-too-small",
                found("too little"),
                "The right thing, and the right way, but not far enough.",
            ),
            Mistake(
                "dose-too-large",
                found("too much"),
                "The right thing, and the right way, but so far that the run now has the opposite "
                "fault. Look at its new charts.",
            ),
        ),
        remarks=(debrief(_how_they_did),),
        teach=_TEACH_FACTOR,
        explanation=(
            "Each cure undoes the earliest thing that was wrong. A's biases started at $-1$, C's "
            "pixels ran to 255, and the rates of B and E were far out. A factor on the weights "
            "acts in every layer, so D and F need only the factor from *one* layer to the next. "
            "The usual slip is to use the factor across the whole network."
        ),
    )
)
