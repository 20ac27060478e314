"""Backward passes by hand, and how far a bug in one travels."""

from collections.abc import Iterable
from random import Random

import numpy as np

from dlhelpers import reference

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Names
from ..networks import small_numbers
from ..typesetting import added, dot, matrix, number, of_layer, term, times


@topic("A backward pass by hand", after="04_backward")
def backward_by_hand(rng: Random) -> Drill:
    return rng.choice([_chain, _weight_gradient, _bias_gradient, _fan_out])(rng)


def _chain(rng: Random) -> Drill:
    x, w1, b1, w2, dz2 = small_numbers(rng, 5)
    A1, cache = reference.linear_activation_forward(
        np.array([[x]], float), np.array([[w1]], float), np.array([[b1]], float), "relu"
    )
    z, da = w1 * x + b1, w2 * dz2
    if z == 0:  # ReLU has no slope at its corner
        return _chain(rng)
    _, dW, _ = reference.linear_activation_backward(np.array([[da]], float), cache, "relu")
    if z > 0:
        gate = f"is positive, so ReLU's slope is 1 and $dz^{{[1]}} = {da}$"
        mistakes = [
            Mistake(
                "input_forgotten",
                da,
                "the last step left out",
                "That is $dz^{[1]}$. A nudge to the weight moves $z^{[1]}$ by $x$ times as much.",
            ),
            Mistake(
                "weight_skipped",
                dz2 * x,
                "the weight above skipped",
                "The gradient goes back through $w^{[2]}$, and is multiplied by it.",
            ),
            Mistake(
                "value_for_slope",
                da * A1.item() * x,
                "ReLU's value used as its slope",
                "An open ReLU has a slope of 1, however large its output.",
            ),
        ]
    else:
        gate = "is negative, so ReLU's slope is 0 and $dz^{[1]} = 0$"
        why = "A small nudge leaves a shut ReLU at 0, so no gradient gets through it."
        mistakes = [Mistake("gate_forgotten", da * x, "ReLU's gate forgotten", why)]
    return Drill(
        prompt=f"A network has one unit in each layer. Layer 1 uses ReLU, with $w^{{[1]}} = {w1}$ "
        f"and $b^{{[1]}} = {b1}$. Layer 2 has $w^{{[2]}} = {w2}$. For the single example "
        f"$x = {x}$, the backward pass has reached $dz^{{[2]}} = {dz2}$. What is $dw^{{[1]}}$?",
        value=dW.item(),
        working="Go back one step at a time.\n\n"
        f"- $da^{{[1]}} = w^{{[2]}} dz^{{[2]}} = {times(w2, dz2)} = {da}$\n"
        f"- $z^{{[1]}} = {times(w1, x)} + {term(b1)} = {z}$ {gate}.\n"
        f"- $dw^{{[1]}} = dz^{{[1]}} x = {times(da if z > 0 else 0, x)} = {number(dW.item())}$",
        mistakes=mistakes,
        given={"ask": "chain", "x": x, "w1": w1, "b1": b1, "w2": w2, "dz2": dz2},
    )


def _no_mean(total: float) -> Mistake:
    why = "The cost is the mean of the examples' losses, so its gradient is a mean too."
    return Mistake("no_mean", total, "the $1/m$ left out", why)


