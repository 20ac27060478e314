"""Reading and counting a network."""

from itertools import pairwise
from random import Random

from dlhelpers import reference

from .. import figures
from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Choice
from ..networks import described
from ..typesetting import added, counted, listed, matrix, of_layer, times

DESTINATION_FIRST = "The destination comes first, so that one row holds all of a unit's weights."


@topic("Counting layers", after="01_notation")
def layers(rng: Random) -> Drill:
    layer_dims = [*rng.sample(range(2, 40), rng.randint(2, 6)), rng.choice([1, 1, 2, 3, 10])]
    return rng.choice([_depth, _hidden_layers, _width])(rng, layer_dims)


def _depth(rng: Random, layer_dims: list[int]) -> Drill:
    L, hidden = reference.count_layers(layer_dims)
    ask = rng.choice(["What is $L$, its number of layers?", "How many layers, $L$, does it have?"])
    return Drill(
        prompt=f"{described(rng, layer_dims)} {ask}",
        value=L,
        working=f"The {layer_dims[0]} inputs are layer 0. After them we count "
        f"{counted(hidden, 'hidden layer')} and the output layer: $L = {hidden} + 1 = {L}$.",
        mistakes=[
            Mistake(
                "input_counted",
                L + 1,
                "the input counted as a layer",
                "The input has no weights and computes nothing, so $L$ leaves it out.",
            ),
            Mistake(
                "output_left_out",
                hidden,
                "the output layer left out",
                "It has weights and computes a sum like any other layer, so it counts.",
            ),
        ],
        given={"ask": "L", "layer_dims": layer_dims},
    )


def _hidden_layers(rng: Random, layer_dims: list[int]) -> Drill:
    L, hidden = reference.count_layers(layer_dims)
    ask = rng.choice(["How many hidden layers does it have?", "How many of its layers are hidden?"])
    return Drill(
        prompt=f"A network has `layer_dims = {layer_dims}`. {ask}",
        value=hidden,
        working=f"The first entry, {layer_dims[0]}, is the input, and the last, {layer_dims[-1]}, "
        f"is the output. That leaves {counted(hidden, 'hidden layer')}, "
        f"of {listed(layer_dims[1:-1])} units.",
        mistakes=[
            Mistake(
                "one_end_counted",
                L,
                "the output, or the input, counted as hidden",
                "The data show us both ends of the chain. Only what lies between is hidden.",
            ),
            Mistake(
                "both_ends_counted",
                L + 1,
                "every entry of the list counted",
                "The list includes the input and the output, and neither is hidden.",
            ),
        ],
        given={"ask": "hidden", "layer_dims": layer_dims},
    )


def _width(rng: Random, layer_dims: list[int]) -> Drill:
    l = rng.randrange(1, len(layer_dims))
    widths = [f"${of_layer('n', k)} = {layer_dims[k]}$" for k in range(l + 1)]
    return Drill(
        prompt=f"{described(rng, layer_dims)} What is ${of_layer('n', l)}$?",
        value=layer_dims[l],
        working=f"$n^{{[l]}}$ is the width of layer $l$. Count from the input: {listed(widths)}.",
        mistakes=[
            Mistake(
                "input_counted",
                layer_dims[l - 1],
                "the input counted as layer 1",
                "The input is layer 0, and layer 1 is the first one that computes something.",
            )
        ],
        given={"ask": "width", "layer_dims": layer_dims, "l": l},
    )


@topic("Which weight is which", after="01_notation")
def weight_indices(rng: Random) -> Drill:
    return rng.choice([_name_a_weight, _find_a_weight])(rng)


