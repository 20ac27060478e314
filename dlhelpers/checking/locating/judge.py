"""Say how near to right a version of the answer is."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ..exercise import Case
from .bench import Bench, Outcome
from .edit import Edit, without_each_guess
from .edit_signs import signs_of
from .explanations import Explanation
from .gists import gist, is_telling, leaves
from .oddities import Inside
from .program import Program
from .right_answer import RightAnswer
from .traces import Trace

DEAR_RUN = 300  # steps
MOST_DEARNESS = 3
MERIT_OF_PASSING, COST_IN_MERIT, LEAST_GAIN = 5.0, 0.1, 0.02
FOR_A_FURTHER_SLIP = 0.4


@dataclass(frozen=True, eq=False)
class Lead:
    """A program that is nearer to right than the one it was made from."""

    program: Program
    edits: tuple[Edit, ...]
    outcomes: Sequence[Outcome]
    merit: float
    insight: float

    @property
    def promise(self) -> float:
        cost = sum(edit.cost for edit in self.edits)
        return self.merit - COST_IN_MERIT * cost - FOR_A_FURTHER_SLIP * len(self.edits)


class Judge:
    def __init__(self, bench: Bench, right: RightAnswer, original: Trace) -> None:
        self.bench, self.right = bench, right
        self._program, self._original = original.program, Inside(original, right)
        self._given = {case: set(leaves(gist(case.args))) for case in bench.cases}
        self._others = [case for case in bench.cases if case not in right.cases]

    def weigh(self, program: Program, edits: tuple[Edit, ...]) -> Lead:
        outcomes = [self.bench.attempt(program, case) for case in self.right.cases]
        merit = fmean(self.merit(outcome, program) for outcome in outcomes)
        return Lead(program, edits, outcomes, merit, fmean(map(self.insight, outcomes)))

    def failure(self, lead: Lead) -> Outcome | None:
        """The case to experiment on: the first that fails, or a quicker one if that is dear."""
        weights = self.bench.weights
        if failures := [outcome for outcome in lead.outcomes if not outcome.passed]:
            if weights[failures[0].case] > DEAR_RUN:
                return min(failures, key=lambda outcome: weights[outcome.case])
            return failures[0]
        rest = (self.bench.attempt(lead.program, case) for case in self._others)
        return next((outcome for outcome in rest if not outcome.passed), None)

    def dearness(self, case: Case) -> float:
        """How many times the usual steps to allow for experiments on it."""
        return min(max(1, self.bench.weights[case] / DEAR_RUN), MOST_DEARNESS)

    def passes_the_rest(self, program: Program, passed: Case | None = None) -> bool:
        cases = [case for case in (*self.right.cases, *self._others) if case is not passed]
        return all(self.bench.attempt(program, case).passed for case in cases)

    def explanation(self, mended: Program, edits: tuple[Edit, ...]) -> Explanation:
        """Without any earlier edit that the later ones have made needless."""
        for _, others, program in without_each_guess(self._program, edits):
            if self.passes_the_rest(program):
                return self.explanation(program, others)
        inside = Inside(self.bench.trace(mended, self.right.cases), self.right)
        strains = {**signs_of(edits, self._program), **inside.upheaval(self._original)}
        return Explanation(edits, strains, inside.oddities())

    def merit(self, outcome: Outcome, program: Program) -> float:
        """How much of the output is right, how far the run got, and the right values on its way."""
        if outcome.passed:
            return MERIT_OF_PASSING
        run = outcome.run
        reach = len({site for site, _ in run.notes}) / len(program.lines) if run.error else 1
        return 2 * outcome.share + min(reach, 1) + self.insight(outcome)

    def insight(self, outcome: Outcome) -> float:
        """From 0 to 2, for the right values on the run's way. These don't come by luck."""
        case = outcome.case
        met = self.right.met.get(case, {})
        seen = {leaf for _, value in outcome.run.notes for leaf in leaves(value) if leaf in met}
        seen -= self._given[case]  # or merely mentioning an argument would be a gain
        telling = sum(map(is_telling, seen))
        alike = self.right.courses.get(case, set()).intersection(outcome.run.courses())
        found = telling + (len(seen) - telling) / 4 + len(alike)
        return 2 * found / (found + len(met) / 2 + 1)
