"""Decide which statements to run, so that each answer is as a kernel has it at its check.

A statement of any shape runs, unless it can't affect the answer, comes below the check, or trains.
It can affect the answer if it binds a name that the answer needs, or if it so much as mentions
something through which a value that the answer needs could be changed.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dlhelpers.checking import EXERCISES
from dlhelpers.checking.stand_ins import solution_helpers, with_all_beneath

from .attempts import checked_by, functions_of, is_stub
from .statements import Broken, Statement
from .usage import ANY_NAME, FILES, LOOK_UP_BY_TEXT, Usage, holds_no_state, module_state, usage_of

_FITTING = {"train", "fit", "sweep"}  # as the engine and other libraries call it
_CHANGE_ANYTHING = {"exec", "globals", "vars", "setattr", module_state("sys"), module_state("site")}

Positions = dict[str, list[int]]


@dataclass
class Run:
    """Statements to run in one fresh namespace, and the exercises to take from it."""

    exercises: list[str]
    positions: set[int] = field(default_factory=set)
    excluded: set[int] = field(default_factory=set)  # these would change one of its answers


class Plan:
    """`known` are the names that are there before any statement runs."""

    def __init__(self, items: Iterable[Statement | Broken], known: Container[str]) -> None:
        self.items = list(_without_late_stubs(items))
        self.usages = [_usage(item) for item in self.items]
        self._known = known
        self._binders: Positions = defaultdict(list)
        self._writers: Positions = defaultdict(list)  # those that bind it or assign into it
        self._readers: Positions = defaultdict(list)
        self._checks: Positions = defaultdict(list)
        self._holders: dict[str, set[str]] = defaultdict(set)  # names whose values refer to it
        self._changeable = set(_CHANGE_ANYTHING)
        self._affecting: dict[str, set[int]] = {}
        for position in range(len(self.items)):
            self._index(position)
        imported = {name for usage in self.usages if usage.imports for name in usage.binds}
        self._changeable |= {name for usage in self.usages for name in usage.alters} - imported
        trainers = self._trainers()
        self.training = {p for p, usage in enumerate(self.usages) if usage.calls & trainers}
        self.exercises = [n for n in EXERCISES if self._binders[n] or self._checks[n]]

    def runs(self) -> list[Run]:
        """Most documents need one. Another is needed if later code changes an earlier answer."""
        runs: list[Run] = []
        for name in self.exercises or [ANY_NAME]:
            new = self._run_for(name)
            for run in runs:
                if (run.positions | new.positions).isdisjoint(run.excluded | new.excluded):
                    run.exercises += new.exercises
                    run.positions |= new.positions
                    run.excluded |= new.excluded
                    break
            else:
                runs.append(new)
        return runs

    def origins(self, exercise: str) -> set[int]:
        """The statements that make the values from which this answer is built."""
        positions: set[int] = set()
        for name in _reached([exercise], lambda name: self._needs(self._writers[name])):
            positions.update(self._writers[name])
        return positions

    def is_redefined_below_its_check(self, exercise: str) -> bool:
        last = self._last_attempt(exercise)
        checks = self._checks[exercise]
        return bool(checks) and checks[-1] < last

    def _index(self, position: int) -> None:
        item, usage = self.items[position], self.usages[position]
        for name in usage.binds:
            self._binders[name].append(position)
        for name in usage.binds | usage.alters:
            self._writers[name].append(position)
        for name in usage.reads:
            self._readers[name].append(position)
        for name in usage.needs:
            self._holders[name] |= (usage.binds | usage.alters) - {FILES, ANY_NAME}
        self._changeable |= usage.later_changes
        if isinstance(item, Statement):
            if not holds_no_state(item.node):
                self._changeable |= usage.binds
            if "check" in usage.calls:
                for name in checked_by(item):
                    self._checks[name].append(position)

    def _trainers(self) -> set[str]:
        callers: dict[str, set[str]] = defaultdict(set)
        for usage in self.usages:
            for name in usage.later_calls:
                callers[name] |= usage.binds
        called = {name for usage in self.usages for name in usage.calls | usage.later_calls}
        for name in with_all_beneath(called & EXERCISES.keys()):
            for helper in solution_helpers(name):
                callers[helper].add(name)
        marked = {name for name, exercise in EXERCISES.items() if exercise.trains}
        return _reached(_FITTING | marked, callers.__getitem__)

    def _last_attempt(self, exercise: str) -> int:
        """A def is always an attempt. Below a checked answer, any other use of its name is not."""
        checks, last = self._checks[exercise], -1
        for position in self._binders[exercise]:
            if is_stub(self.items[position]):
                continue
            settled = last >= 0 and any(last < check < position for check in checks)
            checked_again = bool(checks) and checks[-1] > position
            if exercise in self.usages[position].defines or checked_again or not settled:
                last = position
        return last

    def _verdict_position(self, exercise: str) -> int:
        """The first check cell below the last attempt, or else the document's end."""
        last = self._last_attempt(exercise)
        below = [position for position in self._checks[exercise] if position > last]
        cells = [p for p in below if getattr(self.items[p], "alone", False)]
        return [*cells, *below, len(self.items)][0]

    def _run_for(self, exercise: str) -> Run:
        end, run = self._verdict_position(exercise), Run([exercise])

        def choose(name: str) -> set[str]:
            affecting = self._may_affect(name)
            chosen = {position for position in affecting if position < end}
            if self._is_missing(name, end):  # its cell is further down, and was run out of turn
                chosen = affecting if self._binders[name] else chosen | {*self._binders[ANY_NAME]}
            run.excluded |= affecting - chosen
            run.positions |= chosen
            return self._needs(chosen - self.training)

        _reached([exercise, ANY_NAME, *_CHANGE_ANYTHING], choose)
        run.excluded -= run.positions
        return run

    def _is_missing(self, name: str, end: int) -> bool:
        if name in self._known or not name.isidentifier():
            return False
        if name in EXERCISES and not self._binders[name]:
            return False  # the reference stands in
        written = [p for p in self._binders[name] if not is_stub(self.items[p])]
        if self._binders[name] and not written:
            return False
        return not any(position < end for position in written)

    def _may_affect(self, name: str) -> set[int]:
        if name not in self._affecting:
            positions = set(self._writers[name])
            if self._may_change(name):
                for holder in _reached([name], self._holders.__getitem__):
                    positions.update(self._readers[holder])
            self._affecting[name] = positions
        return self._affecting[name]

    def _may_change(self, name: str) -> bool:
        if name in (ANY_NAME, FILES):
            return False
        is_ours = name in self._known or name in EXERCISES
        return name in self._changeable or not (self._binders[name] or is_ours)

    def _needs(self, positions: Iterable[int]) -> set[str]:
        names: set[str] = set()
        for position in positions:
            needs = self.usages[position].needs
            names |= needs
            if needs & LOOK_UP_BY_TEXT:
                names |= self._named_in_text(position)
        return names

    def _named_in_text(self, position: int) -> set[str]:
        """What globals()[name] or eval(text) may find: any function, and any name in a string."""
        item = self.items[position]
        assert isinstance(item, Statement)
        constants = (node.value for node in ast.walk(item.node) if isinstance(node, ast.Constant))
        words = {word for text in constants for word in re.findall(r"\w+", str(text))}
        return {name for name in words | self._functions if self._binders[name]}

    @cached_property
    def _functions(self) -> set[str]:
        return {name for item in self.items for name in functions_of(item)}


def _usage(item: Statement | Broken) -> Usage:
    if isinstance(item, Broken):
        return Usage(binds={item.name})
    return usage_of(item.node)


def _without_late_stubs(items: Iterable[Statement | Broken]) -> Iterator[Statement | Broken]:
    """A blank cell below an attempt does not undo it."""
    attempted: set[str] = set()
    for item in items:
        if not is_stub(item):
            attempted |= functions_of(item)
        elif attempted & functions_of(item):
            continue
        yield item


def _reached(start: Iterable[str], neighbours: Callable[[str], set[str]]) -> set[str]:
    reached, waiting = set(start), list(start)
    while waiting:
        new = neighbours(waiting.pop()) - reached
        reached |= new
        waiting += new
    return reached
