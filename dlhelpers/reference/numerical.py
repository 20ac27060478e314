"""Gradients measured by nudging, as a check on backpropagation."""

import numpy as np

from . import requirements as must
from .arrays import Array, CostFunction, Gradients, Parameters
from .exporting import requires


def _nudge(parameters: Parameters, name: str, epsilon: float) -> None:
    must.require_choice("name", name, list(parameters))
    if not epsilon > 0:
        raise ValueError(f"epsilon is {epsilon!r}, and should be above 0.")


@requires(_nudge)
def numerical_gradient(
    cost_of: CostFunction, parameters: Parameters, name: str, epsilon: float = 1e-6
) -> Array:
    """Measure the gradient of parameters[name], one entry at a time.

    cost_of takes a dictionary of parameters and returns the cost. Returns an
    array shaped like parameters[name], and leaves parameters as it found them.
    """
    gradient = np.zeros(parameters[name].shape)
    for index in np.ndindex(gradient.shape):
        nudge = np.zeros(gradient.shape)
        nudge[index] = epsilon
        above = cost_of({**parameters, name: parameters[name] + nudge})
        below = cost_of({**parameters, name: parameters[name] - nudge})
        gradient[index] = (above - below) / (2 * epsilon)
    return gradient


@requires(must.require_gradients)
def gradient_check(
    cost_of: CostFunction, parameters: Parameters, grads: Gradients
) -> dict[str, float]:
    """Compare grads ("dW1", "db1" ...) with the numerical gradients.

    Returns a dictionary with the keys of parameters ("W1", "b1" ...). Each
    value is that parameter's relative error, one number from 0 to 1.
    """
    errors = {}
    for name in parameters:
        measured = numerical_gradient(cost_of, parameters, name)
        claimed = grads[f"d{name}"]
        size = np.linalg.norm(claimed) + np.linalg.norm(measured) + 1e-12
        errors[name] = float(np.linalg.norm(claimed - measured) / size)
    return errors
