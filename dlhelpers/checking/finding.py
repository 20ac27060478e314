"""The verdict on one result, and what is wrong with it."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from .observation import NO_VALUE

Kind = Literal[
    "type", "length", "shape", "not-finite", "value",  # a result itself is wrong
    "absent", "stray",  # a dictionary lacks a key, or has one too many
    "count", "order",  # the results don't come back as agreed
    "changed",  # an argument was overwritten
]  # fmt: skip


@dataclass(frozen=True)
class Fault:
    kind: Kind
    name: str  # as exact as can be: "caches[1][0]"
    got: Any = NO_VALUE
    want: Any = NO_VALUE
    text: str = ""  # replaces the usual description
    code: str = ""  # tells faults of one kind apart, so that nothing has to read their text
    exhibit: str = ""  # a few aligned lines that show it


@dataclass(frozen=True)
class Finding:
    """The verdict on one result of one case."""

    name: str
    got: Any
    want: Any
    fault: Fault | None
    passive: bool = False  # it can be right with no work done, so it earns nothing alone

    @property
    def group(self) -> str:
        """dW1 and dW2 are both dW. Credit is given by group."""
        return re.sub(r"\[?\d+]?$", "", self.name)
