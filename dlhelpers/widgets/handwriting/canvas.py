"""The surface that takes a mouse, a pen or a finger."""

from importlib.resources import files

import anywidget
import traitlets


class Canvas(anywidget.AnyWidget):
    """Its other half is canvas.js. `strokes` follows the pen while it moves."""

    _esm = files(__package__).joinpath("canvas.js").read_text("utf-8")
    strokes = traitlets.List(traitlets.List()).tag(sync=True)
