"""Split what a function returned into named results, and find what is wrong with each."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from .finding import Fault, Finding
from .numbers import is_numeric, same
from .observation import NO_VALUE
from .task import Case, Task

__all__ = ["Fault", "Finding", "compare", "flat"]


def compare(
    exercise: Task,
    case: Case,
    got: Any,
    want: Any,
    revise: Callable[[Finding], Finding] = lambda finding: finding,
) -> list[Finding]:
    """Compare plain values. Where `want` is only one right answer of many, `revise` rejudges."""
    names = exercise.returns
    if got is None:
        return [Finding(names[0], got, want, Fault("type", "the result", got, want, code="none"))]
    wanted = [want] if len(names) == 1 else list(want)
    items = _items(got, wanted)
    places = _align(items, wanted)
    findings = []
    for position, (name, place) in enumerate(zip(names, places, strict=True)):
        if place is None:
            lost = Fault("count", name, got, want)
            findings.append(Finding(name, NO_VALUE, wanted[position], lost))
            continue
        parts = [revise(p) for p in _expand(exercise, case, name, items[place], wanted[position])]
        if place != position and len(items) == len(names):
            moved = Fault("order", name, place, position)
            parts = [replace(part, fault=part.fault or moved) for part in parts]
        findings += parts
    if len(items) > len(names):
        extra = Fault("count", "results", got, want, code="too-many")
        findings.append(Finding("number of results", got, want, extra, passive=True))
    return findings


def _expand(exercise: Task, case: Case, name: str, got: Any, want: Any) -> list[Finding]:
    """One finding for a result, or one for each entry of a dictionary."""
    if not (isinstance(want, dict) and isinstance(got, dict)):
        fault = _first_fault(case, name, got, want)
        return [Finding(name, got, want, fault, passive=exercise.is_passive(name))]
    findings = [
        _entry(case, key, got[key], item)
        if key in got
        else Finding(key, NO_VALUE, item, Fault("absent", key, got, want))
        for key, item in want.items()
    ]
    strays = [key for key in got if key not in want and not re.fullmatch(exercise.spare_keys, key)]
    if strays:
        findings.insert(
            0, Finding("keys", got, want, Fault("stray", name, strays, want), passive=True)
        )
    return findings


def _entry(case: Case, key: str, got: Any, want: Any) -> Finding:
    """An entry that need only be copied from an argument takes no work."""
    given = [
        argument[key] for argument in case.args if isinstance(argument, dict) and key in argument
    ]
    copied = any(np.array_equal(value, want) for value in given)
    return Finding(key, got, want, _first_fault(case, key, got, want), passive=copied)


def _first_fault(case: Case, name: str, got: Any, want: Any) -> Fault | None:
    if isinstance(want, str):
        equal = isinstance(got, str) and got.strip().casefold() == want.casefold()
        return None if equal else Fault("value", name, got, want)
    if _is_row(want):
        equal = same(flat(got), list(want), case.tolerance)
        return None if equal else Fault("value", name, got, want)
    if isinstance(want, list | tuple):
        if not isinstance(got, list | tuple):
            return Fault("type", name, got, want)
        if len(got) != len(want):
            return Fault("length", name, got, want)
        pairs = enumerate(zip(got, want, strict=True))
        faults = (_first_fault(case, f"{name}[{i}]", a, b) for i, (a, b) in pairs)
        return next(filter(None, faults), None)
    if same(got, want, case.tolerance, case.scale):
        return None
    if not (is_numeric(got) and is_numeric(want)):
        return Fault("type", name, got, want)
    if np.shape(got) != np.shape(want):
        return Fault("shape", name, got, want)
    return Fault("value" if np.isfinite(got).all() else "not-finite", name, got, want)


def _is_row(value: object) -> bool:
    """A shape, or a few numbers worked out by hand."""
    return isinstance(value, list | tuple) and all(isinstance(x, int | float) for x in value)


def flat(value: Any) -> list[Any]:
    if isinstance(value, np.ndarray):
        return list(value.ravel().tolist())
    if isinstance(value, list | tuple):
        return [x for item in value for x in flat(item)]
    return [value]


def _items(got: Any, wanted: list[Any]) -> list[Any]:
    """The separate results in what came back. A lone tuple or list may be one result."""
    if not isinstance(got, list | tuple) or not 1 < len(got) <= 6:
        return [got]
    if len(wanted) == 1:
        several = isinstance(got, tuple) and not isinstance(wanted[0], list | tuple)
        return list(got) if several else [got]
    return [got] if any(same(got, item) for item in wanted) else list(got)


def _align(items: list[Any], wanted: list[Any]) -> tuple[int | None, ...]:
    """For each wanted result, the position of the returned item that is most like it."""
    for places in itertools.permutations(range(len(items)), len(wanted)):
        if all(same(items[place], want) for place, want in zip(places, wanted, strict=True)):
            return places
    likeness = [[_likeness(item, want) for item in items] for want in wanted]
    slots: list[int | None] = list(range(len(items)))
    slots += [None] * (len(wanted) - len(items))  # for the results that didn't come back
    return max(  # on a tie, max keeps the first: the order in which they came
        itertools.permutations(slots, len(wanted)),
        key=lambda places: sum(likeness[i][p] for i, p in enumerate(places) if p is not None),
    )


def _likeness(got: Any, want: Any) -> int:
    if is_numeric(got) and is_numeric(want):
        if np.ndim(want) > 0 and same(got, want, 3e-3):  # single numbers can agree by chance
            return 3
        return 2 if np.shape(got) == np.shape(want) else 1
    containers = isinstance(got, list | tuple) and isinstance(want, list | tuple)
    return int(containers or (isinstance(got, dict) and isinstance(want, dict)))
