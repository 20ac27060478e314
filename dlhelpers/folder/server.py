"""Run JupyterLab in this process, with its log in a file and a few lines on the terminal."""

import logging
import os
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from jupyterlab.labapp import LabApp
from tornado.ioloop import PeriodicCallback
from traitlets.config import Config

SHOWN_AFTER_A_FAILURE = 15  # lines


def serve(options: Sequence[str]) -> None:
    """Returns when it is stopped. With --debug, the terminal gets the whole log."""
    if {"--debug", "--help", "-h", "--help-all", "--version"} & set(options):
        LabApp.launch_instance(list(options))  # type: ignore[no-untyped-call]
        return
    defaults = Config({"ServerApp": {"allow_root": True, "log_level": logging.ERROR}})
    with _log_held_back() as terminal:
        server = LabApp.initialize_server(list(options), config=defaults)  # type: ignore[no-untyped-call]
        signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
        PeriodicCallback(lambda: None, 200).start()  # Windows gives Ctrl-C only to a waking loop
        print(f"If no browser opens, go to {server.display_url.split()[-1]}", file=terminal)
        print("To stop, save your work and press Ctrl-C here.", file=terminal, flush=True)
        server.start()
    print("JupyterLab has stopped.", file=sys.stderr)


@contextmanager
def _log_held_back() -> Iterator[IO[str]]:
    """Yields the terminal. Kernels write to the log too, and its end is shown after a failure."""
    failed = True
    with (
        os.fdopen(os.dup(2), "w", errors="replace") as terminal,
        tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace") as log,
    ):
        os.dup2(log.fileno(), 2)
        try:
            yield terminal
            failed = False
        finally:
            sys.stderr.flush()
            os.dup2(terminal.fileno(), 2)
            if failed:
                log.seek(0)
                terminal.writelines(log.readlines()[-SHOWN_AFTER_A_FAILURE:])
