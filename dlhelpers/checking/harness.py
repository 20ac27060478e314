"""The first half of a check: run a learner's function and write down what it did."""

import copy
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

import numpy as np

from . import guards
from .alarm import alarm
from .crashes import describe_crash, interruption
from .exercise import Case, Exercise, Function
from .namespaces import (
    UNSET,
    Namespace,
    bindings,
    global_names,
    namespace_of,
    patched,
    unread_arguments,
)
from .numbers import same
from .observation import NO_VALUE, Call, Crash, Observation, Record, arrays_in, plain
from .tripwire import tripwire

CALLS_KEPT = 40

_OBSERVING = ContextVar("observing", default=False)


def is_observing() -> bool:
    """Tell whether the caller runs inside a check."""
    return _OBSERVING.get()


@contextmanager
def observing() -> Iterator[None]:
    token = _OBSERVING.set(True)
    try:
        yield
    finally:
        _OBSERVING.reset(token)


class Spies:
    """Wraps helpers, to record the calls that the function itself makes to them."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.code: object = None  # how a traceback shows that a helper took over

    def on(self, name: str, helper: Function) -> Function:
        def spy(*args: Any, **kwargs: Any) -> Any:
            if len(self.calls) >= CALLS_KEPT:
                return helper(*args, **kwargs)
            given = (*args, *kwargs.values())
            if kwargs:
                with suppress(TypeError, ValueError):
                    given = inspect.signature(helper).bind(*args, **kwargs).args
            position = len(self.calls)
            self.calls.append(Call(name, plain(given)))
            value = helper(*args, **kwargs)
            self.calls[position] = replace(self.calls[position], value=plain(value))
            return value

        self.code = spy.__code__
        return functools.wraps(helper)(spy)


def observe(
    function: Function,
    cases: Sequence[Case],
    helpers: Mapping[str, Function],
    exercise: Exercise | None = None,
) -> Record:
    """Call the function on each case, with these helpers in place of its own.

    It works on copies of the notebook's variables, so nothing that it does to them lasts.
    If the exercise is given, the record says whether the function ran its solution.
    """
    namespace, names, spies = namespace_of(function), global_names(function), Spies()
    variables = _copies(namespace, names, (np.ndarray, dict, list, tuple, set))
    values = {name: namespace.get(name, UNSET) for name in names} | variables
    values |= guards.harmless_globals(namespace)
    values |= bindings(function, {name: spies.on(name, helper) for name, helper in helpers.items()})
    observations = []
    tripped: set[str] = set()
    with (
        patched(namespace, values),
        guards.repeatable_randomness() as rewind,
        alarm(guards.SECONDS_PER_CALL, guards.TookTooLong) as clock,
    ):

        def run(args: list[Any]) -> Any:
            with observing(), tripwire([exercise] if exercise else [], tripped):
                return clock.call(function, args)

        for case in cases:
            rewind(case.randomness)
            generators = _copies(namespace, names, (np.random.Generator, np.random.RandomState))
            with patched(namespace, generators):
                observations.append(_observe_case(function, run, case, spies))
            crash = observations[-1].crash
            if crash and crash.kind in ("TookTooLong", "RecursionError") and not case.probe:
                break
    borrowed = sorted(name for name, value in variables.items() if _is_data(plain(value)))
    unread = unread_arguments(function, len(cases[0].args))
    return Record(tuple(observations), unread, tuple(borrowed), copied=bool(tripped))


def _is_data(value: object) -> bool:
    """Arrays and lists of sizes, as against constants and tables of functions."""
    sizes = isinstance(value, list | tuple) and value and all(type(x) is int for x in value)
    return bool(sizes) or arrays_in(value)


def _copies(namespace: Namespace, names: Iterable[str], kinds: tuple[type, ...]) -> Namespace:
    copies = {}
    for name in names:
        if isinstance(namespace.get(name), kinds):
            with suppress(Exception):  # it holds something that can't be copied, such as a module
                copies[name] = copy.deepcopy(namespace[name])
    return copies


def _observe_case(
    function: Function, run: Callable[[list[Any]], Any], case: Case, spies: Spies
) -> Observation:
    # One copy for each argument, so that changing one can't change another.
    args = [copy.deepcopy(argument) for argument in case.args]
    namespace = namespace_of(function)
    spies.calls = []
    value, crash = NO_VALUE, None
    with guards.quiet() as printout:
        try:
            value = plain(run(args))
        except BaseException as error:
            for cause in (error, error.__context__):  # an overdue alarm can land on an interrupt
                if isinstance(cause, KeyboardInterrupt):
                    raise interruption(describe_crash(cause, namespace, spies.code)) from None
            crash = _signature_crash(function, args) or describe_crash(error, namespace, spies.code)
    changed = tuple(
        position
        for position, (after, before) in enumerate(zip(args, case.args, strict=True))
        if not same(plain(after), plain(before), tolerance=1e-12)
    )
    return Observation(
        value,
        crash,
        changed,
        tuple(spies.calls),
        printed=printout.text,
        warned=printout.warned,
        characters=printout.characters,
    )


def _signature_crash(function: Function, args: list[Any]) -> Crash | None:
    with suppress(TypeError, ValueError):  # some built-in functions have no signature
        signature = inspect.signature(function)
        try:
            signature.bind(*args)
        except TypeError:
            return Crash("Signature", ", ".join(signature.parameters))
    return None
