"""Under a check that did not pass: the hints, one at a time, and then perhaps the solution."""

from collections.abc import Callable

from dlhelpers.checking import Exercise
from dlhelpers.record import Help, changing_record, read_record

from ..live import Live
from .buttons import Button, Buttons
from .text import Panel, Text, as_still, literal, paragraphs


class HintCard(Live):
    """`solution` gives Markdown, or nothing where the solution must be kept back."""

    def __init__(self, exercise: Exercise, solution: Callable[[], str], hints_read: int) -> None:
        self._exercise, self._solution = exercise, solution
        self.text, self.buttons = Text(), Buttons()
        self._panel = Panel([self.text, self.buttons])
        super().__init__([self._panel])
        record = read_record()
        self._help = record.help.get(exercise.name, Help())
        self._help.hints = max(self._help.hints, hints_read)
        self._show(record.notice)

    def still(self) -> dict[str, str]:
        return as_still(self.text.markdown)

    def _next_hint(self) -> None:
        self._help.hints += 1
        self._show(self._remember())

    def _give_solution(self) -> None:
        self._help.solution = True
        self._show(self._remember(), self._solution())

    def _remember(self) -> str:
        with changing_record() as record:
            record.help[self._exercise.name] = self._help
        return record.notice

    def _show(self, notice: str, solution: str = "") -> None:
        hints, read = self._exercise.hints, self._help.hints
        lines = [f"**Hint {n}.** {literal(hint)}" for n, hint in enumerate(hints[:read], start=1)]
        self.text.show(paragraphs(*lines, solution, literal(notice)))
        if read < len(hints):
            self.buttons.show(Button(f"Show hint {read + 1} of {len(hints)}", self._next_hint))
        elif not solution and self._solution():
            label = "Still stuck? Your map will note that you looked."
            self.buttons.show(Button("Show the solution", self._give_solution), label=label)
        else:
            self.buttons.show()
        self.keep_still()
