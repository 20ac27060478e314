"""A widget that leaves something to read where it can't be live.

A Live is shown as three outputs: the widget, a note, and a still. The note's style sheet shows
either the first or the other two, by whether the widget is connected to its kernel. So Jupyter's
"model not found" and dead controls are never seen. An untrusted notebook drops style sheets, but
it doesn't try to show widgets either.
"""

from collections.abc import Sequence
from typing import Any

import ipywidgets
from IPython.display import display, update_display

from .browser import Browser
from .event_loop import running_loop

SETTLING = 0.3  # seconds without a change, after which the still catches up
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

_OUTPUT = ".jp-OutputArea-child"
_CONNECTED = ":has(> * > .dlhelpers-live:not(.jupyter-widgets-disconnected))"
_NOTE = f"""<style>
{_OUTPUT}:has(+ * > * > .dlhelpers-note):not({_CONNECTED}),
{_OUTPUT}{_CONNECTED} + {_OUTPUT},
{_OUTPUT}{_CONNECTED} + {_OUTPUT} + {_OUTPUT} {{ display: none; }}
.dlhelpers-live svg {{ display: block; contain: content; }}
.dlhelpers-live .noUi-handle:focus-visible {{ outline: 2px solid var(--jp-brand-color1); }}
.dlhelpers-choice .widget-readout {{ pointer-events: none; -webkit-user-modify: read-only; }}
</style><div class="dlhelpers-note"><em>Run the cell to use the controls.</em></div>"""


class Live(ipywidgets.VBox):  # type: ignore[misc]
    """A column of widgets, with a still of itself for a saved, exported or restarted notebook.

    A subclass defines `still`, and calls `keep_still` whenever that has changed.
    """

    def __init__(self, children: Sequence[ipywidgets.Widget]) -> None:
        self.browser = Browser()
        self._loop = running_loop()
        self._displayed = False
        self._changes = 0
        super().__init__([self.browser, *children])
        self.add_class("dlhelpers-live")

    def still(self) -> dict[str, str]:
        """The widget as it is now, by media type."""
        raise NotImplementedError

    def keep_still(self) -> None:
        """Bring the saved still up to date."""
        if self._displayed:
            still = self.still()
            update_display(still, **self._still_options())
            self.browser.still = {"id": self.model_id, "data": still}

    def keep_still_soon(self) -> None:
        """Like keep_still, but once for a whole run of changes, such as a slider's."""
        if not self._displayed:
            return
        if self._loop is None or self._loop.is_closed():
            self.keep_still()
            return
        self._changes += 1
        later = self._loop.call_later
        self._loop.call_soon_threadsafe(later, SETTLING, self._keep_if_settled, self._changes)

    def _keep_if_settled(self, changes: int) -> None:
        if changes == self._changes:
            self.keep_still()

    def _still_options(self) -> dict[str, Any]:
        metadata = {"dlhelpers_still": self.model_id}
        return {"raw": True, "display_id": self.model_id, "metadata": metadata}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        return bundle | self.still()

    def _ipython_display_(self) -> None:
        view = super()._repr_mimebundle_()[WIDGET_VIEW]
        display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)
        display({"text/html": _NOTE, "text/plain": "Run the cell to use the controls."}, raw=True)
        display(self.still(), **self._still_options())
        self._displayed = True
