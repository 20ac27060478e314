"""Mark your own written answer: first the rubric, and then the model answer."""

import hashlib
from collections.abc import Callable

import ipywidgets

from dlhelpers.exercises.questions import WrittenQuestion
from dlhelpers.record import SelfCheck, changing_record, read_record

from ..live import Live
from .buttons import Button, Buttons
from .text import Panel, Text, as_still, literal, paragraphs

INVITATION = (
    "To write your answer, click YOUR ANSWER HERE above and press **Enter**. Then save the "
    "notebook (**Ctrl + S**, or **⌘ + S** on a Mac)."
)
CHECKLIST = "Read your answer again, and tick each point that it really makes."


class NotYet(Exception):  # noqa: N818
    """The message says why the answer can't be checked."""


def digest_of(answer: str) -> str:
    return hashlib.sha256(" ".join(answer.split()).encode()).hexdigest()[:12]


class SelfCheckCard(Live):
    """`saved_answer` gives the learner's text, or raises NotYet."""

    def __init__(self, question: WrittenQuestion, saved_answer: Callable[[], str]) -> None:
        self._question, self._saved_answer = question, saved_answer
        self.advice, self.buttons, self.model_answer = Text(), Buttons(), Text()
        self.checklist = ipywidgets.VBox()
        super().__init__([Panel([self.advice, self.checklist, self.buttons, self.model_answer])])
        self._invite(INVITATION)
        if question.id in read_record().written:
            self._open()

    def still(self) -> dict[str, str]:
        ticks = [
            f"- {'☑' if box.value else '☐'} {box.description}" for box in self.checklist.children
        ]
        return as_still(
            paragraphs(self.advice.markdown, "\n".join(ticks), self.model_answer.markdown)
        )

    def _invite(self, advice: str) -> None:
        self.advice.show(advice)
        self.buttons.show(Button("Check my answer", self._open))
        self.keep_still()

    def _open(self) -> None:
        try:
            digest = digest_of(self._saved_answer())
        except NotYet as reason:
            self._invite(literal(str(reason)))
            return
        earlier = read_record().written.get(self._question.id)
        self._state = earlier if earlier and earlier.digest == digest else SelfCheck(digest)
        self.checklist.children = [
            self._box(n, line) for n, line in enumerate(self._question.rubric)
        ]
        self._show()

    def _box(self, number: int, line: str) -> ipywidgets.Checkbox:
        description = (line[:1].upper() + line[1:]).replace("`", "")
        box = ipywidgets.Checkbox(
            number in self._state.ticked, description=description, indent=False
        )
        box.observe(lambda _: self._show(), "value")
        return box

    def _show_model_answer(self) -> None:
        self._state.compared = True
        self._show()

    def _show(self) -> None:
        self._state.ticked = [n for n, box in enumerate(self.checklist.children) if box.value]
        with changing_record() as record:
            record.written[self._question.id] = self._state
        self.advice.show(paragraphs(CHECKLIST, literal(record.notice)))
        if self._state.compared:
            self.buttons.show()
            self.model_answer.show(f"**A model answer.** {self._question.model_answer}")
        else:
            self.buttons.show(Button("Show a model answer", self._show_model_answer))
        self.keep_still()
