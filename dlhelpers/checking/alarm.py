"""Raise an exception in code that runs too long, with a thread or without one.

Signals would be simpler, but they exist only on POSIX and in the main thread.
"""

import dis
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

SECONDS_BETWEEN_LOOKS = 0.1


class Alarm:
    """Once started, it raises its error in the thread that made it, each time that time is up."""

    def __init__(self, seconds: float, error: type[BaseException]) -> None:
        self._seconds, self._error = seconds, error
        self._deadline = math.inf
        self._thread = threading.get_ident()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._tracer_before = sys.gettrace()
        self._traces = False
        try:
            threading.Thread(target=self._watch, daemon=True).start()
        except RuntimeError:  # no thread can be started here, as in a browser
            self._traces = True
            sys.settrace(self._trace)

    def start(self) -> None:
        self._deadline = time.monotonic() + self._seconds
        if self._traces:
            sys.settrace(self._trace)  # each time, because Python drops a tracer that has raised

    def call(self, function: Callable[..., Any], args: Sequence[Any]) -> Any:
        """Time this one call. The error can't arrive after it, in code that is tidying up."""
        try:
            self.start()
            return function(*args)
        finally:
            self._deadline = math.inf
            self._let_it_arrive()

    def close(self) -> None:
        self._deadline = math.inf
        self._closed.set()
        if self._traces:
            sys.settrace(self._tracer_before)
        self._let_it_arrive()

    def _let_it_arrive(self) -> None:
        """An error that fell due in time.sleep, or another long call into C, is still waiting.

        It arrives with the next call of a Python function, which is this one.
        """
        with self._lock:
            pass

    def _watch(self) -> None:
        import ctypes  # not every Python that lacks threads has it

        thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(self._error)
        while not self._closed.wait(SECONDS_BETWEEN_LOOKS):
            with self._lock:
                now = time.monotonic()
                if now > self._deadline:
                    self._deadline = now + self._seconds
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        """With no thread, look at the clock before each line. That is slower."""
        if event == "call" and _has_jump_to_itself(frame.f_code):
            frame.f_trace_opcodes = True
        if event == "exception" and argument[0] is KeyboardInterrupt:
            self._deadline = math.inf  # or the alarm would take the interrupt's place
        if time.monotonic() > self._deadline:
            raise self._error
        return self._trace


@lru_cache(maxsize=4096)
def _has_jump_to_itself(code: CodeType) -> bool:
    """`while True: pass` never comes to the start of a line."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


@contextmanager
def alarm(seconds: float, error: type[BaseException]) -> Iterator[Alarm]:
    clock = Alarm(seconds, error)
    try:
        yield clock
    finally:
        clock.close()
