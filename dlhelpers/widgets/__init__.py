"""Interactive views. Each draws SVG into an HTML widget, which is quick and follows the theme."""

from .depth import budget_explorer, fold_explorer, parity_explorer
from .descent import descent_explorer
from .gradient_graph import graph_stepper, graph_to_trace
from .handwriting import drawing_pad
from .hidden_layer import layer_explorer, ramp_explorer
from .network_diagram import network_explorer
from .painting import painter
from .pass_stepper import stepper
from .playground import playground, playground_data
from .questions import practice
from .scale import scale_explorer

__all__ = [
    "budget_explorer",
    "descent_explorer",
    "drawing_pad",
    "fold_explorer",
    "graph_stepper",
    "graph_to_trace",
    "layer_explorer",
    "network_explorer",
    "painter",
    "parity_explorer",
    "playground",
    "playground_data",
    "practice",
    "ramp_explorer",
    "scale_explorer",
    "stepper",
]
