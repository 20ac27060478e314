"""A shallow and a deep network of one size, which learn to paint a photograph."""

from .widget import Painter, painter

__all__ = ["Painter", "painter"]
