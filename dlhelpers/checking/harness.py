"""The first half of a check: run a learner's function and write down what it did."""

import copy
import functools
import inspect
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from . import guards
from .crashes import describe_crash
from .exercise import Case, Function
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

CALLS_KEPT = 40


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


def observe(function: Function, cases: Sequence[Case], helpers: Mapping[str, Function]) -> Record:
    """Call the function on each case, with these helpers in place of its own.

    It works on copies of the notebook's variables, so nothing that it does to them lasts.
    """
    namespace, names, spies = namespace_of(function), global_names(function), Spies()
    variables = _copies(namespace, names, (np.ndarray, dict, list, tuple, set))
    values = {name: namespace.get(name, UNSET) for name in names} | variables
    values |= {name: safe for name, safe in guards.HARMLESS_BUILTINS.items() if name in names}
    values |= bindings(function, {name: spies.on(name, helper) for name, helper in helpers.items()})
    observations = []
    with (
        patched(namespace, values),
        guards.repeatable_randomness() as rewind,
        guards.watchdog() as reset_clock,
    ):
        for case in cases:
            rewind(case.randomness)
            reset_clock()
            generators = _copies(namespace, names, (np.random.Generator, np.random.RandomState))
            with patched(namespace, generators):
                observations.append(_call(function, case, namespace, spies))
            crash = observations[-1].crash
            if crash and crash.kind in ("TookTooLong", "RecursionError") and not case.probe:
                break
    borrowed = sorted(name for name, value in variables.items() if _is_data(plain(value)))
    unread = unread_arguments(function, len(cases[0].args))
    return Record(tuple(observations), unread, tuple(borrowed))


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


def _call(function: Function, case: Case, namespace: Namespace, spies: Spies) -> Observation:
    # One copy for each argument, so that changing one can't change another.
    args = [copy.deepcopy(argument) for argument in case.args]
    spies.calls = []
    value, crash = NO_VALUE, None
    with guards.quiet() as printout:
        try:
            value = plain(function(*args))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            crash = _signature_crash(function, args) or describe_crash(error, namespace, spies.code)
    changed = tuple(
        position
        for position, (after, before) in enumerate(zip(args, case.args, strict=True))
        if not same(plain(after), plain(before), tolerance=1e-12)
    )
    printing = printout.text, printout.warned, printout.characters
    return Observation(value, crash, changed, tuple(spies.calls), *printing)


def _signature_crash(function: Function, args: list[Any]) -> Crash | None:
    with suppress(TypeError, ValueError):  # some built-in functions have no signature
        signature = inspect.signature(function)
        try:
            signature.bind(*args)
        except TypeError:
            return Crash("Signature", ", ".join(signature.parameters))
    return None
