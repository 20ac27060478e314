"""The fast trainer: the reference's mathematics in float32, on many networks at once."""

from .network import Network
from .predictor import Predictor, load_model
from .results import Row, Table
from .storage import load_parameters, save_parameters
from .sweeping import sweep
from .training import DivergenceError, Model, train

__all__ = [
    "DivergenceError",
    "Model",
    "Network",
    "Predictor",
    "Row",
    "Table",
    "load_model",
    "load_parameters",
    "save_parameters",
    "sweep",
    "train",
]
