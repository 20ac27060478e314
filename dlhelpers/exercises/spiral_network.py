"""The exercise on tuning a small network for the spirals, which is judged by training it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from dlhelpers import data
from dlhelpers.checking.comparison import Finding
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.observation import Observation
from dlhelpers.engine import Table, sweep
from dlhelpers.reference import architectures
from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array
from dlhelpers.reference.notation import count_parameters

from .advice import TEACH_BUDGET
from .properties import Problem, found, verdict
from .samples import no_arguments

_TEACH_CURVES = "Read three cost curves: crawling, jumping and levelled off (lesson 7, Your turn)."
_TEACH_CLASS = "Ask whether the class or the search has failed (lesson 7, Five hyperparameters)."

# The median accuracy on the validation set. Where the cost spikes, rounding decides whether a run
# ends on a spike, so a mean would give different verdicts on different processors.
GOAL = 0.96
MOST_PARAMETERS = 100
ITERATIONS = 1500
SEEDS = 3
KEYS = ("layer_dims", "activations", "learning_rate")
JUMP = 0.2  # a cost that climbs this far above its lowest so far is unsteady
BRISK = 0.6  # a steady run at a lower rate than this has room for a higher one
NARROW = 4  # a hidden layer of fewer units is the likeliest cause of a miss


def _form_problem(setting: Any) -> Problem | None:
    if not isinstance(setting, dict) or set(setting) != set(KEYS):
        return Problem(f"it should return a dictionary with the keys {', '.join(KEYS)}.")
    dims, names = setting["layer_dims"], setting["activations"]
    try:
        must.require_layer_dims(dims)
        must.require_activations(names, len(dims) - 1)
        must.require_amount("learning_rate", setting["learning_rate"])
    except (TypeError, ValueError) as error:
        return Problem(str(error))
    if (dims[0], dims[-1], names[-1]) != (2, 1, "sigmoid") or "softmax" in names:
        return Problem("it should have 2 inputs, no softmax, and one sigmoid unit as its output.")
    count = count_parameters([int(n) for n in dims])
    if count > MOST_PARAMETERS:
        return Problem(f"that is {count:,} parameters, and the budget is {MOST_PARAMETERS}.", "big")
    return None


@lru_cache(maxsize=32)
def _runs(dims: tuple[int, ...], names: tuple[str, ...], rate: float) -> Table:
    """Train as the lesson does."""
    return sweep(
        *data.spirals(300, noise=0.06, seed=0),
        [{"layer_dims": dims, "activations": names, "learning_rate": rate}],
        SEEDS,
        validation=data.spirals(500, noise=0.06, seed=1),
        num_iterations=ITERATIONS,
        progress=False,
    )


def _jumps(costs: Array) -> bool:
    return bool(np.max(costs - np.minimum.accumulate(costs)) > JUMP)


def _likeliest_cause(runs: Table) -> str:
    setting = runs[0].setting
    if set(setting["activations"][:-1]) <= {"linear"}:
        return "straight"
    if min(setting["layer_dims"][1:-1]) < NARROW:
        return "narrow"
    if sum(_jumps(run.costs) for run in runs) > SEEDS / 2:
        return "jumps"
    return "crawls" if setting["learning_rate"] < BRISK else "near"


def _training_problem(setting: dict[str, Any]) -> Problem | None:
    dims = tuple(int(n) for n in setting["layer_dims"])
    runs = _runs(dims, tuple(setting["activations"]), float(setting["learning_rate"]))
    if any(runs.column("diverged")):
        return Problem("its training diverged.", "jumps")
    scores = runs.column("validation_accuracy")
    middle = float(np.median(scores))
    if round(middle, 6) >= GOAL:
        return None
    each = ", ".join(f"{score:.1%}" for score in scores)
    text = f"its runs score {each}. The middle one, {middle:.1%}, is short of {GOAL:.0%}."
    return Problem(text, _likeliest_cause(runs))


def _compare(_case: Case, seen: Observation, _probes: Mapping[str, Observation]) -> list[Finding]:
    problem = _form_problem(seen.value) or _training_problem(seen.value)
    return verdict("setting", seen.value, problem)


register(
    Exercise(
        architectures.my_spiral_network,
        no_arguments,
        returns=("setting",),
        compare=_compare,
        hints=(
            "Find the rate first: raise it until the curves jump about, and then step back.",
            "Spend the budget on two hidden layers. With so few units, the activation function "
            "matters: which one bends smoothly, as a spiral does?",
            "Try two hidden layers of 7 or so, with tanh, and rates from 0.5 to 1.5.",
        ),
        mistakes=(
            Mistake(
                "over-budget",
                found("big"),
                "Most of them are usually between two hidden layers, where the widths multiply.",
                teach=TEACH_BUDGET,
            ),
            Mistake(
                "straight-boundary",
                found("straight"),
                "This class holds only straight boundaries, so no rate will help.",
                teach=_TEACH_CLASS,
            ),
            Mistake(
                "bottleneck",
                found("narrow"),
                "Look at your narrowest hidden layer. All that the later ones know of a point has "
                "to pass through it.",
                teach=_TEACH_CLASS,
            ),
            Mistake(
                "rate-too-high",
                found("jumps"),
                "The training cost jumps about, so the steps overshoot. Lower the rate, or try a "
                "network that stands it better: a shallower one, or another activation function.",
                teach=_TEACH_CURVES,
            ),
            Mistake(
                "rate-too-low",
                found("crawls"),
                "The training cost is mostly steady, so there is room for longer steps. Raise the "
                "rate before you change the layers.",
                teach=_TEACH_CURVES,
            ),
            Mistake(
                "budget-ill-spent",
                found("near"),
                "The training cost is mostly steady, at a brisk rate. Try another depth or another "
                "activation function, and use the whole budget.",
                teach=_TEACH_CLASS,
            ),
        ),
        teach=_TEACH_CURVES,
        explanation=(
            "This is one good setting among many. Layers of 8 and 7 units cost 95 parameters, and "
            "tanh suits so small a network: it bends smoothly, and it stands a rate at which "
            "ReLUs jump about. The usual slip is to judge an architecture at a rate that was "
            "chosen for another."
        ),
    )
)
