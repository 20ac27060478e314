"""More runs of a function that has failed, so that what is said about it has been tried first.

They add to its record. No score depends on them.
"""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import replace

from .arrangements import (
    Arrangement,
    arranged,
    arrangements,
    as_arranged,
    in_place_of,
    is_named_otherwise,
    parameters_of,
    with_a_flag_flipped,
)
from .evidence import Evidence
from .exercise import EXERCISES, Case, Exercise, Function
from .observation import Record
from .written import is_template, respelt, words_in

Run = Callable[[Function, Sequence[Case]], Record]

MOST_SPELLINGS = 8

_COSTLY = ("TookTooLong", "RecursionError", "MemoryError")


def reexamine(
    function: Function, exercise: Exercise, cases: Sequence[Case], record: Record, run: Run
) -> Record:
    """The record of a failure, with what further runs show. `run` observes, as for the record."""
    evidence = Evidence(exercise, cases, record)
    record = replace(record, words=words_in(function))
    if is_template(function, evidence.missed_name):
        return replace(record, blank=True)
    if _was_costly(record):
        return record
    trials = _Retrials(function, evidence, cases, run)
    if found := trials.arrangement():
        takes, retrial = found
        spelt = tuple(parameter.name for parameter in parameters_of(function))
        retrial = replace(retrial, words=record.words)
        return replace(record, parameters=spelt, takes=takes, retrial=retrial)
    if evidence.raised("NameError"):
        return replace(record, meant=trials.spelling())
    return replace(record, suits=trials.convention())


def _was_costly(record: Record) -> bool:
    return any(seen.crash and seen.crash.kind in _COSTLY for seen in record.observations)


class _Retrials:
    def __init__(
        self, function: Function, evidence: Evidence, cases: Sequence[Case], run: Run
    ) -> None:
        self._function, self._evidence, self._cases, self._run = function, evidence, cases, run
        self._is_spent = False  # one run has hung, and the next may do so too

    def arrangement(self) -> tuple[Arrangement, Record] | None:
        """One under which it passes, or else the only one that its parameters' names allow."""
        function, evidence = self._function, self._evidence
        fullest = max((case.args for case in self._cases), key=len)
        arguments = dict(zip(evidence.all_arguments, fullest, strict=False))
        ours = list(arguments)
        allowed = arrangements(function, arguments)
        if len(allowed) == 1 and is_named_otherwise(function, ours):
            record = self._run(arranged(function, allowed[0], ours), self._cases)
            record = as_arranged(record, function, allowed[0], ours)
            reached = self._judged(record, self._cases).progress
            return (allowed[0], record) if reached >= evidence.progress else None
        for arrangement in [*allowed, *with_a_flag_flipped(function, ours)]:
            if passing := self._passing(arranged(function, arrangement, ours)):
                return arrangement, passing
        return None

    def spelling(self) -> str:
        """The name that makes it pass, or else an unread argument that is spelt much alike."""
        missed, crash = self._evidence.missed_name, self._evidence.crash
        assert crash
        others = sorted(EXERCISES.keys() - {self._evidence.exercise.name})
        known = [*crash.variables, *difflib.get_close_matches(missed, others, n=2)]
        known.sort(key=lambda name: -_likeness(name, missed))
        for name in known[:MOST_SPELLINGS]:
            copy = respelt(self._function, missed, name)
            if copy and self._passing(copy):
                return name
        parameters = parameters_of(self._function)
        unread = [p.name for at, p in enumerate(parameters) if at in self._evidence.record.unread]
        return "".join(difflib.get_close_matches(missed, unread, n=1, cutoff=0.8))

    def convention(self) -> str:
        """The name of the other convention under which it passes."""
        for name, other in EXERCISES.conventions.others.items():
            if self._evidence.exercise.name in other.exercises:
                adapted = in_place_of(self._function, other.adapt(self._function))
                if self._passing(adapted):
                    return name
        return ""

    def _passing(self, function: Function) -> Record | None:
        """Its record, if it passes. Most don't, and the case that failed shows that at once."""
        if self._is_spent:
            return None
        first = [self._evidence.trial.case, *(case for case in self._cases if case.probe)]
        record = self._run(function, first)
        self._is_spent = _was_costly(record)
        if self._judged(record, first).failures:
            return None
        record = self._run(function, self._cases)
        self._is_spent = _was_costly(record)
        return None if self._judged(record, self._cases).failures else record

    def _judged(self, record: Record, cases: Sequence[Case]) -> Evidence:
        return Evidence(self._evidence.exercise, cases, record)


def _likeness(one: str, other: str) -> float:
    return difflib.SequenceMatcher(None, one.lower(), other.lower()).ratio()
