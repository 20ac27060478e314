"""The course's arrays, as PyTorch lays them out."""

from random import Random

from dlhelpers import reference

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Shape


@topic("Shapes in PyTorch", after="12_pytorch")
def torch_shapes(rng: Random) -> Drill:
    n_prev, n = rng.sample([3, 4, 8, 10, 16, 20, 64], 2)
    m = rng.choice([5, 32, 50, 100])
    ours = reference.parameter_shapes([n_prev, n]) | reference.activation_shapes([n_prev, n], m)
    ask = rng.choice(["X", "layer(X)", "layer.weight", "layer.bias"])
    if ask == "layer.weight":
        shape = ours["W1"]
        working = f"The weights are just our $W$: a row for each of the {n} units, `{shape}`."
        why = f"`nn.Linear` takes the inputs first, but stores a row of {n_prev} for each unit."
        mistake = Mistake("transposed", shape[::-1], "the arguments read as the shape", why)
    elif ask == "layer.bias":
        shape = ours["b1"][:1]
        working = f"Each of the {n} units has a bias, in a flat array: `{shape}`."
        why = "Here each example is a row, and a flat array broadcasts along rows just as needed."
        mistake = Mistake("column_bias", ours["b1"], "our own column of biases", why)
    else:
        name, columns = ("A0", "inputs") if ask == "X" else ("Z1", "units")
        shape = ours[name][::-1]
        working = (
            f"There is a row for each of the {m} examples, and a column for each of the "
            f"{shape[1]} {columns}: `{shape}`."
        )
        why = "That is this course's layout. PyTorch uses its transpose."
        mistake = Mistake("examples_in_columns", ours[name], "examples put in columns", why)
    return Drill(
        prompt=f"In PyTorch, `layer = nn.Linear({n_prev}, {n})` is given a batch `X` of {m} "
        f"examples. What is the shape of `{ask}`?",
        kind=Shape(),
        value=shape,
        working=working,
        mistakes=[mistake],
        given={"ask": ask, "n_prev": n_prev, "n": n, "m": m},
    )
