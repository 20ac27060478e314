"""Read a notebook or a script, and take the code out of it."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from dlhelpers.checking import EXERCISES
from dlhelpers.files import cause_of

LARGEST_FILE = 50_000_000
LONGEST_CODE = 2_000_000
SUFFIXES = (".ipynb", ".py")

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can spell one, and no file can hold it
_CHECK = re.compile(r"""^check\( *["']?(\w+)["']? *\)""", re.MULTILINE)

Cell = dict[str, Any]
Notebook = dict[str, Any]


class UnreadableFile(Exception):  # noqa: N818
    """The message names the file and the cause."""


@dataclass(frozen=True)
class Document:
    path: Path
    cells: tuple[str, ...]  # the code cells; a script is one cell
    lesson: str | None = None  # which of our lessons it is, if any
    asked: tuple[str, ...] = ()  # the names in its answer and check cells
    plain_tests: tuple[str, ...] = ()  # the graded cells that call no check, by grade_id
    optional: tuple[str, ...] = ()  # the exercises whose check is worth no points
    earlier: Mapping[str, list[str]] = field(default_factory=dict)  # see recorded_exercises
    handed_out: bool = False

    @property
    def exercises(self) -> list[str]:
        """The registered exercises that this very notebook sets, in order. A script sets none."""
        return [name for name in self.asked if name in EXERCISES]


def read_document(path: Path) -> Document:
    if path.suffix.lower() not in SUFFIXES:
        raise UnreadableFile(f"{path} is neither a notebook (.ipynb) nor a script (.py).")
    if path.suffix.lower() == ".py":
        with _reading(path, LONGEST_CODE, "Move its data to another file"):
            return Document(path, (decode_source(path.read_bytes()),))
    notebook = read_notebook(path)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    lesson = section(notebook, "dlhelpers").get("lesson")
    return Document(
        path,
        cells=tuple(cell["source"] for cell in code),
        lesson=lesson if isinstance(lesson, str) else None,
        asked=_asked(notebook["cells"]),
        plain_tests=_plain_tests(code),
        optional=_optional(code),
        earlier=recorded_exercises(notebook),
        handed_out=is_handed_out(notebook),
    )


def is_handed_out(notebook: Notebook) -> bool:
    """nbgrader adds a checksum to each graded cell of what an instructor releases."""
    return any("checksum" in section(cell, "nbgrader") for cell in notebook["cells"])


def recorded_exercises(notebook: Notebook) -> dict[str, list[str]]:
    """Those of each earlier lesson, as they were when this notebook was built."""
    recorded = section(notebook, "dlhelpers").get("earlier")
    if not isinstance(recorded, dict):
        return {}
    return {lesson: str(names).split() for lesson, names in recorded.items()}


def _optional(code: list[Cell]) -> tuple[str, ...]:
    pointless = (cell for cell in code if section(cell, "nbgrader").get("points") == 0)
    return tuple(name for cell in pointless for name in _CHECK.findall(cell["source"]))


def _plain_tests(code: list[Cell]) -> tuple[str, ...]:
    names = []
    for cell in code:
        marks = section(cell, "nbgrader")
        is_test = marks.get("grade") and not marks.get("solution")
        if is_test and not section(cell, "dlhelpers") and not _CHECK.search(cell["source"]):
            names.append(str(marks.get("grade_id")))
    return tuple(names)


def _asked(cells: list[Cell]) -> tuple[str, ...]:
    """A check in a cell of the learner's own counts only if the course's can't be told apart."""
    graded = [cell for cell in cells if section(cell, "nbgrader")]
    names = []
    for cell in graded or cells:
        marks = section(cell, "nbgrader")
        if marks.get("solution"):
            names += [name for name in EXERCISES if name == marks.get("grade_id")]
        elif cell["cell_type"] == "code":
            names += _CHECK.findall(cell["source"])
    return tuple(dict.fromkeys(names))


def read_notebook(path: Path) -> Notebook:
    """A notebook's JSON, in which every cell has a type, metadata, and its source as one string."""
    with _reading(path, LARGEST_FILE, "Clear its outputs and save it again"):
        content = path.read_bytes()
        if not content.strip():
            raise UnreadableFile(f"{path} is empty.")
        if content.startswith(b"%PDF"):
            raise UnreadableFile(f"{path} is a PDF, not a notebook.")
        text = content.decode("utf-8-sig")
        try:
            notebook: Notebook = json.loads(text)
            for cell in notebook["cells"]:
                source = "".join(cell["source"]).replace("\r\n", "\n")
                cell["source"] = _HALF_A_CHARACTER.sub("?", source)
                if cell["cell_type"] not in ("code", "markdown"):
                    cell["cell_type"] = "raw"
            for part in (notebook, *notebook["cells"]):
                part["metadata"] = dict(part.get("metadata") or {})
        except json.JSONDecodeError as error:
            raise UnreadableFile(
                f"{path} is cut short or is not a notebook: its JSON breaks at line {error.lineno}."
            ) from error
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise UnreadableFile(f"{path} is JSON, but not a notebook of format 4.") from error
    if sum(len(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code") > LONGEST_CODE:
        raise UnreadableFile(f"{path} has over {LONGEST_CODE // 10**6} MB of code.")
    return notebook


def section(part: Cell | Notebook, name: str) -> dict[str, Any]:
    """What one program keeps in the metadata of a cell or a notebook."""
    found = part["metadata"].get(name)
    return found if isinstance(found, dict) else {}


def tags(cell: Cell) -> set[str]:
    found = cell["metadata"].get("tags")
    return set(map(str, found)) if isinstance(found, list) else set()


def checksum(text: str) -> str:
    """Kept with each cell, so that an update can tell a learner's edits from its own.

    An answer has the checksum of its blank, in every edition.
    """
    return hashlib.sha256(text.strip().encode()).hexdigest()[:12]


@contextmanager
def _reading(path: Path, limit: int, remedy: str) -> Iterator[None]:
    try:
        if path.stat().st_size > limit:
            raise UnreadableFile(f"{path} is over {limit // 10**6} MB. {remedy}.")
        yield
    except OSError as error:
        raise UnreadableFile(f"{path} can't be read: {cause_of(error)}") from error
    except (UnicodeError, SyntaxError) as error:
        raise UnreadableFile(f"{path} is not UTF-8 text. Save it with that encoding.") from error
