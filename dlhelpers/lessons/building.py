"""Make a lesson's notebook, in one of three editions, from its source.

docs/writing.md describes the source format.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from dlhelpers import __version__
from dlhelpers.checking import EXERCISES
from dlhelpers.documents.document import Cell, Notebook, checksum
from dlhelpers.files import create_if_missing

from .asking import prediction
from .catalog import lesson_names
from .history import earlier_exercises
from .source import SourceCell, cells_of
from .stubs import BLANK, head_and_body

if TYPE_CHECKING:
    from nbformat import NotebookNode

Edition = Literal["learner", "solved", "course"]

FORMAT = 1
DEMO_TAG = "dlhelpers-demo"  # on the cells that grading skips
POINTS = 2  # for an exercise or a written answer, unless the source says otherwise
NO_REPLY = "YOUR ANSWER HERE"
BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def build_lesson(lesson: str, edition: Edition) -> "NotebookNode":
    import nbformat  # slow to load, and most starts build nothing

    notebook: NotebookNode = nbformat.from_dict(plain_lesson(lesson, edition))
    return notebook


def plain_lesson(lesson: str, edition: Edition) -> Notebook:
    """The notebook as plain dictionaries."""
    ours = {"lesson": lesson, "version": __version__, "format": FORMAT}
    if edition == "solved":
        ours["edition"] = edition  # so that a class's report can tell
    metadata = {
        "dlhelpers": ours | {"digest": digest_of(lesson), "earlier": earlier_exercises(lesson)},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    cells = _cells(lesson, edition)
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def digest_of(lesson: str) -> str:
    """It changes whenever the learner's edition does."""
    return checksum(json.dumps([_cells(lesson, "learner"), earlier_exercises(lesson)]))


def lesson_text(lesson: str, edition: Edition) -> str:
    import nbformat

    return f"{nbformat.writes(build_lesson(lesson, edition))}\n"


def add_missing_lessons(folder: Path, edition: Edition) -> list[Path]:
    """Write the lessons that a folder lacks. No file is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{lesson}.ipynb" for lesson in lesson_names())
    missing = [path for path in paths if not path.exists() and not path.is_symlink()]
    return [path for path in missing if create_if_missing(path, lesson_text(path.stem, edition))]


def _cells(lesson: str, edition: Edition) -> list[Cell]:
    return [made for cell in cells_of(lesson) for made in _cells_for(cell, lesson, edition)]


def _cells_for(cell: SourceCell, lesson: str, edition: Edition) -> Iterator[Cell]:
    options = cell.options
    if "exercise" in options:
        yield from _exercise(options["exercise"], options.get("points", POINTS), edition)
    elif "ask" in options:
        name = options["ask"]
        yield _cell("markdown", f"predict_{name}", prediction(cell, lesson).question)
        yield _demonstration(f"ask_{name}", f'ask("{name}")')
    elif "question" in options:
        name = options["question"]
        yield _written_answer(name, cell.text, edition)
        if edition != "course":  # there, a person marks it
            yield _demonstration(f"ask_{name}", f'ask("{name}")')
    elif cell.cell_type == "code" and not options.get("setup"):
        yield _demonstration(options["id"], cell.text)
    else:
        yield _cell(cell.cell_type, options["id"], cell.text)


def _demonstration(cell_id: str, source: str) -> Cell:
    cell = _cell("code", cell_id, source)
    cell["metadata"]["tags"] = [DEMO_TAG]
    return cell


def answer_text(name: str, edition: Edition) -> str:
    """What the cell of this exercise holds."""
    head, body = head_and_body(EXERCISES[name].solution)
    return {
        "learner": f"{head}\n{textwrap.indent(BLANK, '    ')}",
        "solved": f"{head}\n{body}",
        "course": f"{head}\n    {BEGIN}\n{body}\n    {END}",
    }[edition]


def _exercise(name: str, points: float, edition: Edition) -> Iterator[Cell]:
    blank = _cell("code", name, answer_text(name, "learner"), solution=True)
    yield blank | {"source": answer_text(name, edition)}
    test = f'check("{name}")' + (f".points({points})" if edition == "course" else "")
    yield _cell("code", f"check_{name}", test, grade=True, locked=True, points=points)


def _written_answer(name: str, model_and_rubric: str, edition: Edition) -> Cell:
    text = {
        "learner": NO_REPLY,
        "solved": re.split(r"\n+\*\*Rubric", model_and_rubric)[0],
        "course": model_and_rubric,  # nbgrader clears the whole cell on release
    }[edition]
    blank = _cell("markdown", name, NO_REPLY, solution=True, grade=True, points=POINTS)
    return blank | {"source": text}


def _cell(kind: str, cell_id: str, source: str, **grading: Any) -> Cell:
    metadata: dict[str, Any] = {"dlhelpers": {"id": cell_id, "checksum": checksum(source)}}
    if grading:
        defaults = {"grade": False, "solution": False, "locked": False, "task": False}
        metadata["nbgrader"] = defaults | grading | {"grade_id": cell_id, "schema_version": 3}
    cell = {"cell_type": kind, "id": cell_id, "metadata": metadata, "source": source}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})
