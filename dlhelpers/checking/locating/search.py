"""Try edits until some pass every case, building on those that come nearer."""

import heapq
import itertools
from collections.abc import Sequence

from ..exercise import Case
from .bench import Bench
from .candidates import candidates
from .edit import Edit
from .explanations import Explanation, blamed
from .judge import DEAR_RUN, Judge, Lead
from .program import Program
from .right_answer import RightAnswer
from .rounds import Round
from .suspicion import cleared_parts, suspicion

# In steps. They are up to MOST_SCALE times as many where a run is dear.
BUDGET, FIRST_ROUND, SECOND_ROUND, LATER_ROUND = 500_000, 180_000, 120_000, 50_000
MOST_SCALE = 3
STEPS_TO_PROPOSE = 1
MOST_EDITS = 3
SUSPICION, CLEARED = 0.5, 0.5  # in the units of an edit's cost


class Search:
    def __init__(self, bench: Bench, right: RightAnswer, program: Program) -> None:
        self._bench, self._right, self._program = bench, right, program
        self._trace = bench.trace(program, right.cases)
        self._judge = Judge(bench, right, self._trace)
        self._start = self._judge.weigh(program, ())
        failure = self._judge.failure(self._start)
        weight = bench.weights[failure.case] if failure else 0
        self._scale = min(max(1, weight / DEAR_RUN), MOST_SCALE)

    def faults(self) -> dict[int, Edit]:
        """The lines that can be blamed, each with its edit."""
        mends = self._mends()
        if mends:
            mends += self._variants(min(mends, key=lambda mend: mend.doubt).edits)
        return blamed(mends)

    def _mends(self) -> list[Explanation]:
        order = itertools.count()
        waiting = [(0.0, next(order), self._start)]
        allowances = itertools.chain([FIRST_ROUND, SECOND_ROUND], itertools.repeat(LATER_ROUND))
        last_step = self._scale * BUDGET
        mends: list[Explanation] = []
        while waiting and self._bench.steps < last_step:
            *_, lead = heapq.heappop(waiting)
            if not (played := self._round(lead, next(allowances))):
                continue
            mends += played.mends
            if any(mend.is_plausible for mend in played.mends):
                break
            if played.mends:
                last_step = min(last_step, self._bench.steps + SECOND_ROUND + LATER_ROUND)
            if len(lead.edits) + 1 < MOST_EDITS:
                for further in played.leads():
                    heapq.heappush(waiting, (-further.promise, next(order), further))
        return mends

    def _variants(self, edits: tuple[Edit, ...]) -> list[Explanation]:
        """An earlier edit was only a guess. With the others made, search for that slip alone."""
        variants = []
        for guess in edits[:-1]:
            others = tuple(edit for edit in edits if edit is not guess)
            if not (program := _with_edits(self._program, others)):
                continue
            if played := self._round(self._judge.weigh(program, others), LATER_ROUND, guess):
                variants += played.mends
            else:
                variants.append(self._judge.explanation(program, others))
        return variants

    def _round(self, lead: Lead, steps: int, first: Edit | None = None) -> Round | None:
        """None if the lead passes as it is."""
        if not (failure := self._judge.failure(lead)):
            return None
        ranked = self._ranked(lead.program, failure.case)
        if first and first.fits(lead.program):
            ranked.insert(0, (first.cost - 1, first))
        played = Round(self._judge, lead, failure, ranked)
        played.play(self._scale * steps)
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


def _with_edits(program: Program, edits: Sequence[Edit]) -> Program | None:
    """None if one of them builds on an edit that is not among them."""
    for edit in edits:
        if not edit.fits(program):
            return None
        program = edit.applied_to(program)
    return program
