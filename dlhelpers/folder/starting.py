"""Open a learner's folder in JupyterLab."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from dlhelpers.lessons import lesson_names

# It turns off the instructor's menus and Jupyter's news, for the server that is started here.
LEARNERS_CONFIG = Path(__file__).with_name("jupyter")


def activate_environment() -> None:
    """Put this Python's programs on PATH. Jupyter and nbgrader look for theirs there."""
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )


def open_jupyterlab(folder: Path, options: Sequence[str]) -> None:
    configs = [os.environ.get("JUPYTER_CONFIG_PATH"), str(LEARNERS_CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, configs))
    first_lesson = f"--LabApp.default_url=/lab/tree/{lesson_names()[0]}.ipynb"
    run_jupyterlab(folder, [first_lesson, *options])


def run_jupyterlab(folder: Path, options: Sequence[str]) -> None:
    """With all of its menus. This Python's own, which need not be on PATH."""
    from .server import serve

    activate_environment()
    os.chdir(folder)
    if os.name == "posix" and not any("terminado_settings" in option for option in options):
        options = [_terminal_that_keeps_the_path(), *options]
    serve(options)


def _terminal_that_keeps_the_path() -> str:
    """Unless it is told which shell to run, Jupyter may run a login shell, which resets PATH."""
    settings = {"shell_command": [os.environ.get("SHELL") or "/bin/sh"]}
    return f"--ServerApp.terminado_settings={settings!r}"
