"""The plain data that running a learner's function leaves behind. Verdicts rest on this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

DEEPEST = 6
LONGEST = 10_000
LARGEST_ARRAY = 1_000_000


@dataclass(frozen=True)
class Opaque:
    """A value that is not plain data."""

    description: str


NO_VALUE = Opaque("missing")
FLIPPED = "not its default"  # what a flag is given in a retrial


@dataclass(frozen=True)
class Crash:
    kind: str  # the exception's class
    text: str
    place: str = ""  # "line 3 of relu"
    line: str = ""  # the learner's own source
    shown: Mapping[str, Any] = field(default_factory=dict)  # the values on that line
    names: tuple[str, ...] = ()  # the variables and attributes on that line
    variables: Mapping[str, Any] = field(default_factory=dict)  # the function's locals
    operator: str = ""  # the one that failed, such as "*"
    inside: str = ""  # the helper or library function that raised


@dataclass(frozen=True)
class Call:
    """A call that the function made to another exercise."""

    helper: str
    args: tuple[Any, ...]
    value: Any = NO_VALUE


@dataclass(frozen=True)
class Observation:
    """What happened in one case."""

    value: Any = NO_VALUE
    crash: Crash | None = None
    changed: tuple[int, ...] = ()  # the positions of the arguments that were overwritten
    calls: tuple[Call, ...] = ()
    printed: str = ""
    warned: bool = False
    characters: int = 0  # how many it printed; `printed` is only the start


@dataclass(frozen=True)
class Record:
    """What happened in all cases, in order. It ends early if one of them ran out of time."""

    observations: tuple[Observation, ...]
    unread: tuple[int, ...] = ()  # the positions of the arguments that the function never reads
    borrowed: tuple[str, ...] = ()  # the notebook's data that it reads
    copied: bool = False  # it ran the solution that it should replace
    # The rest is filled in for a function that has failed.
    words: tuple[str, ...] = ()  # the globals, attributes and strings in its code
    blank: bool = False  # it is a template, with nothing filled in
    waits_for: tuple[str, ...] = ()  # failing helpers that it needs as they are
    meant: str = ""  # the name that was meant, in place of an undefined one
    suits: str = ""  # the other convention under which it passes
    retrial: "Record | None" = None  # what it did on its own helpers, or called in its own way
    parameters: tuple[str, ...] = ()  # its own, if it was called in its own way ...
    takes: Mapping[str, str] = field(default_factory=dict)  # ... and what each was given then
    failed_imports: Mapping[str, str] = field(default_factory=dict)  # by name, with the error

    @property
    def diagnosed(self) -> "Record":
        """The run that the message describes. The score is always the first run's."""
        return self.retrial.diagnosed if self.retrial else self


def plain(value: object) -> Any:
    """Copy a value as arrays, numbers, strings, tuples, lists, dictionaries and None."""
    return _plain(value, 0, _Allowance())


@dataclass
class _Allowance:
    """What may still be copied. A list can hold itself, and a large array with it."""

    items: int = 3 * LONGEST
    entries: int = 20 * LARGEST_ARRAY


def _plain(value: object, depth: int, left: _Allowance) -> Any:
    left.items -= 1
    if isinstance(value, np.ndarray | np.generic) and not isinstance(value, str):
        if value.size > min(LARGEST_ARRAY, left.entries):
            return Opaque(f"an enormous array of shape {value.shape}")
        left.entries -= value.size
        return _plain_array(np.array(value))
    if value is None or isinstance(value, bool | complex | Opaque):
        return value
    if isinstance(value, str):
        return str(value)[:LONGEST]
    if isinstance(value, int):
        return int(value) if value.bit_length() < 64 else Opaque("an enormous number")
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Mapping | tuple | list):
        if depth > DEEPEST or len(value) > LONGEST or left.items < 0:
            return Opaque(f"an enormous {type(value).__name__}")
        if isinstance(value, Mapping):
            return {str(key): _plain(item, depth + 1, left) for key, item in value.items()}
        items = [_plain(item, depth + 1, left) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return Opaque(f"a {type(value).__name__} object")


def _plain_array(array: np.ndarray[Any, Any]) -> Any:
    if array.dtype.kind == "O" and all(isinstance(item, Real) for item in array.flat):
        array = array.astype(float)
    if array.dtype.kind not in "biufc":
        return Opaque("an array of text" if array.dtype.kind in "SU" else "a ragged array")
    return array if array.ndim else array.item()


def arrays_in(value: object) -> bool:
    """Tell whether a plain value is an array or holds one."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(arrays_in(item) for item in value)
    return isinstance(value, np.ndarray)
