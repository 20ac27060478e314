"""Say how near to right a version of the answer is."""

from ..exercise import Case
from .bench import Bench, Outcome
from .edit import Edit, without_each_guess
from .edit_signs import signs_of
from .explanations import Explanation
from .gists import gist, is_telling, leaves
from .idioms import IDIOMS, pairings_in
from .leads import Nearness
from .oddities import Inside
from .program import Program
from .right_answer import RightAnswer
from .traces import Trace

DEAR_RUN = 300  # steps
MOST_DEARNESS = 3


class Judge:
    def __init__(self, bench: Bench, right: RightAnswer, original: Trace) -> None:
        self.bench, self.right = bench, right
        self._program, self._original = original.program, Inside(original, right)
        self._pairings = pairings_in(original.program.tree)
        self._given = {case: set(leaves(gist(case.args))) for case in bench.cases}
        self._others = [case for case in bench.cases if case not in right.cases]

    def failure(self, program: Program) -> Outcome | None:
        """The case to experiment on: the first that fails, or a quicker one if that is dear."""
        weights = self.bench.weights
        outcomes = [self.bench.attempt(program, case) for case in self.right.cases]
        if failures := [outcome for outcome in outcomes if not outcome.passed]:
            if weights[failures[0].case] > DEAR_RUN:
                return min(failures, key=lambda outcome: weights[outcome.case])
            return failures[0]
        rest = (self.bench.attempt(program, case) for case in self._others)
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
        strains |= IDIOMS.signs(self._pairings, pairings_in(mended.tree))
        return Explanation(edits, strains, inside.oddities())

    def nearness(self, outcome: Outcome, program: Program) -> Nearness:
        run = outcome.run
        reach = len({site for site, _ in run.notes}) / (2 * len(program.lines)) if run.error else 1
        insight = self._insight(outcome)
        result = program if outcome.passed else (gist(run.value), run.error, run.line)
        return Nearness(outcome.share, reach, insight, (outcome.case, result, insight))

    def _insight(self, outcome: Outcome) -> float:
        """From 0 to 2, for the right values on the run's way. These don't come by luck."""
        case = outcome.case
        met = self.right.met.get(case, {})
        seen = {leaf for _, value in outcome.run.notes for leaf in leaves(value) if leaf in met}
        seen -= self._given[case]  # or merely mentioning an argument would be a gain
        telling = sum(map(is_telling, seen))
        alike = self.right.courses.get(case, set()).intersection(outcome.run.courses())
        found = telling + (len(seen) - telling) / 4 + len(alike)
        return 2 * found / (found + len(met) / 2 + 1)
