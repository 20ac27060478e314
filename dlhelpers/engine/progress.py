"""A progress bar that appears only on long runs, needs no thread, and leaves nothing behind."""

import sys
import threading
from collections.abc import Iterator
from html import escape
from typing import Any

from tqdm import tqdm

PATIENCE = 2.0  # seconds
STRETCH = 256  # steps between two reports of progress


class _TerminalBar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # tqdm's monitor is a thread


_TerminalBar.set_lock(threading.RLock())  # tqdm's own lock comes from multiprocessing


class _NotebookBar(_TerminalBar):
    """Plain output that is rewritten in place. A widget would be saved with the notebook, dead."""

    _output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import display

        if msg == "":  # how tqdm clears a finished bar
            content = {"text/plain": ""}
        else:
            elapsed = self.format_dict["elapsed"]
            text = self.format_meter(self.n, self.total or 0, elapsed, ncols=0, unit="step")
            bar = f'<progress value="{self.n}" max="{self.total}"></progress>'
            content = {"text/plain": text, "text/html": f"{bar} {escape(text)}"}
        if self._output is None:
            self._output = display(content, raw=True, display_id=True)
        else:
            self._output.update(content, raw=True)


def progress_bar(total: int, shown: bool) -> Any:
    kind = _NotebookBar if _in_notebook() else _TerminalBar
    return kind(total=total, delay=PATIENCE, leave=False, disable=not shown, unit="step")


def stretches(steps: int, length: int) -> Iterator[int]:
    """Split a number of steps into stretches of this length, and a remainder."""
    return (min(length, steps - done) for done in range(0, steps, length))


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
