"""The operations and the numbers of one pass through a network of sizes [2, 3, 1]."""

from dataclasses import dataclass

import numpy as np

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.backward import L_model_backward, linear_backward
from dlhelpers.reference.forward import L_model_forward, compute_cost

CACHES = (("A^[0]", "W^[1]", "b^[1]", "Z^[1]"), ("A^[1]", "W^[2]", "b^[2]", "Z^[2]"))


@dataclass(frozen=True)
class Step:
    equation: str  # arrays and signs, parted by spaces; the result comes first
    words: str
    stores: tuple[str, ...] = ()

    @property
    def result(self) -> str:
        return self.equation.split()[0]


FORWARD = (
    Step(
        "Z^[1] = W^[1] @ A^[0] + b^[1]",
        "Layer 1 forms its weighted sums, for all four examples at once.",
        CACHES[0][:3],
    ),
    Step("A^[1] = ReLU( Z^[1] )", "ReLU turns the negative sums into 0.", ("Z^[1]",)),
    Step(
        "Z^[2] = W^[2] @ A^[1] + b^[2]",
        "Layer 2 reads layer 1's activations, and nothing else.",
        CACHES[1][:3],
    ),
    Step(
        "A^[2] = sigmoid( Z^[2] )",
        "The sigmoid makes each sum a probability of label 1.",
        ("Z^[2]",),
    ),
    Step("J = cost( A^[2] , Y )", "The cost compares the probabilities with the labels."),
)
BACKWARD = (
    Step("dZ^[2] = A^[2] − Y", "The way back starts from prediction minus truth."),
    Step(
        "dW^[2] = dZ^[2] @ A^[1]T /m",
        "Each weight's gradient pairs its unit's dZ with the input that it multiplied.",
    ),
    Step(
        "db^[2] = row-means( dZ^[2] )",
        "A bias is shared by all the examples, so it gets their mean.",
    ),
    Step("dA^[1] = W^[2]T @ dZ^[2]", "The weights carry the gradient down. There is no 1/m here."),
    Step(
        "dZ^[1] = dA^[1] ⊙ Z^[1]>0", "The gradient passes only where ReLU was open on the way up."
    ),
    Step(
        "dW^[1] = dZ^[1] @ A^[0]T /m", "The same rule as in layer 2, with this layer's own cache."
    ),
    Step("db^[1] = row-means( dZ^[1] )", "Now every parameter has a gradient of its own shape."),
)


def arrays() -> dict[str, Array]:
    """Every array of the pass, under the name that the equations give it."""
    X, Y = np.array([[1.0, 0, 2, -1], [2, 1, -1, 1]]), np.array([[1.0, 0, 0, 1]])
    parameters = {
        "W1": np.array([[1, -0.5], [0.5, 1], [-1, 0.5]]),
        "b1": np.array([[0.2], [-0.5], [0.5]]),
        "W2": np.array([[0.5, -0.4, 1]]),
        "b2": np.array([[0.1]]),
    }
    AL, caches = L_model_forward(X, parameters)
    values = {"Y": Y, "A^[2]": AL, "dZ^[2]": AL - Y, "J": np.array([[compute_cost(AL, Y)]])}
    for names, (linear_cache, Z) in zip(CACHES, caches, strict=True):
        values |= zip(names, (*linear_cache, Z), strict=True)
    values |= {f"{k[:2]}^[{k[2]}]": v for k, v in L_model_backward(AL, Y, caches).items()}
    values["Z^[1]>0"] = 1.0 * (values["Z^[1]"] > 0)
    values["dA^[1]"] = linear_backward(AL - Y, caches[1][0])[0]
    values["dZ^[1]"] = values["dA^[1]"] * values["Z^[1]>0"]
    return values | {f"{name}T": array.T for name, array in values.items()}
