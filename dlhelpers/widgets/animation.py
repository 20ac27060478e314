"""Frames on the kernel's event loop, no faster than the browser paints them."""

import asyncio
import time
import weakref
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from .browser import Browser
from .event_loop import running_loop

FRAME = 1 / 30
REST = 0.012  # at least this long between frames, so that messages get through
MOST_UNPAINTED = 2  # one frame is drawn while the one before it is on its way
# About five seconds. They are counted and not timed, since a long cell holds up the answers too.
MOST_WAITS = 400

_animations: weakref.WeakSet["Animation"] = weakref.WeakSet()


class Animation:
    """Calls `frame` while it runs, and `halted` if nobody is watching or its cell is run again.

    Controls may call it from another thread, but frames always run in the one that made it.
    """

    def __init__(
        self, frame: Callable[[], None], halted: Callable[[], None], browser: Browser
    ) -> None:
        self._frame, self.halted, self._browser = frame, halted, browser
        self._turn: object = None  # only the chain of frames that holds this goes on
        self._sent = self._painted = 0
        self._loop = running_loop()
        browser.when_painted(self._note_painted)
        self.cell = None
        shell: Any = get_ipython()
        if hasattr(shell, "get_parent"):
            self.cell = shell.get_parent().get("metadata", {}).get("cellId")
            shell.events.register("pre_run_cell", _halt_the_cells_animations)
        _animations.add(self)

    def start(self) -> bool:
        """Returns False where there is no event loop to run on."""
        if self._loop is None or self._loop.is_closed():
            return False
        self._turn = object()
        self._painted = self._sent  # a page that was closed will never answer
        self._loop.call_soon_threadsafe(self._tick, self._loop, self._turn)
        return True

    def stop(self) -> None:
        self._turn = None

    def _note_painted(self, frame: int) -> None:
        self._painted = max(self._painted, frame)

    def _tick(self, loop: asyncio.AbstractEventLoop, turn: object, waits: int = 0) -> None:
        if turn is not self._turn:
            return
        if self._sent - self._painted < MOST_UNPAINTED:
            loop.call_later(self._send_frame(), self._tick, loop, turn)
        elif waits < MOST_WAITS:
            loop.call_later(REST, self._tick, loop, turn, waits + 1)
        else:
            self.stop()
            self.halted()

    def _send_frame(self) -> float:
        """Returns the seconds until the next is due."""
        started = time.perf_counter()
        self._frame()
        self._sent += 1
        self._browser.ask_about(self._sent)
        spent = time.perf_counter() - started
        # A frame that is slow to draw is slow to show too, so it earns a longer rest.
        return max(FRAME - spent, REST, spent / 2)


def _halt_the_cells_animations(info: Any) -> None:
    for animation in list(_animations):
        if info.cell_id and animation.cell == info.cell_id:
            animation.halted()
