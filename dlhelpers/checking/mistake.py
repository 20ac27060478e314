"""A rule that recognises one mistake."""

from collections.abc import Callable
from dataclasses import dataclass

from .evidence import Evidence


@dataclass(frozen=True)
class Mistake:
    """How to recognise one mistake, and what to say about it."""

    id: str | None
    seen: Callable[[Evidence], object]
    why: str | Callable[[Evidence], str]
    teach: str = ""  # for the class report: what to teach again, if not the exercise's own advice
