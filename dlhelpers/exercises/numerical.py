"""Exercises on checking gradients by nudging."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import near
from dlhelpers.reference import numerical
from dlhelpers.reference.arrays import Array, CostFunction, Gradients, Parameters

from .samples import different_sizes, random_parameters
from .shared_mistakes import WRONG_SIGN

_TEACH_CHORD = (
    "Draw the chord from -epsilon to +epsilon, for one entry at a time (lesson 4, Trust, but "
    "measure)."
)
_TEACH_RELATIVE_ERROR = (
    "Scale two gradients by 1,000: their distance changes, and their relative error must not "
    "(lesson 4, Trust, but measure)."
)


def _curved_cost(parameters: Parameters) -> float:
    """Every entry affects every other's slope, so one that is left nudged shows."""
    cubes = sum(np.sum(value**3) for value in parameters.values())
    return float(cubes + sum(np.sum(value) for value in parameters.values()) ** 2)


def _gradient_cases(rng: Generator) -> list[Case]:
    dims = different_sizes(rng, 3)
    parameters = random_parameters(rng, dims)
    sizes = {f"n[{l}]": n for l, n in enumerate(dims)}
    return [
        Case(
            (_curved_cost, parameters, name, epsilon),
            sizes,
            f'layer sizes {dims}, name "{name}", epsilon = {epsilon}',
        )
        for name, epsilon in (("W1", 0.1), ("b2", 0.05), ("W2", 1e-6))
    ]


def _one_sided(side: int, width: int) -> Callable[..., Array]:
    def run(cost_of: CostFunction, parameters: Parameters, name: str, epsilon: float) -> Array:
        gradient, here = np.zeros_like(parameters[name]), cost_of(parameters)
        for index in np.ndindex(gradient.shape):
            moved = parameters[name].copy()
            moved[index] += side * epsilon
            gradient[index] = (cost_of(parameters | {name: moved}) - here) / (
                side * width * epsilon
            )
        return gradient

    return run


def _all_equal(e: Evidence) -> bool:
    return e.faulty("value", "shape") and e.fault is not None and len(np.unique(e.fault.got)) == 1


register(
    Exercise(
        numerical.numerical_gradient,
        _gradient_cases,
        returns=("gradient",),
        hints=(
            "Start with zeros in the shape of parameters[name], and fill in one entry in each "
            "pass of: for index in np.ndindex(gradient.shape).",
            "For each entry you need two costs: with that entry raised by epsilon, and with it "
            "lowered by epsilon. Every other entry stays as it was.",
            "Remember the entry's old value. Set it to old + epsilon and call "
            "cost_of(parameters), do the same for old - epsilon, and then put the old value back.",
        ),
        mistakes=(
            Mistake(
                "cost-of-argument",
                lambda e: e.crash and e.crash.inside == _curved_cost.__name__,
                "cost_of could not use what it was given. It runs the whole network, so it takes "
                "the whole dictionary of parameters, with the nudged array in it.",
                teach=_TEACH_CHORD,
            ),
            Mistake(
                "modifies-input",
                lambda e: not e.crash and e.trial.observation.changed,
                "An entry is left nudged, so each later slope is measured at the wrong place and "
                "the network is changed. Put each entry back, or work on a copy of the array.",
            ),
            WRONG_SIGN,
            Mistake(
                "step-width",
                lambda e: e.scaled(lambda case, f: near(f, 2) or near(f, case.args[3] ** 2)),
                "The two points are 2 epsilon apart, and the whole of that is the denominator.",
                teach=_TEACH_CHORD,
            ),
            Mistake(
                "one-sided",
                gives("", _one_sided(1, 2), _one_sided(-1, 2)),
                "One of the two costs is taken at the unmoved point, so the slope comes out about "
                "half as large. After a step up, one step down only brings you back.",
                teach=_TEACH_CHORD,
            ),
            Mistake(
                "one-sided",
                gives("", _one_sided(1, 1), _one_sided(-1, 1)),
                "One of the two costs is taken at the unmoved point. That slope is off by about "
                "epsilon, where stepping to both sides is off by about epsilon squared.",
                teach=_TEACH_CHORD,
            ),
            Mistake(
                "ignores-argument",
                gives("", lambda *args: numerical.numerical_gradient(*args[:3])),
                "It uses a step of its own, and not the epsilon that it was given.",
            ),
            Mistake(
                "not-one-entry",
                _all_equal,
                "Every entry has the same slope. Either cost_of never sees the nudge, or the two "
                "nudged versions are one array, or all entries are nudged at once.",
                teach=_TEACH_CHORD,
            ),
        ),
        teach="Draw the chord from -epsilon to +epsilon on a curve, for one entry at a time.",
        explanation=(
            r"A slope is a rise over a run: move one entry up by $\varepsilon$ and down by "
            r"$\varepsilon$, and divide the change in the cost by the distance between the two "
            r"points, which is $2\varepsilon$. Every other entry must stay where it was, or you "
            "measure a mixture of slopes. Adding a `nudge` that is zero everywhere else makes a "
            "new array each time, so there is nothing to put back afterwards."
        ),
    )
)


