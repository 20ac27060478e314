"""The rule for helpers: a learner's own function is used if it passes, else the reference."""

import functools
import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any

from .exercise import EXERCISES, Exercise, Function, draw_cases
from .harness import observe
from .judging import judge
from .namespaces import bindings, global_names, innermost, namespace_of, patched
from .observation import Record
from .result import Result
from .wording import listing


@dataclass(frozen=True)
class Assessment:
    result: Result
    function: Function  # what to call from now on: the learner's if it passed, else the reference
    replaced: Mapping[str, str]  # the helpers that the reference stood in for, with their status
    record: Record | None  # what the result rests on, if the function was run
    notes: tuple[str, ...]  # those that are about its helpers


class Assessor:
    """Checks functions and, first, their helpers. Each is checked once.

    Each function runs inside `watch(exercise)`. If one takes its process down, a supervisor starts
    another with that name in `barred`, along with the reason.
    """

    def __init__(
        self,
        seed: int = 0,
        watch: Callable[[Exercise], AbstractContextManager[object]] = nullcontext,
        barred: Mapping[str, str] | None = None,
    ) -> None:
        self.seed, self._watch, self._barred = seed, watch, barred or {}
        self._done: dict[tuple[int, str], Assessment] = {}
        self._functions: list[Function] = []
        self._under_test: list[str] = []

    def assess(self, function: Function, exercise: Exercise) -> Assessment:
        key = (id(function), exercise.name)
        if key not in self._done:
            self._functions.append(function)  # kept alive, so that no other takes its id
            self._under_test.append(exercise.name)
            try:
                self._done[key] = self._assess(function, exercise)
            finally:
                self._under_test.pop()
        return self._done[key]

    def _assess(self, function: Function, exercise: Exercise) -> Assessment:
        namespace = namespace_of(function)
        helpers: dict[str, Function] = {}
        replaced: dict[str, str] = {}
        for name in sorted(global_names(function) & EXERCISES.keys()):
            own = namespace.get(name)
            if name in self._under_test or own is function:
                continue
            if own is not None and not callable(own):  # a variable that happens to have this name
                continue
            if own is None or innermost(own) is EXERCISES[name].solution:
                helpers[name] = EXERCISES[name].solution
                replaced |= {name: "unattempted"} if own is None else {}
                continue
            helper = self.assess(own, EXERCISES[name])
            helpers[name] = helper.function
            replaced |= helper.replaced if helper.result else {name: helper.result.status}

        result, record = self._run(function, exercise, helpers)
        notes = stand_in_notes(replaced)
        wrong = [name for name, status in replaced.items() if status == "failed"]
        if wrong and result.status == "failed" and not self._barred:
            # Helpers that follow another convention may still suit the function that calls them.
            as_written = helpers | {n: namespace[n] for n in helpers if namespace.get(n)}
            as_written |= {n: helpers[n] for n in helpers if replaced.get(n) == "unattempted"}
            if (second := self._run(function, exercise, as_written))[0]:
                (result, record), helpers, replaced = second, as_written, {}
                notes = (f"It works with your {listing(wrong)}, which fails its own check.",)
        notes = () if result.status == "unattempted" else notes
        result = replace(result, notes=result.notes + notes)
        usable = _with_helpers(function, helpers) if result else stand_in(exercise, function)
        return Assessment(result, usable, replaced, record, notes)

    def _run(
        self, function: Function, exercise: Exercise, helpers: dict[str, Function]
    ) -> tuple[Result, Record | None]:
        if exercise.name in self._barred:
            return Result(exercise.name, "failed", self._barred[exercise.name]), None
        cases = draw_cases(exercise, self.seed)
        with self._watch(exercise):
            record = observe(function, cases, helpers)
        return judge(exercise, cases, record), record


def stand_in_notes(replaced: Mapping[str, str]) -> tuple[str, ...]:
    """One line that says where the reference stood in, or none."""
    wrong = [name for name, status in replaced.items() if status == "failed"]
    blank = [name for name in replaced if name not in wrong]
    parts = [f"your {listing(wrong)} (not passing yet)"] if wrong else []
    parts += [f"{listing(blank)} (not written yet)"] if blank else []
    return (f"The reference stands in for {' and for '.join(parts)}.",) if parts else ()


def stand_in(exercise: Exercise, own: Function) -> Function:
    """The solution, callable in the way that the learner's own function is."""
    ours = inspect.signature(exercise.solution).parameters
    required = [name for name, parameter in ours.items() if parameter.default is parameter.empty]
    try:
        theirs = inspect.signature(own)
    except (TypeError, ValueError):
        return exercise.solution
    names = list(theirs.parameters)[: len(required)]
    order = required if set(names) == set(required) else names

    @functools.wraps(exercise.solution)
    def standing_in(*args: Any, **kwargs: Any) -> Any:
        with suppress(TypeError, KeyError):  # not their signature, so take it to be ours
            bound = theirs.bind(*args, **kwargs)
            options = {k: v for k, v in bound.arguments.items() if k in ours and k not in order}
            bound.apply_defaults()
            if len(order) == len(required) and len(bound.args) == len(bound.arguments):
                args, kwargs = tuple(bound.arguments[name] for name in order), options
        return exercise.solution(*args, **kwargs)

    return standing_in


def _with_helpers(function: Function, helpers: Mapping[str, Function]) -> Function:
    if not helpers:
        return function
    namespace, values = namespace_of(function), bindings(function, helpers)

    @functools.wraps(function)
    def helped(*args: Any, **kwargs: Any) -> Any:
        with patched(namespace, values):
            return function(*args, **kwargs)

    return helped
