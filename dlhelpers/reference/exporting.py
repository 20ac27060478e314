"""How an answer becomes `dlhelpers.reference.<name>`, with its arguments checked.

The function in its own module stays bare: that is what the checker and the other answers call.
"""

import functools
import inspect
from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

_HOLD_NO_ANSWERS = ("activation_table", "arrays", "exporting", "requirements")
_REQUIREMENTS: dict[Function, tuple[Function, ...]] = {}
_signature = functools.cache(inspect.signature)


def requires(*requirements: Function) -> Callable[[F], F]:
    """Note what the public version of this function checks first.

    Each requirement takes the arguments that it needs, under the names that the function gives
    them, and raises if they are wrong.
    """

    def note(function: F) -> F:
        _REQUIREMENTS[inspect.unwrap(function)] = requirements
        return function

    return note


def public_functions(package: str) -> dict[str, Function]:
    """The functions that the package's modules define, except those that start with _."""
    modules = [module.name for module in iter_modules(import_module(package).__path__)]
    found: dict[str, Function] = {}
    for module_name in modules:
        if module_name in _HOLD_NO_ANSWERS:
            continue
        module = import_module(f"{package}.{module_name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if name.startswith("_") or function.__module__ != module.__name__:
                continue
            if name in found or name in modules:
                raise ImportError(f"{module.__name__} defines {name}, a name that is taken.")
            has_requirements = inspect.unwrap(function) in _REQUIREMENTS
            found[name] = _checked(function, package) if has_requirements else function
    return found


def check_arguments(function: Function, /, *args: Any, **kwargs: Any) -> None:
    """Raise what the public version of an answer would raise for these arguments."""
    body = inspect.unwrap(function)
    bound = _signature(body).bind(*args, **kwargs)
    bound.apply_defaults()
    for requirement in _REQUIREMENTS.get(body, ()):
        requirement(*(bound.arguments[name] for name in _signature(requirement).parameters))


def _checked(function: Function, package: str) -> Function:
    @functools.wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        check_arguments(function, *args, **kwargs)
        return function(*args, **kwargs)

    checked.__module__ = package  # where pickle finds it under its name
    return checked
