"""Judging a result by its properties, where there is more than one right output."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from dlhelpers.checking.comparison import Fault, Finding
from dlhelpers.checking.evidence import Evidence, Test
from dlhelpers.checking.exercise import Case, Mistake
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation

# A statistical bound rejects a right answer with a probability of exp(-SURPRISE), about 1e-12.
SURPRISE = 28


@dataclass(frozen=True)
class Problem:
    text: str  # what the learner is told
    code: str = ""  # what a mistake recognises it by, with `found`


def verdict(name: str, got: object, problem: Problem | None) -> list[Finding]:
    """The findings for a result that is judged whole."""
    if problem is None:
        return [Finding(name, got, None, None)]
    fault = Fault("value", name, got, text=problem.text, code=problem.code)
    return [Finding(name, got, None, fault)]


def found(*codes: str) -> Test:
    """The fault that is reported has one of these codes."""
    return lambda e: e.fault and e.fault.code in codes


def debrief(why: str | Callable[[Evidence], str]) -> Mistake:
    """A remark for every answer that passes, where a lucky guess would otherwise teach nothing."""
    return Mistake("debrief", lambda e: True, why)


def with_another_seed(case: Case) -> Case:
    """A probe that differs from a case only in its last argument, the seed."""
    return Case((*case.args[:-1], case.args[-1] + 1), probe="another seed", randomness=1)


def ignores_the_seed(seen: Observation, probes: Mapping[str, Observation]) -> bool:
    return "another seed" in probes and same(seen.value, probes["another seed"].value, 1e-14)


def seed_probes(case: Case) -> tuple[Case, Case]:
    """For `ignores_the_seed` and UNSEEDED."""
    other = with_another_seed(case)
    return other, replace(other, probe="that seed again", randomness=other.randomness + 1)


def _is_unrepeatable(e: Evidence) -> bool:
    first, again = e.probes.get("another seed"), e.probes.get("that seed again")
    return bool(first and again and not first.crash and not same(first.value, again.value))


UNSEEDED = Mistake(
    "unseeded",
    _is_unrepeatable,
    "Good to know: the same seed gives another result each time, so nobody could repeat your run. "
    "Make one generator from seed, and draw everything from it.",
)
