"""Offer hints, and then the solution, under each check that does not pass."""

import os
from functools import partial
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from dlhelpers.checking import EXERCISES, Result
from dlhelpers.checking.api import hints_given
from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.cells import fenced
from dlhelpers.documents.document import is_handed_out
from dlhelpers.lessons import exercises_of, lesson_names
from dlhelpers.lessons.stubs import head_and_body
from dlhelpers.widgets.questions.hints import HintCard

from .own_notebook import running_notebook


def offer_help() -> None:
    """From now on, in this kernel. Under nbgrader nobody is there to press a button."""
    shell: Any = get_ipython()
    if shell and hasattr(shell, "kernel") and "NBGRADER_EXECUTION" not in os.environ:
        shell.display_formatter.ipython_display_formatter.for_type(Result, _show_with_help)


def explained_solution(name: str) -> str:
    """As Markdown. It is empty unless the notebook is known to be the learner's own."""
    lesson = next((each for each in lesson_names() if name in exercises_of(each)), None)
    try:
        if lesson is None or is_handed_out(running_notebook(lesson)):
            return ""
    except UnreadableFile:
        return ""
    head, body = head_and_body(EXERCISES[name].solution)
    code = fenced(f"{head.splitlines()[0]}\n{body}")
    advice = "Now scroll it out of sight, and write your own."
    return f"**A solution.** {EXERCISES[name].explanation}\n\n{code}\n\n{advice}"


def _show_with_help(result: Result) -> None:
    if result or result.exercise not in EXERCISES or not EXERCISES[result.exercise].hints:
        raise NotImplementedError  # IPython then shows it in the usual way
    name = result.exercise
    display({"text/plain": result.message, "text/html": result._repr_html_()}, raw=True)
    display(HintCard(EXERCISES[name], partial(explained_solution, name), hints_given(name)))
