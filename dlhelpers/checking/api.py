"""check and hint: what a learner calls."""

import difflib
import os
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from .answer import Linked, answer_of
from .assessment import Assessor
from .exercise import EXERCISES, Function, draw_cases
from .judging import copied_result
from .namespaces import Namespace, namespace_of
from .observation import plain
from .result import Result, Suspect, panel
from .stand_ins import stand_in_notes
from .wording import sketch

VALIDATE_WIDTH = 80  # `nbgrader validate` cuts lines that are much longer

_hints_given: Counter[str] = Counter()


class Hint(str):
    """A string that shows itself in a notebook."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return panel("#0072b2", escape(self))


def check(function: Function | str, exercise: str | None = None, *, seed: int = 0) -> Result:
    """Check an answer, given as a function or as its name. Never raises for a fault in it.

    The exercise defaults to the function's name. The seed picks the inputs.
    """
    if isinstance(function, str):
        result = check_name(function, sys._getframe(1).f_globals, Assessor(seed), exercise)
    else:
        result = _check(function, exercise or getattr(function, "__name__", "?"), Assessor(seed))
    if not result and os.environ.get("NBGRADER_EXECUTION") == "validate":
        _tell_validate(result)
    return result


def check_name(
    name: str, namespace: Namespace, assessor: Assessor, exercise: str | None = None
) -> Result:
    """Check whatever has this name in a namespace."""
    exercise = exercise or name
    value = namespace.get(name)
    if exercise in EXERCISES and callable(value):
        answer = answer_of(value, exercise)
        if answer.function is not None:
            return _result(answer.function, exercise, assessor)
        if isinstance(value, Linked) and answer.lesson:
            return assessor.result_of(answer)
        if namespace is not namespace_of(value):  # unless this is where the solution was written
            return copied_result(exercise)
    if name in namespace or exercise not in EXERCISES:
        return _check(value, exercise, assessor)
    others = (key for key, value in namespace.items() if callable(value) and key not in EXERCISES)
    similar = _nearest(name, others, cutoff=0.75)
    advice = (
        f"There is a {similar}. The function must keep the name {name}."
        if similar
        else "Run the cell that defines it. If that cell shows an error, mend that first."
    )
    return Result(exercise, "failed", "there is no function of this name.", details=(advice,))


def hint(exercise: str | Function) -> Hint:
    """Give the next hint for an exercise. Each tells more than the last."""
    name = exercise if isinstance(exercise, str) else getattr(exercise, "__name__", "?")
    if name not in EXERCISES:
        return Hint(f"{name}: {_unknown(name)}")
    hints = EXERCISES[name].hints
    number = _hints_given[name] % len(hints) + 1
    _hints_given[name] += 1
    return Hint(f"Hint {number} of {len(hints)} for {name}: {hints[number - 1]}")


def hints_given(exercise: str) -> int:
    """How often `hint` has been asked about an exercise in this kernel."""
    return _hints_given[exercise]


def _check(function: object, exercise: str, assessor: Assessor) -> Result:
    exercise = str(exercise)
    if exercise in EXERCISES and isinstance(function, Linked):
        return _check_linked(function, exercise, assessor)
    if exercise in EXERCISES and callable(function):
        return _result(function, exercise, assessor)
    if exercise == "?" or exercise in EXERCISES:
        advice = (
            "Give check the function itself, without calling it, and reuse its name for nothing."
        )
        headline = f"this is {sketch(plain(function))}, not a function."
        return Result(exercise, "failed", headline, details=(advice,))
    return Result(exercise, "failed", _unknown(exercise))


def _result(function: Function, exercise: str, assessor: Assessor) -> Result:
    result = assessor.assess(function, EXERCISES[exercise]).result
    if result.status != "failed" or not lines_are_wanted():
        return result
    return replace(result, suspects=suspects_in(function, exercise, assessor))


def lines_are_wanted() -> bool:
    """The search can be switched off, and `nbgrader autograde` needs only the score."""
    is_graded = os.environ.get("NBGRADER_EXECUTION") == "autograde"
    return os.environ.get("DLHELPERS_FIND_LINES") != "0" and not is_graded


def suspects_in(function: Function, name: str, assessor: Assessor) -> tuple[Suspect, ...]:
    """Search a failing answer for the lines at fault. This costs as much as dozens of checks."""
    exercise = EXERCISES[name]
    assessment = assessor.assess(function, exercise)
    record = assessment.record
    if assessment.result.status != "failed" or record is None or record.copied:
        return ()
    from .locating import find_suspects

    cases = draw_cases(exercise, assessor.seed)
    return find_suspects(function, exercise, cases, record, assessment.helpers)


def _check_linked(linked: Linked, exercise: str, assessor: Assessor) -> Result:
    """Check the code that runs, and say so if that isn't the learner's."""
    answer = linked.answer
    if not linked.is_stand_in:
        return _check(answer.function, exercise, assessor)
    result = _check(EXERCISES[answer.name].solution, exercise, assessor)
    notes = stand_in_notes({answer.name: answer.why_unused})
    return replace(result, notes=(*result.notes, *notes))


def _tell_validate(result: Result) -> None:
    """nbgrader's Validate fails a cell that writes to stderr, and shows what was written."""
    lines = result.message.splitlines()
    text = "\n".join(textwrap.fill(line, VALIDATE_WIDTH, subsequent_indent="  ") for line in lines)
    print(text, file=sys.stderr, flush=True)  # before the cell's value, which nbgrader would go by


def _unknown(name: str) -> str:
    return f"no exercise has this name. The nearest is {_nearest(name, EXERCISES, cutoff=0)}."


def _nearest(name: str, names: Iterable[str], cutoff: float) -> str:
    return "".join(difflib.get_close_matches(name, list(names), n=1, cutoff=cutoff))
