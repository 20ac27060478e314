"""What the running lesson's saved notebook says: who handed it out, and what was written in it."""

import os
from pathlib import Path

from dlhelpers.documents.alignment import align, grade_id, is_written_answer
from dlhelpers.documents.document import Cell, Notebook, UnreadableFile, read_notebook, section
from dlhelpers.lessons.building import NO_REPLY, plain_lesson

from .saved import saved_lesson


def running_notebook(lesson: str) -> Notebook:
    """This kernel's own notebook if it is that lesson, under any name. Else the lesson's file."""
    session = Path(os.environ.get("JPY_SESSION_NAME", ""))  # its path when the kernel started
    if session.suffix == ".ipynb" and Path(session.name).exists():
        notebook = read_notebook(Path(session.name))
        if section(notebook, "dlhelpers").get("lesson") == lesson:
            return notebook
    path = saved_lesson(lesson)
    if path is None:
        raise UnreadableFile(
            f"There is no {lesson}.ipynb here. If you have renamed it, restart the kernel."
        )
    return read_notebook(path)


def written_answers(notebook: Notebook, lesson: str) -> dict[str, str]:
    """The text of each written answer that the lesson asks for. A blank one is empty."""
    ours, theirs = _text_cells(plain_lesson(lesson, "learner")), _text_cells(notebook)
    attempts = align(ours, theirs, last_attempt=True).attempts
    answers = {}
    for place, cell in enumerate(ours):
        if is_written_answer(cell):
            text = "\n".join(theirs[position]["source"] for position in attempts[place])
            answers[grade_id(cell)] = text.replace(NO_REPLY, "").strip()
    return answers


def _text_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
