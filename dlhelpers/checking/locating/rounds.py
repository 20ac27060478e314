"""One round of the search: single edits of one program, tried on a case that it fails."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .agenda import Agenda, Entry
from .bench import Outcome
from .doubts import WEIGHTS
from .edit import USUAL, Edit
from .explanations import Explanation
from .gists import gist
from .judge import COST_IN_MERIT, LEAST_GAIN, Judge, Lead
from .previews import Preview, Previews
from .program import Program
from .rivals import at_the_source
from .suspicion import neighbours

STEPS_FOR_RIVALS = {0.35: 8_000, 0.9: 18_000, math.inf: 70_000}  # up to each awkwardness
MOST_SLACK = 1.5  # in the units of an edit's cost
LEADS_WEIGHED, WISER_WEIGHED, USUAL_WEIGHED = 12, 6, 6


class _Attempt(NamedTuple):
    edit: Edit
    rank: float
    gain: float  # in merit
    insight: float  # likewise


class Round:
    def __init__(
        self, judge: Judge, lead: Lead, failure: Outcome, ranked: Iterable[tuple[float, Edit]]
    ) -> None:
        self.mends: list[Explanation] = []
        self._judge, self._lead, self._case = judge, lead, failure.case
        self._merit = judge.merit(failure, lead.program)
        self._insight = judge.insight(failure)
        self._agenda = Agenda(ranked)
        self._useless: set[object] = set()  # effects that have been seen to fail
        self._attempts: dict[object, _Attempt] = {}  # the first of each harmless behaviour
        self._last_step = 0.0
        self._scale = judge.dearness(failure.case)
        self._patience = 2 if lead.edits else 1  # a second slip has more edits in its way

    def play(self, steps: float) -> None:
        bench, met = self._judge.bench, self._judge.right.met.get(self._case, ())
        self._last_step = bench.steps + self._scale * steps
        previews = Previews(bench, self._lead.program, self._case, met)
        for entry in self._agenda:
            if bench.steps > self._last_step:
                break
            if entry.preview:
                self._try(entry, entry.preview)
            elif preview := previews.of(entry.edit):
                self._agenda.postpone(entry, preview, self._patience)

    def leads(self) -> list[Lead]:
        """The edits to build on, weighed on more cases: the promising, and the merely usual."""
        lead = self._lead
        attempts = list(self._attempts.values())
        nearer = [attempt for attempt in attempts if attempt.gain > LEAST_GAIN]
        nearer.sort(key=lambda attempt: COST_IN_MERIT * attempt.rank - attempt.gain)
        wiser = [attempt for attempt in attempts if attempt.insight > LEAST_GAIN]
        wiser.sort(key=lambda attempt: COST_IN_MERIT * attempt.rank - attempt.insight)
        usual = [attempt for attempt in attempts if attempt.edit.cost <= USUAL and not lead.edits]
        chosen = [
            *_spread(nearer, LEADS_WEIGHED),
            *_spread(wiser, WISER_WEIGHED),
            *_spread(usual, USUAL_WEIGHED),
        ]
        weighed = [
            self._judge.weigh(edit.applied_to(lead.program), (*lead.edits, edit))
            for edit in dict.fromkeys(attempt.edit for attempt in chosen)
        ]
        distinct: dict[object, Lead] = {}
        for further in sorted(weighed, key=lambda further: -further.promise):
            outputs = tuple(gist(outcome.run.value) for outcome in further.outcomes)
            distinct.setdefault((round(further.merit, 6), outputs), further)
        return [further for further in distinct.values() if further.merit > lead.merit - LEAST_GAIN]

    def _try(self, entry: Entry, preview: Preview) -> None:
        judge, edit = self._judge, entry.edit
        if preview.effect in self._useless:
            return
        try:
            program = edit.applied_to(self._lead.program)
        except SyntaxError:
            return
        outcome = judge.bench.attempt(program, self._case)
        if preview.effect and not outcome.passed:
            self._useless.add(preview.effect)
        if outcome.passed and judge.passes_the_rest(program, self._case):
            self._add_mend(entry, program)
        elif (gain := judge.merit(outcome, program) - self._merit) > -LEAST_GAIN:
            output = edit if outcome.passed else gist(outcome.run.value)
            behaviour = (edit.lines, round(gain, 6), output)
            if behaviour not in self._attempts:
                insight = judge.insight(outcome) - self._insight
                self._attempts[behaviour] = _Attempt(edit, entry.rank, gain, insight)

    def _add_mend(self, entry: Entry, mended: Program) -> None:
        lead, edit = self._lead, entry.edit
        mend = self._judge.explanation(mended, (*lead.edits, edit))
        if all(mend.doubt < other.doubt for other in self.mends):
            self._allow_for_rivals(mend)
        self.mends.append(mend)
        cost = edit.cost + min(mend.awkwardness / WEIGHTS["cost"], MOST_SLACK)
        self._agenda.note_mend(edit, cost, mend.is_plausible)
        for rival in at_the_source(edit, lead.program):
            self._agenda.put_first(rival)
        if mend.is_plausible:
            self._agenda.narrow(entry, cost, neighbours(edit.statement, lead.program))

    def _allow_for_rivals(self, best: Explanation) -> None:
        now = self._judge.bench.steps
        steps = next(steps for most, steps in STEPS_FOR_RIVALS.items() if best.awkwardness < most)
        if best.is_convincing:
            self._last_step = now + self._scale * self._patience * steps
        else:
            self._last_step = max(self._last_step, now + max(STEPS_FOR_RIVALS.values()))


def _spread(attempts: list[_Attempt], count: int) -> list[_Attempt]:
    """The first few, but not too many on one line."""
    chosen: list[_Attempt] = []
    for attempt in attempts:
        if len(chosen) == count:
            break
        if sum(other.edit.lines == attempt.edit.lines for other in chosen) < count // 3:
            chosen.append(attempt)
    return chosen