def _weight_gradient(rng: Random) -> Drill:
    dZ = [small_numbers(rng, 2), small_numbers(rng, 2)]
    A = [small_numbers(rng, 2), small_numbers(rng, 2)]
    l, (i, j) = rng.randint(1, 3), rng.sample([0, 1], 2)
    if l > 1:  # as if from a layer of ReLUs
        A = [[abs(a) for a in row] for row in A]
    cache = (np.array(A, float), np.zeros((2, 2)), np.zeros((2, 1)))
    _, dW, _ = reference.linear_backward(np.array(dZ, float), cache)
    return Drill(
        prompt=f"For $m = 2$ examples, ${of_layer('dZ', l)} = {matrix(dZ)}$ and "
        f"${of_layer('A', l - 1)} = {matrix(A)}$. "
        f"What is ${of_layer('dW', l)}_{{{i + 1}{j + 1}}}$?",
        value=float(dW[i, j]),
        working=f"This weight leads into unit {i + 1} from unit {j + 1}. So pair row {i + 1} of "
        f"$dZ$ with row {j + 1} of $A$, example by example, and take the mean: "
        f"$({dot(dZ[i], A[j])}) / 2 = {number(dW[i, j])}$.",
        mistakes=[
            _no_mean(2 * float(dW[i, j])),
            Mistake(
                "transposed",
                float(dW[j, i]),
                "the two indices swapped",
                "As in $W$, the first index is this layer's unit, so it picks the row of $dZ$.",
            ),
            Mistake(
                "transpose_forgotten",
                float((np.array(dZ) @ np.array(A))[i, j]) / 2,
                "$A$ not transposed",
                "The sum runs over the examples, and they lie along a row of each array.",
            ),
        ],
        given={"ask": "dW", "dZ": dZ, "A": A, "i": i, "j": j},
    )


def _bias_gradient(rng: Random) -> Drill:
    m, l, i = rng.choice([4, 5]), rng.randint(1, 3), rng.randrange(2)
    dZ = [small_numbers(rng, m), small_numbers(rng, m)]
    cache = (np.zeros((1, m)), np.zeros((2, 1)), np.zeros((2, 1)))
    _, _, db = reference.linear_backward(np.array(dZ, float), cache)
    return Drill(
        prompt=f"A backward pass has reached ${of_layer('dZ', l)} = {matrix(dZ)}$. "
        f"What is ${of_layer('db', l)}_{i + 1}$, the gradient of unit {i + 1}'s bias?",
        value=float(db[i, 0]),
        working=f"Row {i + 1} belongs to unit {i + 1}, and has an entry for each of the {m} "
        f"examples. Take their mean: $({added(dZ[i])}) / {m} = {number(db[i, 0])}$.",
        mistakes=[
            _no_mean(sum(dZ[i])),
            Mistake(
                "wrong_axis",
                (dZ[0][i] + dZ[1][i]) / 2,
                "a mean down a column",
                "A column is one example. A bias collects from all the examples, along its row.",
            ),
        ],
        given={"ask": "db", "dZ": dZ, "i": i},
    )


def _fan_out(rng: Random) -> Drill:
    W, dz = [small_numbers(rng, 2), small_numbers(rng, 2)], small_numbers(rng, 2)
    l, j = rng.randint(2, 4), rng.randrange(2)
    cache = (np.zeros((2, 1)), np.array(W, float), np.zeros((2, 1)))
    dA_prev, _, _ = reference.linear_backward(np.array([dz], float).T, cache)
    outgoing = [row[j] for row in W]
    return Drill(
        prompt=f"A layer has ${of_layer('W', l)} = {matrix(W)}$, and for one example "
        f"${of_layer('dz', l)} = {matrix([d] for d in dz)}$. "
        f"What is ${of_layer('da', l - 1)}_{j + 1}$?",
        value=float(dA_prev[j, 0]),
        working=f"Unit {j + 1} of layer {l - 1} feeds both units above it, through the weights in "
        f"column {j + 1}. Add the two routes: ${dot(outgoing, dz)} = {number(dA_prev[j, 0])}$.",
        mistakes=[
            Mistake(
                "transpose_forgotten",
                float(np.dot(W[j], dz)),
                "$W$ not transposed",
                "A row holds the weights into a unit. Going back, we need those out of one.",
            ),
            Mistake(
                "one_route",
                W[j][j] * dz[j],
                "only one route followed",
                "An activation changes the loss through every unit that reads it.",
            ),
            Mistake(
                "routes_averaged",
                float(dA_prev[j, 0]) / 2,
                "the routes averaged",
                "The effects of the routes add up. Only examples are averaged, in $dW$ and $db$.",
            ),
        ],
        given={"ask": "dA", "W": W, "dz": dz, "j": j},
    )


