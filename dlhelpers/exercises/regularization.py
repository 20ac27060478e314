"""Exercises on the cures for overfitting: the L2 penalty, and early stopping."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import regularization
from dlhelpers.reference.arrays import Array, CostFunction, Gradients, Parameters

from .advice import TEACH_LAYER_LOOP

_TEACH_PENALTY = (
    "Differentiate the penalty for one weight, and confirm it with a gradient check (lesson 10, "
    "A penalty on large weights)."
)
_TEACH_PATIENCE = (
    "Walk along a bumpy validation curve, keeping the record and the wait on the board (lesson "
    "10, Stopping in time)."
)

Step = Callable[[Parameters], Parameters]


def _penalty_cases(rng: Generator) -> list[Case]:
    cases = []
    for dims, l2 in (([5, 4, 3, 1], 0.3), ([3, 6, 2], 0.05), ([4, 1], 1.5)):
        parameters = {}
        for l, (n_prev, n_l) in enumerate(pairwise(dims), start=1):
            parameters[f"W{l}"] = rng.normal(size=(n_l, n_prev))
            parameters[f"b{l}"] = rng.normal(size=(n_l, 1))
        grads = {f"d{name}": rng.normal(size=array.shape) for name, array in parameters.items()}
        about = f"the network {dims}, and l2 = {l2}"
        cases.append(Case((float(rng.uniform(0.3, 0.9)), grads, parameters, l2), about=about))
    return cases


def _weights(parameters: Parameters) -> list[Array]:
    return [array for name, array in parameters.items() if name.startswith("W")]


def _penalty_is(*penalties: Callable[[Parameters], float]) -> Test:
    """The cost has gained l2 times one of these."""

    def cost_with(
        penalty: Callable[[Parameters], float],
        cost: float,
        _: Gradients,
        parameters: Parameters,
        l2: float,
    ) -> float:
        return cost + l2 * penalty(parameters)

    return gives("cost", *(partial(cost_with, penalty) for penalty in penalties))


def _squares(arrays: list[Array]) -> float:
    return float(sum(np.sum(array**2) for array in arrays))


def _gradient_is(*rules: Callable[[Array, Array, float], Array]) -> Test:
    """The wrong dW is one of these functions of the old dW, W and l2."""

    def grads_with(
        rule: Callable[[Array, Array, float], Array],
        _: float,
        grads: Gradients,
        parameters: Parameters,
        l2: float,
    ) -> Gradients:
        return {f"d{name}": rule(grads[f"d{name}"], W, l2) for name, W in parameters.items()}

    return gives("dW", *(partial(grads_with, rule) for rule in rules))


register(
    Exercise(
        regularization.add_l2,
        _penalty_cases,
        returns=("cost", "grads"),
        hints=(
            "Loop over the layers. Each W adds something to the cost, and something to its own dW.",
            "Take one weight, w. Only one term of the penalty depends on it. What is the slope of "
            "that term?",
            "Start from dict(grads), a copy, and put new arrays in it. += would change the "
            "caller's arrays.",
        ),
        mistakes=(
            Mistake(
                "half-missing",
                _penalty_is(lambda p: _squares(_weights(p))),
                "The penalty is twice what it should be. Look at the factor in front of the sum.",
            ),
            Mistake(
                "biases-in-penalty",
                _penalty_is(lambda p: _squares(list(p.values())) / 2),
                "That penalises the biases too. They only move a boundary, and are left free.",
            ),
            Mistake(
                "square-of-sum",
                _penalty_is(lambda p: sum(W.sum() ** 2 for W in _weights(p)) / 2),
                "That squares the sum, in which large weights of opposite signs cancel. Square "
                "each weight first.",
            ),
            Mistake(
                "mean-of-squares",
                _penalty_is(lambda p: sum(np.mean(W**2) for W in _weights(p)) / 2),
                "That averages each layer's squares. The penalty adds them up.",
            ),
            Mistake(
                "last-layer-missed",
                _penalty_is(lambda p: _squares(_weights(p)[:-1]) / 2),
                "The output layer's weights are missing from the penalty.",
                teach=TEACH_LAYER_LOOP,
            ),
            Mistake(
                "penalty-not-in-gradient",
                _gradient_is(lambda dW, W, l2: dW),
                "The gradient is as it was. Training never looks at the cost itself, so a "
                "penalty acts only through its gradient.",
            ),
            Mistake(
                "slope-factor",
                _gradient_is(lambda dW, W, l2: dW + 2 * l2 * W, lambda dW, W, l2: dW + l2 / 2 * W),
                "The penalty's part is out by a factor of 2. Differentiating a square brings one "
                "down, and there is a half in front.",
            ),
            Mistake(
                "slope-sign",
                _gradient_is(lambda dW, W, l2: dW - l2 * W),
                "That would push each weight away from 0. The update has a minus sign already.",
            ),
            Mistake(
                "gradient-replaced",
                _gradient_is(lambda dW, W, l2: l2 * W),
                "That is the penalty's gradient alone. The new cost is a sum, so its gradient is "
                "one too.",
            ),
            Mistake(
                "bias-gradient-changed",
                lambda e: e.faulty("value") and e.group == "db",
                "The penalty does not depend on any bias, so it adds nothing to db.",
            ),
        ),
        teach=_TEACH_PENALTY,
        explanation=(
            r"A weight $w$ appears in just one term of the penalty, $\frac{\lambda}{2} w^2$, whose "
            r"slope is $\lambda w$: the half is there to cancel the 2. So each `dW` gains "
            "`l2 * W`, and each `db` nothing. The usual slip is to change the cost and not the "
            "gradient, which leaves training exactly as it was."
        ),
    )
)


def _next_position(parameters: Parameters) -> Parameters:
    return {"W1": parameters["W1"] + 1, "b1": parameters["b1"].copy()}


def _reading(curve: list[float]) -> CostFunction:
    """A cost that is read off a curve, at the position which W1 holds."""
    return lambda parameters: curve[min(int(parameters["W1"].item()), len(curve) - 1)]


def _curve_cases(_: Generator) -> list[Case]:
    cases = []
    for curve, patience, most_steps in (
        ([0.9, 0.7, 0.8, 0.75, 0.5, 0.7, 0.6, 0.55, 0.58, 0.3, 0.4, 0.45, 0.5, 0.6], 3, 13),
        ([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2], 2, 5),
        ([0.4, 0.7, 0.8, 0.6, 0.65, 0.9, 0.95], 2, 6),
        ([2.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5], 4, 7),
        ([0.9, 0.5, 0.6, 0.7, 0.8], 9, 4),
    ):
        start = {"W1": np.zeros((1, 1)), "b1": np.zeros((1, 1))}
        about = (
            f"patience = {patience}, most_steps = {most_steps}, a step that adds 1 to W1, and "
            f"the costs {curve} at W1 = 0, 1, 2 and so on"
        )
        arguments = (_next_position, _reading(curve), start, patience, most_steps)
        cases.append(Case(arguments, about=about))
    return cases


def _stopping(slip: str, curve: list[float], patience: int) -> tuple[int, int]:
    """The position that is kept, and the steps taken, by a loop with this slip in it."""
    best, waited, steps = 0, 0, 0
    lowest = np.inf if slip == "start" else curve[0]
    limit = {"late": patience + 1, "never": len(curve)}.get(slip, patience)
    while steps < len(curve) - 1 and waited < limit:
        steps += 1
        mark = curve[steps - 1] if slip == "previous" else lowest
        if curve[steps] < mark or (slip == "tie" and curve[steps] == mark):
            best, lowest = steps, curve[steps]
            waited = waited if slip == "no reset" else 0
        else:
            waited += 1
    return {"last": (steps, steps), "best step": (best, best)}.get(slip, (best, steps))


def _slips(slip: str) -> Test:
    def gives_the_same(case: Case, got: object) -> bool:
        _, cost_of, start, patience, most_steps = case.args
        places = [start | {"W1": start["W1"] + n} for n in range(most_steps + 1)]
        kept, steps = _stopping(slip, [cost_of(place) for place in places], patience)
        return same(got, (places[kept], steps))

    return lambda e: all(gives_the_same(t.case, t.observation.value) for t in e.trials)


register(
    Exercise(
        regularization.stop_early,
        _curve_cases,
        returns=("best", "steps"),
        computed=("steps", "best"),
        trains=True,
        hints=(
            "Carry three things from step to step: the lowest cost so far, the parameters that "
            "had it, and how many steps ago that was.",
            "Measure the starting parameters before the loop. They hold the first record.",
            "A record sets the wait back to 0, and any other step adds 1. Stop when the wait "
            "reaches patience.",
        ),
        mistakes=(
            Mistake(
                "last-kept",
                _slips("last"),
                "It stops at the right moment, but returns the last parameters. By then they have "
                "been getting no better for a while.",
            ),
            Mistake(
                "steps-to-the-best",
                _slips("best step"),
                "That is the step at which the record was set. Count all that were taken.",
            ),
            Mistake(
                "wait-not-reset",
                _slips("no reset"),
                "It counts all the steps without a record, and they must come in a row.",
            ),
            Mistake(
                "tie-as-record",
                _slips("tie"),
                "An equal cost is no record, or a run that is stuck would never stop.",
            ),
            Mistake(
                "one-step-late",
                _slips("late"),
                "It waits one step too long. Look at how you compare the wait with patience.",
            ),
            Mistake(
                "compared-with-previous",
                _slips("previous"),
                "It compares each cost with the one before. A curve can dip on its way up, so "
                "compare with the lowest so far.",
            ),
            Mistake(
                "start-not-measured",
                _slips("start"),
                "Here no step beats the starting parameters, so their cost must be measured too.",
            ),
            Mistake(
                "never-stops",
                _slips("never"),
                "It finds the best parameters, but takes every step that it is allowed.",
            ),
        ),
        teach=_TEACH_PATIENCE,
        explanation=(
            "A validation curve is bumpy, so one step without a record means little, and the loop "
            "waits for `patience` of them in a row. That means it always walks past the best "
            "parameters, and has to keep them as it goes. The usual slips are to return the last "
            "ones, and to compare each cost with the previous one in place of the lowest."
        ),
    )
)
