"""Grade a class: find each notebook, run it apart, and write nbgrader's own records."""

from .batch import grade
from .summary import Summary

__all__ = ["Summary", "grade"]
