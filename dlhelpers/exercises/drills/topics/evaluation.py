"""Judging a model: baselines, and what accuracy hides."""

from random import Random

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Share
from ..typesetting import listed, number, table

# What the examples are, and their classes, the commonest first.
POPULATIONS = [
    ("emails", ["wanted", "spam", "fraudulent"]),
    ("parts", ["sound", "scratched", "cracked"]),
    ("leaves", ["healthy", "spotted", "wilted"]),
    ("payments", ["genuine", "mistaken", "fraudulent"]),
]


@topic("A constant baseline", after="11_project")
def baseline(rng: Random) -> Drill:
    things, classes = rng.choice(POPULATIONS)
    total = rng.choice([20, 50, 100, 200, 500])
    rare = [total * percent // 100 for percent in rng.choices([10, 20, 30], k=rng.randint(1, 2))]
    counts = dict(zip(classes, [total - sum(rare), *rare], strict=False))
    commonest = classes[0]
    census = [f"{count} are {name}" for name, count in counts.items()]
    rng.shuffle(census)
    asks = [
        "What accuracy can a model reach on them without looking at its input?",
        "A baseline always gives the same answer. What is the best accuracy that it can have?",
    ]
    accuracy = counts[commonest] / total
    return Drill(
        prompt=f"Of {total} {things}, {listed(census)}. {rng.choice(asks)}",
        kind=Share(),
        value=accuracy,
        working=f"Always answer *{commonest}*, the commonest class. That is right for "
        f"${counts[commonest]} / {total} = {number(accuracy)}$ of them, so a network's accuracy "
        "is no news until it beats that.",
        mistakes=[
            Mistake(
                "even_chance",
                1 / len(counts),
                "the accuracy of a blind, even guess",
                "When one class is commoner than the others, always naming it does better.",
            ),
            Mistake(
                "error_rate",
                1 - accuracy,
                "the share that the baseline gets wrong",
                "Accuracy is the share that it gets right.",
            ),
        ],
        given={"counts": list(counts.values())},
    )


@topic("Recall from a confusion matrix", after="11_project")
def recall(rng: Random) -> Drill:
    things, (common, *others) = rng.choice(POPULATIONS)
    rare = rng.choice(others)
    positives, total = rng.choice([10, 20, 25, 50]), rng.choice([200, 500, 1000])
    found, false_alarms = rng.randint(2, positives - 1), rng.randint(1, 30)
    missed, cleared = positives - found, total - positives - false_alarms
    rows = table(
        ["", f"called {common}", f"called {rare}"],
        [f"truly {common}", cleared, false_alarms],
        [f"truly {rare}", missed, found],
    )
    accuracy = (cleared + found) / total
    return Drill(
        prompt=f"A network sorts {total} {things}.\n\n{rows}\n\n"
        f"What is its recall for the class *{rare}*?",
        kind=Share(),
        value=found / positives,
        working=f"Recall is the share of a class that is found. There are ${missed} + {found} = "
        f"{positives}$ {rare} {things}, and it finds {found}: "
        f"${found} / {positives} = {number(found / positives)}$.",
        mistakes=[
            Mistake(
                "precision",
                found / (found + false_alarms),
                "a column read in place of a row",
                f"That is the *precision*: how often it is right when it says *{rare}*.",
            ),
            Mistake(
                "accuracy",
                accuracy,
                "accuracy in place of recall",
                f"Accuracy is mostly about the many {common} {things}, and hides the rare class.",
            ),
            Mistake(
                "missed_share",
                missed / positives,
                "the share that was missed",
                "Recall counts those that were found.",
            ),
        ],
        given={"confusion": [[cleared, false_alarms], [missed, found]]},
    )
