"""See a job through, and start another worker when the learner's code kills one."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import asdict

from .places import Place
from .processes import Message, started_worker

MOST_RESTARTS = 30


class WorkerError(Exception):
    """A worker stopped before it ran anything of the learner's, so the fault is not theirs."""


def supervise(
    job: Message, wanted: Sequence[str], place: Place, deadline: float
) -> dict[str, Message]:
    """A report on each step that is wanted. One that was never reached says "abandoned"."""
    reports: dict[str, Message] = {}
    barred: dict[str, str] = {}  # the steps that took a worker down, and how
    job = job | {"limits": asdict(place.limits), "confined": not place.folder, "barred": barred}
    while remaining := [key for key in wanted if key not in reports]:
        running = ""
        with started_worker(place, deadline) as worker:
            for message in worker.messages(job | {"wanted": remaining}):
                running = str(message.get("running", running))
                if message.get("done") in remaining:
                    reports[message["done"]] = message
                if len(reports) == len(wanted):
                    return reports
        if place.cancelled.is_set():
            raise CancelledError
        if time.monotonic() > deadline or running in barred or len(barred) >= MOST_RESTARTS:
            problem = f"it was not checked to the end: {worker.ending}"
            return {key: {"problem": problem, "abandoned": True} for key in wanted} | reports
        if not running:
            raise WorkerError(f"The process that runs the code did not start: {worker.ending}")
        barred[running] = worker.ending
    return reports
