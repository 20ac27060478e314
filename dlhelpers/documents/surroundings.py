"""What a notebook's code finds around it when it is loaded: the names that a kernel provides,
and the course, without all that shows, asks or saves something."""

import builtins
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

from dlhelpers import reference
from dlhelpers.checking import EXERCISES, guards
from dlhelpers.checking.namespaces import Namespace
from dlhelpers.checking.side_effects import NOTHING, open_harmlessly, refusing

from .magics import RUN_FILE, WRITE_FILE
from .own_modules import OwnModules

_SILENCED = {"check", "hint", "ask", "progress", "review", "save_parameters"}
_SILENCED |= {"plots", "widgets", "drills", "workspace"}


class Silent:
    """Takes any call, has any attribute, and does nothing."""

    def __call__(self, *args: object, **kwargs: object) -> "Silent":
        return self

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return []
        if name.startswith("_"):
            raise AttributeError(name)
        return right_answers if name == "Mine" else self


class _QuietCourse:
    """The package dlhelpers, as a loaded notebook imports it."""

    def __getattr__(self, name: str) -> Any:
        return Silent() if name in _SILENCED else getattr(sys.modules["dlhelpers"], name)


def right_answers() -> SimpleNamespace:
    """In a lesson, mine.relu is a right relu, whoever wrote it."""
    functions = {name: getattr(reference, name, e.solution) for name, e in EXERCISES.items()}
    return SimpleNamespace(**functions)


def kernel_builtins(modules: OwnModules) -> Namespace:
    def import_quietly(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        package, *parts = name.split(".")
        if package == "IPython":
            return Silent()
        if package == "dlhelpers" and parts and parts[0] in _SILENCED:
            return Silent() if fromlist else _QuietCourse()
        if name == "dlhelpers" and fromlist:
            fromlist = [part for part in fromlist if part not in (*_SILENCED, "*")]
        # A library may keep a cache, or look round the system, when it is first imported.
        with modules.importable(), nullcontext() if modules.has(name) else refusing(NOTHING):
            module = builtins.__import__(name, globals, locals, fromlist, level)
        return _QuietCourse() if module is sys.modules["dlhelpers"] else module

    return {
        **vars(builtins),
        "get_ipython": Silent(),
        **guards.HARMLESS_BUILTINS,
        "open": open_harmlessly,
        "__import__": import_quietly,
        WRITE_FILE: modules.write_file,
        RUN_FILE: modules.run_file,
    }
