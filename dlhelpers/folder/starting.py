"""Open a learner's folder in JupyterLab."""

import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from dlhelpers.lessons import lesson_names


def activate_environment() -> None:
    """Put this Python's programs on PATH. Jupyter and nbgrader look for theirs there."""
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )


def open_jupyterlab(folder: Path, options: Sequence[str]) -> NoReturn:
    activate_environment()
    os.chdir(folder)
    first_lesson = f"--LabApp.default_url=/lab/tree/{lesson_names()[0]}.ipynb"
    command = [sys.executable, "-P", "-m", "jupyterlab", first_lesson, *options]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is JupyterLab's to answer
    sys.exit(subprocess.call(command))
