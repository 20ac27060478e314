"""Measuring a sick network, and what ails the mystery runs."""

from . import requirements as must
from .arrays import Array, Parameters
from .exporting import requires
from .forward import L_model_forward


@requires(must.require_network_inputs)
def dead_shares(X: Array, parameters: Parameters) -> list[float]:
    """Find what share of each hidden layer's units is dead on the examples X, (n0, m).

    Returns a list of numbers from 0 to 1: layer 1's, then layer 2's, and so on.
    """
    _, caches = L_model_forward(X, parameters)
    shares = []
    for _, Z in caches[:-1]:
        dead = (Z <= 0).all(axis=1)
        shares.append(float(dead.mean()))
    return shares


def name_faults() -> dict[str, str]:
    """Diagnose the runs "A" to "F".

    Returns a dictionary from each letter to one of the lesson's ten diagnoses.
    """
    return {
        "A": "dead units",
        "B": "rate too high",
        "C": "unscaled inputs",
        "D": "vanishing signal",
        "E": "rate too low",
        "F": "exploding signal",
    }


def my_cures() -> dict[str, dict[str, float]]:
    """Cure the runs "A" to "F", each by multiplying one thing.

    Returns a dictionary from each letter to a cure, such as {"weights": 2}. A
    cure's one key is "learning_rate", "weights", "biases" or "inputs".
    """
    return {
        "A": {"biases": 0},
        "B": {"learning_rate": 0.01},
        "C": {"inputs": 1 / 255},
        "D": {"weights": 10},
        "E": {"learning_rate": 30},
        "F": {"weights": 0.2},
    }


def name_quiet_faults() -> dict[str, str]:
    """Diagnose the runs "G" to "J".

    Returns a dictionary from each letter to one of the lesson's ten diagnoses.
    """
    return {
        "G": "labels out of step",
        "H": "wrong gradient",
        "I": "nothing wrong",
        "J": "overfitting",
    }
