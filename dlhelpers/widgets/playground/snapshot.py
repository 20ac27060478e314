"""What a network does at one moment, measured for the playground's pictures."""

from dataclasses import dataclass

import numpy as np

from dlhelpers.engine.settings import Settings
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.mixed import mixed_backward, mixed_forward

from .own_code import OwnCode
from .problems import Problem


@dataclass(frozen=True)
class Snapshot:
    outputs: list[Array]  # on the training set, the validation set and the problem's sample
    tiles: list[Array]  # for each hidden layer: (units, side, side)
    dead: list[int]
    activation_sizes: list[float]
    gradient_sizes: list[float]


def take_snapshot(
    problem: Problem, settings: Settings, parameters: Parameters, code: OwnCode | None
) -> Snapshot:
    """One pass serves everything. Given the learner's code, the outputs and gradients are its."""
    (X, Y), (X_val, _) = problem.measured
    side, grid = _resolution(sum(settings.layer_dims[1:]))
    points = np.hstack([X, X_val, problem.sample(grid if problem.is_flat else side)])
    m, start = X.shape[1], X.shape[1] + X_val.shape[1]
    names = list(settings.activations)
    with np.errstate(all="ignore"):
        single = {name: array.astype(np.float32) for name, array in parameters.items()}
        AL, caches = mixed_forward(points, single, names)
        hidden = [A for (A, _, _), _ in caches[1:]]
        if code:
            with code.guarded():
                AL, _ = code.forward(points, parameters)
                _, grads = code.differentiate(X, Y, parameters)
        else:
            trimmed = [((A[:, :m], W, b), Z[:, :m]) for (A, W, b), Z in caches]
            grads = mixed_backward(AL[:, :m], Y, trimmed, names)
        stride = grid // side if problem.is_flat else 1
        sheets = [A[:, start:].reshape(len(A), stride * side, -1) for A in hidden]
        return Snapshot(
            np.split(AL, [m, start], axis=1),
            tiles=[sheet[:, stride // 2 :: stride, stride // 2 :: stride] for sheet in sheets],
            dead=[int(np.sum(~A[:, :m].any(axis=1))) for A in hidden],
            activation_sizes=[_size(A[:, :m]) for A in (*hidden, AL)],
            gradient_sizes=[_size(grads[f"dW{l}"]) for l in range(1, len(names) + 1)],
        )


def _resolution(units: int) -> tuple[int, int]:
    """The pixels across a unit's tile and across the plane. A larger network gets fewer."""
    if units <= 100:
        return 16, 48
    return (8, 32) if units <= 350 else (8, 24)


def _size(array: Array) -> float:
    """The root mean square, in float64, where squares of tiny numbers survive."""
    return float(np.sqrt(np.mean(np.square(array, dtype=float))))
