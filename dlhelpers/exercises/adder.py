"""The exercise on designing a small network that adds digits, which is judged by training it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from dlhelpers import data
from dlhelpers.checking.comparison import Finding
from dlhelpers.checking.evidence import Evidence
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.observation import Observation
from dlhelpers.engine import DivergenceError, train
from dlhelpers.reference import features
from dlhelpers.reference import requirements as must
from dlhelpers.reference.notation import count_parameters

from .advice import TEACH_BUDGET
from .properties import Problem, debrief, found, verdict
from .samples import no_arguments

_TEACH_RATE = "Try rates about three times apart before judging an architecture (lesson 7)."
_TEACH_STAGES = (
    "Name the task's two stages, and ask how many units each needs (lesson 9, Inside the network)."
)

GOAL = 0.87  # the accuracy on held-out handwriting
MOST_PARAMETERS = 5000
MOST_HIDDEN_LAYERS = 5
STEPS = 15_000
KEYS = ("layer_dims", "learning_rate")
NARROW = 16  # a hidden layer of fewer units is the likeliest cause of a miss
GOOD_RATES = (0.15, 0.5)  # between these, the rate is not


def _form_problem(design: Any) -> Problem | None:
    if not isinstance(design, dict) or set(design) != set(KEYS):
        return Problem(f"it should return a dictionary with the keys {' and '.join(KEYS)}.")
    dims = design["layer_dims"]
    try:
        must.require_layer_dims(dims)
        must.require_amount("learning_rate", design["learning_rate"])
    except (TypeError, ValueError) as error:
        return Problem(str(error))
    if (dims[0], dims[-1]) != (128, 10):
        text = "layer_dims should start with the 128 pixels and end with the 10 classes."
        return Problem(text, "ends")
    if len(dims) - 2 > MOST_HIDDEN_LAYERS:
        return Problem(f"it has {len(dims) - 2} hidden layers, and may have {MOST_HIDDEN_LAYERS}.")
    count = count_parameters([int(n) for n in dims])
    if count > MOST_PARAMETERS:
        text = f"that is {count:,} parameters, and the budget is {MOST_PARAMETERS:,}."
        return Problem(text, "too-many-parameters")
    return None


@lru_cache(maxsize=64)
def held_out_accuracy(dims: tuple[int, ...], rate: float, seed: int = 0) -> float | None:
    """Train as the lesson does. None if the run diverges."""
    X, _, sums = data.digit_sums(20_000)
    X_new, _, sums_new = data.digit_sums(3000, held_out=True, seed=1)
    activations = ["relu"] * (len(dims) - 2) + ["softmax"]
    try:
        model = train(X, sums, dims, activations, rate, STEPS, 32, seed, decay=True, progress=False)
    except DivergenceError:
        return None
    return model.accuracy(X_new, sums_new)


def _likeliest_cause(hidden: tuple[int, ...], rate: float) -> str:
    if not hidden:
        return "linear"
    if len(hidden) == 1:
        return "shallow"
    if rate < GOOD_RATES[0]:
        return "rate-low"
    if rate > GOOD_RATES[1]:
        return "rate-high"
    return "narrow" if min(hidden) < NARROW else "near"


def _dims_and_rate(design: dict[str, Any]) -> tuple[tuple[int, ...], float]:
    return tuple(int(n) for n in design["layer_dims"]), float(design["learning_rate"])


def _training_problem(design: dict[str, Any]) -> Problem | None:
    dims, rate = _dims_and_rate(design)
    accuracy = held_out_accuracy(dims, rate)
    if accuracy is None:
        return Problem("its training diverged.", "rate-high")
    if accuracy >= GOAL:
        return None
    text = f"it gets {accuracy:.2%} of the new pairs right, short of {GOAL:.0%}."
    return Problem(text, _likeliest_cause(dims[1:-1], rate))


def _compare(_case: Case, seen: Observation, _probes: Mapping[str, Observation]) -> list[Finding]:
    problem = _form_problem(seen.value) or _training_problem(seen.value)
    return verdict("design", seen.value, problem)


def _how_it_did(evidence: Evidence) -> str:
    dims, rate = _dims_and_rate(evidence.trial.observation.value)
    return (
        f"It gets {held_out_accuracy(dims, rate):.1%} of the new pairs right, with "
        f"{count_parameters(list(dims)):,} parameters. A unit of layer 1 costs 129 of them, and "
        f"one of your layer 2 only {dims[1] + 1}. Reading is dear and adding is cheap, so a small "
        "budget goes furthest when each has layers of its own."
    )


register(
    Exercise(
        features.my_adder,
        no_arguments,
        returns=("design",),
        compare=_compare,
        hints=(
            "Count what one more unit costs in layer 1, and what it costs in a later layer.",
            "Layer 1 has to tell ten digits apart, in each of two images. About how many units "
            "is that? Spend what is left on the layers that add.",
            "Try three hidden layers of 20 to 30 units, and rates from 0.2 to 0.5.",
        ),
        mistakes=(
            Mistake(
                "wrong-ends",
                found("ends"),
                "An example is two images of 64 pixels, and its label is only the last digit of "
                "their sum.",
            ),
            Mistake(
                "over-budget",
                found("too-many-parameters"),
                "Most of them are usually in layer 1, where each unit has 128 weights. "
                "count_parameters will tell you before you train.",
                teach=TEACH_BUDGET,
            ),
            Mistake(
                "too-shallow",
                found("linear", "shallow"),
                "Within this budget, no learning rate gets there with fewer than two hidden "
                "layers. Reading and adding each want units of their own.",
                teach=_TEACH_STAGES,
            ),
            Mistake(
                "rate-too-low",
                found("rate-low"),
                "The likeliest cause is the rate. The steps are limited, and small ones don't get "
                "far enough. Raise it before you change the layers.",
                teach=_TEACH_RATE,
            ),
            Mistake(
                "rate-too-high",
                found("rate-high"),
                "The likeliest cause is the rate. A deep, narrow network stands less than a "
                "shallow one does. Lower it before you change the layers.",
                teach=_TEACH_RATE,
            ),
            Mistake(
                "bottleneck",
                found("narrow"),
                "Look at your narrowest hidden layer. All that the later ones know of the two "
                "digits has to pass through it.",
                teach=_TEACH_STAGES,
            ),
            Mistake(
                "budget-ill-spent",
                found("near"),
                "Nothing is far out. Use the whole budget, try three or four hidden layers, and "
                "move parameters from layer 1, where units are dear, to the later ones.",
                teach=_TEACH_STAGES,
            ),
        ),
        remarks=(debrief(_how_it_did),),
        teach=_TEACH_STAGES,
        explanation=(
            "This is one good design among many. A unit of layer 1 costs 129 parameters, and two "
            "dozen are enough to read two digits. What is left buys two more layers, whose units "
            "cost about 30 each, to do the adding. The usual slip is to spend nearly everything "
            "on layer 1, or to keep a rate that suited a shallow network."
        ),
    )
)
