"""Exercises on one step of gradient descent, and on predicting."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Trial, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import factor, near, same
from dlhelpers.checking.observation import NO_VALUE
from dlhelpers.reference import training
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.forward import L_model_forward, compute_cost

from .advice import (
    TEACH_BIASES,
    TEACH_LAYER_LOOP,
    TEACH_PREDICTIONS_FIRST,
    TEACH_SIGNS,
    TEACH_TRAINING_LOOP,
)
from .samples import EPSILON_TOLERANCE, different_sizes, networks, random_parameters
from .shared_mistakes import WHY_SKIPS

_TEACH_THRESHOLD = "A probability is not a label. Accuracy needs a threshold (lesson 5)."

WHY_DISCARDED = (
    "The parameters come back as they started, so the network never learns. The new values are "
    "computed and then dropped: look at what they are assigned to, and at what is returned."
)
WHY_SKIPS_BIAS = (
    "The weights move and the biases don't. Biases are parameters too: left at 0, they pin every "
    "unit's boundary to the origin."
)
WHY_UPHILL = (
    "The step goes along the gradient, which points uphill, so the cost would rise. Look at the "
    "sign."
)
WHY_FIXED_RATE = (
    "The step does not depend on learning_rate, so no choice of rate would change anything. Look "
    "for a number, or a notebook variable, in its place."
)


def _unmoved(e: Evidence) -> set[str]:
    """The parameters that come back unchanged, or not at all."""
    before = e.argument("parameters")
    return {
        finding.name
        for finding in e.trial.findings
        if finding.name in before
        and not e.faulty("stray")
        and (finding.got is NO_VALUE or same(finding.got, before[finding.name], 1e-12))
    }


def _rate_used(e: Evidence, trial: Trial) -> float | None:
    """The learning rate that would explain the first wrong parameter."""
    before, fault = trial.case.args[e.arguments.index("parameters")], trial.fault
    if not fault or fault.kind != "value" or fault.name not in before:
        return None
    ratio = factor(fault.got - before[fault.name], fault.want - before[fault.name])
    return ratio and ratio * trial.case.args[-1]


def _fixed_rate(e: Evidence) -> bool:
    rates = [_rate_used(e, trial) for trial in e.failures[:2]]
    return len(rates) == 2 and near(*rates)


def _why_rate(e: Evidence) -> str:
    ratio = (_rate_used(e, e.trial) or 0) / e.argument("learning_rate")
    return f"The step has the right direction, and {ratio:.3g} times the right length."


def _layer_unmoved(e: Evidence) -> bool:
    unmoved = _unmoved(e)
    return any(f"b{name[1:]}" in unmoved for name in unmoved if name.startswith("W"))


_STEP_MISTAKES = (
    Mistake(
        "update-discarded",
        lambda e: _unmoved(e) == set(e.argument("parameters")),
        WHY_DISCARDED,
        teach=TEACH_TRAINING_LOOP,
    ),
    Mistake(
        "wrong-sign", lambda e: (_rate_used(e, e.trial) or 0) < 0, WHY_UPHILL, teach=TEACH_SIGNS
    ),
    Mistake("ignores-argument", _fixed_rate, WHY_FIXED_RATE),
    Mistake(
        "skips-bias",
        lambda e: _unmoved(e) >= {name for name in e.argument("parameters") if "b" in name},
        WHY_SKIPS_BIAS,
        teach=TEACH_BIASES,
    ),
    Mistake("skips-layer", _layer_unmoved, WHY_SKIPS, teach=TEACH_LAYER_LOOP),
    Mistake("step-length", lambda e: _rate_used(e, e.trial), _why_rate),
)


def _rates(rng: Generator) -> list[float]:
    return [float(rate) for rate in rng.permutation([0.23, 0.37, 0.45, 0.62, 0.81])]


def _update_cases(rng: Generator) -> list[Case]:
    cases = []
    for net, rate in zip(networks(rng), _rates(rng), strict=False):
        grads = {f"d{name}": rng.normal(size=x.shape) for name, x in net.parameters.items()}
        about = f"layer sizes {net.dims}, learning_rate = {rate}"
        if len(net.caches) in (2, 5):
            grads |= {f"dA{l}": rng.normal(size=c[0][0].shape) for l, c in enumerate(net.caches)}
            about += ", and dA0, dA1 ... in grads too"
        cases.append(net.case(net.parameters, grads, rate, about=about))
    return cases


register(
    Exercise(
        training.update_parameters,
        _update_cases,
        returns=("parameters",),
        trains=True,
        may_change=(0,),
        hints=(
            "Every entry of parameters, W or b, gets the same treatment.",
            'Loop over the names in parameters. The gradient of "W1" is grads["d" + "W1"].',
            "Fill a new dictionary: each value is the old one minus learning_rate times its "
            "gradient. Return that dictionary.",
        ),
        mistakes=_STEP_MISTAKES,
        teach="Take one weight on a parabola, and work two steps of gradient descent by hand.",
        explanation=(
            "The gradient points uphill, so each parameter moves against it, by `learning_rate` "
            "times its own gradient. Weights and biases get the same treatment, and a loop over "
            "the names in `parameters` can miss neither a bias nor a layer. Don't loop over "
            "`grads`, which may also hold entries such as `dA1` that are no parameter's gradient."
        ),
    )
)


def _step_cases(rng: Generator) -> list[Case]:
    cases = []
    for net, rate in zip(networks(rng), _rates(rng), strict=False):
        case = net.case(net.X, net.Y, net.parameters, rate, tolerance=EPSILON_TOLERANCE / 10)
        cases.append(replace(case, about=f"{case.about}, learning_rate = {rate}"))
    return cases


def _cost_after(X: Array, Y: Array, parameters: Parameters, rate: float) -> float:
    return compute_cost(L_model_forward(X, training.training_step(X, Y, parameters, rate)[0])[0], Y)


def _labels_first(e: Evidence) -> bool:
    calls = e.calls("compute_cost", "L_model_backward")
    return any(call.args and same(call.args[0], e.argument("Y")) for call in calls)


LABELS_FIRST = Mistake(
    "arguments-swapped",
    _labels_first,
    "A helper is given Y where AL belongs. In this course the predictions come first.",
    teach=TEACH_PREDICTIONS_FIRST,
)

register(
    Exercise(
        training.training_step,
        _step_cases,
        returns=("parameters", "cost"),
        may_change=(2,),
        hints=(
            "Four of your functions do all the work. Which needs the result of which?",
            "L_model_forward gives AL and caches. compute_cost and L_model_backward both need AL.",
            "update_parameters returns the new parameters. Return those, and then the cost.",
        ),
        mistakes=(
            LABELS_FIRST,
            *_STEP_MISTAKES,
            Mistake(
                "cost-after-step",
                gives("cost", _cost_after),
                "That is the cost after the step, which takes a second forward pass. The one "
                "from before the step is wanted.",
            ),
        ),
        teach=(
            "Draw forward, cost, backward and update as four boxes, with what each hands to the "
            "next."
        ),
        explanation=(
            "Each line needs what an earlier one made: the forward pass gives `AL` and the "
            "caches, the backward pass turns those into gradients, and the update uses the "
            "gradients. The cost is only a report, and nothing else depends on it, so take it "
            "from the `AL` that you already have. `update_parameters` *returns* the new "
            "parameters, and the step is lost unless those are what you return."
        ),
    )
)


def _predict_cases(rng: Generator) -> list[Case]:
    """The output layer is set so that AL has both labels, close to 0.5 but never on it."""
    cases = []
    for depth, m in ((4, 41), (2, 30), (1, 25), (3, 1), (5, 36)):
        dims = [*different_sizes(rng, depth), 1]
        while True:
            parameters, X = random_parameters(rng, dims), rng.normal(size=(dims[0], 50))
            Z = L_model_forward(X, parameters)[1][-1][1]
            if np.abs(Z - Z.mean()).min() > 1e-3 * Z.std() > 1e-5:
                break
        parameters[f"W{depth}"] /= Z.std()
        parameters[f"b{depth}"] = (parameters[f"b{depth}"] - Z.mean()) / Z.std()
        nearest = np.sort(np.argsort(np.abs(Z - Z.mean())[0])[:m])
        about = f"layer sizes {dims}, m = {m}"
        cases.append(Case((X[:, nearest], parameters), {"n[0]": dims[0], "m": m}, about))
    return cases


def _probabilities(X: Array, parameters: Parameters) -> Array:
    return L_model_forward(X, parameters)[0]


def _cut_elsewhere(e: Evidence) -> bool:
    """In every case that fails, the labels are those of some threshold on the right AL."""

    def is_cut(trial: Trial) -> bool:
        if not trial.fault or trial.fault.kind != "value":
            return False
        in_order = np.ravel(trial.fault.got)[np.argsort(_probabilities(*trial.case.args)[0])]
        return bool(np.isin(in_order, (0, 1)).all() and (in_order[:-1] <= in_order[1:]).all())

    return all(map(is_cut, e.failures))


def _cut_to_zero(e: Evidence) -> bool:
    """int() of a probability is 0. A constant gives that too, but runs no forward pass."""
    zeros = gives("", lambda X, parameters: np.zeros((1, X.shape[1])))
    always = not any(np.any(trial.observation.value) for trial in e.trials)
    return bool(e.calls("L_model_forward") and zeros(e) and always)


register(
    Exercise(
        training.predict,
        _predict_cases,
        returns=("the prediction",),
        hints=(
            "L_model_forward gives each example's probability of being a 1, and the caches.",
            "Answer 1 where that probability is above 0.5, and 0 elsewhere.",
            "Comparing an array with a number compares every entry, and astype(int) turns True "
            "and False into 1 and 0.",
        ),
        mistakes=(
            Mistake(
                "predict-probabilities",
                gives("", _probabilities, lambda *args: _probabilities(*args)[0]),
                "These are probabilities, and they would never equal a label, so the accuracy "
                "would be 0. Decide for each example which label is the likelier.",
                teach=_TEACH_THRESHOLD,
            ),
            Mistake(
                "truncated",
                _cut_to_zero,
                "Every prediction is 0. int() and astype(int) cut a probability down to 0, and "
                "argmax of a single row is 0 too. Compare with a threshold, or lower yours.",
                teach=_TEACH_THRESHOLD,
            ),
            Mistake(
                "labels-inverted",
                gives("", lambda *args: 1 - training.predict(*args)),
                "Every label is the opposite one. AL is the probability of a 1.",
            ),
            Mistake(
                "threshold",
                _cut_elsewhere,
                "The labels change from 0 to 1 in the wrong place. Label 1 is the likelier one "
                "exactly when AL is above 0.5. Look at your threshold, and at what is held to it.",
                teach=_TEACH_THRESHOLD,
            ),
            Mistake(
                "prediction-shape",
                lambda e: e.faulty("shape"),
                "Predictions are compared with Y, so they need its shape: one row.",
            ),
        ),
        teach=(
            "Show a row of probabilities beside the labels, and ask what must happen before they "
            "can be compared."
        ),
        explanation=(
            "The network gives the probability of label 1, and 1 is the likelier label exactly "
            "when that is above 0.5. The comparison works on the whole row at once, and keeps its "
            "shape. Compare first and convert afterwards, because `astype(int)` on the "
            "probabilities themselves cuts them down to 0."
        ),
    )
)
