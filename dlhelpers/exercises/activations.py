"""Exercises on the activation functions and their backward steps."""

from collections.abc import Callable
from inspect import unwrap
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import activations
from dlhelpers.reference.activation_table import TAUGHT_ACTIVATIONS
from dlhelpers.reference.arrays import Array

from .advice import (
    TEACH_ACTIVATIONS,
    TEACH_BRACKETS,
    TEACH_CHAIN_RULE,
    TEACH_SIGMOID,
    TEACH_SIGMOID_SLOPE,
)
from .samples import layers
from .shared_mistakes import WRONG_SIGN

Curve = Callable[[Array], Any]


def logistic(Z: Array) -> Array:
    return activations.sigmoid(Z)[0]


def logistic_slope(Z: Array) -> Array:
    return activations.sigmoid_backward(np.ones_like(Z), Z)


def _misbracketed(outer: int, inner: int) -> list[Curve]:
    return [
        lambda Z: 1 / (1 + outer * np.exp(inner * Z)),
        lambda Z: 1 + outer * np.exp(inner * Z),
        lambda Z: outer * np.exp(inner * Z),
        lambda Z: 1 / np.exp(outer + inner * Z),
        lambda Z: np.exp(inner * Z) / (1 + outer * np.exp(-inner * Z)),
        lambda Z: outer / (1 + np.exp(inner * Z)),
        lambda Z: (1 + np.e) ** (inner * Z),
    ]


NOT_SIGMOIDS = [curve for signs in product((1, -1), repeat=2) for curve in _misbracketed(*signs)]
WHY_FORMULA = (
    "A sigmoid stays between 0 and 1 and rises with Z, and this curve does not. Look at the "
    "brackets round the denominator, and at the sign in the exponent."
)


def _forward_cases(rng: Generator) -> list[Case]:
    inputs = [*(x.Z for x in layers(rng) if not x.probe), np.linspace(-20, 20, 15).reshape(3, 5)]
    cases = [Case((Z,), {"n[l]": Z.shape[0], "m": Z.shape[1]}) for Z in inputs]
    return [*cases, Case((np.array([[-1000.0, 1000.0]]),), probe="saturated")]


def _backward_cases(rng: Generator) -> list[Case]:
    return [x.case(x.dA, 3 * x.Z) for x in layers(rng)]


def struggles_when_saturated(e: Evidence) -> bool:
    probe = e.probe("saturated")
    return probe is not None and (probe.observation.warned or bool(probe.observation.crash))


def _took_the_maximum(e: Evidence) -> bool:
    if e.crash and e.crash.inside in ("max", "amax", "_amax"):
        return True
    arguments = e.witness.case.args
    Z = arguments[0] if len(arguments) == 1 else arguments[1] @ arguments[0] + arguments[2]
    if e.group != "A" or not e.fault or e.fault.kind != "shape":
        return False
    from_Z = np.isclose(np.reshape(e.fault.got, (-1, 1)), np.append(Z, 0)).any(axis=1)
    return np.size(e.fault.got) < Z.size and bool(from_Z.all())


MAX_NOT_MAXIMUM = Mistake(
    "max-not-maximum",
    _took_the_maximum,
    "np.max looks for the largest entry of one array, and takes its second argument for an axis. "
    "ReLU compares each entry with 0, which a function with a very similar name does.",
    teach=(
        "Contrast operations on each entry (np.maximum, np.where, np.exp) with "
        "those that want or give one number (if, max, np.max, math.exp)."
    ),
)

register(
    Exercise(
        unwrap(activations.sigmoid),
        _forward_cases,
        returns=("A", "cache"),
        hints=(
            "np.exp works on every entry of an array at once, so you need no loop.",
            "The whole of 1 + e^(-Z) is the denominator, so it needs brackets.",
            "Compute A from the equation, and then return two things: A, and Z as the cache.",
        ),
        mistakes=(
            Mistake("sigmoid-formula", gives("A", *NOT_SIGMOIDS), WHY_FORMULA, teach=TEACH_SIGMOID),
            Mistake(
                "wrong-activation",
                gives("A", lambda Z: np.maximum(0, Z), np.tanh),
                "That is another activation. The sigmoid's values lie between 0 and 1.",
                teach=TEACH_ACTIVATIONS,
            ),
        ),
        remarks=(
            Mistake(
                "overflow",
                struggles_when_saturated,
                "Good to know: at Z = -1000, np.exp overflows and NumPy warns. It does no harm "
                "in these lessons.",
            ),
        ),
        teach="Sketch the sigmoid, and test a formula for it at -10, 0 and 10.",
        explanation=(
            "`np.exp` works on every entry at once, so $1 / (1 + e^{-z})$ can be typed as it is "
            "written, provided that the whole denominator is in brackets. Check it at the ends: a "
            "large $z$ makes $e^{-z}$ tiny and the result nearly 1, and a very negative $z$ gives "
            "nearly 0. The cache is the input $Z$, because the backward pass will need the slope "
            "at that very place."
        ),
    )
)

