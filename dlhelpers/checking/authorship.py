"""Choose whose code runs in a notebook, function by function.

The rule: a learner's function runs if it is good enough, and otherwise the reference stands in
for that function alone. For a lesson, good enough is passing. For the playground, it is written.
"""

import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from . import guards
from .answer import (
    NOT_HERE,
    NOT_WRITTEN,
    SUPPLIED,
    Answer,
    Linked,
    answer_in,
    answer_of,
    is_written,
)
from .assessment import Assessor, called_exercises
from .crashes import describe_crash
from .exercise import EXERCISES, Function
from .namespaces import Namespace, namespace_of, with_helpers
from .observation import Crash
from .result import Result
from .stand_ins import called_like, relinked, solution_helpers, stand_in_notes, with_argument_checks


@dataclass
class Lineup:
    """Functions to call, and whose code runs in them and beneath them. Helpers come first."""

    functions: dict[str, Linked] = field(default_factory=dict)
    own: dict[str, Answer] = field(default_factory=dict)
    stood_in: dict[str, str] = field(default_factory=dict)  # with the reason

    @property
    def note(self) -> str:
        names = [getattr(a.function, "__name__", name) for name, a in self.own.items()]
        running = [f"Running on your {', '.join(names)}."] if names else []
        return " ".join([*running, *stand_in_notes(self.stood_in)])

    def describe_crash(self, error: BaseException) -> Crash:
        """Describe an error at the learner's last line, in whichever notebook that is."""
        theirs = {id(namespace_of(a.function)) for a in self.own.values() if a.function}
        last: Namespace = {}
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if id(frame.f_globals) in theirs:
                last = frame.f_globals
        return describe_crash(error, last, None)


class Authorship:
    """The answers in one notebook, as they are now. Each is checked once, when that is needed."""

    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        self._definitions = self._current_definitions()
        self._assessor = Assessor()

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> Self:
        """For answers that are in no notebook yet."""
        return cls({answer.name: answer for answer in answers})

    def is_current(self) -> bool:
        """False once an exercise has been defined, redefined or brought in since this was made."""
        now = self._current_definitions()
        return list(map(id, now)) == list(map(id, self._definitions))

    def answer(self, name: str) -> Answer:
        """The learner's answer, unchecked. A stub counts as no function."""
        answer = answer_in(self._namespace, name)
        if answer.function is None or is_written(answer):
            return answer
        return replace(answer, function=None, problem=answer.problem or NOT_WRITTEN)

    def result(self, name: str) -> Result:
        return self._assessor.result_of(answer_in(self._namespace, name))

    def failing(self, lineup: Lineup) -> list[Result]:
        """The results of the learner's functions in a lineup that don't pass."""
        results = (self._assessor.result_of(answer) for answer in lineup.own.values())
        return [result for result in results if not result]

    def usable(self, name: str) -> Lineup:
        """The learner's functions where they pass, and the reference elsewhere."""
        lineup = Lineup()
        answer = answer_in(self._namespace, name)
        lineup.functions[name] = self._link(answer, lineup, must_pass=True, strict=True)
        return lineup

    def as_written(self, *names: str, given: Mapping[str, Function | None] | None = None) -> Lineup:
        """The learner's functions, right or wrong, and the reference for the unwritten ones.

        `given` are functions to use in place of the notebook's.
        """
        lineup = Lineup()
        for name in names:
            answer = answer_of((given or {}).get(name) or self._namespace.get(name), name)
            lineup.functions[name] = self._link(answer, lineup, must_pass=False, strict=False)
        return lineup

    def _current_definitions(self) -> list[object]:
        values = map(self._namespace.get, EXERCISES)
        return [value.answer.function if isinstance(value, Linked) else value for value in values]

    def _link(
        self,
        answer: Answer,
        lineup: Lineup,
        must_pass: bool,
        strict: bool,
        callers: tuple[str, ...] = (),
    ) -> Linked:
        """Choose for one answer and all beneath it. A strict stand-in checks its arguments."""
        name, callers = answer.name, (*callers, answer.name)
        if must_pass:
            answer = self._assessor.checked(answer)
            reason = answer.why_unused
        else:
            reason = "" if is_written(answer) else answer.problem or NOT_WRITTEN

        helpers: dict[str, Function] = {}
        if answer.function is None or reason:
            for other in solution_helpers(name):
                if other not in callers:
                    helper = answer_in(self._namespace, other)
                    helpers[other] = self._link(helper, lineup, must_pass, False, callers)
            function = relinked(EXERCISES[name].solution, helpers)
            if strict:
                function = with_argument_checks(function, EXERCISES[name].solution)
            is_helper = len(callers) > 1
            if not (is_helper and reason == SUPPLIED):  # that is the very function they call
                lineup.stood_in[name] = reason
            return Linked(answer, called_like(answer.function, function), is_stand_in=True)

        for other in called_exercises(answer.function):
            if other not in callers:
                helpers[other] = self._link(
                    self._helper(answer, other),
                    lineup,
                    must_pass=must_pass and other not in answer.leans_on,
                    strict=must_pass and _calls_properly(answer, other),
                    callers=callers,
                )
        lineup.own[name] = answer
        others = {} if must_pass else guards.harmless_globals(namespace_of(answer.function))
        return Linked(answer, with_helpers(answer.function, helpers, others), is_stand_in=False)

    def _helper(self, caller: Answer, name: str) -> Answer:
        """One written in this notebook, else in the caller's own, else whatever was brought in."""
        assert caller.function
        here = answer_in(self._namespace, name)
        if is_written(here) and not here.lesson and name not in caller.leans_on:
            return here
        beside = answer_in(namespace_of(caller.function), name)
        if is_written(beside) and beside.function is not here.function:
            return replace(beside, lesson=beside.lesson or caller.lesson)
        if beside.problem == SUPPLIED and here.problem == NOT_HERE:
            return beside
        return here


def _calls_properly(answer: Answer, helper: str) -> bool:
    """Tell whether a passing answer's calls suit the helper's argument checks too.

    If they don't, a strict stand-in would stop a function that has its green tick.
    """
    solution = EXERCISES[helper].solution
    observations = answer.record.observations if answer.record else ()
    try:
        for observation in observations:
            for call in observation.calls:
                if call.helper == helper and not observation.crash:
                    EXERCISES.conventions.check_arguments(solution, *call.args)
    except (AttributeError, LookupError, TypeError, ValueError):
        return False
    return True
