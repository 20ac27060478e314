"""Keep a learner's function from hanging, flooding or disturbing the process that checks it."""

import bdb
import builtins
import io
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

import numpy as np

from .alarm import alarm
from .namespaces import Namespace, patched

SECONDS_PER_CALL = 5.0
PRINTED_CHARACTERS = 1000


class TookTooLong(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""

    def __str__(self) -> str:
        return f"it was still running after {SECONDS_PER_CALL:g} seconds, and was stopped."


class AskedForInput(BaseException):
    pass


def _refuse_input(*_: object) -> NoReturn:
    raise AskedForInput


def _display(*values: object, **_: object) -> None:
    print(*values, sep="\n")


def _carry_on(*_: object, **__: object) -> None:
    pass


# In a notebook, `exit` would stop the kernel, and `input` and `breakpoint` would wait for ever.
# Outside one, there is no `display`.
HARMLESS_BUILTINS = {
    "breakpoint": _carry_on,
    "display": _display,
    "exit": sys.exit,
    "input": _refuse_input,
    "quit": sys.exit,
}


def harmless_globals(namespace: Namespace) -> Namespace:
    """Replacements for those of IPython's own versions that a notebook has among its globals."""
    return {
        name: harmless
        for name, harmless in HARMLESS_BUILTINS.items()
        if str(getattr(namespace.get(name), "__module__", "")).startswith("IPython.")
    }


@contextmanager
def watchdog() -> Iterator[None]:
    """Raise TookTooLong in this block when time is up."""
    with alarm(SECONDS_PER_CALL, TookTooLong) as clock:
        clock.start()
        yield


class Printout(io.TextIOBase):
    """Keeps the start of what is printed, and whether there was a warning."""

    def __init__(self, longest: int = PRINTED_CHARACTERS) -> None:
        self._longest = longest
        self.text = ""
        self.characters = 0
        self.warned = False

    def write(self, text: str, /) -> int:
        self.text += text[: self._longest - len(self.text)]
        self.characters += len(text)
        return len(text)


@contextmanager
def quiet() -> Iterator[Printout]:
    """Collect prints and warnings, discard plots, and wait for no keyboard or debugger."""
    printout: Any = Printout()
    with (
        redirect_stdout(printout),
        redirect_stderr(printout),
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="warn", under="ignore"),
        _without_plots(),
        _without_debuggers(),
        patched(vars(builtins), HARMLESS_BUILTINS),
    ):
        warnings.simplefilter("default")
        yield printout
    printout.warned = bool(caught)


@contextmanager
def _without_debuggers() -> Iterator[None]:
    """Every debugger of pdb's family starts in Bdb.set_trace, however it was imported."""
    pdb = sys.modules.get("pdb")
    set_trace = bdb.Bdb.set_trace
    try:
        bdb.Bdb.set_trace = _carry_on  # type: ignore[method-assign]
        with patched(vars(pdb) if pdb else {}, {"set_trace": _carry_on}):  # spares making one
            yield
    finally:
        bdb.Bdb.set_trace = set_trace  # type: ignore[method-assign]


@contextmanager
def _without_plots() -> Iterator[None]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        yield
        return
    before = set(pyplot.get_fignums())
    try:
        with patched(vars(pyplot), {"show": lambda *_, **__: None}):
            yield
    finally:
        for number in set(pyplot.get_fignums()) - before:
            pyplot.close(number)


@contextmanager
def repeatable_randomness() -> Iterator[Callable[[int], None]]:
    """Yield a function that seeds all unseeded randomness. The old state returns afterwards."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    real_default_rng = np.random.default_rng

    def default_rng(seed: Any = None) -> np.random.Generator:
        return real_default_rng(np.random.randint(2**31 - 1) if seed is None else seed)

    def rewind(seed: int) -> None:
        np.random.seed(seed)
        random.seed(seed)

    try:
        with patched(vars(np.random), {"default_rng": default_rng}):
            yield rewind
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)
