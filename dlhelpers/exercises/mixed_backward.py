"""Exercises on backward steps that the lesson leaves to the learner: other slopes, another loss."""

from collections.abc import Callable
from inspect import unwrap
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, either, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import activations, mixed
from dlhelpers.reference.activations import activate, activate_backward
from dlhelpers.reference.arrays import Array, Cache, Gradients
from dlhelpers.reference.backward import linear_backward
from dlhelpers.reference.multiclass import one_hot

from .advice import TEACH_ACTIVATIONS, TEACH_AVERAGING, TEACH_CHAIN_RULE, TEACH_LAYER_LOOP
from .backward_pass import SPARE_GRADIENTS, skips_a_layer
from .samples import EPSILON_TOLERANCE, Layer, different_sizes, labels, layer, random_parameters
from .shared_mistakes import AVERAGING, CACHE_PART, DB_SHAPE, PRODUCTS, WHY_SKIPS, WRONG_SIGN

_TEACH_TANH = (
    "Differentiate tanh with the quotient rule, and test the result with a nudge (lesson 4, On "
    "your own)."
)


def _any_layer(rng: Generator) -> Layer:
    n_prev, n, m = different_sizes(rng, 3)
    return layer(rng, n_prev, n, m)


def _slope_cases(rng: Generator) -> list[Case]:
    names = ("tanh", "leaky_relu", "linear", "relu", "sigmoid")
    drawn = [_any_layer(rng) for _ in names]
    return [x.case(x.dA, x.Z, name) for x, name in zip(drawn, names, strict=True)]


def _slope(activation: str, *slopes: Callable[[Array], Any]) -> Test:
    """For this activation, dA was multiplied by one of these functions of Z."""
    variants = [lambda dA, Z, _, slope=slope: dA * slope(Z) for slope in slopes]
    matches = gives("dZ", *variants)
    return lambda e: e.argument("activation") == activation and matches(e)


register(
    Exercise(
        unwrap(activations.activate_backward),
        _slope_cases,
        returns=("dZ",),
        hints=(
            "Every branch is equation (1): dA times that activation's slope at Z. You have "
            "written two of them already. Sketch leaky ReLU and the linear one, and read off "
            "their slopes.",
            "For tanh, call the top of the fraction u and the bottom v. The derivative of u is v, "
            "and that of v is u. Put these into the quotient rule, (u'v - uv') / v².",
            "The quotient rule gives (v² - u²) / v². Split that into two fractions, and "
            "remember what u / v is.",
        ),
        mistakes=(
            Mistake(
                "chain-rule-missing",
                gives("dZ", lambda dA, Z, name: activate_backward(np.ones_like(Z), Z, name)),
                "That is the slope alone, and the slope is right. The chain rule multiplies it "
                "by the gradient that arrives.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "mask-from-gradient",
                gives("dZ", lambda dA, Z, name: activate_backward(dA, dA, name)),
                "The slope was chosen by dA. Which part of the curve a unit is on was settled on "
                "the way forward, by Z.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "value-for-slope",
                gives(
                    "dZ",
                    lambda dA, Z, name: dA * activate(Z, name),
                    lambda dA, Z, name: activate(dA, name),
                ),
                "That uses the activation itself. The way back needs its slope: how far a moves "
                "when z is nudged.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "derivative-of-z",
                _slope("tanh", lambda Z: 1 - Z**2),
                "The form is right, but it is a formula in tanh's output, and Z is its input.",
                teach=_TEACH_TANH,
            ),
            Mistake(
                "sigmoid-slope-for-tanh",
                _slope(
                    "tanh",
                    lambda Z: np.tanh(Z) * (1 - np.tanh(Z)),
                    lambda Z: activate_backward(np.ones_like(Z), Z, "sigmoid"),
                ),
                "That is the sigmoid's rule. The two curves look alike, but tanh is steepest at "
                "0, where its slope is 1. Try your formula there.",
                teach=_TEACH_TANH,
            ),
            Mistake(
                "tanh-algebra",
                lambda e: e.argument("activation") == "tanh" and e.faulty("value"),
                "tanh's slope is 1 at z = 0, is the same at z as at -z, and fades to 0 on both "
                "sides. See which of these your formula breaks, and look at its signs and squares.",
                teach=_TEACH_TANH,
            ),
            Mistake(
                "leak-slope",
                _slope(
                    "leaky_relu",
                    lambda Z: Z > 0,
                    lambda Z: np.where(Z > 0, 1, 0.1),
                    lambda Z: np.where(Z > 0, 1, -0.01),
                    lambda Z: np.where(Z > 0, 1, 0.01 * Z),
                ),
                "The open side is right. Left of 0, leaky ReLU is the straight line 0.01 z: what "
                "is that line's slope?",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "chain-rule-missing",
                gives("dZ", lambda dA, Z, name: np.where(Z > 0, dA, 0.01)),
                "Left of 0 you return the slope itself. There too it must multiply dA.",
                teach=TEACH_CHAIN_RULE,
            ),
        ),
        teach=(
            "Sketch each activation above its slope, and test one derived slope against a nudge."
        ),
        explanation=(
            r"Every branch is $dZ = dA \odot g'(Z)$, and only the slope differs. Leaky ReLU is "
            "two straight lines, of slopes 1 and 0.01, and the linear activation has slope 1 "
            r"everywhere. Write $\tanh z = u / v$; since $u' = v$ and $v' = u$, the quotient rule "
            r"gives $(v^2 - u^2) / v^2 = 1 - \tanh^2 z$. As with the sigmoid, that is a formula in "
            "the unit's output, so putting $Z$ straight into it is the usual slip."
        ),
    )
)


