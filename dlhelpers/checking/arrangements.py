"""Other ways to call a function: with its arguments in another order, or with more of them.

An arrangement says, for each of the learner's parameters, which value it is given. That is one of
the exercise's arguments, one of the course's extras, or a flag's other setting.
"""

import functools
import inspect
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from inspect import Parameter
from typing import Any

from .exercise import EXERCISES, Function
from .namespaces import unread_arguments
from .observation import FLIPPED, Record

Arrangement = dict[str, str]

MOST_ARRANGEMENTS = 24


def parameters_of(function: Function) -> list[Parameter]:
    """Its named parameters. There are none if it takes any number of arguments."""
    with suppress(TypeError, ValueError):
        parameters = list(inspect.signature(function).parameters.values())
        if all(p.kind is not p.VAR_POSITIONAL for p in parameters):
            return [p for p in parameters if p.kind is not p.VAR_KEYWORD]
    return []


def matched(theirs: Sequence[str], ours: Sequence[str]) -> Arrangement:
    """The parameters whose names say which of the exercise's arguments they are."""
    synonyms = EXERCISES.conventions.synonyms
    found = {name: name for name in theirs if name in ours}
    for name, argument in itertools.product(theirs, ours):
        is_free = name not in found and argument not in found.values()
        if is_free and re.fullmatch(f"{argument}|{synonyms.get(argument, argument)}", name, re.I):
            found[name] = argument
    return found


def arrangements(function: Function, arguments: Mapping[str, Any]) -> list[Arrangement]:
    """Each way to hand out the arguments that the parameters' names allow, but the usual one."""
    parameters, ours = parameters_of(function), list(arguments)
    theirs = [p.name for p in parameters]
    required = [p.name for p in parameters if p.default is p.empty]
    fixed = matched(theirs, ours)
    extras = EXERCISES.conventions.extras(arguments) if len(theirs) > len(ours) else {}
    fixed |= {name: name for name in required if name in extras and name not in fixed}
    free = [name for name in theirs if name not in fixed and name not in extras]
    left = [argument for argument in ours if argument not in fixed.values()]
    if len(free) < len(left) and set(fixed.values()) <= set(ours):
        return []  # it has no place for one of the arguments, nor for that one's parts
    found = []
    choices = itertools.permutations(free, min(len(free), len(left)))
    for chosen in itertools.islice(choices, MOST_ARRANGEMENTS):
        given = fixed | dict(zip(chosen, left, strict=False))
        if given.keys() >= set(required) and given != dict(zip(theirs, ours, strict=False)):
            found.append({name: given[name] for name in theirs if name in given})
    return found


def is_named_otherwise(function: Function, ours: Sequence[str]) -> bool:
    """Tell whether its parameters' names, or their number, rule out the usual call."""
    parameters = parameters_of(function)
    theirs = [p.name for p in parameters]
    usual = dict(zip(theirs, ours, strict=False))
    needs_more = any(p.default is p.empty for p in parameters[len(ours) :])
    return needs_more or any(usual.get(n) != meant for n, meant in matched(theirs, ours).items())


def with_a_flag_flipped(function: Function, ours: Sequence[str]) -> Iterator[Arrangement]:
    parameters = parameters_of(function)
    usual = {p.name: argument for p, argument in zip(parameters, ours, strict=False)}
    for parameter in parameters[len(ours) :]:
        if isinstance(parameter.default, bool):
            yield usual | {parameter.name: FLIPPED}


def arranged(function: Function, arrangement: Arrangement, ours: Sequence[str]) -> Function:
    """The function, callable with the exercise's arguments."""
    signature = inspect.signature(function)

    def called(*args: Any) -> Any:
        values = dict(zip(ours, args, strict=False))
        values = {**EXERCISES.conventions.extras(values), **values}
        bound = signature.bind_partial()
        for name, source in arrangement.items():
            if source == FLIPPED:
                bound.arguments[name] = not signature.parameters[name].default
            elif source in values:
                bound.arguments[name] = values[source]
        return function(*bound.args, **bound.kwargs)

    return in_place_of(function, called)


def in_place_of(function: Function, wrapper: Function) -> Function:
    """The wrapper, with the function's globals and its own signature."""
    signature = inspect.signature(wrapper)
    functools.update_wrapper(wrapper, function)
    vars(wrapper)["__signature__"] = signature
    return wrapper


def as_arranged(
    record: Record, function: Function, arrangement: Arrangement, ours: Sequence[str]
) -> Record:
    """The record, with its unread arguments counted in the exercise's order."""
    theirs = [p.name for p in parameters_of(function)]
    unread = {arrangement.get(theirs[p]) for p in unread_arguments(function, len(theirs))}
    return replace(record, unread=tuple(p for p, name in enumerate(ours) if name in unread))
