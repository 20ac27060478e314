"""Check a function, with its helpers: the learner's own where they pass, else the reference."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace

from .answer import CANT_RUN, NOT_DEFINED, NOT_PASSING, NOT_WRITTEN, Answer, answer_in
from .evidence import Evidence
from .exercise import EXERCISES, Case, Exercise, Function, draw_cases
from .harness import observe
from .judging import is_sound, judge
from .namespaces import global_names, namespace_of, with_helpers
from .observation import Record
from .result import Result
from .retrials import reexamine
from .stand_ins import called_like, stand_in_notes
from .wording import listing


@dataclass(frozen=True)
class Assessment:
    result: Result
    function: Function  # what its callers are checked with: itself if it passed, else the reference
    replaced: Mapping[str, str]  # the helpers that the reference stood in for, and why
    record: Record | None  # what the result rests on, if the function was run
    notes: tuple[str, ...]  # those that are about its helpers
    leans_on: frozenset[str] = frozenset()  # failing helpers, without which it doesn't pass
    helpers: Mapping[str, Function] = field(default_factory=dict)  # those of the diagnosed run


@dataclass
class _Helpers:
    functions: dict[str, Function] = field(default_factory=dict)
    replaced: dict[str, str] = field(default_factory=dict)  # at any depth, with the reason
    as_written: dict[str, Function] = field(default_factory=dict)  # the learner's own
    earlier: list[str] = field(default_factory=list)  # they pass, but are of other lessons
    unsound: list[str] = field(default_factory=list)  # they fail, and not just in their interface


class Assessor:
    """Checks functions and, first, their helpers. Each is checked once.

    A verdict rests on one notebook, as it does in grading: the functions of other lessons are
    the reference's.

    Each function runs inside `watch(exercise)`. If one takes its process down, a supervisor starts
    another with that name in `barred`, along with the reason. `broken` names the functions that
    were written, and that Python could not define.
    """

    def __init__(
        self,
        seed: int = 0,
        watch: Callable[[Exercise], AbstractContextManager[object]] = nullcontext,
        barred: Mapping[str, str] | None = None,
        broken: Collection[str] = (),
    ) -> None:
        self._broken = broken
        self.seed, self._watch, self._barred = seed, watch, barred or {}
        self._done: dict[tuple[int, str], Assessment] = {}
        self._functions: list[Function] = []
        self._under_test: list[str] = []

    def assess(self, function: Function, exercise: Exercise) -> Assessment:
        key = (id(function), exercise.name)
        if key not in self._done:
            self._functions.append(function)  # kept alive, so that no other takes its id
            self._under_test.append(exercise.name)
            try:
                self._done[key] = self._assess(function, exercise)
            finally:
                self._under_test.pop()
        return self._done[key]

    def checked(self, answer: Answer) -> Answer:
        """The answer with its result, if it has a function."""
        if answer.function is None or answer.result is not None:
            return answer
        found = self.assess(answer.function, EXERCISES[answer.name])
        return replace(answer, result=found.result, record=found.record, leans_on=found.leans_on)

    def result_of(self, answer: Answer) -> Result:
        result = self.checked(answer).result
        if result is None:
            return Result(answer.name, "unattempted", f"{answer.problem}.")
        return result

    def _assess(self, function: Function, exercise: Exercise) -> Assessment:
        helpers = self._helpers(function)
        functions, replaced = helpers.functions, helpers.replaced
        result, record = self._run(function, exercise, functions)
        notes = stand_in_notes(replaced)
        leans_on: frozenset[str] = frozenset()
        beside_theirs = None

        wrong = [name for name, reason in replaced.items() if reason == NOT_PASSING]
        if wrong and record and result.status == "failed" and not self._barred:
            # Helpers that follow another convention may still suit the function that calls them.
            theirs = functions | helpers.as_written
            second_result, second_record = self._run(function, exercise, theirs)
            if second_result:
                result, record, functions, replaced = second_result, second_record, theirs, {}
                notes = (f"It works with your {listing(wrong)}, which fails its own check.",)
                leans_on = frozenset(helpers.as_written)
            elif second_record and self._got_further(exercise, second_record, record):
                # So it was a stand-in that stopped it.
                functions = theirs
                beside_theirs = replace(second_record, waits_for=tuple(helpers.unsound))
                notes = (f"It ran with your {listing(wrong)}, which fails its own check.",)
        if record and result.status == "failed":
            examined = self._reexamined(function, exercise, functions, beside_theirs or record)
            record = replace(record, retrial=examined) if beside_theirs else examined
            result = judge(exercise, draw_cases(exercise, self.seed), record)

        if result.status == "unattempted":
            notes = ()
        elif result.status == "failed" and helpers.earlier:
            notes += (
                "A check doesn't depend on earlier lessons, so "
                f"it ran on the reference's {listing(helpers.earlier)}, although yours passed.",
            )
        if result:
            usable = with_helpers(function, functions)
        else:
            usable = called_like(function, exercise.solution)
        result = replace(result, notes=result.notes + notes)
        return Assessment(result, usable, replaced, record, notes, leans_on, functions)

    def _helpers(self, function: Function) -> _Helpers:
        namespace, helpers = namespace_of(function), _Helpers()
        for name in called_exercises(function):
            if name in self._under_test:
                continue
            answer = answer_in(namespace, name)
            if answer.function is None or answer.lesson:
                helpers.functions[name] = EXERCISES[name].solution
                if namespace.get(name) is None:
                    helpers.replaced[name] = CANT_RUN if name in self._broken else NOT_DEFINED
                elif answer.result:
                    helpers.earlier.append(name)
                continue
            helper = self.assess(answer.function, EXERCISES[name])
            helpers.functions[name] = helper.function
            if helper.result.status == "unattempted":
                helpers.replaced[name] = NOT_WRITTEN
                continue
            helpers.as_written[name] = answer.function
            if helper.result:
                helpers.replaced.update(helper.replaced)
            else:
                helpers.replaced[name] = NOT_PASSING
                cases = draw_cases(EXERCISES[name], self.seed)
                if not (helper.record and is_sound(EXERCISES[name], cases, helper.record)):
                    helpers.unsound.append(name)
        return helpers

    def _run(
        self, function: Function, exercise: Exercise, helpers: dict[str, Function]
    ) -> tuple[Result, Record | None]:
        if exercise.name in self._barred:
            return Result(exercise.name, "failed", self._barred[exercise.name]), None
        cases = draw_cases(exercise, self.seed)
        # The solution itself may be checked, and so may an author's draft beside it.
        is_authors = namespace_of(function) is namespace_of(exercise.solution)
        with self._watch(exercise):
            record = observe(function, cases, helpers, None if is_authors else exercise)
        return judge(exercise, cases, record), record

    def _got_further(self, exercise: Exercise, record: Record, other: Record) -> bool:
        cases = draw_cases(exercise, self.seed)
        return (
            Evidence(exercise, cases, record).progress > Evidence(exercise, cases, other).progress
        )

    def _reexamined(
        self, function: Function, exercise: Exercise, helpers: dict[str, Function], record: Record
    ) -> Record:
        def run(variant: Function, cases: Sequence[Case]) -> Record:
            unlinked = set(called_exercises(variant)) - helpers.keys() - {exercise.name}
            solutions = {name: EXERCISES[name].solution for name in unlinked}
            with self._watch(exercise):
                return observe(variant, cases, solutions | helpers)

        if record.copied or record.waits_for:
            return record
        return reexamine(function, exercise, draw_cases(exercise, self.seed), record, run)


def called_exercises(function: Function) -> list[str]:
    """The exercises that a function calls. A variable that has such a name is none."""
    namespace = namespace_of(function)
    values = {name: namespace.get(name) for name in global_names(function) if name in EXERCISES}
    return sorted(
        name
        for name, value in values.items()
        if value is not function and (value is None or callable(value))
    )