def _error_cases(rng: Generator) -> list[Case]:
    cases = []
    for name in ("linear", "sigmoid", "tanh", "relu", "leaky_relu"):
        x = _any_layer(rng)
        n, m = x.Z.shape
        about = f'n[L] = {n}, m = {m}, activation "{name}"'
        Y = rng.uniform(size=(n, m))
        cases.append(Case((x.Z, Y, name), {"n[L]": n, "m": m}, about))
    return cases


def _from_miss(dAL: Callable[[Array], Any]) -> Test:
    """dAL was taken to be this function of AL - Y."""
    return gives("dZL", lambda Z, Y, g: activate_backward(dAL(activate(Z, g) - Y), Z, g))


register(
    Exercise(
        mixed.squared_error_backward,
        _error_cases,
        returns=("dZL",),
        hints=(
            "There are two steps from ZL to the loss: ZL to AL, and AL to the loss. Go back "
            "through them one at a time.",
            "Differentiate ½ (a - y)² with respect to a, with y held still. That is dAL, entry "
            "by entry.",
            "Get AL from activate, form dAL from it, and let activate_backward take the last step.",
        ),
        mistakes=(
            WRONG_SIGN,
            Mistake(
                "half-forgotten",
                either(_from_miss(lambda miss: 2 * miss), _from_miss(lambda miss: miss / 2)),
                "Differentiating a square brings down a 2, and the loss has a ½ in front. One of "
                "the two is missing.",
            ),
            Mistake(
                "averaged-twice",
                _from_miss(lambda miss: miss / miss.shape[1]),
                "Each column of dZ belongs to one example's own loss. The mean is taken later, by "
                "linear_backward, so a 1/m here would be one too many.",
                teach=TEACH_AVERAGING,
            ),
            Mistake(
                "value-for-slope",
                either(_from_miss(lambda miss: miss**2 / 2), _from_miss(np.square)),
                "That is the squared error itself. The way back starts from its slope.",
            ),
            Mistake(
                "activation-skipped",
                gives("dZL", lambda Z, Y, g: activate(Z, g) - Y),
                "That is dAL. With cross-entropy the sigmoid's slope cancelled, but here nothing "
                "cancels it, so the step back through the activation is still to be taken.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "z-for-a",
                gives(
                    "dZL",
                    lambda Z, Y, g: Z - Y,
                    lambda Z, Y, g: activate_backward(Z - Y, Z, g),
                ),
                "ZL is compared with Y. The prediction is what the activation makes of ZL.",
            ),
            Mistake(
                "slope-at-a",
                gives(
                    "dZL",
                    lambda Z, Y, g: activate_backward(activate(Z, g) - Y, activate(Z, g), g),
                ),
                "The activation's slope is taken at AL. It belongs at the activation's input.",
                teach=TEACH_CHAIN_RULE,
            ),
        ),
        teach=(
            "Draw z, a and the loss as a chain of two steps, and find each step's slope "
            "separately (lesson 4, On your own)."
        ),
        explanation=(
            r"The slope of $\frac{1}{2}(a - y)^2$ is $a - y$, and the half is there to cancel the "
            "2. That is $dA$, so it still has to go back through the activation. For a linear "
            "output this changes nothing, and the sweep starts from $A - Y$ once more. For a "
            "sigmoid it multiplies by a slope that is nearly 0 when the network is confidently "
            "wrong, which is why a sigmoid is paired with cross-entropy instead."
        ),
    )
)


def _network_case(rng: Generator, names: list[str], dims: list[int], m: int, probe: str) -> Case:
    """A pass in which every layer has a gradient, and a small epsilon doesn't matter."""
    n = dims[-1]
    while True:
        X = rng.normal(size=(dims[0], m))
        AL, caches = mixed.mixed_forward(X, random_parameters(rng, dims), names)
        if names[-1] == "linear":
            Y = rng.normal(size=(n, m))
        elif names[-1] == "softmax":
            Y = one_hot(rng.integers(n, size=(1, m)), n)
        else:
            Y = labels(rng, m)
        grads = mixed.mixed_backward(AL, Y, caches, names)
        moderate = names[-1] == "linear" or np.abs(AL - 0.5).max() < 0.48
        both_sides = all(0.25 < np.mean(Z > 0) < 0.9 for _, Z in caches[:-1])
        if moderate and both_sides and all(np.abs(g).max() > 1e-2 for g in grads.values()):
            break
    sizes = {f"n[{l}]": size for l, size in enumerate(dims)} | {"m": m}
    about = f"layer sizes {dims}, m = {m}, activations {names}"
    args = (AL, Y, caches, names)
    return Case(args, sizes, about, probe, leads=len(names) == 1, tolerance=EPSILON_TOLERANCE)


