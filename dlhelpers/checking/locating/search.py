"""Try edits until one passes every case, and blame its line if no other line does as well."""

import heapq
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..exercise import Case
from .bench import Bench, Outcome
from .candidates import candidates
from .edit import RARE, Edit
from .gists import gist, is_telling, leaves
from .likeness import pointless, standings, suspicion, unread
from .previews import Preview, Previews
from .program import Program
from .right_answer import ASTRAY, RightAnswer

# In steps: for the whole search, for its first round, and for each later one.
BUDGET, FIRST_ROUND, LATER_ROUND = 500_000, 180_000, 50_000
STEPS_TO_PROPOSE = 1
MOST_EDITS, LEADS_WEIGHED, LEADS_FOLLOWED = 4, 16, 4

# These are in the units of an edit's cost.
SUSPICION, LIKENESS, WASTE = 0.5, 0.5, 1.0
LOOK_FURTHER, MARGIN = 1.0, 0.4
DEAR = 2.0  # an edit that costs more may be covering up two slips
COST_IN_MERIT, LEAST_GAIN = 0.1, 0.02


@dataclass(frozen=True)
class Mend:
    edit: Edit
    doubt: float


@dataclass(frozen=True)
class Lead:
    """A program that is nearer to right than the one it was made from."""

    program: Program
    edits: tuple[Edit, ...]
    outcomes: Sequence[Outcome]
    merit: float

    @property
    def promise(self) -> float:
        return self.merit - COST_IN_MERIT * sum(edit.cost for edit in self.edits)


@dataclass
class Round:
    mends: list[Mend] = field(default_factory=list)
    leads: list[Lead] = field(default_factory=list)

    @property
    def best(self) -> Edit:
        return min(self.mends, key=lambda mend: mend.doubt).edit

    @property
    def is_clear(self) -> bool:
        """The best is a mend and no rewriting, and none of another line comes near it."""
        if self.best.cost >= RARE:
            return False
        least = min(mend.doubt for mend in self.mends)
        near = (mend.edit for mend in self.mends if mend.doubt < least + MARGIN)
        return all(set(self.best.lines) & set(edit.lines) for edit in near)


