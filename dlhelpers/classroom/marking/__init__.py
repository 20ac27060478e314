"""Marking by people: a page and a sheet for each marker, and the way back for their marks."""

from .handing_out import hand_out
from .importing import import_marks

__all__ = ["hand_out", "import_marks"]
