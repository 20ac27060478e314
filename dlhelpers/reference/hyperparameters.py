"""What is chosen before training, and how long a run is."""

from . import requirements as must
from .exporting import requires


def sort_quantities() -> dict[str, str]:
    """Sort the eight quantities that the lesson lists.

    Returns a dictionary from each name to "parameter", "hyperparameter" or
    "neither".
    """
    return {
        "W2": "parameter",
        "learning rate": "hyperparameter",
        "A1": "neither",
        "width of layer 1": "hyperparameter",
        "b1": "parameter",
        "activation function of layer 2": "hyperparameter",
        "dW1": "neither",
        "number of iterations": "hyperparameter",
    }


@requires(must.require_example_count, must.require_batch_size)
def count_epochs(num_iterations: int, batch_size: int, m: int) -> float:
    """Return how many passes over m examples these iterations make, as a float."""
    return num_iterations * batch_size / m
