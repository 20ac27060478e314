"""The forward and backward pass of a stack, planned once and then replayed on each batch."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from dlhelpers.reference.arrays import Array

from . import activations
from .activations import Operation

CACHE_FLOATS = 320_000  # activations and their gradients should fit in the processor's cache
NARROWEST_SLAB = 2048  # examples: with fewer, the products of wide layers lose speed

# Takes X, Y and a buffer for AL - Y. Leaves the gradients, summed over the examples, in dW.
Pass = Callable[[Array, Array, Array], None]


def plan(W: list[Array], dW: list[Array], names: Sequence[str], size: int, gradient: Array) -> Pass:
    """Plan for batches of this size, a slab of columns at a time. dW are views of `gradient`."""
    width = max(NARROWEST_SLAB, CACHE_FLOATS // (2 * sum(Wb.shape[1] for Wb in W)))
    if size <= width:
        return _slab(W, dW, names, size)
    *earlier, last = range(0, size, width)
    whole, rest = _slab(W, dW, names, width), _slab(W, dW, names, size - last)
    total = np.empty_like(gradient)

    def in_slabs(X: Array, Y: Array, errors: Array) -> None:
        total.fill(0)
        for start in earlier:
            whole(*(array[..., start : start + width] for array in (X, Y, errors)))
            np.add(total, gradient, total)
        rest(X[..., last:], Y[..., last:], errors[..., last:])
        np.add(gradient, total, gradient)

    return in_slabs


def _slab(W: list[Array], dW: list[Array], names: Sequence[str], size: int) -> Pass:
    """Allocate the buffers, and list the operations between the first and the last product."""
    # In memory the units come first, so that A without its row of ones is one unbroken block.
    padded = [np.ones((Wb.shape[1] + 1, len(Wb), size), np.float32).swapaxes(0, 1) for Wb in W]
    A = [array[:, :-1] for array in padded]
    D = [np.empty_like(array) for array in A]
    forward = activations.forward(names[0], A[0], D[0])
    backward: list[Operation] = []
    for i in range(1, len(A)):  # index i is layer i + 1
        forward += [partial(np.matmul, W[i], padded[i - 1], A[i])]
        forward += activations.forward(names[i], A[i], D[i])
        backward = [
            partial(np.matmul, D[i], padded[i - 1].mT, dW[i]),
            _hand_down(W[i][:, :, :-1].mT, D[i], D[i - 1]),
            *activations.backward(names[i - 1], A[i - 1], D[i - 1]),
            *backward,
        ]

    def replay(X: Array, Y: Array, errors: Array) -> None:
        np.matmul(W[0], X, A[0])
        for operation in forward:
            operation()
        np.subtract(A[-1], Y, D[-1])
        errors[...] = D[-1]
        for operation in backward:
            operation()
        np.matmul(D[0], X.mT, dW[0])

    return replay


def _hand_down(W_T: Array, dZ: Array, dA_prev: Array) -> Operation:
    """From a single unit the product is an outer one, for which matmul has no fast path."""
    return partial(np.multiply if dZ.shape[-2] == 1 else np.matmul, W_T, dZ, dA_prev)
