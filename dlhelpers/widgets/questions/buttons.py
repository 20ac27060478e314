"""A row of buttons, perhaps after a box to type in. It keeps the keyboard's focus as it changes."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

import anywidget
import traitlets


@dataclass(frozen=True)
class Button:
    name: str
    action: Callable[[], None] | None = None  # without one, it can't be pressed
    look: Literal["", "chosen", "quiet"] = ""


class Buttons(anywidget.AnyWidget):
    """Enter in the box presses the first button. Its other half is buttons.js."""

    _esm = files(__package__).joinpath("buttons.js").read_text("utf-8")
    _css = files(__package__).joinpath("style.css").read_text("utf-8")
    row = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.typed = ""
        self._turn = 0
        self.show()
        self.on_msg(self._receive)

    def show(
        self,
        *buttons: Button,
        label: str = "",
        placeholder: str = "",
        text: str = "",
        locked: bool = False,
    ) -> None:
        """With a `placeholder` there is a box, which holds `text`."""
        self._actions = {button.name: button.action for button in buttons if button.action}
        self._turn += 1
        self.row = {
            "turn": self._turn,
            "label": label,
            "placeholder": placeholder,
            "text": text,
            "locked": locked,
            "buttons": [
                {"name": button.name, "look": button.look, "enabled": bool(button.action)}
                for button in buttons
            ],
        }

    def press(self, name: str, typed: str = "") -> None:
        self.typed = typed
        self._actions[name]()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        # A second click on a busy kernel must not fall on whatever has taken that button's place.
        if message["turn"] == self._turn:
            self.press(message["name"], message["text"])
