"""The global names that a function uses, and a way to change them for a while."""

import dis
import inspect
from collections.abc import Mapping
from functools import lru_cache, partial, wraps
from types import CodeType, FunctionType
from typing import Any

from .exercise import EXERCISES, Function

Namespace = dict[str, Any]
UNSET = object()


class patched:  # noqa: N801
    """Bind these names, then put back what was there. A value of UNSET leaves a name unbound.

    It wraps every call of a helper, where a generator would cost too much.
    """

    def __init__(self, namespace: Namespace, values: Mapping[str, object]) -> None:
        self._namespace, self._values = namespace, values

    def __enter__(self) -> None:
        self._before = {name: self._namespace.get(name, UNSET) for name in self._values}
        _bind(self._namespace, self._values)

    def __exit__(self, *_: object) -> None:
        _bind(self._namespace, self._before)


def _bind(namespace: Namespace, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        if value is UNSET:
            namespace.pop(name, None)
        else:
            namespace[name] = value


def innermost(function: Function) -> Any:
    """The function as it was written, without decorators."""
    return inspect.unwrap(function.func if isinstance(function, partial) else function)


def namespace_of(function: Function) -> Namespace:
    return getattr(innermost(function), "__globals__", {})


def global_names(function: Function) -> set[str]:
    """The globals that a function uses, itself or through private helpers that are no exercise.

    An exercise also counts if it is reached by another name, or through a table of functions.
    """
    namespace = namespace_of(function)
    names: set[str] = set()
    waiting, visited = [innermost(function)], set()
    while waiting:
        current = waiting.pop()
        if id(current) in visited:
            continue
        visited.add(id(current))
        if isinstance(current, type) and current.__module__ == namespace.get("__name__"):
            waiting += [getattr(item, "__func__", item) for item in vars(current).values()]
        elif isinstance(current, FunctionType) and current.__globals__ is namespace:
            found = _names(current.__code__, "_GLOBAL")
            names |= found
            others = (namespace.get(name) for name in found if name not in EXERCISES)
            held = [item for value in others for item in _held(value) if callable(item)]
            exercises = _exercises_by_id(namespace) if held else {}
            names |= {exercises[id(item)] for item in held if id(item) in exercises}
            waiting += [item for item in held if id(item) not in exercises]
    return names


def _exercises_by_id(namespace: Namespace) -> dict[int, str]:
    return {id(namespace[name]): name for name in sorted(namespace.keys() & set(EXERCISES))}


def bindings(function: Function, helpers: Mapping[str, Function]) -> Namespace:
    """What to bind so that a function meets these helpers, by whichever way it reaches them."""
    if not helpers:
        return {}
    namespace = namespace_of(function)
    swaps = {id(namespace[name]): new for name, new in helpers.items() if namespace.get(name)}

    def swapped(value: Any) -> Any:
        if swaps.keys().isdisjoint(map(id, _held(value))):
            return value
        if type(value) is dict:
            return {key: swapped(item) for key, item in value.items()}
        return swaps.get(id(value)) or type(value)(map(swapped, value))

    values: Namespace = dict(helpers)
    for name in global_names(function) - EXERCISES.keys():
        if name in namespace and (new := swapped(namespace[name])) is not namespace[name]:
            values[name] = new
    return values


def with_helpers(
    function: Function, helpers: Mapping[str, Function], others: Mapping[str, object] = {}
) -> Function:
    """The function, calling these helpers. `others` are more names to bind, if it uses them."""
    namespace, values = namespace_of(function), bindings(function, helpers)
    for name in global_names(function) & others.keys():
        values[name] = others[name]
    if not values:
        return function

    @wraps(function)
    def helped(*args: Any, **kwargs: Any) -> Any:
        with patched(namespace, values):
            return function(*args, **kwargs)

    return helped


def _held(value: Any, depth: int = 2) -> list[Any]:
    """The value, or what a small table such as {"relu": (relu, relu_backward)} holds."""
    if depth and type(value) in (dict, list, tuple) and len(value) <= 20:
        items = value.values() if type(value) is dict else value
        return [held for item in items for held in _held(item, depth - 1)]
    return [value]


def unread_arguments(function: Function, count: int) -> tuple[int, ...]:
    """The positions, among the first `count`, of the arguments that a function never reads."""
    code = getattr(innermost(function), "__code__", None)
    if code is None:
        return ()
    read = _names(code, "LOAD_FAST") | set(code.co_cellvars)
    arguments = code.co_varnames[: min(count, code.co_argcount)]
    return tuple(position for position, name in enumerate(arguments) if name not in read)


def names_in(instruction: dis.Instruction) -> list[str]:
    """Python 3.13 and later can load two variables in one instruction."""
    if instruction.opcode in dis.hasconst:
        return []
    values = instruction.argval if isinstance(instruction.argval, tuple) else [instruction.argval]
    return [value for value in values if isinstance(value, str)]


@lru_cache(maxsize=512)
def _names(code: CodeType, operation: str) -> frozenset[str]:
    names: set[str] = set()
    for instruction in dis.get_instructions(code):
        if operation in instruction.opname:
            names.update(names_in(instruction))
        elif isinstance(instruction.argval, CodeType):
            names |= _names(instruction.argval, operation)
    return frozenset(names)
