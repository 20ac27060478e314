"""One drill, and its response to a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from string import ascii_lowercase
from typing import Any, Literal

from ..replies import UnreadableReply
from .kinds import Choice, Kind, Number


@dataclass(frozen=True)
class Mistake:
    """A misconception, and the answer that it gives to one drill."""

    id: str
    gives: Any
    name: str  # follows "The likely slip:"
    why: str


@dataclass(frozen=True)
class Response:
    """True if the reply was right. A blank or unreadable reply is "unattempted", not wrong."""

    status: Literal["passed", "failed", "unattempted"]
    message: str
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.status == "passed"

    def _repr_markdown_(self) -> str:
        return self.message


@dataclass(frozen=True, kw_only=True)
class Drill:
    """A question with its own numbers. All of its text is Markdown, with $...$ formulas."""

    topic: str = ""
    prompt: str
    kind: Kind = field(default_factory=Number, repr=False)
    value: Any = field(repr=False, hash=False)
    working: str = field(repr=False)
    mistakes: Sequence[Mistake] = field(repr=False, hash=False)
    given: Mapping[str, Any] = field(repr=False, hash=False)  # the question's facts, as plain data
    figure: str = field(default="", repr=False)  # SVG; the text is enough without it

    @property
    def options(self) -> tuple[str, ...]:
        """The options of a single choice, which are replied to by letter. Otherwise empty."""
        return self.kind.options if isinstance(self.kind, Choice) else ()

    @property
    def question(self) -> str:
        """The prompt, with any options as lettered lines."""
        lines = [f"({ascii_lowercase[i]}) {option}" for i, option in enumerate(self.options)]
        return "\n\n".join([self.prompt, *lines])

    @property
    def form(self) -> str:
        """What to type, as a placeholder for an empty box."""
        return self.kind.form

    @property
    def answer(self) -> str:
        """The right answer, as a learner would type it."""
        return self.kind.typed(self.value)

    def respond(self, text: str) -> Response:
        """Mark a reply. The message never quotes it."""
        try:
            readings = self.kind.read(text)
        except UnreadableReply as unreadable:
            return Response("unattempted", str(unreadable))

        def is_read_as(value: Any) -> bool:
            return any(self.kind.matches(reading, value) for reading in readings)

        if is_read_as(self.value):
            return Response("passed", f"**Right.** {self.working}")
        mistake = next((each for each in self.mistakes if is_read_as(each.gives)), None)
        return Response("failed", self.correction(mistake), mistake.id if mistake else None)

    def correction(self, mistake: Mistake | None) -> str:
        """What a wrong reply is told."""
        solution = f"{self.working}\n\n**Answer:** {self.kind.shown(self.value)}"
        if mistake is None:
            return f"Not quite. Compare your steps with these.\n\n{solution}"
        return f"Not quite. The likely slip: **{mistake.name}**. {mistake.why}\n\n{solution}"

    def tells_mistakes_apart(self) -> bool:
        """Whether the right answer and those of the mistakes all differ."""
        values = [self.value, *(mistake.gives for mistake in self.mistakes)]
        return all(self.kind.apart(one, other) for one, other in combinations(values, 2))

    def _repr_markdown_(self) -> str:
        return self.question
