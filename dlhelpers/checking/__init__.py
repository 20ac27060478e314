"""The checker. `observe` runs a learner's function, and `judge` reads what it did."""

from .api import Hint, check, hint
from .evidence import Evidence, either, gives, raised
from .exercise import EXERCISES, Case, Exercise, Mistake, register
from .harness import observe
from .judging import judge
from .result import Result

__all__ = [
    "EXERCISES",
    "Case",
    "Evidence",
    "Exercise",
    "Hint",
    "Mistake",
    "Result",
    "check",
    "either",
    "gives",
    "hint",
    "judge",
    "observe",
    "raised",
    "register",
]
