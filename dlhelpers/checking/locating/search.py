"""Try edits until some pass every case, building on those that come nearer."""

import itertools

from ..exercise import Case
from .bench import Bench
from .candidates import candidates
from .edit import Edit, without_each_guess
from .explanations import Explanation, blamed
from .judge import Judge, Lead
from .program import Program
from .right_answer import RightAnswer
from .rounds import Round
from .suspicion import cleared_parts, suspicion

# In steps. There are a few times as many where a run is dear.
BUDGET, FIRST_ROUND, SECOND_ROUND, LATER_ROUND = 600_000, 180_000, 120_000, 50_000
AFTER_A_MEND = 170_000  # that is not convincing
STEPS_TO_PROPOSE = 1
MOST_EDITS = 3
INSIGHT_AS_MERIT = 4
SUSPICION, CLEARED = 0.5, 0.5  # in the units of an edit's cost


class Search:
    def __init__(self, bench: Bench, right: RightAnswer, program: Program) -> None:
        self._bench, self._right, self._program = bench, right, program
        self._trace = bench.trace(program, right.cases)
        self._judge = Judge(bench, right, self._trace)
        self._start = self._judge.weigh(program, ())
        failure = self._judge.failure(self._start)
        self._scale = self._judge.dearness(failure.case) if failure else 1

    def faults(self) -> dict[int, Edit]:
        """The lines that can be blamed, each with its edit."""
        mends = self._mends()
        if mends:
            mends += self._variants(min(mends, key=lambda mend: mend.doubt).edits)
        return blamed(mends)

    def _mends(self) -> list[Explanation]:
        waiting = [self._start]
        allowances = itertools.chain([FIRST_ROUND, SECOND_ROUND], itertools.repeat(LATER_ROUND))
        # What seems nearest may be so by luck, so some turns go to what is most right inside.
        orders = itertools.cycle([_by_promise, _by_promise, _by_insight])
        last_step = self._scale * BUDGET
        mends: list[Explanation] = []
        while waiting and self._bench.steps < last_step:
            waiting.remove(lead := max(waiting, key=next(orders)))
            if not (played := self._round(lead, next(allowances))):
                continue
            mends += played.mends
            if any(mend.is_convincing for mend in played.mends):
                break
            if played.mends:
                last_step = min(last_step, self._bench.steps + AFTER_A_MEND)
            if len(lead.edits) + 1 < MOST_EDITS:
                waiting += played.leads()
        return mends

    def _variants(self, edits: tuple[Edit, ...]) -> list[Explanation]:
        """An earlier edit was only a guess. With the others made, search for that slip alone."""
        variants = []
        for guess, others, program in without_each_guess(self._program, edits):
            if played := self._round(self._judge.weigh(program, others), LATER_ROUND, guess):
                variants += played.mends
        return variants

    def _round(self, lead: Lead, steps: int, first: Edit | None = None) -> Round | None:
        """None if the lead passes as it is."""
        if not (failure := self._judge.failure(lead)):
            return None
        ranked = self._ranked(lead.program, failure.case)
        if first and first.fits(lead.program):
            ranked.insert(0, (first.cost - 1, first))
        played = Round(self._judge, lead, failure, ranked)
        played.play(steps)
        return played

    def _ranked(self, program: Program, failing: Case) -> list[tuple[float, Edit]]:
        bench, right = self._bench, self._right
        trace = self._trace if program is self._program else bench.trace(program, right.cases)
        suspects, cleared = suspicion(trace, right), cleared_parts(trace, right)
        if failing not in right.cases:
            failing = right.cases[-1]
        ranked = []
        for edit in candidates(trace, failing, right.traces, bench.around):
            rank = edit.cost - SUSPICION * suspects[edit.statement]
            if cleared.issuperset(edit.changes):
                rank += CLEARED
            ranked.append((rank, edit))
        bench.steps += STEPS_TO_PROPOSE * len(ranked)
        return ranked


def _by_promise(lead: Lead) -> float:
    return lead.promise


def _by_insight(lead: Lead) -> float:
    return lead.promise - lead.merit + INSIGHT_AS_MERIT * lead.insight
