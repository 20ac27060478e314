"""Each activation as NumPy calls that write into buffers, so that a step allocates nothing.

A step is a fixed list of such calls. It is drawn up once, and then only replayed.
To add an activation, write its two functions and give it a row in KERNELS.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from dlhelpers.reference.arrays import Array

Operation = Callable[[], object]

# As arrays, which NumPy takes up faster than Python's numbers.
ZERO, LEAK, HALF, ONE = (np.array(value, np.float32) for value in (0, 0.01, 0.5, 1))
NEARLY_ONE = np.nextafter(ONE, ZERO)  # so in float32 a loss is capped at 16.6


@dataclass(frozen=True)
class Kernel:
    """forward(A, spare) turns the Z in A into A, and may overwrite `spare`, of the same shape.

    backward(A, D) turns the dA in D into dZ, and may overwrite A. A hidden layer needs it.
    cost(errors) gives the cost of each (..., nL, m) block of AL - Y. An output layer needs it.
    """

    forward: Callable[[Array, Array], list[Operation]]
    backward: Callable[[Array, Array], list[Operation]] | None = None
    cost: Callable[[Array], Array] | None = None


def _relu(A: Array, _spare: Array) -> list[Operation]:
    return [partial(np.maximum, A, np.zeros_like(A), out=A)]  # faster than a single 0


def _relu_backward(A: Array, D: Array) -> list[Operation]:
    is_open = np.empty_like(A, bool)
    return [
        partial(np.greater, A, ZERO, is_open),
        partial(np.copyto, A, is_open),
        partial(np.multiply, D, A, D),
    ]


def _leaky_relu(A: Array, spare: Array) -> list[Operation]:
    return [partial(np.multiply, A, LEAK, spare), partial(np.maximum, A, spare, out=A)]


def _leaky_relu_backward(A: Array, D: Array) -> list[Operation]:
    is_open = np.empty_like(A, bool)
    return [
        partial(np.greater, A, ZERO, is_open),
        partial(np.maximum, is_open, LEAK, out=A),
        partial(np.multiply, D, A, D),
    ]


def _tanh(A: Array, _spare: Array) -> list[Operation]:
    return [partial(np.tanh, A, A)]


def _tanh_backward(A: Array, D: Array) -> list[Operation]:
    return [
        partial(np.square, A, A),
        partial(np.subtract, ONE, A, A),
        partial(np.multiply, D, A, D),
    ]


def _sigmoid(A: Array, _spare: Array) -> list[Operation]:
    """As (1 + tanh(z / 2)) / 2, which can't overflow."""
    halve = partial(np.multiply, A, HALF, A)
    return [halve, partial(np.tanh, A, A), halve, partial(np.add, A, HALF, A)]


def _sigmoid_backward(A: Array, D: Array) -> list[Operation]:
    times_A = partial(np.multiply, D, A, D)
    return [times_A, partial(np.subtract, ONE, A, A), times_A]


def _softmax(A: Array, spare: Array) -> list[Operation]:
    row = spare[..., :1, :]
    return [
        partial(np.maximum.reduce, A, -2, None, row, True),
        partial(np.subtract, A, row, A),
        partial(np.exp, A, A),
        partial(np.add.reduce, A, -2, None, row, True),
        partial(np.divide, A, row, A),
    ]


def _unchanged(_A: Array, _other: Array) -> list[Operation]:
    return []


def _squared_error(errors: Array) -> Array:
    costs: Array = np.square(errors, out=errors).sum(axis=(-2, -1)) / (2 * errors.shape[-1])
    return costs


def _binary_cross_entropy(errors: Array) -> Array:
    """The probability that was not given to the true label is the size of that label's error."""
    np.minimum(np.abs(errors, out=errors), NEARLY_ONE, out=errors)
    logs = np.log(np.subtract(ONE, errors, out=errors), out=errors)
    return np.asarray(logs.sum(axis=(-2, -1)) / -errors.shape[-1])


def _cross_entropy(errors: Array) -> Array:
    """Only the true class has a negative error."""
    return _binary_cross_entropy(errors.min(axis=-2, keepdims=True))


KERNELS = {
    "relu": Kernel(_relu, _relu_backward),
    "leaky_relu": Kernel(_leaky_relu, _leaky_relu_backward),
    "tanh": Kernel(_tanh, _tanh_backward),
    "sigmoid": Kernel(_sigmoid, _sigmoid_backward, _binary_cross_entropy),
    "linear": Kernel(_unchanged, _unchanged, _squared_error),
    "softmax": Kernel(_softmax, cost=_cross_entropy),
}


def forward(name: str, A: Array, spare: Array) -> list[Operation]:
    return _kernel(name).forward(A, spare)


def backward(name: str, A: Array, D: Array) -> list[Operation]:
    operations = _kernel(name).backward
    if operations is None:
        raise ValueError(f"{name} can only be the last activation.")
    return operations(A, D)


def cost_function(name: str) -> Callable[[Array], Array]:
    cost = _kernel(name).cost
    if cost is None:
        raise ValueError(f"The fast trainer has no cost for an output layer of {name}.")
    return cost


def _kernel(name: str) -> Kernel:
    if name not in KERNELS:
        raise ValueError(
            f"The fast trainer has no activation {name!r}. It has {', '.join(KERNELS)}."
        )
    return KERNELS[name]
