"""The observations of one function, compared and arranged so that mistakes can be recognised."""

import copy
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .comparison import compare, flat
from .finding import Fault, Finding
from .numbers import factor, near, same
from .observation import NO_VALUE, Call, Crash, Observation, Record
from .task import Case, Function, Task, expected

Test = Callable[["Evidence"], object]
_FORM = ("count", "order", "changed")
_OF_VALUE = ("value", "not-finite", "changed")


@dataclass(frozen=True)
class Trial:
    """One case and how it went. There are no findings if the function crashed."""

    case: Case
    observation: Observation
    findings: Sequence[Finding]  # in the order of computation

    @property
    def failed(self) -> bool:
        return bool(self.observation.crash or self.finding)

    @property
    def finding(self) -> Finding | None:
        faulty = [finding for finding in self.findings if finding.fault]
        of_substance = [f for f in faulty if f.fault and f.fault.kind not in _FORM]
        return next(iter(of_substance or faulty), None)

    @property
    def fault(self) -> Fault | None:
        return self.finding.fault if self.finding else None

    @property
    def is_sound(self) -> bool:
        """Its mathematics is right, whatever the form in which the results come back."""
        worked_out = [f for f in self.findings if not f.passive and f.got is not NO_VALUE]
        return bool(worked_out) and all(not f.fault or f.fault.kind in _FORM for f in worked_out)