def _check_cases(rng: Generator) -> list[Case]:
    cases = []
    for dims in ([4, 3, 2], [3, 2], [2, 4, 3, 2]):
        parameters = random_parameters(rng, dims)
        grads = {}
        for position, name in enumerate(parameters):
            right = numerical.numerical_gradient(_curved_cost, parameters, name)
            noise = np.abs(right).max() * rng.normal(size=right.shape)
            grads[f"d{name}"] = right if position == 2 else 0.5 * right + noise
        about = f"layer sizes {dims}, and gradients that are wrong on purpose"
        cases.append(Case((_curved_cost, parameters, grads), about=about, tolerance=1e-4, scale=1))
    return cases


def _errors(measure: Callable[[Array, Array], Any]) -> Callable[..., dict[str, Any]]:
    def run(cost_of: CostFunction, parameters: Parameters, grads: Gradients) -> dict[str, Any]:
        return {
            name: measure(
                grads[f"d{name}"], numerical.numerical_gradient(cost_of, parameters, name)
            )
            for name in parameters
        }

    return run


_norm = np.linalg.norm

register(
    Exercise(
        numerical.gradient_check,
        _check_cases,
        returns=("errors",),
        hints=(
            'Loop over the names in parameters. The gradient of "W1" is grads["d" + "W1"].',
            "numerical_gradient(cost_of, parameters, name) gives the array to compare it with.",
            "Use np.linalg.norm three times. Divide the norm of the difference by the sum of the "
            "two norms, plus 1e-12.",
        ),
        mistakes=(
            Mistake(
                "not-relative",
                gives("", _errors(lambda a, b: _norm(a - b))),
                "That is the distance itself, which is small for any small gradient, right or "
                "wrong. Divide it by the sizes of the two.",
                teach=_TEACH_RELATIVE_ERROR,
            ),
            Mistake(
                "norm-placement",
                gives(
                    "",
                    _errors(lambda a, b: _norm(a - b) / _norm(a + b)),
                    _errors(lambda a, b: _norm(a - b) / _norm(a) + _norm(b)),
                    _errors(lambda a, b: (_norm(a) - _norm(b)) / (_norm(a) + _norm(b))),
                    _errors(lambda a, b: abs(_norm(a) - _norm(b)) / (_norm(a) + _norm(b))),
                ),
                "Look at the brackets. On top, subtract and then take one norm. Below, take two "
                "norms and then add.",
                teach=_TEACH_RELATIVE_ERROR,
            ),
            Mistake(
                "wrong-key",
                lambda e: e.raised("KeyError") or e.faulty("stray"),
                'parameters and the result have keys such as "W1". Only grads has "dW1".',
            ),
        ),
        teach=(
            "Scale two gradients by 1,000, and ask which measure of their difference stays the "
            "same."
        ),
        explanation=(
            "The distance between two gradients means little by itself, because tiny gradients "
            "are close together even when one is quite wrong. Dividing by their sizes gives an "
            "error from 0 to 1 that doesn't depend on the scale. Mind the order: on top you "
            "subtract and then take one norm, and below you take two norms and then add. The "
            "`1e-12` only prevents $0/0$ when both gradients vanish."
        ),
    )
)
