"""The recorded fact of whose code goes by an exercise's name."""

import dis
import functools
from dataclasses import dataclass
from typing import Any

from .exercise import EXERCISES, Function
from .namespaces import Namespace, innermost
from .observation import Record
from .result import Result

NOT_PASSING = "not passing yet"
NOT_WRITTEN = "not written yet"
NOT_DEFINED = "not yet defined"  # its cell may be missing, not yet run, or in error
CANT_RUN = "Python can't run its definition"
NOT_HERE = "not written in this notebook"
SUPPLIED = "imported from the reference"


@dataclass(frozen=True, eq=False)
class Answer:
    """What a learner has for one exercise."""

    name: str
    function: Function | None  # exactly as written; None if they have none that can run
    lesson: str = ""  # the saved lesson that it came from, if not the running notebook
    problem: str = ""  # why there is no function
    # These are filled in when it is checked.
    result: Result | None = None
    record: Record | None = None
    leans_on: frozenset[str] = frozenset()  # failing helpers of theirs, which it needs as they are

    @property
    def why_unused(self) -> str:
        """Why the reference stands in for a checked answer. Empty if it passes."""
        if self.function is None:
            return self.problem
        if self.result is not None and self.result.status == "unattempted":
            return NOT_WRITTEN
        return "" if self.result else NOT_PASSING


class Linked:
    """What `mine` and `bring_in` hand out: a function, and the answer that it runs or replaces."""

    def __init__(self, answer: Answer, function: Function, is_stand_in: bool) -> None:
        functools.update_wrapper(self, function)
        self.answer, self.function, self.is_stand_in = answer, function, is_stand_in

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __deepcopy__(self, memo: object) -> "Linked":
        return self

    def __repr__(self) -> str:
        whose = "the reference's" if self.is_stand_in else "your"
        return f"<{whose} {self.answer.name}>"


def answer_in(namespace: Namespace, name: str) -> Answer:
    return answer_of(namespace.get(name), name)


def answer_of(value: object, name: str) -> Answer:
    """The answer behind whatever has an exercise's name. Nothing is run."""
    if isinstance(value, Answer):
        return value
    if isinstance(value, Linked) and value.answer.name == name:
        return value.answer
    if not callable(value):
        return Answer(name, None, problem=NOT_HERE)
    if innermost(value) is EXERCISES[name].solution:
        return Answer(name, None, problem=SUPPLIED)
    return Answer(name, value)


def is_written(answer: Answer) -> bool:
    """Tell, without running it, whether there is a function and it is more than a stub."""
    if answer.function is None:
        return False
    code = getattr(innermost(answer.function), "__code__", None)
    if code is None or "NotImplementedError" not in code.co_names:
        return True
    return any(step.opname.startswith("RETURN") for step in dis.get_instructions(code))
