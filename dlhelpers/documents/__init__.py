"""Notebooks and scripts: read them, load their answers, match their cells and merge them."""

from .answers import Answers, load_answers
from .attempts import exercises_in
from .document import Document, UnreadableFile, read_document

__all__ = ["Answers", "Document", "UnreadableFile", "exercises_in", "load_answers", "read_document"]
