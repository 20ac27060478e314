"""Run a watched program in a namespace of its own, on copies of everything."""

import ast
import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ..exercise import Case
from ..guards import HARMLESS_BUILTINS, AskedForInput
from ..namespaces import Namespace
from ..observation import NO_VALUE
from ..side_effects import open_harmlessly
from .gists import Gist
from .program import Program
from .restraints import OutOfSteps
from .watching import Watcher

FILENAME = "<a trial>"
FAILURES = (Exception, OutOfSteps, SystemExit, AskedForInput)  # all but an interrupt
_NO_DATA = (ModuleType, FunctionType, MethodType)
_COURSE = "dlhelpers."


@dataclass
class Run:
    args: list[Any]  # as the call left them
    notes: list[tuple[int, Gist]]
    steps: int
    value: Any = NO_VALUE
    error: str = ""  # the exception's class
    line: int = 0  # where it was raised

    def courses(self) -> list[tuple[Gist, ...]]:
        """The values noted at each site, in order."""
        found: dict[int, list[Gist]] = {}
        for site, value in self.notes:
            found.setdefault(site, []).append(value)
        return [tuple(values) for values in found.values()]


def surroundings(program: Program, namespace: Mapping[str, Any]) -> Namespace:
    """The globals that a program reads, and NumPy."""
    names = [node.id for node in ast.walk(program.tree) if isinstance(node, ast.Name)]
    names += ["__name__", "__builtins__"]
    around = {name: namespace[name] for name in names if name in namespace}
    return {"np": np, "print": _silence, "display": _silence, "open": open_harmlessly} | {
        name: value for name, value in around.items() if name not in HARMLESS_BUILTINS
    }


def _silence(*_: object, **__: object) -> None:
    pass


def defined(code: CodeType, around: Namespace, watcher: Watcher) -> Namespace:
    namespace = {name: copied(value) for name, value in around.items() if name != "__builtins__"}
    namespace |= watcher.names
    if "__builtins__" in around:
        namespace["__builtins__"] = around["__builtins__"]
    exec(code, namespace)
    return namespace


def run_case(function: Callable[[], Any], case: Case, watcher: Watcher) -> Run:
    """`function` makes what is to be called, since even a definition can fail."""
    run = Run([_copied_argument(argument) for argument in case.args], watcher.notes, 0)
    try:
        run.value = function()(*run.args)
    except FAILURES as error:
        run.error, entry = type(error).__name__, error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename == FILENAME:
                run.line = entry.tb_lineno
            entry = entry.tb_next
    run.steps = watcher.steps
    return run


def copied(value: Any) -> Any:
    """Modules, functions and the course's own objects, such as `mine`, are no data."""
    if isinstance(value, _NO_DATA) or type(value).__module__.startswith(_COURSE):
        return value
    return _copied_argument(value)


def _copied_argument(value: Any) -> Any:
    """Several times as fast as deepcopy on what cases are made of."""
    if type(value) is np.ndarray:
        return value.copy(order="K")
    if type(value) in (int, float, str):
        return value
    if type(value) in (tuple, list):
        return type(value)([_copied_argument(item) for item in value])
    if type(value) is dict:
        return {key: _copied_argument(item) for key, item in value.items()}
    return copy.deepcopy(value)
