"""Try edits, always the one that is likeliest to complete a mend, until the steps run out."""

import heapq
import itertools
import math
from collections.abc import Hashable

from ..exercise import Case
from .bench import Bench, GiveUp
from .candidates import candidates
from .edit import Edit, without_each_guess
from .explanations import Explanation, blamed, risk
from .judge import Judge
from .leads import Lead
from .likelihood import likeliest_first
from .program import Program
from .right_answer import RightAnswer
from .rounds import Round
from .traits import Describer

# In steps. There are a few times as many where a run is dear.
BUDGET, TO_RECONSIDER = 800_000, 50_000
LEAST_FOR_RIVALS, MOST_FOR_RIVALS = 8_000, 250_000
GRAVE_RISK = 0.035  # that the true mend is still to be found: it earns the most
STEPS_TO_PROPOSE, MOST_PROPOSALS = 5, 60_000
MOST_EDITS = 3
# On the scale of remoteness, where one more is e times less likely.
OPENING = 4.0  # a new round costs as much as dozens of trials
NEEDLESS = 4.0  # a further edit, once a mend is known that does without


class Search:
    def __init__(self, bench: Bench, right: RightAnswer, program: Program) -> None:
        self._bench, self._right, self.program = bench, right, program
        self._trace = bench.trace(program, right.cases)
        self.judge = Judge(bench, right, self._trace)
        self._agenda: list[tuple[float, int, Lead | Round]] = []
        self._order = itertools.count()
        self._behaviours: set[Hashable] = set()  # of the leads that have had a round
        self.mends: list[Explanation] = []
        self._fewest_edits = MOST_EDITS
        self._scale, self._last_step = 1.0, 0.0

    def faults(self) -> dict[int, Edit]:
        """The lines that can be blamed, each with its edit."""
        if failure := self.judge.failure(self.program):
            self._scale = self.judge.dearness(failure.case)
            self._explore(Lead(self.program), BUDGET)
        if self.mends:
            self._reconsider(min(self.mends, key=lambda mend: mend.doubt))
        return blamed(self.mends)

    def proposals(self, program: Program, failing: Case) -> tuple[list[Edit], Describer]:
        bench, right = self._bench, self._right
        trace = self._trace if program is self.program else bench.trace(program, right.cases)
        if failing not in right.cases:
            failing = right.cases[-1]
        proposed = candidates(trace, failing, right.traces, bench.around)
        edits = list(itertools.islice(proposed, MOST_PROPOSALS + 1))
        if len(edits) > MOST_PROPOSALS:
            raise GiveUp
        bench.steps += STEPS_TO_PROPOSE * len(edits)
        return edits, Describer(trace, right)

    def _explore(self, start: Lead, steps: float) -> None:
        self._agenda.clear()
        self._last_step = self._bench.steps + self._scale * steps
        self._open(start)
        while self._agenda and self._bench.steps < self._last_step:
            remoteness, _, item = heapq.heappop(self._agenda)
            if remoteness < self._remoteness(item):  # a mend has been found since it was added
                self._add(item)
            elif isinstance(item, Lead):
                self._open(item)
            else:
                self._play(item)

    def _reconsider(self, best: Explanation) -> None:
        """An earlier edit was only a guess. With the others made, search for that slip alone."""
        for _, others, program in without_each_guess(self.program, best.edits):
            self._explore(Lead(program, others), TO_RECONSIDER)

    def _remoteness(self, item: Lead | Round) -> float:
        lead = item if isinstance(item, Lead) else item.lead
        is_needless = len(lead.edits) >= self._fewest_edits
        return item.remoteness + OPENING * (item is lead) + NEEDLESS * is_needless

    def _add(self, item: Lead | Round) -> None:
        if item.remoteness < math.inf:
            heapq.heappush(self._agenda, (self._remoteness(item), next(self._order), item))

    def _open(self, lead: Lead) -> None:
        if lead.behaviour and lead.behaviour in self._behaviours:
            return
        self._behaviours.add(lead.behaviour)
        if failure := self.judge.failure(lead.program):
            edits = likeliest_first(*self.proposals(lead.program, failure.case))
            self._add(Round(self.judge, lead, failure, edits))

    def _play(self, played: Round) -> None:
        match played.try_next():
            case Explanation() as mend:
                self._note(mend)
            case Lead(edits=edits) as lead if len(edits) < MOST_EDITS:
                self._add(lead)
        self._add(played)

    def _note(self, mend: Explanation) -> None:
        """The likelier it is that the true mend is still to be found, the longer the search."""
        is_the_best = all(mend.doubt < other.doubt for other in self.mends)
        self.mends.append(mend)
        self._fewest_edits = min(self._fewest_edits, len(mend.edits))
        if is_the_best:
            steps = LEAST_FOR_RIVALS + MOST_FOR_RIVALS * (risk(self.mends) / GRAVE_RISK) ** 2
            if len(mend.edits) > 1:
                steps += TO_RECONSIDER
            last_step = self._bench.steps + self._scale * min(steps, MOST_FOR_RIVALS)
            self._last_step = last_step if len(self.mends) == 1 else min(self._last_step, last_step)
