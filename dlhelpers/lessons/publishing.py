"""Write the editions to disk, without ever writing over somebody's work."""

import json
from pathlib import Path

from dlhelpers.files import write_atomically

from .building import lesson_text
from .catalog import lesson_names
from .source import SOURCES

CHECKOUT = SOURCES.parents[2]


class BuildError(Exception):
    """The message says what is wrong and what to do."""


def write_notebooks() -> Path:
    """Regenerate the learner edition in the checkout's notebooks/."""
    folder = _notebooks()
    if worked_in := [path.name for path in sorted(folder.glob("*.ipynb")) if _has_been_run(path)]:
        raise BuildError(
            f"{', '.join(worked_in)} in {folder} has been run, so it may hold somebody's work. "
            "Move it away, and build again."
        )
    _write({folder / f"{name}.ipynb": lesson_text(name, "learner") for name in lesson_names()})
    return folder


def require_current_notebooks() -> None:
    texts = {_notebooks() / f"{n}.ipynb": lesson_text(n, "learner") for n in lesson_names()}
    paths = sorted({*texts, *_notebooks().glob("*.ipynb")})
    if stale := [path.name for path in paths if _text(path) != texts.get(path)]:
        raise BuildError(f"Out of date in notebooks/: {', '.join(stale)}. Run dlhelpers build.")


def write_solutions(folder: Path) -> None:
    texts = {folder / f"{name}.ipynb": lesson_text(name, "solved") for name in lesson_names()}
    if taken := [path.name for path, text in texts.items() if _text(path) not in (None, text)]:
        raise BuildError(f"{folder} already has a different {taken[0]}. Choose a new folder.")
    _write(texts)


def _notebooks() -> Path:
    if not (CHECKOUT / "pyproject.toml").exists():
        raise BuildError("Only a checkout has notebooks/. To get the lessons, run dlhelpers start.")
    return CHECKOUT / "notebooks"


def _has_been_run(path: Path) -> bool:
    try:
        return any(cell.get("execution_count") for cell in json.loads(path.read_bytes())["cells"])
    except (ValueError, KeyError):  # such as a merge conflict, which a rebuild settles
        return False


def _text(path: Path) -> str | None:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else None


def _write(texts: dict[Path, str]) -> None:
    for path, text in texts.items():
        write_atomically(path, text)
