"""Share jobs between this thread and any others that can be started."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

# A job should end soon after the event is set, as it is after an error or an interrupt.
Job = Callable[[threading.Event], None]


def share_out(jobs: Iterable[Job], threads: int) -> None:
    """Do each job once, on up to this many threads. Where none can start, this one does all."""
    waiting, stopping = deque(jobs), threading.Event()

    def work() -> None:
        while not stopping.is_set():
            try:
                job = waiting.popleft()
            except IndexError:
                return
            job(stopping)

    with ThreadPoolExecutor(threads) as pool:
        others = []
        try:
            with suppress(RuntimeError):  # "can't start new thread"
                for _ in range(threads - 1):
                    others.append(pool.submit(work))
            work()
            for other in others:
                other.result()
        finally:
            stopping.set()
