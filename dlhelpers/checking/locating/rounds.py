"""One round of the search: single edits of one program, tried on a case that it fails."""

from collections.abc import Iterable

from .agenda import Agenda, Entry
from .bench import Outcome
from .edit import Edit
from .explanations import Explanation
from .judge import COST_IN_MERIT, LEAST_GAIN, Judge, Lead
from .previews import Preview, Previews
from .program import Program
from .suspicion import neighbours

STEPS_FOR_RIVALS = 50_000
LEADS_WEIGHED, LEADS_FOLLOWED = 16, 4


class Round:
    def __init__(
        self, judge: Judge, lead: Lead, failure: Outcome, ranked: Iterable[tuple[float, Edit]]
    ) -> None:
        self.mends: list[Explanation] = []
        self._judge, self._lead, self._case = judge, lead, failure.case
        self._merit = judge.merit(failure, lead.program)
        self._agenda = Agenda(ranked)
        self._useless: set[object] = set()  # effects that have been seen to fail
        self._gains: dict[object, tuple[float, Edit]] = {}  # the first edit of each behaviour
        self._last_step = 0.0

    def play(self, steps: float) -> None:
        bench, met = self._judge.bench, self._judge.right.met.get(self._case, ())
        self._last_step = bench.steps + steps
        previews = Previews(bench, self._lead.program, self._case, met)
        for entry in self._agenda:
            if bench.steps > self._last_step:
                break
            if entry.preview:
                self._try(entry, entry.preview)
            elif preview := previews.of(entry.edit):
                self._agenda.postpone(entry, preview)

    def leads(self) -> list[Lead]:
        """The most promising of the edits that came nearer, weighed on more cases."""
        lead = self._lead
        best = sorted(self._gains.values(), key=lambda pair: -pair[0])[:LEADS_WEIGHED]
        weighed = [
            self._judge.weigh(edit.applied_to(lead.program), (*lead.edits, edit))
            for _, edit in best
        ]
        better = [further for further in weighed if further.merit > lead.merit + LEAST_GAIN]
        distinct: dict[float, Lead] = {}
        for further in sorted(better, key=lambda further: -further.promise):
            distinct.setdefault(round(further.merit, 6), further)
        return list(distinct.values())[:LEADS_FOLLOWED]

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
        elif (gain := judge.merit(outcome, program) - self._merit) > LEAST_GAIN:
            behaviour = (edit.lines, edit if outcome.passed else round(gain, 6))
            self._gains.setdefault(behaviour, (gain - COST_IN_MERIT * entry.rank, edit))

    def _add_mend(self, entry: Entry, mended: Program) -> None:
        lead, edit = self._lead, entry.edit
        mend = self._judge.explanation(mended, (*lead.edits, edit))
        if not self.mends:
            self._last_step = max(self._last_step, self._judge.bench.steps + STEPS_FOR_RIVALS)
        self.mends.append(mend)
        self._agenda.note_mend(edit, mend.is_plausible)
        if mend.is_plausible or lead.edits:
            self._agenda.narrow(entry, neighbours(edit.statement, lead.program))
