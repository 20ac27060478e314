"""Two cures for overfitting: a penalty on large weights, and stopping in time."""

from collections.abc import Callable

import numpy as np

from . import requirements as must
from .arrays import CostFunction, Gradients, Parameters
from .exporting import requires


def _strength(l2: float) -> None:
    must.require_amount("l2", l2)


@requires(must.require_gradients, _strength)
def add_l2(
    cost: float, grads: Gradients, parameters: Parameters, l2: float
) -> tuple[float, Gradients]:
    """Add an L2 penalty of strength l2 to a cost, and to its gradients.

    grads has "dW1", "db1" ... for "W1", "b1" ... Returns the new cost, and a new
    dictionary of all the gradients. Leaves its arguments as it found them.
    """
    penalised = dict(grads)
    for l in range(1, len(parameters) // 2 + 1):
        W = parameters[f"W{l}"]
        cost = cost + l2 / 2 * np.sum(W**2)
        penalised[f"dW{l}"] = grads[f"dW{l}"] + l2 * W
    return cost, penalised


def _limits(patience: int, most_steps: int) -> None:
    must.require_count("patience", patience)
    must.require_count("most_steps", most_steps, least=0)


@requires(_limits)
def stop_early(
    step: Callable[[Parameters], Parameters],
    cost_of: CostFunction,
    parameters: Parameters,
    patience: int,
    most_steps: int,
) -> tuple[Parameters, int]:
    """Train until patience steps in a row have set no record, or for most_steps.

    step(parameters) returns new parameters, and cost_of(parameters) their
    validation cost. A record is a cost below all earlier ones, the start's too.
    Returns the parameters with the lowest cost, and how many steps were taken in all.
    """
    best, lowest = parameters, cost_of(parameters)
    steps, waited = 0, 0
    while steps < most_steps and waited < patience:
        parameters = step(parameters)
        steps += 1
        cost = cost_of(parameters)
        if cost < lowest:
            best, lowest, waited = parameters, cost, 0
        else:
            waited += 1
    return best, steps
