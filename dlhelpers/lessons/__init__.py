"""The lessons' sources, and the builder that makes the three editions from them."""

from .catalog import exercises_of, graded_lessons, lesson_names

__all__ = ["exercises_of", "graded_lessons", "lesson_names"]
