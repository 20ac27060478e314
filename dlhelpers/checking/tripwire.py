"""Notice when an answer runs the reference function that it should replace."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

from .exercise import Exercise
from .namespaces import innermost


@contextmanager
def tripwire(exercises: Iterable[Exercise], tripped: set[str]) -> Iterator[None]:
    """Add to `tripped` each exercise whose solution runs, by whatever name it was reached."""
    files = {x.name: innermost(x.solution).__code__.co_filename for x in exercises}

    def notice(frame: FrameType, _event: str, _argument: object) -> None:
        code = frame.f_code
        if files.get(code.co_name) == code.co_filename:
            tripped.add(code.co_name)

    # Python has two hooks. Tracing costs less, but a debugger or the watchdog may be using it.
    if not files:
        yield
    elif sys.gettrace() is None:
        in_threads = threading.gettrace()
        try:
            threading.settrace(notice)
            sys.settrace(notice)
            yield
        finally:
            sys.settrace(None)
            threading.settrace(in_threads)
    elif sys.getprofile() is None:
        try:
            sys.setprofile(notice)
            yield
        finally:
            sys.setprofile(None)
    else:
        yield
