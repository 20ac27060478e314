"""Gradient descent, and using what it found."""

from . import requirements as must
from .arrays import Array, Gradients, Parameters
from .backward import L_model_backward
from .exporting import requires
from .forward import L_model_forward, compute_cost
from .initialization import initialize_parameters_deep


@requires(must.require_gradients, must.require_learning_rate)
def update_parameters(parameters: Parameters, grads: Gradients, learning_rate: float) -> Parameters:
    """Move every parameter one step downhill. Returns the new parameters.

    grads has "dW1", "db1" ... for "W1", "b1" ..., and may hold other entries.
    """
    updated = {}
    for name in parameters:
        updated[name] = parameters[name] - learning_rate * grads[f"d{name}"]
    return updated


def _step_labels(X: Array, Y: Array, parameters: Parameters) -> None:
    must.require_labels(Y, must.require_parameters(parameters)[-1], X.shape[1])


@requires(must.require_network_inputs, _step_labels, must.require_learning_rate)
def training_step(
    X: Array, Y: Array, parameters: Parameters, learning_rate: float
) -> tuple[Parameters, float]:
    """Take one step of gradient descent on the examples X, (n0, m), and Y, (1, m).

    Returns the new parameters, and the cost as it was before the step.
    """
    AL, caches = L_model_forward(X, parameters)
    cost = compute_cost(AL, Y)
    grads = L_model_backward(AL, Y, caches)
    return update_parameters(parameters, grads, learning_rate), cost


def _training_run(X: Array, Y: Array, layer_dims: list[int], num_iterations: int) -> None:
    _, m = must.require_shape("X", X, "n[0], m", layer_dims[0], None)
    must.require_finite("X", X)
    must.require_labels(Y, layer_dims[-1], m)
    must.require_count("num_iterations", num_iterations, least=0)


@requires(must.require_layer_dims, _training_run, must.require_learning_rate)
def L_layer_model(
    X: Array, Y: Array, layer_dims: list[int], learning_rate: float, num_iterations: int
) -> tuple[Parameters, list[float]]:
    """Train a new network [n0, ..., nL] on X, (n0, m), and Y, (1, m).

    Returns the trained parameters, and a list of the cost at each iteration.
    """
    parameters = initialize_parameters_deep(layer_dims)
    costs = []
    for _ in range(num_iterations):
        parameters, cost = training_step(X, Y, parameters, learning_rate)
        costs.append(cost)
    return parameters, costs


@requires(must.require_network_inputs)
def predict(X: Array, parameters: Parameters) -> Array:
    """Label each example of X, (n0, m), as 0 or 1. Returns a (1, m) array."""
    AL, _ = L_model_forward(X, parameters)
    return (AL > 0.5).astype(int)
