"""Notice when an answer runs the reference function that it should replace."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

from dlhelpers.checking import Exercise


@contextmanager
def tripwire(exercises: Iterable[Exercise], tripped: set[str]) -> Iterator[None]:
    """Add to `tripped` each exercise whose solution runs, by whatever name it was reached."""
    codes = {exercise.name: exercise.solution.__code__ for exercise in exercises}

    def trace(frame: FrameType, _event: str, _argument: object) -> None:
        code = frame.f_code
        if code.co_name in codes and code.co_filename == codes[code.co_name].co_filename:
            tripped.add(code.co_name)

    threading.settrace(trace)
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(None)
        threading.settrace(None)
