"""What every widget is made of: controls above a drawing."""

import base64
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets

from . import svg
from .live import Live


def labelled(description: str, width: int = 400) -> dict[str, Any]:
    style = {"description_width": "95px"}
    layout = {"width": f"{width}px", "max_width": "98%"}
    return {"description": description, "style": style, "layout": layout}


def slider(description: str, value: int, least: int, most: int) -> ipywidgets.IntSlider:
    return ipywidgets.IntSlider(value, least, most, **labelled(description))


def choice_slider(
    description: str, value: object, options: Sequence[object]
) -> ipywidgets.SelectionSlider:
    """Its readout takes no typing, since Jupyter blanks it for a value that is not an option."""
    control = ipywidgets.SelectionSlider(options=options, value=value, **labelled(description))
    control.add_class("dlhelpers-choice")
    return control


def row(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(controls, layout={"flex_flow": "row wrap", "max_width": "860px"})


class Figure(Live):
    """Controls above a drawing, which stays as a picture in a saved or exported notebook."""

    def __init__(self, *controls: ipywidgets.Widget) -> None:
        self.drawing = ipywidgets.HTML()
        super().__init__([*controls, self.drawing])
        self.drawing.observe(lambda _: self.keep_still_soon(), "value")
        self.browser.widest = svg.WIDTH
        self.browser.observe(lambda _: self.redraw(), "width")

    @property
    def width(self) -> int:
        """The room for the drawing, in pixels."""
        return max(svg.NARROWEST, self.browser.width or svg.WIDTH)

    def redraw(self) -> None:
        raise NotImplementedError

    def still(self) -> dict[str, str]:
        drawing = self.drawing.value
        # JupyterLab won't show bare SVG in somebody else's notebook, but it will show an image.
        source = f"data:image/svg+xml;base64,{base64.b64encode(drawing.encode()).decode()}"
        description = svg.description_of(drawing)
        # Unconfined, it scrolls in a narrower window, and doesn't shrink until it can't be read.
        image = f'<img class="jp-mod-unconfined" alt="{escape(description)}" src="{source}">'
        return {"image/svg+xml": drawing, "text/html": image, "text/plain": description}


class View(Figure):
    """Redraws when a control changes. `draw` makes SVG of a width and the controls' values."""

    def __init__(
        self,
        draw: Callable[..., str],
        *controls: ipywidgets.ValueWidget,
        buttons: Sequence[ipywidgets.Button] = (),
    ) -> None:
        self.controls, self._draw = controls, draw
        super().__init__(row(*buttons, *controls))
        for control in controls:
            control.observe(lambda _: self.redraw(), "value")
        self.redraw()

    def redraw(self) -> None:
        self.drawing.value = self._draw(self.width, *(control.value for control in self.controls))
