"""A button that fetches a file from the browser.

Jupyter's own sends any file whole, and a message over 10 MB breaks the link with the kernel.
"""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from .own_picture import MOST_BYTES


class Upload(anywidget.AnyWidget):
    """Calls `receive(name, size, content)`. Of a file over the limit, no content is sent."""

    _esm = files(__package__).joinpath("upload.js").read_text("utf-8")
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)

    def __init__(self, receive: Callable[[str, int, bytes], None]) -> None:
        super().__init__()
        self._receive, self._content = receive, bytearray()
        self.on_msg(self._take_piece)

    def _take_piece(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._content[message["start"] :] = buffers[0]
        if message["last"]:
            content, self._content = bytes(self._content), bytearray()
            self._receive(message["name"], message["size"], content)