def _name_a_weight(rng: Random) -> Drill:
    layer_dims = [rng.randint(3, 5) for _ in range(4)]
    l = rng.randint(2, 3)
    i, j = rng.randint(1, layer_dims[l]), rng.randint(1, layer_dims[l - 1])

    def symbol(layer: int, row: int, column: int) -> str:
        return f"${of_layer('W', layer)}_{{{row}{column}}}$"

    belongs = "A weight belongs to the layer that it leads into."
    mistakes = [
        Mistake("transposed", symbol(l, j, i), "the two indices swapped", DESTINATION_FIRST),
        Mistake("source_layer", symbol(l - 1, i, j), "the wrong layer's number", belongs),
        Mistake(
            "source_first",
            symbol(l - 1, j, i),
            "a weight named after where it starts",
            "Both the layer's number and the first index say where it ends.",
        ),
    ]
    options = [symbol(l, i, j), *(mistake.gives for mistake in mistakes)]
    rng.shuffle(options)
    prompts = [
        f"Which weight leads from unit {j} of layer {l - 1} to unit {i} of layer {l}?",
        f"Unit {i} of layer {l} multiplies ${of_layer('a', l - 1)}_{j}$ by a weight. Which one?",
    ]
    return Drill(
        prompt=rng.choice(prompts),
        kind=Choice(tuple(options)),
        value=symbol(l, i, j),
        working=f"It leads into layer {l}, so it is in ${of_layer('W', l)}$. Its row is the unit "
        f"that it reaches, {i}, and its column is the unit that it comes from, {j}.",
        mistakes=mistakes,
        given={"ask": "name", "l": l, "into": i, "from": j},
        figure=figures.network(layer_dims, (l, i, j)),
    )


def _find_a_weight(rng: Random) -> Drill:
    l = rng.randint(1, 4)
    entries = rng.sample(range(-9, 10), 9)
    W = [entries[:3], entries[3:6], entries[6:]]
    i, j = rng.sample([1, 2, 3], 2)
    source, destination = f"unit {j} of layer {l - 1}", f"unit {i} of layer {l}"
    ask = rng.choice([f"from {source} to {destination}", f"into {destination} from {source}"])
    return Drill(
        prompt=f"${of_layer('W', l)} = {matrix(W)}$\n\n"
        f"What is the weight {ask}? Units count from 1.",
        value=W[i - 1][j - 1],
        working=f"Row {i} holds the weights into unit {i}. The one from unit {j} is in column {j}: "
        f"${of_layer('W', l)}_{{{i}{j}}} = {W[i - 1][j - 1]}$.",
        mistakes=[
            Mistake("transposed", W[j - 1][i - 1], "row and column swapped", DESTINATION_FIRST)
        ],
        given={"ask": "value", "W": W, "into": i, "from": j},
    )


@topic("Counting parameters", after="01_notation")
def parameter_count(rng: Random) -> Drill:
    layer_dims = [*rng.choices([2, 3, 4, 5, 6, 10], k=rng.randint(2, 3)), rng.randint(1, 3)]
    total = reference.count_parameters(layer_dims)
    pairs = list(pairwise(layer_dims))
    weights = sum(n_prev * n for n_prev, n in pairs)
    steps = [
        f"- Layer {l}: ${times(n, n_prev)} + {n} = {reference.count_parameters([n_prev, n])}$"
        for l, (n_prev, n) in enumerate(pairs, start=1)
    ]
    subtotals = [reference.count_parameters(list(pair)) for pair in pairs]
    m = rng.choice([20, 50, 100])
    asks = [
        "How many parameters does it have?",
        "How many numbers will training adjust?",
        f"It is given {m} examples. How many parameters does it have?",
    ]
    return Drill(
        prompt=f"{described(rng, layer_dims)} {rng.choice(asks)}",
        value=total,
        working="Each unit has a weight for each unit of the layer before, and one bias.\n\n"
        + "\n".join(steps)
        + f"\n\nTogether that is ${added(subtotals)} = {total}$, for any number of examples.",
        mistakes=[
            Mistake(
                "biases_forgotten",
                weights,
                "the biases forgotten",
                f"There are {weights} weights, but the biases are parameters too.",
            ),
            Mistake(
                "one_bias_per_layer",
                weights + len(pairs),
                "one bias for a whole layer",
                "Each unit has a bias of its own.",
            ),
            Mistake(
                "input_biases",
                total + layer_dims[0],
                "biases given to the inputs",
                "The inputs compute nothing, so they have no parameters.",
            ),
        ],
        given={"layer_dims": layer_dims},
    )
