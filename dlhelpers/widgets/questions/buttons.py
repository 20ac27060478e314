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
    watched = traitlets.Bool(False).tag(sync=True)

    def __init__(self, when_seen: Callable[[], None] | None = None) -> None:
        """`when_seen` is called each time that its panel comes back into view."""
        super().__init__(watched=bool(when_seen))
        self._when_seen = when_seen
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
        row: dict[str, object] = {
            "label": label,
            "placeholder": placeholder,
            "text": text,
            "locked": locked,
            "buttons": [
                {"name": button.name, "look": button.look, "enabled": bool(button.action)}
                for button in buttons
            ],
        }
        if row | {"turn": self._turn} != self.row:
            self._turn += 1
            self.row = row | {"turn": self._turn}

    def press(self, name: str, typed: str = "") -> None:
        self.typed = typed
        self._actions[name]()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if self._when_seen and message.get("seen"):
            self._when_seen()
        elif message["turn"] == self._turn:  # else another button has taken the place of theirs
            self.press(message["name"], message["text"])
