"""Reading a run from its training and validation costs."""

from dataclasses import dataclass
from random import Random

from .. import figures
from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Choice
from ..typesetting import table

START = 0.69
STEPS = range(6)


@dataclass(frozen=True)
class Verdict:
    option: str
    name: str
    sign: str  # how the curves look when it is true


VERDICTS = {
    "overfitting": Verdict(
        "It overfits.",
        "overfitting",
        "With overfitting, the validation cost climbs while the training cost goes on falling.",
    ),
    "underfitting": Verdict(
        "It underfits: the network is too simple.",
        "underfitting",
        "With a network that is too simple, both costs level off while they are still high.",
    ),
    "rate_too_high": Verdict(
        "The learning rate is too high.",
        "too high a rate",
        "With too high a rate, the training cost itself jumps up and down.",
    ),
    "rate_too_low": Verdict(
        "The learning rate is too low.",
        "too low a rate",
        "With too low a rate, both costs creep down steadily, and have not levelled off.",
    ),
    "healthy": Verdict(
        "It has trained well.",
        "a good run",
        "In a good run, both costs settle low and stay close together.",
    ),
}


def _settling(rng: Random, floor: float) -> list[float]:
    speed = rng.uniform(0.2, 0.3)
    return [floor + (START - floor) * speed**step for step in STEPS]


def _training_costs(rng: Random, truth: str) -> list[float]:
    if truth == "rate_too_low":
        slope = rng.uniform(0.015, 0.03)
        return [START - slope * step for step in STEPS]
    if truth == "rate_too_high":
        jumps = [rng.uniform(1, 2) if step % 2 else rng.uniform(0.5, 0.8) for step in STEPS]
        return [START, *jumps[1:]]
    if truth == "underfitting":
        return _settling(rng, floor=rng.uniform(0.48, 0.58))
    return _settling(rng, floor=rng.uniform(0.01, 0.06))


def _working(truth: str, training: list[float], validation: list[float]) -> str:
    last, last_validation = f"{training[-1]:.2f}", f"{validation[-1]:.2f}"
    return {
        "overfitting": f"The training cost falls to {last}, but the validation cost turns at "
        f"{min(validation):.2f} and climbs to {last_validation}. The network is learning the "
        "accidents of its training set. Stop earlier, add an L2 penalty, or find more examples.",
        "underfitting": f"The training cost falls at first and then sticks at {last}, so the "
        "network can't fit even the examples that it sees. Try more units or more layers.",
        "rate_too_high": f"The training cost leaps about, and reaches {max(training):.2f}, far "
        "above where it began. Short steps downhill would not do that: these overshoot. "
        "Lower the rate.",
        "rate_too_low": f"The training cost has only reached {last}, and is falling about as fast "
        "as at the start. The direction is right, but the steps are short. Raise the rate.",
        "healthy": f"The training cost settles at {last}, and the validation cost close by, at "
        f"{last_validation}. A small gap is normal, as long as the validation cost doesn't climb.",
    }[truth]


@topic("Reading a pair of cost curves", after="07_hyperparameters")
def cost_curves(rng: Random) -> Drill:
    truth = rng.choice(list(VERDICTS))
    costs = _training_costs(rng, truth)
    if truth == "overfitting":
        climb = rng.uniform(0.08, 0.2)
        gaps = [climb * step**2 / 5 for step in STEPS]
    else:
        gap = rng.uniform(0.01, 0.03)
        gaps = [0, *(gap for _ in STEPS[1:])]
    training = [round(cost, 2) for cost in costs]
    validation = [round(cost + gap, 2) for cost, gap in zip(costs, gaps, strict=True)]
    interval = rng.choice([100, 200, 500, 1000])
    iterations = [interval * step for step in STEPS]
    rows = table(
        ["iteration", *iterations],
        ["training", *(f"{cost:.2f}" for cost in training)],
        ["validation", *(f"{cost:.2f}" for cost in validation)],
    )
    return Drill(
        prompt="Imagine a run with these costs. Its two classes are equally common, and a good "
        f"network can tell them apart almost every time.\n\n{rows}\n\n"
        "What is the likeliest explanation?",
        kind=Choice(tuple(verdict.option for verdict in VERDICTS.values())),
        value=VERDICTS[truth].option,
        working=_working(truth, training, validation),
        mistakes=[
            Mistake(
                f"taken_for_{key}",
                verdict.option,
                f"{VERDICTS[truth].name} taken for {verdict.name}",
                verdict.sign,
            )
            for key, verdict in VERDICTS.items()
            if key != truth
        ],
        given={"training": training, "validation": validation},
        figure=figures.cost_curves(iterations, training, validation),
    )
