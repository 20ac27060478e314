"""Initialisers are random, so they are judged by their shapes and their statistics."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Fault, Finding, compare
from dlhelpers.checking.evidence import Evidence, either, raised
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, expected, register
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import initialization
from dlhelpers.reference.arrays import Array, root_mean_square

from .advice import (
    TEACH_FLAT_ARRAYS,
    TEACH_LAYER_LOOP,
    TEACH_ROWS_RECEIVE,
    TEACH_SHAPE_TUPLES,
    TEACH_SYMMETRY,
)
from .properties import SURPRISE, ignores_the_seed
from .shared_mistakes import WHY_SKIPS

_TEACH_WEIGHT_SCALE = (
    "Plot the size of the activations through ten layers for several scales of weight, centred "
    "and not (lesson 5, Why a deep network stalls)."
)

Scales = Callable[[int], tuple[float, float]]  # the least and greatest spread, for n[l-1] inputs


def _cases(rng: Generator) -> list[Case]:
    """Wide layers give enough weights to measure, and 400 inputs tell 1/n from 0.01."""
    cases = []
    for depth in (4, 2, 1, 3, 5):
        dims = [int(n) for n in rng.choice(np.arange(40, 200), depth + 1, replace=False)]
        if depth == 2:
            dims = [int(rng.integers(400, 450)), int(rng.integers(40, 60)), 1]
        cases.append(Case((dims,), {f"n[{l}]": n for l, n in enumerate(dims)}))
    probes = [Case(([3, 2], 1), probe="one seed"), Case(([3, 2], 2), probe="another seed")]
    return [*cases, *probes]


def _any_small_scale(n_prev: int) -> tuple[float, float]:
    """From a uniform draw within ±0.01, up to He's scale or the 0.1 that is below it in most."""
    return 0.005, max(0.1, (2 / n_prev) ** 0.5)


def _all_alike(W: Array) -> bool:
    return bool(np.all(W[0] == W) if len(W) > 1 else np.ptp(W) == 0)


def _off_centre(W: Array) -> bool:
    return bool(abs(W.mean()) > np.sqrt(2 * SURPRISE / W.size) * root_mean_square(W))


def _weight_problem(W: Array, scales: Scales) -> str:
    if _all_alike(W):
        return "gives every unit the same weights."
    if _off_centre(W):
        return f"has a mean of {W.mean():.2g}, and should be centred on 0."
    spread = root_mean_square(W)
    least, most = scales(W.shape[1])
    slack = np.sqrt(SURPRISE / W.size)  # Laurent and Massart's bounds on a sum of squares
    if least**2 * (1 - 2 * slack) <= spread**2 <= most**2 * (1 + 2 * slack + 2 * slack**2):
        return ""
    found = f"has a standard deviation of {spread:.3g}. With {W.shape[1]} inputs to each unit"
    if least == most:
        return f"{found} it should be about {most:.3f}."
    size = spread * np.sqrt(W.shape[1])
    return f"{found}, that gives sums of size {size:.2g}, and they should be about 1."


def _rejudge(scales: Scales, finding: Finding) -> Finding:
    name, fault = finding.name, finding.fault
    if finding.group == "W" and (not fault or fault.kind == "value"):
        problem = _weight_problem(np.asarray(finding.got, float), scales)
        fault = Fault("value", name, finding.got, text=f"{name} {problem}") if problem else None
    elif finding.group == "b" and fault and fault.kind == "value":
        fault = replace(fault, text=f"{name} should start as zeros.")
    return replace(finding, fault=fault, passive=finding.group != "W")


def _compare(
    name: str, scales: Scales, case: Case, seen: Observation, _: Mapping[str, Observation]
) -> list[Finding]:
    exercise = EXERCISES[name]
    return compare(exercise, case, seen.value, expected(exercise, case), partial(_rejudge, scales))


def _seed_does_not_decide(e: Evidence) -> bool:
    seeded = e.probes.get("one seed")
    return bool(seeded and not seeded.crash and ignores_the_seed(seeded, e.probes))


def _weights(test: Callable[[Any], object]) -> Callable[[Evidence], object]:
    return lambda e: e.group == "W" and e.faulty("value") and e.fault and test(e.fault.got)


def _wrong_shape(group: str, test: Callable[[Fault], bool]) -> Callable[[Evidence], object]:
    return lambda e: e.group == group and e.faulty("shape") and e.fault and test(e.fault)


def _whole_layer_missing(e: Evidence) -> bool:
    absent = {f.name for f in e.trial.findings if f.fault and f.fault.kind == "absent"}
    return e.faulty("absent") and any(f"b{name[1:]}" in absent for name in absent if "W" in name)


