"""Where a worker runs: in the learner's own folder, or apart from all that a grader can see."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from . import enclosure
from .limits import Limits

CAN_FORK = sys.platform == "linux"  # on macOS, system libraries do not survive it
PACKAGE = Path(__file__).resolve().parents[1]
SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/nix/store")
APPARMOR = (
    "On Ubuntu 24.04 and later the usual cause is AppArmor: give bwrap a profile that allows "
    "userns, as docs/grading.md shows, or run: "
    "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
)
SETTINGS = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}


@dataclass(frozen=True)
class Place:
    limits: Limits
    environment: dict[str, str]
    folder: Path | None = None  # None: each worker gets an empty one, and is confined
    wrapper: tuple[str, ...] = ()  # the bubblewrap command
    unprotected: str = ""  # why there is none
    forks: bool = False  # whether workers come from nurseries,
    rehearsal: dict[str, Any] = field(default_factory=dict)  # what those do beforehand,
    idle: list[Any] = field(default_factory=list)  # and those that are free
    cancelled: threading.Event = field(default_factory=threading.Event)

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()


def own_folder(folder: Path, limits: Limits) -> Place:
    return Place(limits, os.environ | SETTINGS, folder)


def isolation(limits: Limits, hidden: Iterable[Path], sandboxed: bool = True) -> Place:
    """The best that this machine offers. `hidden` stay out of sight even if they are in /usr."""
    libraries = [p for p in sys.path if p.endswith(("site-packages", "dist-packages"))]
    place = Place(limits, _bare_environment(libraries), forks=CAN_FORK)
    if not sandboxed:
        return replace(place, unprotected="the sandbox is switched off in nbgrader_config.py")
    beside_python = str(Path(sys.executable).parent)
    if not (bwrap := shutil.which("bwrap") or shutil.which("bwrap", path=beside_python)):
        return replace(place, unprotected="bubblewrap (bwrap, for Linux) is not installed")
    wrapper = (bwrap, *_arguments(bwrap, libraries, hidden, limits))
    nesting = (*wrapper, "--unshare-user", "--uid", "65534", "--gid", "65534")
    if CAN_FORK and not _fault(place, nesting, enclosure.__file__, str(limits.file_mb)):
        return replace(place, wrapper=nesting)
    if fault := _fault(place, wrapper, "-c", ""):
        return replace(place, unprotected=f"bubblewrap can't run here ({fault}). {APPARMOR}")
    return replace(place, wrapper=wrapper, forks=False)  # a sandbox for each worker


def _fault(place: Place, wrapper: tuple[str, ...], *arguments: str) -> str:
    trial = [*wrapper, sys.executable, "-I", "-S", *arguments]
    done = subprocess.run(trial, env=place.environment, capture_output=True, text=True)
    return (done.stderr.strip() or "it failed") if done.returncode else ""


def _bare_environment(libraries: list[str]) -> dict[str, str]:
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # without which some Pythons can't start
    return {
        **SETTINGS,
        **{name: os.environ[name] for name in kept if name in os.environ},
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join([str(PACKAGE.parent), *libraries]),
        "PYTHONUTF8": "1",
        "MPL_IGNORE_SYSTEM_FONTS": "1",  # each worker would otherwise list them afresh
    }


def _arguments(
    bwrap: str, libraries: list[str], hidden: Iterable[Path], limits: Limits
) -> Iterator[str]:
    yield from ("--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
    yield from ("--proc", "/proc", "--dev", "/dev")
    sized = "--size" in subprocess.run([bwrap, "--help"], capture_output=True, text=True).stdout
    for scratch in enclosure.SCRATCH:
        if sized:
            yield from ("--size", str(limits.file_mb * 2**20))
        yield from ("--tmpfs", scratch)
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    link = Path(sys.executable)
    target = link.parent / link.readlink() if link.is_symlink() else link
    prefixes = (sys.prefix, sys.base_prefix, os.path.normpath(target.parents[1]))
    python = [Path(prefix, part) for prefix in prefixes for part in parts]
    shown = {*map(Path, (*SYSTEM, *libraries)), *python, PACKAGE}
    shown = {path for path in shown if path.exists()}
    covers = {  # each hidden folder, under the names by which it could be reached
        path / secret.relative_to(path.resolve())
        for secret in (Path("/usr/share/fonts"), *(folder.resolve() for folder in hidden))
        for path in shown
        if path.resolve() in secret.parents and secret.is_dir()
    }
    for path in sorted(shown | covers):  # parents first
        if path in covers:
            yield from ("--tmpfs", str(path))
        else:
            yield from ("--ro-bind", str(path), str(path))
    for path in (*covers, Path("/dev"), Path("/")):
        yield from ("--remount-ro", str(path))
    yield from ("--chdir", enclosure.WORK)
