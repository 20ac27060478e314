"""Keep code that is run a second time from changing files, or from starting programs, again.

This guards against accidents. What guards a grader against malice is the sandbox.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

_CHANGE_FILES = {"open", "os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate"}
_CHANGE_FILES |= {"os.chmod", "os.link", "os.symlink", "shutil.rmtree", "sqlite3.connect"}
_REACH_OUT = {"os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn"}
_REACH_OUT |= {"os.kill", "os.killpg", "os.startfile", "subprocess.Popen", "socket.connect"}
_WRITING = os.O_WRONLY | os.O_RDWR

NOTHING: frozenset[str] = frozenset()
ALL_BUT_FILES = frozenset(_REACH_OUT)
EVERYTHING = frozenset(_REACH_OUT | _CHANGE_FILES)

_refused = ContextVar("refused", default=NOTHING)


@contextmanager
def refusing(events: frozenset[str]) -> Iterator[None]:
    """Raise PermissionError for these audit events, in this thread alone."""
    if events:
        _listen()
    token = _refused.set(events)
    try:
        yield
    finally:
        _refused.reset(token)


def open_harmlessly(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    """While writing is refused, what is written goes nowhere, and the code carries on."""
    if "open" in _refused.get() and not set(mode).isdisjoint("wax"):
        file, mode = os.devnull, mode.replace("x", "w")
    return open(file, mode, *args, **kwargs)  # noqa: PTH123


@cache
def _listen() -> None:
    sys.addaudithook(_audit)  # a hook can't be removed, so there is only ever one


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _refused.get():
        return
    if event == "open":
        path, _, flags = arguments
        if path == os.devnull or not flags & _WRITING:
            return
    raise PermissionError("loading answers changes no file and starts no program")
