"""What only the browser knows: how much room there is, and which frames it has painted."""

from collections.abc import Callable
from importlib.resources import files

import anywidget
import traitlets


class Browser(anywidget.AnyWidget):
    """An invisible strip across a widget. Its other half is browser.js."""

    _esm = files(__package__).joinpath("browser.js").read_text("utf-8")
    widest = traitlets.Int(0).tag(sync=True)  # with 0, the width is not measured
    width = traitlets.Int(0).tag(sync=True)  # in pixels, up to `widest`
    still = traitlets.Dict().tag(sync=True)

    def ask_about(self, frame: int) -> None:
        """Ask to be told when everything sent so far has been painted."""
        self.send({"frame": frame})

    def when_painted(self, action: Callable[[int], None]) -> None:
        self.on_msg(lambda _widget, message, _buffers: action(message["frame"]))
