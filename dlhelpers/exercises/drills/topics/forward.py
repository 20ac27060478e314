"""Forward passes and costs, by hand."""

import math
from random import Random

import numpy as np

from dlhelpers import reference

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..kinds import Rounded, Share
from ..networks import small_numbers
from ..typesetting import added, dot, listed, matrix, number, term, vector


@topic("A forward pass by hand", after="01_notation")
def forward_by_hand(rng: Random) -> Drill:
    x, b1, w2 = small_numbers(rng, 2), small_numbers(rng, 2), small_numbers(rng, 2)
    W1 = [small_numbers(rng, 2), small_numbers(rng, 2)]
    (b2,) = small_numbers(rng, 1)
    parameters = {
        "W1": np.array(W1, float),
        "b1": np.array([b1], float).T,
        "W2": np.array([w2], float),
        "b2": np.array([[b2]], float),
    }

    X = np.array([x], float).T

    def output(hidden: str = "relu", **changed: np.ndarray) -> float:
        AL, _ = reference.mixed_forward(X, parameters | changed, [hidden, "linear"])
        return float(AL.item())

    Z1, _ = reference.linear_forward(X, parameters["W1"], parameters["b1"])
    z1, a1 = Z1.ravel().tolist(), reference.activate(Z1, "relu").ravel().tolist()
    if max(z1) <= 0:  # with both units silent, layer 2 would have nothing to do
        return forward_by_hand(rng)
    sums = [
        f"- $z^{{[1]}}_{i + 1} = {dot(W1[i], x)} + {term(b1[i])} = {number(z1[i])}$\n"
        for i in range(2)
    ]
    ask = rng.choice(["What is its output", "What is $a^{[2]}$", "What does it predict"])
    return Drill(
        prompt="A network has a hidden layer of two ReLU units, and a linear output.\n\n"
        f"$W^{{[1]}} = {matrix(W1)}$, $b^{{[1]}} = {matrix([b] for b in b1)}$\n\n"
        f"$W^{{[2]}} = {matrix([w2])}$, $b^{{[2]}} = {matrix([[b2]])}$\n\n"
        f"{ask} for $x = {vector(x)}$?",
        value=output(),
        working=f"Each unit reads one row of its layer's $W$.\n\n{''.join(sums)}"
        f"- ReLU gives $a^{{[1]}} = {vector(a1)}$.\n"
        f"- $a^{{[2]}} = z^{{[2]}} = {dot(w2, a1)} + {term(b2)} = {number(output())}$",
        mistakes=[
            Mistake(
                "relu_skipped",
                output(hidden="linear"),
                "ReLU skipped",
                "Layer 2 reads $a^{[1]}$, in which a negative sum has become 0.",
            ),
            Mistake(
                "transposed",
                output(W1=parameters["W1"].T),
                "$W^{[1]}$ read by columns",
                "The weights of one unit lie along a row.",
            ),
            Mistake(
                "biases_forgotten",
                output(b1=np.zeros((2, 1)), b2=np.zeros((1, 1))),
                "the biases forgotten",
                "Each unit adds its bias to its weighted sum, before the activation.",
            ),
            Mistake(
                "last_bias_forgotten",
                output(b2=np.zeros((1, 1))),
                "the output's bias forgotten",
                "The output unit has a bias too.",
            ),
        ],
        given={"x": x, "W1": W1, "b1": b1, "w2": w2, "b2": b2},
    )


def _minus_logs(probabilities: list[float]) -> str:
    """A small table of logarithms, so that no calculator is needed."""
    return listed(rf"$-\log {number(p)} = {-math.log(p):.3f}$" for p in sorted(set(probabilities)))


@topic("The cost by hand", after="03_forward")
def cost_by_hand(rng: Random) -> Drill:
    a = rng.sample([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9], 2)
    y = rng.choice([[0, 1], [1, 0], [0, 0]])
    AL, Y = np.array([a]), np.array([y])
    cost = reference.compute_cost(AL, Y)
    of_truth = [p if label else 1 - p for p, label in zip(a, y, strict=True)]
    losses = " + ".join(f"{-math.log(p):.3f}" for p in of_truth)
    openings = [
        f"For two examples, a network outputs $A^{{[L]}} = {matrix([a])}$. "
        f"The labels are $Y = {matrix([y])}$.",
        f"A network's sigmoid outputs {a[0]} for an example with the label {y[0]}, "
        f"and {a[1]} for one with the label {y[1]}.",
    ]
    return Drill(
        prompt=f"{rng.choice(openings)} What is the cross-entropy cost, to two decimal places?\n\n"
        f"You may use {_minus_logs(a + [round(1 - p, 2) for p in a])}.",
        kind=Rounded(),
        value=cost,
        working=r"A loss is $-\log$ of the probability given to the true label: $a$ for a 1, and "
        f"$1 - a$ for a 0. Here those are {listed(map(number, of_truth))}. The cost is the mean of "
        rf"the losses, $({losses}) / 2 \approx {cost:.2f}$.",
        mistakes=[
            Mistake(
                "no_mean",
                2 * cost,
                "the $1/m$ left out",
                "The cost is the mean of the losses, so that more examples don't make it larger.",
            ),
            Mistake(
                "labels_ignored",
                reference.compute_cost(AL, np.ones_like(Y)),
                r"$-\log a$ used whatever the label",
                "The output $a$ is the probability of a 1. That of a 0 is $1 - a$.",
            ),
            Mistake(
                "sign_lost",
                -cost,
                "a lost minus sign",
                "The logarithm of a probability is negative, and the cost turns it positive.",
            ),
        ],
        given={"a": a, "y": y},
    )


@topic("Softmax by hand", after="08_capstone")
def softmax_by_hand(rng: Random) -> Drill:
    total = rng.choice([10, 20, 25, 40, 50])
    first, second = sorted(rng.sample(range(1, total), 2))
    powers = [first, second - first, total - second]
    z = [round(math.log(power), 2) for power in powers]
    k = rng.randrange(3)
    classes = rng.choice(
        [["cat", "dog", "fox"], ["oak", "ash", "elm"], ["walking", "running", "cycling"]]
    )
    probability = float(reference.softmax(np.log([powers]).T)[k, 0])
    return Drill(
        prompt=f"A softmax layer has a unit for each of the classes {listed(classes)}. For one "
        rf"example $z \approx {vector(z)}$, and $e^z = {vector(powers)}$. "
        f"What probability does it give to *{classes[k]}*?",
        kind=Share(),
        value=probability,
        working=f"Softmax divides each $e^z$ by the sum of them all, ${added(powers)} = {total}$. "
        f"For *{classes[k]}* that gives ${powers[k]} / {total} = {number(probability)}$.",
        mistakes=[
            Mistake(
                "no_exponential",
                z[k] / sum(z),
                "$z$ divided by its sum",
                "A $z$ may be negative. Softmax shares out $e^z$, which is always positive.",
            ),
            Mistake(
                "sigmoid_used",
                powers[k] / (1 + powers[k]),
                "a sigmoid in place of softmax",
                "A sigmoid looks at one unit alone, so the three would not add up to 1.",
            ),
        ],
        given={"powers": powers, "k": k},
    )