# For each result of a layer's backward step, the bugs that can be planted in it.
BUGS = {
    "dW": [
        "`dW = dZ @ A_prev.T`, with no `/ m`",
        "`dW = A_prev @ dZ.T / m`, the right matrix transposed (this `W` is square)",
    ],
    "db": [
        "`db = dZ.sum(axis=1, keepdims=True)`, with no `/ m`",
        "`db = dZ[:, :1]`, from the first example only",
    ],
    "dZ": ["`dZ = dA`, with no ReLU gate", "`dZ = dA * (Z < 0)`, with the gate reversed"],
    "dA_prev": [
        "`dA_prev = W.T @ dZ / m`, with a `/ m` too many",
        "`dA_prev = W @ dZ`, with no transpose (this `W` is square)",
    ],
}


def _gradients(layers: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{name}{l}" for l in layers for name in ("dW", "db"))


@topic("Which gradients a bug spoils", after="04_backward")
def planted_bug(rng: Random) -> Drill:
    L = rng.randint(3, 5)
    l = rng.randint(2, L - 1)
    result = rng.choice(["dW", "db", "dZ", "dZ", "dA_prev", "dA_prev"])
    bug = rng.choice(BUGS[result])
    below, own, above = (
        set(_gradients(layers)) for layers in (range(1, l), [l], range(l + 1, L + 1))
    )
    not_passed_on = f"The layers below get `dA_prev = W.T @ dZ`, which doesn't use `{result}`."
    downwards = "The backward pass runs from the output down, so the layers above are already done."

    if result == "dZ":
        spoilt = own | below
        working = (
            f"Layer {l} makes its `dW`, its `db` and the `dA_prev` that it hands down from this "
            "`dZ`. So both of its gradients are wrong, and so are all those below it."
        )
        why = "The wrong `dZ` also goes into `dA_prev`, which the next layer down relies on."
        mistakes = [
            Mistake("stays_in_layer", own, "a bug expected to stay in its layer", why),
            Mistake("spreads_upwards", own | above, "a bug sent the wrong way", downwards),
        ]
    elif result == "dA_prev":
        spoilt = below
        working = (
            f"Layer {l}'s own gradients come from its `dZ`, which is right. The wrong `dA_prev` is "
            f"handed to layer {l - 1}, and spoils every gradient from there down."
        )
        why = "A layer never uses its own `dA_prev`. It only hands it down."
        mistakes = [
            Mistake("own_layer_too", own | below, "the bug's own layer blamed too", why),
            Mistake("stays_in_layer", own, "a bug expected to stay in its layer", why),
            Mistake("spreads_upwards", above, "a bug sent the wrong way", downwards),
        ]
    else:
        spoilt = {f"{result}{l}"}
        working = f"`{result}` is stored, and nothing later in the backward pass reads it."
        name = "a dead end taken for a link in the chain"
        why = "`dW` and `db` are each made from `dZ`, and neither uses the other."
        mistakes = [
            Mistake("spreads_downwards", spoilt | below, name, not_passed_on),
            Mistake("layer_and_below", own | below, name, not_passed_on),
            Mistake("whole_layer", own, "the whole layer blamed", why),
        ]
    why = f"The layers above layer {l} are finished before the faulty line runs."
    mistakes.append(Mistake("everything", below | own | above, "every layer blamed", why))
    names = f"`dW1`, `db1`, … `dW{L}`, `db{L}`"
    asks = [
        f"You run a gradient check on a batch of examples. Which of {names} fail it?",
        f"For a batch of examples, which of {names} come out wrong?",
    ]
    return Drill(
        prompt=f"A network has {L} layers, and ReLU in the hidden ones. Its backward pass is "
        f"right, except that **layer {l} alone** computes {bug}. {rng.choice(asks)}",
        kind=Names(_gradients(range(1, L + 1))),
        value=spoilt,
        working=working,
        mistakes=mistakes,
        given={"L": L, "l": l, "bug": bug},
    )
