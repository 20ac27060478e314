"""A network that trains live, under sliders."""

from .export import playground_data
from .opening import playground
from .widget import Playground

__all__ = ["Playground", "playground", "playground_data"]
