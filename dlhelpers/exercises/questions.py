"""The two kinds of question that a lesson's text asks: predictions and written ones."""

from dataclasses import dataclass

from . import replies
from .drills.drill import Drill, Mistake
from .drills.kinds import Number


@dataclass(frozen=True, kw_only=True)
class Prediction(Drill):
    """A drill whose numbers are fixed. Its `topic` is the one to review after a wrong reply."""

    id: str
    lesson: str
    shown_next: bool  # the next cell gives the answer away

    def correction(self, mistake: Mistake | None) -> str:
        answer = f"**The answer is {self.kind.shown(self.value).removesuffix('.')}.**"
        tempting = f"Not quite. {mistake.why}" if mistake else "Not quite."
        return f"{tempting}\n\n{answer} {self.working}"


@dataclass(frozen=True)
class WrittenQuestion:
    id: str
    lesson: str
    model_answer: str
    rubric: tuple[str, ...]


@dataclass(frozen=True)
class Estimate(Number):
    """A number that is right if it is near enough."""

    within: float = 1e-9

    def matches(self, reading: float, value: float) -> bool:
        return abs(reading - value) <= self.within * (1 + 1e-9)

    def apart(self, one: float, other: float) -> bool:
        return abs(one - other) > 2 * self.within


class Percentage(Estimate):
    """It may be typed as 50, 50 %, 0.5 or 1/2."""

    @property
    def form(self) -> str:
        return "a percentage"

    def read(self, text: str) -> tuple[float, ...]:
        values = replies.readings(text, percent=True)
        if "%" in text:
            return values
        return (*values, *(100 * value for value in values if value <= 1))

    def shown(self, value: float) -> str:
        return f"{self.typed(value)} %"
