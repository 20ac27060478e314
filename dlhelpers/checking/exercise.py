"""What an exercise is, and the register of all exercises."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np

from .mistake import Mistake
from .task import Case, Comparer, Function, expected

__all__ = [
    "EXERCISES",
    "Case",
    "Conventions",
    "Exercise",
    "Function",
    "Mistake",
    "OtherConvention",
    "draw_cases",
    "expected",
    "register",
]


@dataclass(frozen=True, eq=False)
class Exercise:
    """Everything that the checker knows about one exercise. It is named after its solution."""

    solution: Function
    cases: Callable[[np.random.Generator], Sequence[Case]]  # the most telling case first
    returns: tuple[str, ...]  # a name for each result
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()  # the first that is seen is reported
    remarks: Sequence[Mistake] = ()  # said of an answer that passes
    computed: tuple[str, ...] = ()  # the order of computation, if not that of `returns`
    may_change: tuple[int, ...] = ()  # the positions of arguments that may be overwritten
    spare_keys: str = "(?!)"  # a pattern for the extra dictionary keys that do no harm
    # For an exercise with more than one right output. It is also given the probes, by name.
    compare: Comparer | None = None
    teach: str = ""  # for the class report: what to teach again when many get it wrong
    explanation: str = ""  # why the solution is as it is, in Markdown; shown beside it
    # A cell that calls it is a training run, and is skipped when answers are loaded. The same
    # goes, with no need to say so, for any exercise whose solution calls this one.
    trains: bool = False
    is_random: bool = False  # it is judged by statistics, so a wrong answer may pass a small case

    @property
    def name(self) -> str:
        return self.solution.__name__

    def is_passive(self, result: str) -> bool:
        return EXERCISES.conventions.is_passive(result)


@dataclass(frozen=True)
class OtherConvention:
    """Another course's way of laying out the same values."""

    exercises: Sequence[str]
    adapt: Callable[[Function], Function]  # makes a function of that course fit this one
    text: str  # said of a function that passes once it is adapted


@dataclass(frozen=True)
class Conventions:
    """What all of a course's exercises share, and the checker can't know by itself."""

    opening: Sequence[Mistake] = ()  # tried before an exercise's own mistakes
    closing: Sequence[Mistake] = ()  # tried after them
    # Given a solution and then its arguments, it raises if they are unfit.
    check_arguments: Callable[..., None] = lambda solution, *args, **kwargs: None
    # Given a result's name, it tells whether an echo of the arguments would get that one right.
    is_passive: Callable[[str], bool] = lambda result: False
    # For an argument's name, a pattern for the other names that it goes by.
    synonyms: Mapping[str, str] = field(default_factory=dict)
    # Given a call's arguments by name, the other values that a function may ask for, by name.
    extras: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda arguments: {}
    others: Mapping[str, OtherConvention] = field(default_factory=dict)
    often_left_out: Sequence[str] = ()  # the results that other courses don't ask for


class Register(MutableMapping[str, Exercise]):
    """The exercises by name.

    The course's own register themselves, as an instructor's do. They are loaded at the first use
    of the register, so that one which an instructor has replaced stays replaced.
    """

    def __init__(self, course: str) -> None:
        self._unloaded: str | None = course
        self._exercises: dict[str, Exercise] = {}
        self._conventions = Conventions()

    @property
    def conventions(self) -> Conventions:
        self._all()
        return self._conventions

    def adopt(self, conventions: Conventions) -> None:
        self._all()
        self._conventions = conventions

    def _all(self) -> dict[str, Exercise]:
        if self._unloaded:
            course, self._unloaded = self._unloaded, None
            import_module(course)
        return self._exercises

    def __getitem__(self, name: str) -> Exercise:
        return self._all()[name]

    def __setitem__(self, name: str, exercise: Exercise) -> None:
        self._all()[name] = exercise

    def __delitem__(self, name: str) -> None:
        del self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __contains__(self, name: object) -> bool:
        return name in self._all()


EXERCISES = Register("dlhelpers.exercises")


def register(exercise: Exercise) -> Exercise:
    """Make an exercise known to check and hint. A later one of the same name replaces it."""
    EXERCISES[exercise.name] = exercise
    return exercise


@lru_cache(maxsize=256)
def draw_cases(exercise: Exercise, seed: int) -> tuple[Case, ...]:
    return tuple(exercise.cases(np.random.default_rng([seed, *exercise.name.encode()])))
