"""The second half of a check: reach the verdict and the diagnosis from plain data."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from . import wording
from .evidence import Evidence
from .exercise import EXERCISES, Case, Exercise, Mistake
from .general_mistakes import CLOSING, COPIED, FOREMOST, OPENING
from .interfaces import OTHER_CONVENTION, how_it_is_called
from .observation import Record
from .result import Result

PRINTED_LINES = 10


def judge(exercise: Exercise, cases: Sequence[Case], record: Record) -> Result:
    evidence = Evidence(exercise, cases, record)
    crashes = [trial.observation.crash for trial in evidence.trials]
    if all(crash and crash.kind == "NotImplementedError" for crash in crashes):
        advice = f'Write your code, and delete the raise line. Stuck? Run hint("{exercise.name}").'
        return Result(exercise.name, "unattempted", "not written yet.", details=(advice,))
    if record.blank and evidence.failures and not _score(evidence):
        advice = f'Fill in the function. Stuck? Run hint("{exercise.name}").'
        return Result(exercise.name, "unattempted", "not written yet.", details=(advice,))
    if COPIED.seen(evidence):
        return copied_result(exercise.name)
    if not evidence.failures:
        remarks = tuple(_why(r, evidence) for r in exercise.remarks if r.seen(evidence))
        headline = _right_in(len(evidence.trials))
        return Result(exercise.name, "passed", headline, score=1.0, notes=remarks)
    result = _diagnose(exercise, evidence)
    if record.waits_for:
        headline = (
            f"it can't be judged until your {wording.listing(list(record.waits_for))} passes."
        )
        return _retold(result, headline, evidence)
    if not record.retrial:
        return result
    retrial = judge(exercise, cases, record.retrial)
    if record.takes:
        return _with_retrial(result, evidence, retrial)
    # It ran further on its own helpers. A retrial chooses words, and never a verdict or a score.
    return replace(retrial, score=result.score) if retrial.status == "failed" else result


def is_sound(exercise: Exercise, cases: Sequence[Case], record: Record) -> bool:
    """Tell whether a function's mathematics is right, whatever its interface."""
    return bool(record.suits) or Evidence(exercise, cases, record.diagnosed).is_sound


def copied_result(name: str) -> Result:
    headline = f"it runs the reference's {name}, so it earns nothing."
    return Result(name, "failed", headline, mistake=COPIED.id, details=(str(COPIED.why),))


def rules_for(exercise: Exercise) -> tuple[Mistake, ...]:
    """The mistakes that an answer may hold, in the order in which they are tried."""
    course = EXERCISES.conventions
    return (*FOREMOST, *course.opening, *OPENING, *exercise.mistakes, *course.closing, *CLOSING)


def recognise(evidence: Evidence) -> Mistake | None:
    """The mistake to report for a failed answer to a registered exercise."""
    return _first_seen(rules_for(EXERCISES[evidence.exercise.name]), evidence)


def _first_seen(rules: Sequence[Mistake], evidence: Evidence) -> Mistake | None:
    return next((mistake for mistake in rules if _seen(mistake, evidence)), None)


def _retold(result: Result, headline: str, evidence: Evidence) -> Result:
    """The result without its symptoms, which are not the function's own."""
    rule = _first_seen(FOREMOST, evidence)
    assert rule
    details = (_why(rule, evidence),)
    return Result(
        result.exercise, "failed", headline, score=result.score, mistake=rule.id, details=details
    )


def _with_retrial(result: Result, evidence: Evidence, retrial: Result) -> Result:
    """The score is that of the course's call, and the diagnosis that of the function's own."""
    call = how_it_is_called(evidence)
    about_the_call = _retold(result, f"its mathematics is right, but {call}.", evidence)
    if retrial:
        return about_the_call
    if retrial.status == "unattempted":
        return result
    also = f"That is when it is called in its own way. A second fault is that {call}."
    return replace(
        retrial,
        score=result.score,
        mistake=retrial.mistake or about_the_call.mistake,
        details=(*retrial.details, also, *about_the_call.details),
    )


def _right_in(cases: int) -> str:
    if cases == 1:
        return "right."
    if cases == 2:
        return "right in both cases."
    return f"right in all {cases} cases."


def _diagnose(exercise: Exercise, evidence: Evidence) -> Result:
    trial, crash = evidence.trial, evidence.crash
    mistake = _first_seen(rules_for(exercise), evidence)
    if crash:
        headline = wording.crash_sentence(evidence, crash)
        details = wording.crash_values(evidence, crash)
    else:
        assert trial.fault
        headline = wording.fault_sentence(evidence, trial.fault)
        details = [wording.relation(evidence, trial.fault)]
    if mistake is not OTHER_CONVENTION and _seen(OTHER_CONVENTION, evidence):
        details.append(_why(OTHER_CONVENTION, evidence))
    if mistake:
        details.append(_why(mistake, evidence))
    else:
        details.append(f'hint("{exercise.name}") may help.')

    notes = []
    if trial.case.args and not evidence.raised("Signature"):
        notes.append(f"Tried with {wording.inputs(evidence, trial)}.")
        passed = [other for other in evidence.trials if not other.failed]
        if passed and not exercise.is_random:
            notes[0] += f" It passes with {wording.inputs(evidence, passed[0])}."
    marks = tuple((finding.name, not finding.fault) for finding in trial.findings)
    return Result(
        exercise.name,
        "failed",
        headline,
        score=_score(evidence),
        mistake=mistake.id if mistake else None,
        place=crash.place if crash and crash.line else "",
        code=crash.line if crash else "",
        details=tuple(filter(None, details)),
        marks=marks if len(marks) > 1 else (),
        notes=tuple(notes),
        printed="\n".join(trial.observation.printed.splitlines()[:PRINTED_LINES]),
        exhibit=trial.fault.exhibit if trial.fault else "",
    )


def _seen(mistake: Mistake, evidence: Evidence) -> bool:
    """A test is written for one kind of wrong answer, and may meet any other."""
    with suppress(ArithmeticError, LookupError, TypeError, ValueError):
        return bool(mistake.seen(evidence))
    return False


def _why(mistake: Mistake, evidence: Evidence) -> str:
    return mistake.why if isinstance(mistake.why, str) else mistake.why(evidence)


def _score(evidence: Evidence) -> float:
    """The share of the groups of results that are right in every case."""
    if any(trial.observation.crash for trial in evidence.trials):
        return 0.0
    findings = [finding for trial in evidence.trials for finding in trial.findings]
    everywhere = set.intersection(*({f.group for f in t.findings} for t in evidence.trials))
    right = everywhere - {finding.group for finding in findings if finding.fault}
    if not any(finding.group in right and not finding.passive for finding in findings):
        return 0.0
    return len(right) / len({finding.group for finding in findings})
