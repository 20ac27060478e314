"""Interactive views. Each draws SVG into an HTML widget, which is quick and follows the theme."""

from .depth import budget_explorer, fold_explorer, parity_explorer
from .gradient_graph import graph_stepper, graph_to_trace
from .handwriting import drawing_pad
from .network_diagram import network_explorer
from .painting import painter
from .pass_stepper import stepper
from .playground import playground, playground_data
from .questions import practice

__all__ = [
    "budget_explorer",
    "drawing_pad",
    "fold_explorer",
    "graph_stepper",
    "graph_to_trace",
    "network_explorer",
    "painter",
    "parity_explorer",
    "playground",
    "playground_data",
    "practice",
    "stepper",
]
