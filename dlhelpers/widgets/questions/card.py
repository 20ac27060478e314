"""One question: take a reply, and only then show the answer."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from dlhelpers.exercises.drills import Drill, Response

from .buttons import Button, Buttons
from .text import Panel, Text


class Card(Panel):
    """`on_reply` is told each reply that could be read, and is expected to `reveal`."""

    def __init__(self, on_reply: Callable[[str, Response], None]) -> None:
        self.question, self.buttons, self.feedback = Text(), Buttons(), Text()
        self._on_reply = on_reply
        super().__init__([self.question, self.buttons, self.feedback])

    def pose(self, drill: Drill, label: str, others: Sequence[Button] = ()) -> None:
        self._drill, self._label, self._others = drill, label, others
        self.tint("")
        self.feedback.show("")
        self._offer()

    def reveal(self, reply: str, status: str, message: str, then: Sequence[Button] = ()) -> None:
        self.tint(status)
        self.feedback.show(message)
        if self._drill.options:
            letters = [Button(x, look="chosen" if x == reply else "") for x in self._letters()]
            self.buttons.show(*letters, *then, label=self._label)
        else:
            form = self._drill.form
            self.buttons.show(*then, label=self._label, placeholder=form, text=reply, locked=True)

    def _offer(self) -> None:
        if self._drill.options:
            letters = [Button(x, partial(self._reply, x)) for x in self._letters()]
            self.buttons.show(*letters, *self._others, label=self._label)
        else:
            commit = Button("Commit", lambda: self._reply(self.buttons.typed))
            form = self._drill.form
            self.buttons.show(commit, *self._others, label=self._label, placeholder=form)

    def _reply(self, text: str) -> None:
        response = self._drill.respond(text)
        if response.status == "unattempted":
            self.feedback.show(response.message)
        else:
            self._on_reply(text, response)

    def _letters(self) -> list[str]:
        return [f"({letter})" for letter in ascii_lowercase[: len(self._drill.options)]]
