"""One worker process: read its messages, and hold it to the limits."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psutil

from .launching import Spawned, launched
from .places import Place

LONGEST_MESSAGE = 16_000_000
SECONDS_BETWEEN_LOOKS = 0.2

Message = dict[str, Any]


class Worker:
    """`ending` says why its messages have stopped."""

    def __init__(self, process: Spawned, place: Place, deadline: float) -> None:
        self._process, self._place, self._deadline = process, place, deadline
        self._heard, self._finished = time.monotonic(), threading.Event()
        self.ending = "it brought Python down."
        self._guard = threading.Thread(target=self._watch, daemon=True)
        self._guard.start()

    def messages(self, job: Message) -> Iterator[Message]:
        orders, reports = self._process.orders, self._process.reports
        with suppress(OSError):  # it has died, and its silence will say so
            orders.write(json.dumps(job).encode() + b"\n")
            orders.flush()
        while (line := reports.readline(LONGEST_MESSAGE)).endswith(b"\n"):
            self._heard = time.monotonic()
            try:
                message = dict(json.loads(line))
            except (ValueError, TypeError, RecursionError):
                self.ending = "it wrote into the checker's own channel."
                return
            if "ending" in message:
                self.ending = str(message["ending"])[:200]
                return
            yield message
        if len(line) == LONGEST_MESSAGE:
            self.ending = f"its results take more than {LONGEST_MESSAGE // 10**6} MB."

    def close(self) -> None:
        self._finished.set()
        self._guard.join()

    def _watch(self) -> None:
        while not self._finished.wait(SECONDS_BETWEEN_LOOKS):
            if breach := self._breach():
                self.ending = breach
                break
        self._process.kill()

    def _breach(self) -> str:
        limits, now = self._place.limits, time.monotonic()
        if self._place.cancelled.is_set():
            return "it was cancelled."
        if now > self._deadline:
            return f"all {limits.seconds_per_submission:g} seconds for this notebook were used up."
        if now - self._heard > limits.seconds_per_exercise:
            seconds = limits.seconds_per_exercise
            return f"it was still running after {seconds:g} seconds, and was stopped."
        family, memory = self._process.family(), 0
        if len(family) > limits.processes:
            return f"it went over the limit of {limits.processes} processes."
        for process in family:
            with suppress(psutil.Error):
                memory += process.memory_info().rss
        if memory > limits.memory_mb * 2**20:
            return f"it ran out of memory: the limit is {limits.memory_mb} MB."
        return ""


@contextmanager
def started_worker(place: Place, deadline: float) -> Iterator[Worker]:
    with launched(place) as process, closing(Worker(process, place, deadline)) as worker:
        yield worker