class Search:
    def __init__(self, bench: Bench, right: RightAnswer, program: Program) -> None:
        self._bench, self._right, self._program = bench, right, program
        self._given = {case: set(leaves(gist(case.args))) for case in bench.cases}
        self._others = [case for case in bench.cases if case not in right.cases]
        self.trace = bench.trace(program, right.cases)
        self._standings = standings(self.trace, right)
        self._used = self._standings.keys() - unread(self.trace)

    def faults(self) -> list[Edit]:
        """The edits whose lines can be blamed."""
        start = self._weigh(self._program, ())
        order = itertools.count()
        waiting = [(0.0, next(order), start)]
        best: tuple[Lead, Round] | None = None
        last_step = BUDGET
        while waiting and self._bench.steps < last_step:
            *_, lead = heapq.heappop(waiting)
            found = self._round(lead, LATER_ROUND if lead.edits else FIRST_ROUND)
            if found.mends:
                if best is None or _doubt_of(lead, found) < _doubt_of(*best):
                    best = lead, found
                if found.best.cost <= DEAR:
                    break
                last_step = min(last_step, self._bench.steps + 2 * LATER_ROUND)
            if len(lead.edits) + 1 < MOST_EDITS:
                for further in found.leads:
                    heapq.heappush(waiting, (-further.promise, next(order), further))
        return self._confirmed(best[0].edits, best[1]) if best else []

    def _confirmed(self, earlier: tuple[Edit, ...], last: Round) -> list[Edit]:
        """An earlier edit was only a guess. With the others made, search for that slip alone."""
        edits, clear = [*earlier, last.best], [True] * len(earlier) + [last.is_clear]
        for place in range(len(earlier)):
            others = [edit for edit in edits if edit is not edits[place]]
            if not (program := _with_edits(self._program, others)):
                continue
            lead = self._weigh(program, tuple(others))
            if self._first_failure(lead) is None:
                clear[place] = False
            elif (found := self._round(lead, LATER_ROUND, edits[place])).mends:
                edits[place], clear[place] = found.best, found.is_clear
        return list(itertools.compress(edits, clear))

    def _round(self, lead: Lead, steps: int, known: Edit | None = None) -> Round:
        """Try single edits, the likeliest first, until those that are left can hardly compete."""
        bench, found = self._bench, Round()
        failure = self._first_failure(lead)
        if failure is None:
            return found
        ranked = self._ranked(lead.program, failure.case)
        if known and known.fits(lead.program):
            ranked.insert(0, (known.cost, known))
        last_step, last_rank = bench.steps + steps, float("inf")
        before = self._merit(failure, lead.program)
        gains: dict[object, tuple[float, Edit]] = {}
        mended: dict[tuple[int, ...], float] = {}
        previews = Previews(
            bench, lead.program, failure.case, self._right.met.get(failure.case, ())
        )
        order = itertools.count()
        queue: list[tuple[float, int, Edit, Preview | None]] = [
            (rank, next(order), edit, None) for rank, edit in ranked
        ]
        heapq.heapify(queue)
        ranks = {edit: rank for rank, edit in ranked}
        useless: set[object] = set()
        while queue:
            rank, _, edit, preview = heapq.heappop(queue)
            if rank > last_rank or bench.steps > last_step:
                break
            if edit.cost > mended.get(edit.lines, edit.cost):
                continue
            if preview is None:
                if preview := previews.of(edit):
                    heapq.heappush(queue, (rank + preview.delay, next(order), edit, preview))
                continue
            if preview.effect in useless:
                continue
            try:
                program = edit.applied_to(lead.program)
            except SyntaxError:
                continue
            outcome = bench.attempt(program, failure.case)
            if preview.effect and not outcome.passed:
                useless.add(preview.effect)
            if outcome.passed and self._passes(program, failure.case):
                if (doubt := self._doubt(program)) is not None:
                    found.mends.append(Mend(edit, (edit.cost + ranks[edit]) / 2 + doubt))
                    mended[edit.lines] = edit.cost + 0.5
                    last_rank = min(last_rank, max(rank, edit.cost) + LOOK_FURTHER)
            elif (gain := self._merit(outcome, program) - before) > LEAST_GAIN:
                behaviour = (edit.lines, outcome.passed and edit, round(gain, 6))
                gains.setdefault(behaviour, (gain - COST_IN_MERIT * rank, edit))
        if not found.mends or found.best.cost > DEAR:
            best = sorted(gains.values(), key=lambda pair: -pair[0])[:LEADS_WEIGHED]
            found.leads = self._leads(lead, [edit for _, edit in best])
        return found

    def _ranked(self, program: Program, failing: Case) -> list[tuple[float, Edit]]:
        bench, right = self._bench, self._right
        trace = self.trace if program is self._program else bench.trace(program, right.cases)
        suspects = suspicion(trace, right)
        if failing not in right.cases:
            failing = right.cases[-1]
        edits = list(candidates(trace, failing, right.traces, bench.around))
        bench.steps += STEPS_TO_PROPOSE * len(edits)
        ranks = [(edit.cost - SUSPICION * suspects[edit.statement], edit) for edit in edits]
        return sorted(ranks, key=lambda pair: pair[0])

    def _leads(self, lead: Lead, edits: list[Edit]) -> list[Lead]:
        weighed = [
            self._weigh(edit.applied_to(lead.program), (*lead.edits, edit)) for edit in edits
        ]
        better = [further for further in weighed if further.merit > lead.merit + LEAST_GAIN]
        distinct: dict[object, Lead] = {}
        for further in sorted(better, key=lambda further: -further.promise):
            distinct.setdefault(round(further.merit, 6), further)
        return list(distinct.values())[:LEADS_FOLLOWED]

    def _weigh(self, program: Program, edits: tuple[Edit, ...]) -> Lead:
        outcomes = [self._bench.attempt(program, case) for case in self._right.cases]
        merit = sum(self._merit(outcome, program) for outcome in outcomes) / len(outcomes)
        return Lead(program, edits, outcomes, merit)

    def _first_failure(self, lead: Lead) -> Outcome | None:
        rest = (self._bench.attempt(lead.program, case) for case in self._others)
        return next((x for x in itertools.chain(lead.outcomes, rest) if not x.passed), None)

    def _passes(self, program: Program, passed: Case) -> bool:
        cases = [case for case in (*self._right.cases, *self._others) if case is not passed]
        return all(self._bench.attempt(program, case).passed for case in cases)

    def _merit(self, outcome: Outcome, program: Program) -> float:
        """How much of the output is right, how far the run got, and the right values on its way."""
        if outcome.passed:
            return 5.0
        run, met = outcome.run, self._right.met.get(outcome.case, {})
        seen = {leaf for _, value in run.notes for leaf in leaves(value) if leaf in met}
        seen -= self._given[outcome.case]  # or merely mentioning an argument would be a gain
        telling = sum(map(is_telling, seen))
        found = telling + (len(seen) - telling) / 4
        reach = len({site for site, _ in run.notes}) / len(program.lines) if run.error else 1
        return 2 * outcome.share + min(reach, 1) + 2 * found / (found + len(met) / 2 + 1)

    def _doubt(self, mended: Program) -> float | None:
        """How unlike a right answer it is inside. None if it merely goes round the fault."""
        trace = self._bench.trace(mended, self._right.cases)
        now, idle = standings(trace, self._right), unread(trace)
        if any(now.get(binding) == ASTRAY for binding in idle & self._used):
            return None
        likeness = sum(now.get(binding, ASTRAY) for binding in self._standings)
        return WASTE * (len(idle) + len(list(pointless(trace)))) - LIKENESS * likeness


def _doubt_of(lead: Lead, last: Round) -> float:
    return sum(edit.cost for edit in lead.edits) + min(mend.doubt for mend in last.mends)


def _with_edits(program: Program, edits: Sequence[Edit]) -> Program | None:
    """None if one of them builds on an edit that is not among them."""
    for edit in edits:
        if not edit.fits(program):
            return None
        program = edit.applied_to(program)
    return program
