"""A widget that leaves something to read where it can't be live."""

from collections.abc import Sequence
from typing import Any

import ipywidgets
from IPython.display import display

_STYLE = """<style>
.jp-OutputArea-child:has(> * > .dlhelpers-live) + .jp-OutputArea-child { display: none; }
.dlhelpers-live svg { display: block; contain: content; }
.dlhelpers-live .noUi-handle:focus-visible { outline: 2px solid var(--jp-brand-color1); }
</style>"""


class Live(ipywidgets.VBox):  # type: ignore[misc]
    """A column of widgets, with a still of itself for a saved or exported notebook.

    The still is an output of its own, and the live widget's style hides it. So it appears
    wherever the widget can't: in a notebook that is opened again, and in an export.
    """

    def __init__(self, children: Sequence[ipywidgets.Widget]) -> None:
        self._shown_still: Any = None
        super().__init__([ipywidgets.HTML(_STYLE, layout={"display": "none"}), *children])
        self.add_class("dlhelpers-live")

    def still(self) -> dict[str, str]:
        """The widget as it is now, by media type."""
        raise NotImplementedError

    def keep_still(self) -> None:
        """Bring the saved still up to date."""
        if self._shown_still:
            self._shown_still.update(self.still(), raw=True)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        return bundle | self.still()

    def _ipython_display_(self) -> None:
        live = super()._repr_mimebundle_() | {"text/plain": "Run the cell to use the controls."}
        display(live, raw=True)
        self._shown_still = display(self.still(), raw=True, display_id=True)
