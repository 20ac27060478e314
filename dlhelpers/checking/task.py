"""What an answer is compared with: the cases, and the solution's output for each."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from .finding import Finding
from .observation import Observation, plain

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


Comparer = Callable[[Case, Observation, Mapping[str, Observation]], list[Finding]]


class Task(Protocol):
    """The part of an Exercise that says what is right. Its mistakes are built on top of this."""

    @property
    def name(self) -> str: ...
    @property
    def solution(self) -> Function: ...
    @property
    def returns(self) -> tuple[str, ...]: ...
    @property
    def computed(self) -> tuple[str, ...]: ...
    @property
    def may_change(self) -> tuple[int, ...]: ...
    @property
    def spare_keys(self) -> str: ...
    @property
    def compare(self) -> Comparer | None: ...
    def is_passive(self, result: str) -> bool: ...
    def __hash__(self) -> int: ...


@lru_cache(maxsize=1024)
def expected(exercise: Task, case: Case) -> Any:
    """The solution's output, as plain data."""
    with np.errstate(all="ignore"):
        return plain(exercise.solution(*copy.deepcopy(case.args)))
