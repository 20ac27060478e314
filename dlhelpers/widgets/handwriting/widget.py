"""The pad itself: what each control does."""

from collections.abc import Sequence
from itertools import cycle

import ipywidgets

from dlhelpers.engine import Network
from dlhelpers.reference.arrays import Parameters

from .. import svg
from ..view import Figure, row
from .canvas import Canvas
from .drawing import PAD, TOP, draw
from .examples import CORNERS, example
from .reader import own_reader, trained_reader


def drawing_pad(
    parameters: Parameters | None = None, activations: Sequence[str] | None = None
) -> "DrawingPad":
    """Draw a digit, and see a network read it. With no parameters, one is trained on the spot.

    Your own takes 64 pixels from 0 to 1, as load_digits gives them, and ends in a softmax over
    the 10 digits. Its hidden layers are ReLU, unless you list every layer's activation.
    """
    if parameters is not None:
        return DrawingPad(own_reader(parameters, activations))
    if activations is not None:
        raise ValueError("activations describe your own network, so pass its parameters too.")
    return DrawingPad(trained_reader())


class DrawingPad(Figure):
    def __init__(self, network: Network) -> None:
        self.network, self._digits = network, cycle(CORNERS)
        self.clear = ipywidgets.Button(description="clear")
        self.example = ipywidgets.Button(description="show an example")
        self.canvas = Canvas()
        buttons = row(self.clear, self.example)
        super().__init__(buttons)
        self.children = [self.browser, buttons, self._canvas_over_the_drawing()]
        self.clear.on_click(lambda _: self._clear())
        self.example.on_click(lambda _: self._show_an_example())
        self.canvas.observe(lambda _: self.redraw(), "strokes")
        self.redraw()

    def redraw(self) -> None:
        self.drawing.value = draw(self.canvas.strokes, self.network, self.width)

    def _canvas_over_the_drawing(self) -> ipywidgets.GridBox:
        """The drawing has the ink too, for the still. Below the narrowest width, both shrink."""

        def scaled(pixels: int) -> str:
            return f"min({pixels}px, {pixels / svg.NARROWEST:.2%})"

        self.drawing.layout = {"grid_area": "1 / 1", "margin": "0"}
        place = {"grid_area": "1 / 1", "width": scaled(PAD), "margin": f"{scaled(TOP)} 0 0"}
        surface = ipywidgets.VBox([self.canvas], layout=place | {"overflow": "visible"})
        layout = {"grid_template_columns": "minmax(0, 1fr)", "margin": "4px 2px"}
        return ipywidgets.GridBox([self.drawing, surface], layout=layout)

    def _clear(self) -> None:
        self.canvas.strokes = []

    def _show_an_example(self) -> None:
        self.canvas.strokes = [list(stroke) for stroke in example(next(self._digits))]
