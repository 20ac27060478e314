"""Widgets of text and buttons: predictions, drills, self-checks and hints."""

from .practice import practice

__all__ = ["practice"]
