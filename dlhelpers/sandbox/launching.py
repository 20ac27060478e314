"""Start a worker, afresh or from a nursery, and afterwards leave nothing of it."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, cast

import psutil

from .enclosure import WORK
from .places import Place

MARK = "DLHELPERS_WORKER"  # in the environment of a worker, and so of whatever it starts
SECONDS_TO_END = 5

# The processes of our own that stand between a launch and the worker:
BUBBLEWRAP = 2  # its monitor, and the first process inside it
WINDOWS_LAUNCHER = 1  # a virtual environment's python.exe, which starts the real one
NURSERY = 1
ENCLOSURE = 1  # the nursery's child, which makes the namespaces and waits


class Spawned:
    """A new Python for one job. This works on every system."""

    orders: IO[bytes]
    reports: IO[bytes]

    def __init__(self, place: Place, folder: str | None) -> None:
        self._start(place, folder, ["dlhelpers.sandbox.worker"], subprocess.PIPE, subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self.orders, self.reports = self._process.stdin, self._process.stdout

    def _start(
        self, place: Place, folder: str | None, module: list[str], stdin: Any, stdout: int
    ) -> None:
        self._place, self._mark = place, secrets.token_hex()
        self._process = subprocess.Popen(
            [*place.wrapper, sys.executable, "-P", "-m", *module],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=place.environment | _homes(place, folder) | {MARK: self._mark},
            start_new_session=True,
        )

    def family(self) -> list[psutil.Process]:
        """The worker, and all that it has started."""
        if self._place.wrapper:
            return self._tree()[BUBBLEWRAP:]
        if os.name == "nt":
            return self._tree()[WINDOWS_LAUNCHER:]
        return self._tree()

    def kill(self) -> None:
        doomed = self._tree()
        if os.name == "posix":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._kill(doomed)

    def release(self) -> None:
        """After `kill`, wait until it is gone."""
        self._close_pipes()
        self._process.wait()

    def _close_pipes(self) -> None:
        for pipe in (self.orders, self.reports):
            with suppress(OSError):
                pipe.close()

    def _tree(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            first = psutil.Process(self._process.pid)
            return [first, *first.children(recursive=True)]
        return []

    def _kill(self, doomed: list[psutil.Process]) -> None:
        """In a sandbox, all processes end with the first. Any others must be found one by one."""
        for _ in range(10):
            for process in doomed:
                with suppress(psutil.Error):
                    process.kill()
            if self._place.wrapper or not (doomed := self._strays()):
                return

    def _strays(self) -> list[psutil.Process]:
        found = []
        for pid in set(psutil.pids()) - {self._process.pid}:
            with suppress(psutil.Error, OSError):
                if (process := psutil.Process(pid)).environ().get(MARK) == self._mark:
                    found.append(process)
        return found


class Forked(Spawned):
    """A child of a nursery, which outlives it and then waits among the place's idle ones."""

    def __init__(self, place: Place) -> None:
        self._line, theirs = socket.socketpair()
        self._line.settimeout(SECONDS_TO_END)
        with theirs:
            module = ["dlhelpers.sandbox.nursery", json.dumps(place.rehearsal)]
            self._start(place, None, module, theirs, subprocess.DEVNULL)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def fork(self, folder: str | None) -> None:
        (their_orders, orders), (reports, their_reports) = os.pipe(), os.pipe()
        self.orders, self.reports = os.fdopen(orders, "wb"), os.fdopen(reports, "rb")
        settings = {"folder": folder, "file_mb": self._place.limits.file_mb}
        request = json.dumps(settings | {"environment": _homes(self._place, folder)})
        with suppress(OSError):  # it has died, and the worker's silence will say so
            socket.send_fds(self._line, [request.encode()], [their_orders, their_reports])
        os.close(their_orders)
        os.close(their_reports)

    def family(self) -> list[psutil.Process]:
        if self._place.wrapper:
            return self._tree()[BUBBLEWRAP + NURSERY + ENCLOSURE :]
        return self._tree()[NURSERY:]

    def kill(self) -> None:
        self._kill(self.family())

    def release(self) -> None:
        self._close_pipes()
        with suppress(OSError):
            if self._line.recv(1):
                self._place.idle.append(self)
                return
        self.close()

    def close(self) -> None:
        self._line.close()
        super().kill()
        self._process.wait()


@contextmanager
def launched(place: Place) -> Iterator[Spawned]:
    with ExitStack() as stack:
        folder = str(place.folder) if place.folder else None
        if not place.folder and not place.wrapper:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        process = _forked(place, folder) if place.forks else Spawned(place, folder)
        stack.callback(process.release)
        yield process


def _forked(place: Place, folder: str | None) -> Forked:
    try:
        while not (nursery := place.idle.pop()).is_alive():
            nursery.close()
    except IndexError:
        nursery = Forked(place)
    nursery.fork(folder)
    return cast(Forked, nursery)


def _homes(place: Place, folder: str | None) -> dict[str, str]:
    if place.folder:
        return {}
    return dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), folder or WORK)
