"""Gradient descent that remembers its earlier steps."""

from . import requirements as must
from .arrays import Gradients, Parameters
from .exporting import requires


def _memory(parameters: Parameters, velocity: Parameters, momentum: float) -> None:
    for name, value in parameters.items():
        if name not in velocity:
            raise ValueError(f"velocity has no {name}; its keys are {list(velocity)}.")
        must.require_same_shape(f"velocity[{name!r}]", velocity[name], name, value)
    must.require_amount("momentum", momentum)


@requires(must.require_gradients, must.require_learning_rate, _memory)
def momentum_step(
    parameters: Parameters,
    grads: Gradients,
    velocity: Parameters,
    learning_rate: float,
    momentum: float,
) -> tuple[Parameters, Parameters]:
    """Take one step of gradient descent with momentum, as PyTorch does.

    velocity has the keys and shapes of parameters ("W1", "b1" ...), and grads
    has "dW1", "db1" ... Returns two new dictionaries: parameters and velocity.
    """
    new_parameters, new_velocity = {}, {}
    for name in parameters:
        new_velocity[name] = momentum * velocity[name] + grads[f"d{name}"]
        new_parameters[name] = parameters[name] - learning_rate * new_velocity[name]
    return new_parameters, new_velocity
