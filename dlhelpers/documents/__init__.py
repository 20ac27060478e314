"""Notebooks and scripts: read them, load their answers, match their cells and merge them."""

from .answers import Answers, exercises_in, load_answers
from .document import Document, UnreadableFile, read_document

__all__ = ["Answers", "Document", "UnreadableFile", "exercises_in", "load_answers", "read_document"]
