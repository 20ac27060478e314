"""Hyperparameters, and counting what training and searching cost."""

from random import Random

from dlhelpers import reference

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Choice
from ..typesetting import listed, number, of_layer, times

SORTS = {"parameter": "A parameter", "hyperparameter": "A hyperparameter", "neither": "Neither"}
TESTS = {
    "parameter": "A parameter is learnt by gradient descent, and saved with the network.",
    "hyperparameter": "A hyperparameter is a choice that you make before training starts.",
    "neither": "*Neither* is for what is only worked out along the way, or comes with the data.",
}


def _quantities(l: int) -> dict[str, list[tuple[str, str]]]:
    """For each sort, some quantities and the reason why each is of that sort."""
    learnt = "Gradient descent adjusts it at every step, and you would save it to use the network."
    defines = "You choose it before training, and it defines which functions the network can be."
    steers = "You choose it before training, and it steers the search for the parameters."
    computed = "It is worked out afresh from the parameters and the examples, and is not kept."
    return {
        "parameter": [
            (f"the matrix ${of_layer('W', l)}$", learnt),
            (f"the vector ${of_layer('b', l)}$", learnt),
            (f"the bias of the first unit of layer {l}", learnt),
            (f"the weight from unit 2 of layer {l - 1} to unit 1 of layer {l}", learnt),
        ],
        "hyperparameter": [
            ("the learning rate", steers),
            ("the number of iterations", steers),
            ("the batch size", steers),
            ("the scale of the starting weights", steers),
            ("the number of hidden layers", defines),
            (f"the width of hidden layer {l}", defines),
            (f"the activation function of hidden layer {l}", defines),
        ],
        "neither": [
            (f"the array of activations ${of_layer('A', l)}$", computed),
            (f"the array of weighted sums ${of_layer('Z', l)}$", computed),
            (f"the gradient ${of_layer('dW', l)}$", computed),
            (f"the gradient ${of_layer('db', l)}$", computed),
            ("the validation cost", "It measures a run. You don't set it, and no step updates it."),
            ("the row of labels $Y$", "It comes with the data. It is neither learnt nor tuned."),
        ],
    }


@topic("Parameter or hyperparameter", after="07_hyperparameters")
def hyperparameters(rng: Random) -> Drill:
    sort = rng.choice(list(SORTS))
    quantity, reason = rng.choice(_quantities(rng.randint(1, 4))[sort])
    names = {
        "parameter": "something learnt",
        "hyperparameter": "a setting",
        "neither": "a by-product or a given",
    }
    prompts = [
        f"What sort of quantity is {quantity}?",
        f"In training a network, which of these is {quantity}?",
    ]
    return Drill(
        prompt=rng.choice(prompts),
        kind=Choice(tuple(SORTS.values())),
        value=SORTS[sort],
        working=reason,
        mistakes=[
            Mistake(
                f"taken_for_{other}",
                SORTS[other],
                f"{names[sort]} taken for {names[other]}",
                TESTS[other],
            )
            for other in SORTS
            if other != sort
        ],
        given={"quantity": quantity},
    )


@topic("Iterations and epochs", after="07_hyperparameters")
def epochs(rng: Random) -> Drill:
    batch_size, per_epoch = rng.choice([10, 20, 32, 50, 64, 100]), rng.choice([4, 10, 20, 30, 50])
    m = batch_size * per_epoch
    iterations = round(per_epoch * rng.choice([0.5, 1.5, 2, 2.5, 3, 4, 5, 10, 20]))
    passes = reference.count_epochs(iterations, batch_size, m)
    settings = [
        f"You train on {m} examples, in batches of {batch_size}.",
        f"Each update uses {batch_size} of the {m} training examples.",
    ]
    setting = rng.choice(settings)
    one_epoch = f"One pass over the examples takes ${m} / {batch_size} = {per_epoch}$ iterations."
    same = "an iteration taken for an epoch"
    why_not = "They are the same only when every update uses all the examples."
    if rng.random() < 0.5:
        return Drill(
            prompt=f"{setting} How many epochs do {iterations} iterations make? "
            "Part of an epoch counts too.",
            value=passes,
            working=f"{one_epoch} So the number of epochs is "
            f"${iterations} / {per_epoch} = {number(passes)}$.",
            mistakes=[
                Mistake("iteration_is_epoch", iterations, same, why_not),
                Mistake(
                    "divided_by_batch",
                    iterations / batch_size,
                    "the batch size taken for the number of batches",
                    f"An epoch has {per_epoch} batches, each of {batch_size} examples.",
                ),
                Mistake(
                    "examples_counted",
                    iterations * batch_size,
                    "examples counted in place of epochs",
                    f"That many examples are used in all, and every {m} of them make an epoch.",
                ),
            ],
            given={"ask": "epochs", "m": m, "batch_size": batch_size, "iterations": iterations},
        )
    passes = rng.choice([2, 3, 5, 10, 20])
    return Drill(
        prompt=f"{setting} How many times are the parameters updated in {passes} epochs?",
        value=passes * per_epoch,
        working=f"{one_epoch} Each is one update, so {passes} epochs make "
        f"${times(passes, per_epoch)} = {passes * per_epoch}$.",
        mistakes=[
            Mistake("iteration_is_epoch", passes, same, why_not),
            Mistake(
                "update_per_example",
                passes * m,
                "an update for each example",
                "A batch's gradients are averaged, and make a single update.",
            ),
            Mistake(
                "one_epoch",
                per_epoch,
                "the updates of a single epoch",
                "That is the right start. Every epoch makes as many again.",
            ),
        ],
        given={"ask": "iterations", "m": m, "batch_size": batch_size, "epochs": passes},
    )


GRID: dict[str, list[float | str]] = {
    "learning rate": [0.01, 0.03, 0.1, 0.3, 1],
    "hidden layers": [1, 2, 3, 4, 6],
    "width": [4, 8, 16, 32, 64],
    "activation function": ["ReLU", "tanh", "sigmoid"],
    "iterations": [500, 1000, 2000, 5000],
}


@topic("The size of a grid search", after="07_hyperparameters")
def grid_size(rng: Random) -> Drill:
    options = {
        name: GRID[name][: rng.randint(2, len(GRID[name]))]
        for name in rng.sample(list(GRID), rng.randint(2, 4))
    }
    counts = [len(values) for values in options.values()]
    runs = reference.count_combinations(options)
    lines = "\n".join(f"- {name}: {listed(values)}" for name, values in options.items())
    ask = rng.choice(["How many networks does it train?", "How many runs does it need?"])
    return Drill(
        prompt=f"A grid search tries these values.\n\n{lines}\n\n{ask}",
        value=runs,
        working=f"A grid tries every combination, so the counts multiply: "
        f"${times(*counts)} = {runs}$.",
        mistakes=[
            Mistake(
                "counts_added",
                sum(counts),
                "the counts added",
                "Each value of one hyperparameter is tried with every combination of the others.",
            )
        ],
        given={"options": options},
    )
