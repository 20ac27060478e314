"""Set up the course in .venv, then open it or test it. Needs only Python's standard library.

python run.py [DIR] [-- JUPYTERLAB OPTIONS]
python run.py test [PYTEST OPTIONS]
python run.py update|check|predict|build|course ...    as the dlhelpers command
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
COMMANDS = ("start", "update", "check", "predict", "build", "course")
LONGEST_PATH = 259  # on Windows, unless long paths are switched on
DEEPEST_FILE = (
    170  # a little over the longest path that installing makes, from the project's folder
)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirement: str) -> None:
    """Install into .venv, unless that was done for this folder and this pyproject.toml."""
    recipe = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamps = VENV / "installed" / hashlib.sha256(recipe).hexdigest()[:16]
    stamp = stamps / ("course" if requirement == "." else "tests")
    if stamp.exists() and PYTHON.exists():
        return
    require_room(ROOT, long_paths_enabled())
    print("Installing into .venv. This happens once and takes a few minutes.", flush=True)
    if not (stamps.exists() and PYTHON.exists()):
        attempt(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Python could not make .venv. On Debian or Ubuntu, install python3-venv.",
        )
    attempt(
        [
            str(PYTHON),
            "-m",
            "pip",
            "install",
            "-q",
            "--disable-pip-version-check",
            "-e",
            requirement,
        ],
        "pip stopped, for the reason above. Check your connection and run this again.",
    )
    stamps.mkdir(parents=True, exist_ok=True)
    (stamps / "course").touch()
    stamp.touch()


def long_paths_enabled() -> bool:
    if sys.platform == "win32":
        import ctypes

        query = getattr(ctypes.windll.ntdll, "RtlAreLongPathsEnabled", None)
        return bool(query and query() & 0xFF)
    return True


def require_room(folder: "os.PathLike[str]", long_paths: bool) -> None:
    room = LONGEST_PATH - DEEPEST_FILE
    if not long_paths and len(os.fspath(folder)) > room:
        sys.exit(
            "This folder is too deep for Windows, which allows 260 characters in a path. Its own "
            f"path has {len(os.fspath(folder))}, and JupyterLab's files leave room for {room}. "
            "Move it to a short one such as C:\\dlhelpers, or switch on long paths in Windows."
        )


def attempt(command: "list[str]", advice: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(advice)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The course needs Python 3.11 or newer, and this is " + sys.version.split()[0])
    if arguments[:1] == ["test"]:
        install(".[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install(".")
    if not arguments or arguments[0] not in COMMANDS:
        arguments = ["start", *arguments]
    command = [str(PYTHON), "-m", "dlhelpers", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is JupyterLab's to answer
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
