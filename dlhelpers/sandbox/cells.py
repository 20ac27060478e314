"""Run a notebook's cells in order, as a kernel would. Plain assert cells are graded this way."""

import io
import os
from collections.abc import Callable, Container, Mapping
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from dlhelpers.checking import guards

LONGEST_TEXT = 1000


class _Shell(InteractiveShell):
    def enable_gui(self, gui: object = None) -> None:
        """%matplotlib asks for this."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Errors are reported, not printed."""


def run_cells(
    cells: Mapping[str, str],
    wanted: Container[str],
    barred: Mapping[str, str],
    output_characters: int,
    report: Callable[..., None],
) -> None:
    """Run every cell but those that are barred, and report on those that are wanted."""
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"cache_size": 0})
    shell = _Shell.instance(config=config)
    shell.displayhook.write_output_prompt = lambda: None  # type: ignore[method-assign]
    shell.displayhook.write_format_data = lambda *_, **__: None  # type: ignore[method-assign]
    shell.user_ns.update(guards.HARMLESS_BUILTINS)
    with guards.repeatable_randomness() as rewind:
        rewind(0)
        for key, source in cells.items():
            if key in barred:
                outcome: dict[str, Any] = {"problem": barred[key]}
            else:
                report(running=key)
                outcome = _run(shell, source, guards.Printout(output_characters))
            if key in wanted:
                report(done=key, **outcome)


def _run(shell: InteractiveShell, source: str, printout: guards.Printout) -> dict[str, Any]:
    stream: io.TextIOWrapper = printout  # type: ignore[assignment]
    with redirect_stdout(stream), redirect_stderr(stream):
        result = shell.run_cell(source)
    outcome: dict[str, Any] = {"printed": printout.text, "characters": printout.characters}
    if error := result.error_before_exec or result.error_in_exec:
        return outcome | {"error": type(error).__name__, "problem": str(error)[:LONGEST_TEXT]}
    return outcome | {"value": "" if result.result is None else repr(result.result)[:LONGEST_TEXT]}
