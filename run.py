"""Set up the course in .venv, then open it or test it. Needs only Python's standard library.

python run.py [DIR] [-- JUPYTERLAB OPTIONS]
python run.py test [PYTEST OPTIONS]
python run.py update|check|predict|build|course ...    as the dlhelpers command
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

OLDEST_PYTHON = (3, 11)
COMMANDS = ("start", "update", "check", "predict", "build", "course")
LONGEST_PATH = 259  # on Windows, unless long paths are switched on
DEEPEST_FILE = 170  # a little over the longest path that installing makes, from this folder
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
    print("Installing into .venv. This happens once, and can take a few minutes.", flush=True)
    make = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if not (stamps.exists() and PYTHON.exists()) and not succeeds("Making .venv", make):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    if not any(succeeds(title, [*command, "-e", requirement]) for title, command in installers()):
        sys.exit("pip stopped, for the reason above. Check your connection and run this again.")
    spell_path_in_ascii(VENV)
    stamps.mkdir(parents=True, exist_ok=True)
    (stamps / "course").touch()
    stamp.touch()


def spell_path_in_ascii(venv: Path) -> None:
    """Let Windows' Python 3.11 find the course in a folder such as C:\\Users\\Zoë.

    The installer notes the folder in UTF-8, and that Python reads the note in the local code page.
    A path from the note's own folder has no letters to misread.
    """
    for note in venv.glob("Lib/site-packages/_*dlhelpers.pth"):
        if not note.read_bytes().isascii():
            note.write_text(os.path.relpath(venv.parent, note.parent), "ascii")


def installers() -> "Iterator[tuple[str, list[str]]]":
    """uv is quicker. pip comes after it, since uv doesn't read a mirror from pip's settings."""
    uv = shutil.which("uv")
    if uv:
        yield "Installing with uv", [uv, "pip", "install", "--python", str(PYTHON)]
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    yield "Installing with pip", pip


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


def succeeds(title: str, command: "list[str]") -> bool:
    """Run a command, and show that it is alive. What it printed is shown only if it fails."""
    said, width = [""], shutil.get_terminal_size().columns - 1
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as process:
        reader = threading.Thread(target=said.extend, args=(process.stdout,), daemon=True)
        reader.start()
        start, on_a_terminal = time.monotonic(), sys.stdout.isatty()
        while reader.is_alive():
            line = f"  {title}, {time.monotonic() - start:.0f} s. {said[-1].strip()}"
            line = line.encode("ascii", "replace").decode()[:width]
            print(line.ljust(width) + "\r" if on_a_terminal else line + "\n", end="", flush=True)
            reader.join(0.5 if on_a_terminal else 10)
    outcome = "failed" if process.returncode else "done"
    print(f"  {title}: {outcome} after {time.monotonic() - start:.0f} s.".ljust(width), flush=True)
    if process.returncode:
        sys.stderr.writelines(said[-15:])
    return not process.returncode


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
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\nStopped. Run it again to go on.", file=sys.stderr)
        sys.exit(130)
