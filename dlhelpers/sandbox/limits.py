"""The limits on a learner's code, and those of them that a worker imposes on itself."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass

CALLS_PER_EXERCISE = 6  # one call may take this share of an exercise's time
_STARTS_A_PROCESS = frozenset(
    ["os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"]
)


@dataclass(frozen=True)
class Limits:
    seconds_per_exercise: float = 30
    seconds_per_submission: float = 300
    memory_mb: int = 2048
    processes: int = 8
    output_characters: int = 100_000
    file_mb: int = 100


def confine(limits: Limits) -> None:
    """Make this process fail at once where its supervisor would notice only a moment later."""
    worker, started = os.getpid(), 1

    def count_processes(event: str, _: object) -> None:
        nonlocal started
        if event in _STARTS_A_PROCESS:
            started += 1
            if started > limits.processes or os.getpid() != worker:
                raise PermissionError(f"the limit is {limits.processes} processes")

    sys.addaudithook(count_processes)
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, limits.memory_mb * 2**20),
            (resource.RLIMIT_FSIZE, limits.file_mb * 2**20),
            (resource.RLIMIT_CPU, int(limits.seconds_per_submission) + 1),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # macOS refuses some, and a lower limit stays
                resource.setrlimit(kind, (most, most))
