"""The shapes of a network's arrays, and what broadcasting does to them."""

from itertools import zip_longest
from random import Random

import numpy as np

from dlhelpers import reference

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import ERROR, Shape, ShapeOrError
from ..networks import described
from ..typesetting import counted, of_layer


@topic("The shape of any array", after="02_dimensions")
def shapes(rng: Random) -> Drill:
    layer_dims = rng.sample([2, 3, 4, 5, 6, 7, 8, 9, 12, 16], rng.randint(3, 5))
    m = rng.choice([20, 32, 50, 100, 250])
    l = rng.randrange(1, len(layer_dims))
    letter = rng.choice("WWbZA")
    name = rng.choice([letter, f"d{letter}"])
    known = reference.parameter_shapes(layer_dims) | reference.activation_shapes(layer_dims, m)
    shape = known[f"{letter}{l}"]
    n, n_prev = layer_dims[l], layer_dims[l - 1]

    if letter == "W":
        columns = f"a column for each of the {n_prev} values that it reads"
        mistakes = _weight_mistakes(layer_dims, l)
    elif letter == "b":
        columns = "a single column, which all the examples share"
        mistakes = _bias_mistakes(n, n_prev, m)
    else:
        columns = f"a column for each of the {m} examples"
        mistakes = _activation_mistakes(n, n_prev, m)
    working = (
        f"Layer {l} has {n} units. ${of_layer(letter, l)}$ has a row for each, and {columns}: "
        f"${shape}$."
    )
    if name != letter:
        working += " A derivative has the shape of the array that it belongs to."
    examples = rng.choice([f"It is given {m} examples at once.", f"There are $m = {m}$ examples."])
    return Drill(
        prompt=f"{described(rng, layer_dims)} {examples} "
        f"What is the shape of ${of_layer(name, l)}$?",
        kind=Shape(),
        value=shape,
        working=working,
        mistakes=mistakes,
        given={"layer_dims": layer_dims, "m": m, "name": name, "l": l},
    )


def _layer_before(gives: tuple[int, int]) -> Mistake:
    why = "The input is layer 0, so this shape belongs one layer earlier."
    return Mistake("input_counted", gives, "the input counted as layer 1", why)


def _weight_mistakes(layer_dims: list[int], l: int) -> list[Mistake]:
    n, n_prev = layer_dims[l], layer_dims[l - 1]
    why = f"For $WA$ to work, $W$ needs as many columns as the layer's input has rows, {n_prev}."
    mistakes = [Mistake("transposed", (n_prev, n), "$W$ transposed", why)]
    if l > 1:
        mistakes.append(_layer_before((n_prev, layer_dims[l - 2])))
    return mistakes


def _bias_mistakes(n: int, n_prev: int, m: int) -> list[Mistake]:
    return [
        Mistake(
            "bias_per_example",
            (n, m),
            "a bias for each example",
            "A bias belongs to a unit. Broadcasting adds the same one to every example.",
        ),
        Mistake(
            "flat_bias",
            (n,),
            "a flat array",
            "The count is right, but a flat array broadcasts as a row, and biases need a column.",
        ),
        Mistake("transposed", (1, n), "a row in place of a column", "Units go down the rows."),
        _layer_before((n_prev, 1)),
    ]


def _activation_mistakes(n: int, n_prev: int, m: int) -> list[Mistake]:
    return [
        Mistake(
            "examples_in_rows",
            (m, n),
            "examples put in rows",
            "Many libraries do that, but in this course each example is a column.",
        ),
        Mistake(
            "one_example",
            (n, 1),
            "the shape for a single example",
            "A capital letter holds all the examples, side by side.",
        ),
        _layer_before((n_prev, m)),
    ]


@topic("What broadcasting gives", after="02_dimensions")
def broadcasting(rng: Random) -> Drill:
    n, m = rng.sample(range(2, 10), 2)
    pairs: list[list[tuple[int, ...]]] = [
        [(n, m), (n, 1)],
        [(n, m), (1, m)],
        [(n, m), (m,)],
        [(n, m), (n,)],
        [(n, m), (m, 1)],
        [(n, m), (m, n)],
        [(n, 1), (n,)],
        [(n, 1), (m,)],
        [(n, 1), (1, n)],
        [(n, 1), (1, m)],
    ]
    full, other = rng.choice(pairs)
    left, right = rng.sample([full, other], 2)
    try:
        result: tuple[int, ...] | str = np.broadcast_shapes(left, right)
    except ValueError:
        result = ERROR
    sign = rng.choice(["+", "-", "*", "=="])
    return Drill(
        prompt=f"In NumPy, `P` has the shape `{left}` and `Q` has the shape `{right}`. "
        f"What is the shape of `P {sign} Q`? If NumPy refuses, answer *error*.",
        kind=ShapeOrError(),
        value=result,
        working=_lined_up(left, right),
        mistakes=_broadcasting_mistakes(full, other, result),
        given={"left": left, "right": right},
    )


def _lined_up(left: tuple[int, ...], right: tuple[int, ...]) -> str:
    lines = ["Line the two shapes up from the right.\n"]
    sizes = zip_longest(reversed(left), reversed(right))
    for axis, (p, q) in zip(["Columns", "Rows"], sizes, strict=True):
        if p is None or q is None:
            outcome = f"only one array has this axis, so we get its {counted(p or q, 'row')}"
        elif p == q:
            outcome = f"both have {p}"
        elif 1 in (p, q):
            outcome = f"{p} meets {q}, and the 1 is stretched to {max(p, q)}"
        else:
            lines.append(f"- {axis}: {p} meets {q}. Neither is 1, so NumPy raises an error.")
            break
        lines.append(f"- {axis}: {outcome}.")
    return "\n".join(lines)


def _broadcasting_mistakes(
    full: tuple[int, ...], other: tuple[int, ...], result: tuple[int, ...] | str
) -> list[Mistake]:
    mistakes = []
    if result != ERROR:
        why = "They need not be: a size of 1, or a missing one, is stretched to fit."
        mistakes.append(Mistake("error_expected", ERROR, "a belief that shapes must be equal", why))
    if other == (full[0],):
        why = "Shapes are lined up from the right, so a flat array acts as a row."
        mistakes.append(Mistake("flat_as_column", full, "a flat array taken for a column", why))
    elif result == ERROR:
        why = "NumPy never turns an array to make it fit. It only stretches sizes of 1."
        mistakes.append(Mistake("turned_to_fit", full, "an array transposed to fit", why))
    elif result != full:
        why = "Both can be stretched at once, so the result may be larger than either."
        mistakes.append(Mistake("one_stretched", full, "only one array stretched", why))
    return mistakes