def _network_cases(rng: Generator) -> list[Case]:
    cases = []
    for names in (
        ["tanh", "leaky_relu", "relu", "sigmoid"],
        ["sigmoid", "linear"],
        ["sigmoid"],
        ["relu", "linear", "tanh", "linear"],
        ["leaky_relu", "tanh", "softmax"],
        ["sigmoid", "relu", "sigmoid"],  # a name doesn't tell which layer is the output
    ):
        *dims, m = different_sizes(rng, len(names) + 2)
        if names[-1] == "sigmoid":
            dims[-1] = 1
        cases.append(_network_case(rng, names, dims, m, probe=""))
    names = ["tanh", "leaky_relu", "relu", "linear"]
    return [*cases, _network_case(rng, names, [6] * 5, 7, probe="equal")]


def _sweep(
    start: Callable[[Array, Array, str], Array] = lambda miss, Z, name: miss,
    name_of: Callable[[list[str], int], str] = lambda names, l: names[l - 1],
    Z_of: Callable[[list[Cache], int], Array] = lambda caches, l: caches[l - 1][1],
) -> Test:
    """The backward pass with one part exchanged: its start, or hidden layer l's name or Z."""

    def run(AL: Array, Y: Array, caches: list[Cache], names: list[str]) -> Gradients:
        grads = {}
        dZ = start(AL - Y, caches[-1][1], names[-1])
        for l in range(len(caches), 0, -1):
            dA, grads[f"dW{l}"], _ = linear_backward(dZ, caches[l - 1][0])
            if l > 1:
                dZ = activate_backward(dA, Z_of(caches, l - 1), name_of(names, l - 1))
        return grads

    return gives("dW", run, loosely=True)


def _only_softmax_fails(e: Evidence) -> bool:
    return all(trial.case.args[3][-1] == "softmax" for trial in e.failures)


register(
    Exercise(
        mixed.mixed_backward,
        _network_cases,
        returns=("grads",),
        spare_keys=SPARE_GRADIENTS,
        hints=(
            "What is dZ for a sigmoid with cross-entropy? And for a linear output with half the "
            "squared error? Write the two side by side.",
            "The output layer is as in L_model_backward. For a hidden layer, "
            "linear_activation_backward knows only two names, so take its two steps yourself.",
            "Layer l has the cache caches[l - 1] and the name activations[l - 1]. Give the "
            "latest dA, with that Z and that name, to activate_backward, and its result to "
            "linear_backward.",
        ),
        mistakes=(
            Mistake(
                "softmax-start",
                _only_softmax_fails,
                "Only the softmax output is wrong. With cross-entropy it starts from the same dZ "
                "as the sigmoid does.",
            ),
            Mistake(
                "dz-as-da",
                _sweep(start=activate_backward),
                "The output layer's activation is undone twice. With the cost that goes with it, "
                "AL - Y is already dZ.",
            ),
            Mistake(
                "wrong-activation",
                either(
                    _sweep(name_of=lambda names, l: names[l]),
                    _sweep(name_of=lambda names, l: names[l - 2]),
                    _sweep(name_of=lambda names, l: "relu"),
                    _sweep(
                        name_of=lambda names, l: "relu" if names[l - 1] == "relu" else "sigmoid"
                    ),
                ),
                "A hidden layer is sent back through an activation that is not its own. Layers "
                "count from 1 and the list from 0. Look at the name that each layer is given.",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "activation-skipped",
                _sweep(name_of=lambda names, l: "linear"),
                "In the hidden layers, dA goes into the linear step without passing back through "
                "the activation.",
            ),
            Mistake(
                "wrong-cache",
                _sweep(Z_of=lambda caches, l: caches[l][1]),
                "The dA that layer l hands down belongs to layer l - 1, so it goes back through "
                "that layer's activation, at that layer's Z.",
            ),
            Mistake(
                "slope-at-a",
                _sweep(Z_of=lambda caches, l: caches[l][0][0]),
                "The activation's slope is taken at its output, A. activate_backward wants its "
                "input, Z, which is the second part of the layer's cache.",
                teach=TEACH_CHAIN_RULE,
            ),
            CACHE_PART,
            *DB_SHAPE,
            *AVERAGING,
            Mistake("skips-layer", skips_a_layer, WHY_SKIPS, teach=TEACH_LAYER_LOOP),
            *PRODUCTS,
        ),
        teach=(
            "Tabulate the backward loop for three layers: which cache, which Z and which "
            "activation each step uses."
        ),
        explanation=(
            "Each output activation is paired with the cost that makes its $dZ$ equal to "
            "$A^{[L]} - Y$, so the start needs no `if`. From there the two steps alternate: "
            "`linear_backward` turns a layer's $dZ$ into its gradients and the $dA$ of the layer "
            "below, and `activate_backward` turns that into the next $dZ$. The slip to watch for "
            "is in the counting, since that second step needs the $Z$ and the name of the layer "
            "*below*."
        ),
    )
)