_MISTAKES = (
    Mistake(
        "shape-argument",
        either(
            raised(
                "TypeError",
                "data type|'(tuple|list)' object cannot be interpreted as an integer"
                "|takes .* positional arg",
            ),
            _wrong_shape("W", lambda fault: np.ndim(fault.got) == 0),
        ),
        "NumPy is not consistent about shapes. np.zeros and rng.standard_normal take one tuple, "
        "in brackets of its own, while np.random.randn takes the sizes one by one.",
        teach=TEACH_SHAPE_TUPLES,
    ),
    Mistake(
        "weights-transposed",
        _wrong_shape("W", lambda fault: np.shape(fault.got) == fault.want.shape[::-1]),
        "Some libraries do store W that way round. Here a layer computes W @ A_prev, so W needs "
        "a row for each of its own units and a column for each input.",
        teach=TEACH_ROWS_RECEIVE,
    ),
    Mistake(
        "bias-shape",
        _wrong_shape("b", lambda _: True),
        "b must be a column, with one entry for each unit. Anything else is broadcast across Z "
        "in the wrong direction, sometimes with no error.",
        teach=TEACH_FLAT_ARRAYS,
    ),
    Mistake(
        "zero-weights",
        _weights(_all_alike),
        "Units that start alike compute the same thing and get the same gradient, so they stay "
        "alike, and the layer acts as one unit. Each weight needs its own random draw.",
        teach=TEACH_SYMMETRY,
    ),
    Mistake(
        "not-centred",
        _weights(lambda W: _off_centre(W) and W.min() >= 0),
        "When the weights share a sign, all units respond alike and the sums grow from layer to "
        "layer. rand and random draw from 0 to 1; look for the normal distribution.",
        teach=_TEACH_WEIGHT_SCALE,
    ),
    Mistake(
        "not-centred",
        _weights(_off_centre),
        "When the weights lean to one sign, all units respond alike. Look for something that is "
        "added to the draw, or given as its mean, which is the first argument of normal.",
        teach=_TEACH_WEIGHT_SCALE,
    ),
    Mistake("skips-layer", _whole_layer_missing, WHY_SKIPS, teach=TEACH_LAYER_LOOP),
    Mistake(
        "past-last-layer",
        raised("IndexError", "(list|tuple) index out of range"),
        "layer_dims has L + 1 entries, numbered 0 to L. Look at where your loop ends.",
        teach=TEACH_LAYER_LOOP,
    ),
)
_SEED_UNUSED = Mistake(
    "seed-unused",
    _seed_does_not_decide,
    "Good to know: the argument seed does not decide these weights. Make the generator from seed, "
    "inside the function, so that a run can be repeated or varied.",
)

register(
    Exercise(
        initialization.initialize_parameters_deep,
        _cases,
        returns=("parameters",),
        compare=partial(_compare, "initialize_parameters_deep", _any_small_scale),
        is_random=True,
        remarks=(_SEED_UNUSED,),
        hints=(
            "This is the loop of parameter_shapes, with an array in place of each shape.",
            "Make rng = np.random.default_rng(seed) once, before the loop. "
            "rng.standard_normal(shape) and np.zeros(shape) each take one tuple.",
            "For each l, W is rng.standard_normal((n_l, n_prev)) divided by the square root of "
            "n_prev, and b is a column of n_l zeros.",
        ),
        mistakes=(
            *_MISTAKES,
            Mistake(
                "init-scale",
                _weights(lambda _: True),
                "Every layer multiplies the size of its input, so the wrong scale compounds: "
                "the output grows huge or fades away. Look at the factor on the random numbers: "
                "the lesson's has a square root, of the size of the layer before.",
                teach=_TEACH_WEIGHT_SCALE,
            ),
        ),
        teach="Train from equal weights and from random ones, and compare the units of a layer.",
        explanation=(
            "Units that start with the same weights get the same gradients and stay the same, so "
            "the weights must be random; the biases can then be zero. A unit adds up $n^{[l-1]}$ "
            r"terms, whose sum grows like $\sqrt{n^{[l-1]}}$, and dividing by that keeps $z$ about "
            "the size of the inputs. Draw with `standard_normal`, which is centred on 0, and not "
            "with `random`, which is never negative."
        ),
    )
)

register(
    Exercise(
        initialization.initialize_parameters_he,
        _cases,
        returns=("parameters",),
        compare=partial(_compare, "initialize_parameters_he", lambda n: ((2 / n) ** 0.5,) * 2),
        is_random=True,
        remarks=(_SEED_UNUSED,),
        hints=(
            "Start from initialize_parameters_deep. Only the scale of W changes.",
            "The scale is different in each layer: it depends on how many inputs a unit adds up.",
            "The variance should be 2 / n_prev. Multiplying by c multiplies a variance by c².",
        ),
        mistakes=(
            *_MISTAKES,
            Mistake(
                "init-scale",
                _weights(lambda _: True),
                "Only at He's scale does a ReLU layer pass on a signal of the size that it got. "
                "Check three things: the 2, the square root, and that n is the size of the "
                "layer before.",
                teach=_TEACH_WEIGHT_SCALE,
            ),
        ),
        teach=(
            "Follow the mean square of the activations through one ReLU layer, and solve for the "
            "scale that keeps it."
        ),
        explanation=(
            "A sum of $n^{[l-1]}$ weighted inputs multiplies the mean square of the signal by "
            "$n^{[l-1]}$ times the weights' variance, and ReLU then discards half of it. A "
            "variance of $2 / n^{[l-1]}$ makes up for both. What you multiply the draws by is the "
            "standard deviation, so the square root covers the whole fraction, and $n$ is the "
            "size of the layer *before*."
        ),
    )
)
