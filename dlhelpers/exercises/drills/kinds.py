"""The kinds of answer: how each is typed, read and compared."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from .. import replies
from .typesetting import number

ERROR = "error"


class Kind(ABC):
    @property
    @abstractmethod
    def form(self) -> str:
        """What to type, in a few words."""

    @abstractmethod
    def read(self, text: str) -> tuple[Any, ...]:
        """Each value that the text may mean. Raises UnreadableReply if there is none."""

    def typed(self, value: Any) -> str:
        return str(value)

    def shown(self, value: Any) -> str:
        return self.typed(value)

    def matches(self, reading: Any, value: Any) -> bool:
        return bool(reading == value)

    def apart(self, one: Any, other: Any) -> bool:
        """Whether no reading could match both values."""
        return not self.matches(one, other)


@dataclass(frozen=True)
class Number(Kind):
    """A number that comes out exactly."""

    @property
    def form(self) -> str:
        return "a number"

    def read(self, text: str) -> tuple[float, ...]:
        return replies.readings(text)

    def typed(self, value: float) -> str:
        return number(value)

    def matches(self, reading: float, value: float) -> bool:
        return abs(reading - value) < 1e-9


class Rounded(Number):
    """A number to two decimal places, rounded either way."""

    STEP = 0.01

    @property
    def form(self) -> str:
        return "a number, to two decimal places"

    def typed(self, value: float) -> str:
        return number(round(value, 2))

    def matches(self, reading: float, value: float) -> bool:
        return round(abs(reading - value), 9) < self.STEP

    def apart(self, one: float, other: float) -> bool:
        return abs(one - other) > 2 * self.STEP


class Share(Rounded):
    """A number from 0 to 1, which may be typed as a percentage, with or without its sign."""

    @property
    def form(self) -> str:
        return "a fraction, a decimal or a percentage"

    def read(self, text: str) -> tuple[float, ...]:
        if "/" in text:  # 30/20 is a fraction upside down, and not 1.5 %
            return replies.readings(text)
        return tuple(value / 100 if value > 1 else value for value in replies.readings(text))


@dataclass(frozen=True)
class Shape(Kind):
    @property
    def form(self) -> str:
        return "a shape, such as (2, 3)"

    def read(self, text: str) -> tuple[Any, ...]:
        return (replies.read_shape(text),)


class ShapeOrError(Shape):
    """A shape, or ERROR for an operation that NumPy refuses."""

    @property
    def form(self) -> str:
        return "a shape, such as (2, 3), or the word error"

    def read(self, text: str) -> tuple[Any, ...]:
        refusal = r"\W*(it |raises |gives |an? |value ?)*(error|fails)\W*"
        if len(text) <= replies.LONGEST_REPLY and re.fullmatch(refusal, text, re.IGNORECASE):
            return (ERROR,)
        try:
            return super().read(text)
        except replies.UnreadableReply:
            raise replies.UnreadableReply(f"Please type {self.form}.") from None


@dataclass(frozen=True)
class Choice(Kind):
    """One of the options. The value is its text."""

    options: tuple[str, ...]

    @property
    def form(self) -> str:
        return f"a letter, from a to {self.typed(self.options[-1])}"

    def read(self, text: str) -> tuple[str, ...]:
        return (self.options[replies.read_option(text, self.options)],)

    def typed(self, value: str) -> str:
        return ascii_lowercase[self.options.index(value)]

    def shown(self, value: str) -> str:
        return f"({self.typed(value)}) {value}"


@dataclass(frozen=True)
class Names(Kind):
    """Any of the names. The value is a set of them."""

    names: tuple[str, ...]

    @property
    def form(self) -> str:
        return f"names, such as {self.names[0]}, {self.names[-1]}"

    def read(self, text: str) -> tuple[frozenset[str], ...]:
        return (replies.read_names(text, self.names),)

    def typed(self, value: set[str]) -> str:
        return ", ".join(name for name in self.names if name in value) or "none"
