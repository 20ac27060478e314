"""Draw a digit, and watch a network read it."""

from .widget import DrawingPad, drawing_pad

__all__ = ["DrawingPad", "drawing_pad"]