register(
    Exercise(
        activations.relu,
        _forward_cases,
        returns=("A", "cache"),
        hints=(
            "Each entry of A is the larger of two numbers: 0, and that entry of Z.",
            "np.max finds the largest entry of one array. Its neighbour np.maximum compares two, "
            "entry by entry.",
            "Build A as a new array, and return A and the untouched Z.",
        ),
        mistakes=(
            MAX_NOT_MAXIMUM,
            Mistake(
                "wrong-activation",
                gives("A", logistic),
                "That is the sigmoid. ReLU leaves positive entries as they are.",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "wrong-activation",
                gives("A", lambda Z: np.minimum(0, Z)),
                "That keeps the negative entries. ReLU keeps the positive ones.",
                teach=TEACH_ACTIVATIONS,
            ),
        ),
        teach=(
            "Contrast np.max with np.maximum on one small array, and show that Z must survive as "
            "the cache."
        ),
        explanation=(
            "`np.maximum(0, Z)` compares each entry with 0 and keeps the larger, whereas `np.max` "
            "would search one array for its largest entry. It also builds a new array, and that "
            "matters. `Z[Z < 0] = 0` gives the same numbers, but overwrites the caller's $Z$, "
            "which is meant to go into the cache as it came."
        ),
    )
)


def _through(curve: Curve) -> Callable[[Array, Array], Any]:
    return lambda dA, Z: dA * curve(Z) * (1 - curve(Z))


_WHY_CHAIN = (
    "That is the activation's slope alone. The chain rule multiplies it by the gradient that "
    "arrives from above; without dA, the layer never hears what the error was."
)
WHY_DERIVATIVE_OF_Z = (
    "The slope s(1 - s) is written in terms of the sigmoid's output, s. The cache holds its "
    "input, Z, so there is one step to take first."
)
WHY_MASK = (
    "The entries are kept or dropped by the sign of dA. But what closes a ReLU is its input: "
    "a negative gradient must pass through an open unit. Look at what you compare with 0."
)

register(
    Exercise(
        activations.sigmoid_backward,
        _backward_cases,
        returns=("dZ",),
        hints=(
            "dZ is dA times the sigmoid's slope at Z, entry by entry.",
            "The slope is s(1 - s), where s is the sigmoid of Z. The cache is Z, not s.",
            "Your sigmoid returns two things, so get s with: s, _ = sigmoid(cache).",
        ),
        mistakes=(
            Mistake(
                "derivative-of-z",
                gives("dZ", _through(lambda Z: Z), lambda dA, Z: Z * (1 - Z)),
                WHY_DERIVATIVE_OF_Z,
                teach=TEACH_SIGMOID_SLOPE,
            ),
            Mistake(
                "chain-rule-missing",
                gives("dZ", lambda dA, Z: logistic_slope(Z)),
                _WHY_CHAIN,
                teach=TEACH_CHAIN_RULE,
            ),
            WRONG_SIGN,
            Mistake(
                "sigmoid-formula",
                gives("dZ", *map(_through, NOT_SIGMOIDS)),
                WHY_FORMULA,
                teach=TEACH_SIGMOID,
            ),
            Mistake(
                "wrong-activation",
                gives("dZ", activations.relu_backward),
                "That is ReLU's slope, 0 or 1. The sigmoid's changes smoothly with Z.",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "value-for-slope",
                gives("dZ", lambda dA, Z: dA * logistic(Z)),
                "dA is multiplied by the sigmoid's value. The chain rule needs its slope.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "slope-at-gradient",
                gives(
                    "dZ",
                    lambda dA, Z: dA * logistic_slope(dA),
                    lambda dA, Z: Z * logistic_slope(dA),
                ),
                "The slope is taken at dA. It belongs at Z, the sigmoid's input.",
                teach=TEACH_CHAIN_RULE,
            ),
        ),
        teach=(
            "Derive the slope s(1 - s), and point out that s is the output while the cache is the "
            "input."
        ),
        explanation=(
            "By the chain rule, $dZ$ is the gradient that arrives, $dA$, times the sigmoid's "
            "slope, entry by entry. That slope is $s(1 - s)$, where $s$ is the sigmoid's "
            "*output*. The cache holds its input, so $s$ has to be computed again first: `cache * "
            "(1 - cache)` is the usual slip."
        ),
    )
)

