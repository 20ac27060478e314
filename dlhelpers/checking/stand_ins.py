"""Put the reference in the place of a learner's function, and say so."""

import functools
import inspect
from collections.abc import Iterable, Mapping
from types import CellType, FunctionType
from typing import Any

from .answer import NOT_PASSING
from .exercise import EXERCISES, Function
from .namespaces import Namespace, bindings, global_names, innermost, namespace_of


def stand_in_notes(reasons: Mapping[str, str]) -> tuple[str, ...]:
    """One line that says where the reference stood in and why, or none."""
    parts = []
    for reason in sorted(set(reasons.values())):
        names = ", ".join(name for name in reasons if reasons[name] == reason)
        parts.append(f"your {names} ({reason})" if reason == NOT_PASSING else f"{names} ({reason})")
    return (f"The reference stands in for {' and for '.join(parts)}.",) if parts else ()


def called_like(own: Function | None, solution: Function) -> Function:
    """The solution, callable in the way that the learner's own function is."""
    if own is None:
        return solution
    try:
        theirs = inspect.signature(own)
    except (TypeError, ValueError):
        return solution
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in theirs.parameters.values()):
        return solution
    ours = inspect.signature(solution).parameters
    required = [name for name, parameter in ours.items() if parameter.default is parameter.empty]
    leading = list(theirs.parameters)[: len(required)]
    order = required if set(leading) == set(required) else leading

    @functools.wraps(solution)
    def standing_in(*args: Any, **kwargs: Any) -> Any:
        try:
            bound = theirs.bind(*args, **kwargs)
        except TypeError:  # not their signature, so take it to be ours
            return solution(*args, **kwargs)
        options = {k: v for k, v in bound.arguments.items() if k in ours and k not in order}
        bound.apply_defaults()
        if len(order) == len(required) and len(bound.args) == len(bound.arguments):
            return solution(*(bound.arguments[name] for name in order), **options)
        return solution(*args, **kwargs)

    return standing_in


def solution_helpers(name: str) -> list[str]:
    """The other exercises that an exercise's solution calls."""
    solution = EXERCISES[name].solution
    namespace = namespace_of(solution)
    return [
        other
        for other in sorted(global_names(solution) & EXERCISES.keys() - {name})
        if other in namespace and innermost(namespace[other]) is EXERCISES[other].solution
    ]


def with_all_beneath(names: Iterable[str]) -> set[str]:
    """These exercises, and all that their solutions call, at any depth."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += solution_helpers(name)
    return found


def relinked(function: Any, helpers: Mapping[str, Function]) -> Any:
    """A copy of a solution that calls these helpers. The solution's own module is left alone."""
    if not helpers or not isinstance(function, FunctionType):
        return function
    if wrapped := getattr(function, "__wrapped__", None):  # a decorator holds it in a cell
        inner = CellType(relinked(wrapped, helpers))
        cells = [inner if c.cell_contents is wrapped else c for c in function.__closure__ or ()]
        return _copy(function, function.__globals__, tuple(cells))
    module = function.__globals__
    namespace = module | bindings(function, helpers)
    for name in global_names(function) - helpers.keys():
        private = module.get(name)
        if isinstance(private, FunctionType) and private.__globals__ is module:
            namespace[name] = _copy(private, namespace, private.__closure__)
    return _copy(function, namespace, function.__closure__)


def with_argument_checks(function: Function, solution: Function) -> Function:
    """The function, refusing the arguments that the course's public solution refuses."""

    @functools.wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        EXERCISES.conventions.check_arguments(solution, *args, **kwargs)
        return function(*args, **kwargs)

    return checked


def _copy(
    function: FunctionType, namespace: Namespace, closure: tuple[CellType, ...] | None
) -> Function:
    copy = FunctionType(function.__code__, namespace, None, function.__defaults__, closure)
    copy.__kwdefaults__ = function.__kwdefaults__
    return functools.update_wrapper(copy, function)
