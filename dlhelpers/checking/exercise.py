"""What an exercise is, and the register of all exercises."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from .observation import Observation, plain

if TYPE_CHECKING:
    from .comparison import Finding
    from .evidence import Evidence

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Case:
    """One call of the learner's function."""

    args: tuple[Any, ...]
    sizes: Mapping[str, int] = field(default_factory=dict)  # {"m": 7}: how shapes get symbols
    about: str = ""  # the inputs in words; by default, their shapes
    probe: str = ""  # a named case earns nothing, and is run to tell mistakes apart
    randomness: int = 0  # seeds whatever the function leaves unseeded
    leads: bool = False  # a wrong value here comes before a crash in an earlier case
    tolerance: float = 1e-5  # relative to the largest expected entry ...
    scale: float = 0.0  # ... or to this, if it is larger


@dataclass(frozen=True)
class Mistake:
    """How to recognise one mistake, and what to say about it."""

    id: str | None
    seen: Callable[[Evidence], object]
    why: str | Callable[[Evidence], str]
    teach: str = ""  # for the class report: what to teach again, if not the exercise's own advice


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
    compare: Callable[[Case, Observation, Mapping[str, Observation]], list[Finding]] | None = None
    teach: str = ""  # for the class report: what to teach again when many get it wrong
    explanation: str = ""  # why the solution is as it is, in Markdown; shown beside it

    @property
    def name(self) -> str:
        return self.solution.__name__


class Register(MutableMapping[str, Exercise]):
    """The exercises by name.

    The course's own register themselves, as an instructor's do. They are loaded at the first use
    of the register, so that one which an instructor has replaced stays replaced.
    """

    def __init__(self, course: str) -> None:
        self._unloaded: str | None = course
        self._exercises: dict[str, Exercise] = {}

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


@lru_cache(maxsize=1024)
def expected(exercise: Exercise, case: Case) -> Any:
    """The solution's output, as plain data."""
    with np.errstate(all="ignore"):
        return plain(exercise.solution(*copy.deepcopy(case.args)))