register(
    Exercise(
        activations.relu_backward,
        _backward_cases,
        returns=("dZ",),
        hints=(
            "ReLU's slope is 1 where Z is positive and 0 elsewhere. dZ is dA times that slope.",
            "The comparison Z > 0 gives an array of True and False, which multiply as 1 and 0.",
            "The cache is Z. Make a new array: dA where Z > 0, and 0 elsewhere. See np.where.",
        ),
        mistakes=(
            Mistake(
                "mask-from-gradient",
                gives("dZ", lambda dA, Z: dA * (dA > 0), lambda dA, Z: 1.0 * (dA > 0)),
                WHY_MASK,
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "chain-rule-missing",
                gives("dZ", lambda dA, Z: 1.0 * (Z > 0)),
                _WHY_CHAIN,
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "comparison-brackets",
                gives("dZ", lambda dA, Z: 1.0 * (dA * Z > 0)),
                "Every entry is True or False, so the size of the gradient is lost. Python "
                "multiplies before it compares: look at your brackets.",
                teach=TEACH_BRACKETS,
            ),
            Mistake(
                "wrong-activation",
                gives("dZ", activations.sigmoid_backward),
                "That is the sigmoid's slope. ReLU's is 0 or 1.",
                teach=TEACH_ACTIVATIONS,
            ),
            WRONG_SIGN,
            Mistake(
                "mask-reversed",
                gives("dZ", lambda dA, Z: dA * (Z < 0)),
                "The test is the wrong way round: the gradient passes where Z is positive.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "value-for-slope",
                gives("dZ", lambda dA, Z: dA * np.maximum(0, Z), lambda dA, Z: np.maximum(0, Z)),
                "That uses ReLU's value. The chain rule needs its slope, which is 0 or 1.",
                teach=TEACH_CHAIN_RULE,
            ),
        ),
        teach=(
            "Draw ReLU as a gate that Z opens, and send one positive and one negative gradient "
            "through it."
        ),
        explanation=(
            "ReLU's slope is 1 where $Z$ is positive and 0 elsewhere, so it works as a gate: the "
            "gradient passes unchanged, or not at all. What opens the gate is the sign of $Z$, "
            "which is in the cache, and never the sign of $dA$. A negative gradient must get "
            "through an open unit, since it is the news that this unit should have been more "
            "active."
        ),
    )
)


def _named_cases(rng: Generator) -> list[Case]:
    general, _, one_example, *_ = layers(rng)
    return [x.case(x.Z, name) for x in (general, one_example) for name in TAUGHT_ACTIVATIONS]


def _as(name: str) -> Callable[[Array, str], Array]:
    return lambda Z, _: activations.activate(Z, name)


register(
    Exercise(
        unwrap(activations.activate),
        _named_cases,
        returns=("A",),
        hints=(
            "Write one branch of if and elif for each name in the table.",
            "relu and sigmoid return A and a cache, so unpack them. np.tanh returns A alone.",
            "For softmax, take np.exp of Z. Its sum over axis 0 has one total for each column.",
            "For leaky ReLU, the condition is Z > 0, and the two choices are Z and a hundredth of "
            "Z. The linear branch has nothing to compute.",
        ),
        mistakes=(
            Mistake(
                "not-unpacked",
                lambda e: isinstance(e.trial.observation.value, tuple),
                "activate returns A alone. relu and sigmoid give a cache too, so unpack them.",
            ),
            Mistake(
                "first-row-only",
                gives("A", lambda Z, name: activations.activate(Z, name)[0]),
                "That is only the first row. Unlike relu and sigmoid, this returns no cache, so "
                "there is nothing to pick out with [0].",
            ),
            Mistake(
                "wrong-activation",
                gives("A", *map(_as, TAUGHT_ACTIVATIONS)),
                "That is what another of the six activations gives. Look at which branch this "
                "name reaches, and at its spelling.",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "softmax-axis",
                gives(
                    "A",
                    lambda Z, _: np.exp(Z) / np.exp(Z).sum(),
                    lambda Z, _: np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True),
                ),
                "That mixes different examples. Each example is a column, and each column should "
                "add up to 1 by itself. Look at the axis of your sum.",
            ),
            Mistake(
                "leak-size",
                lambda e: e.argument("activation") == "leaky_relu" and e.faulty("value"),
                "Leaky ReLU keeps positive entries, and multiplies the others by 0.01.",
            ),
        ),
        teach="Draw each activation, and note which of the helpers return a cache as well as A.",
        explanation=(
            "This is only a switch, with a branch for each name. The catch is that the helpers "
            "differ: `relu` and `sigmoid` return a pair that must be unpacked, while `np.tanh` "
            "returns $A$ alone. The last branch raises an error on purpose, because "
            "a misspelt name that fell through to linear would give a network that runs and "
            "learns badly, with nothing to say why."
        ),
    )
)
