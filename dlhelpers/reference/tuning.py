"""Settings with which a network learns the digits."""

from typing import Any


def my_settings() -> dict[str, Any]:
    """Return the settings that you chose, as a dictionary.

    Its keys are "layer_dims", "learning_rate", "batch_size" and "epochs".
    """
    return {
        "layer_dims": [64, 96, 10],
        "learning_rate": 0.3,
        "batch_size": 32,
        "epochs": 60,
    }
