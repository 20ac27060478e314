"""One hidden layer, set by hand. Any weights pass that do the job with the units allowed."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Fault, Finding
from dlhelpers.checking.evidence import Evidence, Test
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import hidden_layer
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.mixed import mixed_forward
from dlhelpers.reference.requirements import require_parameters

from .advice import TEACH_BUDGET, TEACH_ROWS_RECEIVE
from .exhibits import beside_target, trace
from .properties import Problem, found, verdict
from .samples import no_arguments

_TEACH_RAMPS = (
    "Add ramps from the left, one at each corner, and track the slope so far (lesson 3, Adding "
    "up ramps)."
)
_TEACH_CREASES = (
    "Draw each unit's crease, and shade the side on which it is active (lesson 3, New coordinates)."
)

TOLERANCE = 0.01
RAMP_DOTS = np.array([0.0, 2, 3, 5]), np.array([1.0, 5, 2, 3])
DISC_RADII, RING_RADII = (0.45, 0.3, 0.15, 0.0), (0.7, 0.8, 0.95)


def _unfit(parameters: Any, inputs: int, units: int) -> Problem | None:
    try:
        dims = require_parameters(parameters)
    except (TypeError, ValueError) as error:
        return Problem(str(error), "malformed")
    if len(dims) != 3 or (dims[0], dims[2]) != (inputs, 1):
        return Problem(f"its layer sizes are {dims}, and should be [{inputs}, n, 1].", "malformed")
    if dims[1] > units:
        return Problem(f"it has {dims[1]} hidden units, and may have {units}.", "too large")
    return None


@np.errstate(all="ignore")
def _output_sums(parameters: Parameters, X: Array) -> Array:
    Z2: Array = mixed_forward(X, parameters, ["relu", "linear"])[0][0]
    return Z2


def _along(xs: Array) -> Array:
    """A row of inputs: the dots, and three points between each dot and the next."""
    return np.interp(np.arange(4 * len(xs) - 3) / 4, np.arange(len(xs)), xs)[None]


def _judge_curve(parameters: Any, xs: Array, ys: Array, units: int) -> list[Finding]:
    if problem := _unfit(parameters, 1, units):
        return verdict("the network", parameters, problem)
    X = _along(xs)
    got, want = _output_sums(parameters, X), np.interp(X[0], xs, ys)
    right = np.abs(got - want) <= TOLERANCE
    if right.all():
        return [Finding("outputs", got, want, None)]
    k = int(np.argmin(right))
    text = f"at x = {X[0, k]:g} it gives {got[k]:.4g}, and should give {want[k]:.4g}."
    exhibit = f"{beside_target(X, got, want, right)}\n\n{trace(parameters, X[:, [k]])}"
    fault = Fault("value", "outputs", got, want, text, exhibit=exhibit)
    return [Finding("outputs", got, want, fault)]


def _compare_ramps(_: Case, seen: Observation, __: Mapping[str, Observation]) -> list[Finding]:
    return _judge_curve(seen.value, *RAMP_DOTS, units=3)


def _compare_dots(case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
    xs, ys = case.args
    return _judge_curve(seen.value, xs, ys, units=len(xs))


def _dot_cases(rng: Generator) -> list[Case]:
    """No gap is 1, no two neighbouring slopes are alike, and no curve starts at 0."""
    cases = []
    for n, first in ((4, 1.0), (7, -5.0), (2, -1.0)):
        xs = first + np.cumsum([0, *rng.choice([2, 4], n - 1)])
        ys = rng.choice(np.arange(1.0, 6), n, replace=n > 5) * (-1) ** np.arange(n)
        cases.append(Case((xs, ys), about=f"xs = {xs.tolist()}, ys = {ys.tolist()}"))
    return cases


def _draws(slip: Callable[[Parameters, Array, Array], Parameters]) -> Test:
    """The curve is that of the solution with these parameters changed, whatever its height."""

    def seen(e: Evidence) -> bool:
        if e.group != "outputs" or not e.fault:
            return False
        xs, ys = e.trial.case.args or RAMP_DOTS
        right = hidden_layer.join_the_dots(xs, ys)
        drawn = _output_sums(right | slip(right, xs, ys), _along(xs))
        return bool(np.ptp(e.fault.got - drawn) < TOLERANCE)

    return seen


_FORM_MISTAKES = (
    Mistake(
        "network-shapes",
        found("malformed"),
        "Each entry is a NumPy array with two axes, as in lesson 2. W has a row for each of its "
        "layer's units and a column for each input, and b is a column, even of one number.",
        teach=TEACH_ROWS_RECEIVE,
    ),
    Mistake(
        "over-budget",
        found("too large"),
        "Each unit makes one bend. Count the bends that you really need.",
        teach=TEACH_BUDGET,
    ),
)

_CURVE_MISTAKES = (
    *_FORM_MISTAKES,
    Mistake(
        "starting-height",
        _draws(lambda right, xs, ys: {}),
        "The shape is right, and the whole curve is at the wrong height. Which parameter still "
        "counts when every ramp is 0?",
    ),
    Mistake(
        "slopes-for-changes",
        _draws(lambda right, xs, ys: {"W2": np.cumsum(right["W2"], axis=1)}),
        "Each ramp was given the slope of its own piece. But the earlier ramps don't stop at "
        "the next corner: they are still adding their slopes.",
    ),
    Mistake(
        "corner-sign",
        _draws(lambda right, xs, ys: {"b1": -right["b1"]}),
        "The corners are on the wrong side of 0. A unit bends where its sum, x + b, is 0.",
    ),
    Mistake(
        "rise-for-slope",
        _draws(lambda right, xs, ys: {"W2": np.diff(np.diff(ys), prepend=0)[None]}),
        "That takes each piece's rise for its slope. The dots aren't all 1 apart.",
    ),
)

register(
    Exercise(
        hidden_layer.ramp_network,
        no_arguments,
        returns=("parameters",),
        compare=_compare_ramps,
        hints=(
            "Sketch the curve, and write each piece's slope beside it. Then work from the left.",
            "Let every weight in W1 be 1. Then b1 places the corners, one where each piece "
            "starts, and b2 is the height at x = 0.",
            "The first ramp needs a weight of 2. It goes on rising after x = 2, where the curve "
            "must fall with slope -3. What must the second ramp add to that 2?",
        ),
        mistakes=_CURVE_MISTAKES,
        teach=_TEACH_RAMPS,
        explanation=(
            "The pieces have slopes of $2$, $-3$ and $0.5$, and a ramp starts where each piece "
            "does. A ramp never stops, so its weight is the *change* of slope at its corner: $2$, "
            "then $-5$, then $3.5$. At $x = 0$ all three are silent, and the output's bias gives "
            "the height."
        ),
    )
)

register(
    Exercise(
        hidden_layer.join_the_dots,
        _dot_cases,
        returns=("parameters",),
        compare=_compare_dots,
        hints=(
            "Write down what you did by hand, step by step. Start with the n - 1 slopes.",
            "A ramp starts at every dot but the last. Its weight is the slope after that dot, "
            "less the slope before it. Before the first dot, the slope is 0.",
            "np.diff(ys) / np.diff(xs) gives the slopes. reshape(-1, 1) makes a column, for b1, "
            "and reshape(1, -1) a row, for W2.",
        ),
        mistakes=_CURVE_MISTAKES,
        teach=_TEACH_RAMPS,
        explanation=(
            r"Unit $i$ computes $\text{ReLU}(x - x_i)$, which is silent up to dot $i$, so it "
            "can't spoil the curve to its left. Its outgoing weight is the change of slope at that "
            "dot. The usual slip is to use the slope itself, forgetting that all the earlier "
            "ramps are still active."
        ),
    )
)


def _circles(radii: tuple[float, ...]) -> Array:
    angles = np.radians(np.arange(0, 360, 3))
    return np.hstack([radius * np.array([np.cos(angles), np.sin(angles)]) for radius in radii])


def _compare_fence(_: Case, seen: Observation, __: Mapping[str, Observation]) -> list[Finding]:
    if problem := _unfit(seen.value, 2, 4):
        return verdict("the network", seen.value, problem)
    disc, ring = _circles(DISC_RADII), _circles(RING_RADII)
    X = np.hstack([disc, ring])
    inside = np.arange(X.shape[1]) < disc.shape[1]
    z = _output_sums(seen.value, X)
    right = np.where(inside, z > 0, z <= 0)
    if right.all():
        return [Finding("answers", z, None, None)]
    if z[inside].min() > z[~inside].max():
        code = "threshold"
    elif z[inside].max() < z[~inside].min():
        code = "inside out"
    else:
        code = "overlap"
    k = int(np.argmax(np.where(right, -1, np.abs(z))))  # the worst of the wrong ones
    x = X[:, [k]].round(3) + 0.0
    place, answer = ("disc", "no") if inside[k] else ("ring", "yes")
    text = f"({x[0, 0]:g}, {x[1, 0]:g}) is in the {place}, and the network says {answer}."
    exhibit = f"{trace(seen.value, x)}'s sum, which means yes above 0"
    fault = Fault("value", "answers", text=text, code=code, exhibit=exhibit)
    return [Finding("answers", z, None, fault)]


register(
    Exercise(
        hidden_layer.fence_network,
        no_arguments,
        returns=("parameters",),
        compare=_compare_fence,
        hints=(
            "Let each unit watch one direction, and grow as a point moves out that way. The "
            "output should say yes when all of them are small.",
            "What is ReLU(x1) + ReLU(-x1)? Two more units can do the same for x2.",
            "On the disc, |x1| + |x2| is greatest on a diagonal. On the ring it is least on an "
            "axis. Work out both, and let the output's sum cross 0 between them.",
        ),
        mistakes=(
            *_FORM_MISTAKES,
            Mistake(
                "fence-misplaced",
                found("threshold"),
                "Your hidden layer does its job: every point of the disc gets a higher sum than "
                "any of the ring. Only b2 is left, to put 0 between them. Try a diagonal, and "
                "an axis.",
            ),
            Mistake(
                "inside-out",
                found("inside out"),
                "Your hidden layer separates the classes, but the ring gets the higher sums. "
                "Moving outwards should count against a yes.",
            ),
            Mistake(
                "classes-overlap",
                found("overlap"),
                "No value of b2 can mend this: some of the ring scores as high as some of the "
                "disc. Is there a direction in which a point can leave with no unit objecting?",
            ),
        ),
        teach=_TEACH_CREASES,
        explanation=(
            r"$\text{ReLU}(x) + \text{ReLU}(-x) = |x|$, so four units give the output $|x_1| + "
            r"|x_2|$ to work with. That is at most $0.45 \sqrt{2} = 0.64$ on the disc, and at "
            "least $0.7$ on the ring, so a threshold between them draws a diamond round the disc. "
            "Other fences work too, such as a square."
        ),
    )
)
