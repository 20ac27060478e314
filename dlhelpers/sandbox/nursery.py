"""A process that has NumPy and the checker loaded, and forks one worker at a time.

Its standard input is a socket, which brings each worker's settings and pipes. It never reads a
job itself, so no worker inherits anything of an earlier submission.
"""

import gc
import json
import os
import socket
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from dlhelpers.checking import EXERCISES, check

from . import worker
from .enclosure import enclose


def serve(modules: Sequence[str] = (), exercises: Sequence[str] = (), seed: int = 0) -> None:
    """Import these modules and rehearse these checks once, so that no worker has to."""
    for module in modules:
        import_module(module)
    for name in EXERCISES.keys() & exercises:
        check(EXERCISES[name].solution, seed=seed)
    gc.freeze()  # or each child's first collection would copy every page
    line = socket.socket(fileno=os.dup(0))
    while (request := socket.recv_fds(line, 65536, 2))[1]:
        settings, pipes = json.loads(request[0]), request[1]
        if not (child := os.fork()):
            try:
                line.close()
                _become_worker(settings, pipes)
            finally:
                os._exit(1)
        for pipe in pipes:
            os.close(pipe)
        os.waitpid(child, 0)
        line.send(b".")


def _become_worker(settings: dict[str, Any], pipes: list[int]) -> None:
    for number, pipe in enumerate(pipes):
        os.dup2(pipe, number)
        os.close(pipe)
    os.setsid()
    os.environ.update(settings["environment"])
    if settings["folder"]:
        os.chdir(settings["folder"])
    else:
        enclose(settings["file_mb"])
    worker.main()


if __name__ == "__main__":
    serve(**json.loads(sys.argv[1]))