class Evidence:
    """What a Mistake's `seen` and `why` are given.

    `trial` is the failure that the learner is told about. If that is a crash, then `witness` is
    the best view of the numbers behind it: the variables at a failed assert, or a probe whose
    shapes let the same code run to its end. Otherwise the two are one.
    """

    def __init__(self, exercise: Task, cases: Sequence[Case], record: Record) -> None:
        self.exercise, self.record = exercise, record
        self._runs = list(zip(cases, record.observations, strict=False))
        self.probes: Mapping[str, Observation] = {
            case.probe: observation for case, observation in self._runs if case.probe
        }
        self.trials = [self._judge(case, seen) for case, seen in self._runs if not case.probe]
        self.failures = [trial for trial in self.trials if trial.failed]

    @cached_property
    def trial(self) -> Trial:
        unsound = [trial for trial in self.failures if not trial.is_sound]
        first = (unsound or self.failures or self.trials)[0]
        leading = (t for t in self.failures if t.case.leads and t.fault and t.fault.kind == "value")
        return next(leading, first) if first.observation.crash else first

    @cached_property
    def witness(self) -> Trial:
        if not self.crash:
            return self.trial
        views = [self._at_assert(), *(self.probe(name) for name in ("equal", "square"))]
        return next((view for view in views if view and view.fault), self.trial)

    @property
    def crash(self) -> Crash | None:
        return self.trial.observation.crash

    @property
    def fault(self) -> Fault | None:
        return self.witness.fault

    @property
    def group(self) -> str:
        """The kind of result that is wrong: "dW", whichever the layer."""
        return self.witness.finding.group if self.witness.finding else ""

    @property
    def is_sound(self) -> bool:
        return all(trial.is_sound for trial in self.trials)

    @property
    def progress(self) -> tuple[int, ...]:
        """How far it got, to compare two runs of one function. The weightiest count comes first."""
        finished = [trial for trial in self.trials if not trial.observation.crash]
        crashed = [trial.observation for trial in self.trials if trial.observation.crash]
        well_formed = [t for t in finished if not t.fault or t.fault.kind in _OF_VALUE]
        return (
            len(finished) + len(well_formed),
            sum(not (f.fault or f.passive) for trial in finished for f in trial.findings),
            sum(call.value is not NO_VALUE for seen in crashed for call in seen.calls),
            sum(len(seen.crash.variables) for seen in crashed if seen.crash),
        )

    @property
    def missed_name(self) -> str:
        """The variable or attribute that Python could not find."""
        if not self.crash or not self.raised("NameError|UnboundLocalError|AttributeError"):
            return ""
        quoted = re.findall(r"'(\w+)'", self.crash.text.partition(".\n")[0])
        return "".join(quoted[-1:])

    @property
    def all_arguments(self) -> list[str]:
        return list(inspect.signature(self.exercise.solution).parameters)

    @property
    def arguments(self) -> list[str]:
        """The names of the arguments that the checker passes."""
        return self.all_arguments[: len(self.trial.case.args)]

    def mentions(self, *words: str) -> list[str]:
        """Those of these names, or quoted strings, that the failing function's code has."""
        return [word for word in words if word in self.record.words]

    def argument(self, name: str) -> Any:
        return dict(zip(self.arguments, self.trial.case.args, strict=True)).get(name)

    def calls(self, *helpers: str) -> list[Call]:
        calls = self.trial.observation.calls
        return [call for call in calls if not helpers or call.helper in helpers]

    def probe(self, name: str) -> Trial | None:
        return next(
            (self._judge(case, seen) for case, seen in self._runs if case.probe == name), None
        )

    def raised(self, kind: str, text: str = "") -> bool:
        """Tell whether the crash's class and message match these patterns."""
        crash = self.crash
        return bool(crash and re.fullmatch(kind, crash.kind) and re.search(text, crash.text))

    def faulty(self, *kinds: str) -> bool:
        return self.fault is not None and self.fault.kind in kinds

    @cached_property
    def factors(self) -> list[tuple[Case, float]]:
        """Where the wrong result is a multiple of the right one: the cases and their multiples.

        Any number is a multiple of any other, so a single number must be confirmed by all cases.
        """
        found = []
        for trial in [self.witness, *(t for t in self.failures if t is not self.witness)]:
            ratio = factor(trial.fault.got, trial.fault.want) if trial.fault else None
            if ratio is None or not trial.finding or trial.finding.group != self.group:
                break
            found.append((trial.case, ratio))
        return found

    def scaled(self, holds: Callable[[Case, float], bool]) -> bool:
        """Tell whether the wrong result is the right one times a factor for which this holds."""
        if not self.fault or not self.factors:
            return False
        relevant = self.factors if np.size(self.fault.want) == 1 else self.factors[:1]
        return all(holds(case, ratio) for case, ratio in relevant)

    def _judge(self, case: Case, observation: Observation) -> Trial:
        if observation.crash:
            return Trial(case, observation, [])
        exercise = self.exercise
        if exercise.compare:
            findings = exercise.compare(case, observation, self.probes)
        else:
            findings = compare(exercise, case, observation.value, expected(exercise, case))
        rank = {name: position for position, name in enumerate(exercise.computed)}
        findings.sort(key=lambda finding: rank.get(finding.name, len(rank)))
        for position in observation.changed:
            if position not in exercise.may_change:
                changed = Fault("changed", self.all_arguments[position])
                findings.append(Finding("inputs intact", NO_VALUE, NO_VALUE, changed, passive=True))
                break
        return Trial(case, observation, findings)

    def _at_assert(self) -> Trial | None:
        """Judge the results that the function had worked out when its own assert stopped it."""
        if not self.crash or self.crash.kind != "AssertionError":
            return None
        names, variables = self.exercise.returns, self.crash.variables
        results = [variables.get(name, NO_VALUE) for name in names]
        inputs = self.trial.case.args
        asserted = [v for v in self.crash.shown.values() if not any(same(v, x) for x in inputs)]
        if all(result is NO_VALUE for result in results) and asserted:
            results[0] = self._dictionary_being_built(variables) or asserted[0]
        value = tuple(results) if len(names) > 1 else results[0]
        trial = self._judge(self.trial.case, Observation(value))
        reached = [f for f in trial.findings if f.got is not NO_VALUE]
        return replace(trial, findings=[f for f in reached if not f.passive] or reached[:1])

    def _dictionary_being_built(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        """If the first result is a dictionary, the variable that has some of its keys."""
        want = expected(self.exercise, self.trial.case)
        first = want[0] if len(self.exercise.returns) > 1 else want
        for value in variables.values():
            if isinstance(first, dict) and isinstance(value, dict) and value.keys() & first.keys():
                return value
        return {}


def raised(kind: str, text: str = "") -> Test:
    return lambda evidence: evidence.raised(kind, text)


def either(*tests: Test) -> Test:
    return lambda evidence: any(test(evidence) for test in tests)


def gives(group: str, *variants: Function, loosely: bool = False, on: str = "") -> Test:
    """The first wrong result is of this group, and is what one of these wrong versions gives.

    A variant takes the exercise's arguments, and returns that result or a dictionary with it.
    `loosely` also allows a wrong sign or a wrong average, and `on` names a probe to look at.
    """

    def seen(evidence: Evidence) -> bool:
        trial = evidence.probe(on) if on else evidence.witness
        if not trial or not trial.finding or group not in ("", trial.finding.group):
            return False
        case, finding = trial.case, trial.finding
        fitting = [variant for variant in variants if _matches(case, finding, variant, loosely)]
        if type(finding.want) is not int or on:
            return bool(fitting)
        # Small whole numbers agree by chance, so the other failures must bear this one out.
        others = [(t.case, t.finding) for t in evidence.failures if t.finding]
        return any(all(_matches(*other, v, loosely) for other in others) for v in fitting)

    return seen


def _matches(case: Case, finding: Finding, variant: Function, loosely: bool) -> bool:
    try:
        with np.errstate(all="ignore"):
            value = variant(*copy.deepcopy(case.args))
    except (ValueError, LookupError):  # this mistake would have crashed on these shapes
        return False
    if isinstance(value, dict):
        value = value.get(finding.name, NO_VALUE)
    if value is NO_VALUE or same(value, finding.want, case.tolerance, case.scale):
        return False
    got = flat(finding.got) if isinstance(value, list) else finding.got
    if same(got, value, max(case.tolerance, 1e-4)):
        return True
    ratio, m = factor(finding.got, value), case.sizes.get("m", 1)
    if not loosely or ratio is None or (factor(finding.got, finding.want) and np.size(value) > 1):
        return False
    return any(near(abs(ratio), slip) for slip in (1, m, 1 / m))
