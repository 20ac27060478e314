"""One round of the search: single edits of one program, tried on a case that it fails."""

import math
from collections import deque
from collections.abc import Iterable

from .bench import Outcome
from .edit import Edit
from .explanations import Explanation
from .judge import Judge
from .leads import Lead, progress
from .previews import Previews
from .suspicion import neighbours
from .trees import names_bound

# Once there is a mend, what is added to another edit's surprise, or taken off it.
SAME_LINE, ELSEWHERE, A_USE, SAME_CHANGE = 3.0, 1.0, 1.5, 3.0


class Round:
    def __init__(self, judge: Judge, lead: Lead, failure: Outcome, edits: Iterable[Edit]) -> None:
        """The edits come likeliest first."""
        self.lead, self._judge, self._case = lead, judge, failure.case
        self._before = judge.nearness(failure, lead.program)
        self._waiting = deque((edit.surprise, edit) for edit in edits)
        self._mends: list[Edit] = []
        self._previews = Previews(judge.bench, lead.program, failure.case)
        self._useless: set[object] = set()  # effects that have been seen to fail

    @property
    def remoteness(self) -> float:
        """Minus the logarithm of the chance that its next edit completes a mend."""
        return self.lead.remoteness + self._waiting[0][0] if self._waiting else math.inf

    def try_next(self) -> Explanation | Lead | None:
        """A mend, something to build on, or nothing of use."""
        judge, (_, edit) = self._judge, self._waiting.popleft()
        preview = self._previews.of(edit)
        if not preview or preview.effect in self._useless:
            return None
        try:
            program = edit.applied_to(self.lead.program)
        except SyntaxError:
            return None
        outcome, edits = judge.bench.attempt(program, self._case), (*self.lead.edits, edit)
        if outcome.passed and judge.passes_the_rest(program, self._case):
            self._favour_rivals(edit)
            return judge.explanation(program, edits)
        if preview.effect and not outcome.passed:
            self._useless.add(preview.effect)
        after = judge.nearness(outcome, program)
        remoteness = self.lead.remoteness + progress(edit, self._before, after)
        return Lead(program, edits, remoteness, after.behaviour)

    def _favour_rivals(self, mend: Edit) -> None:
        """A value can be put right where it is made or where it is used, and often in one way."""
        if any(mend.lines == other.lines for other in self._mends):
            return
        self._mends.append(mend)
        mended = {edit.lines for edit in self._mends}
        near = {node for x in self._mends for node in neighbours(x.statement, self.lead.program)}
        templates = {edit.template for edit in self._mends if edit.template}
        made = {name for edit in self._mends for name in names_bound(edit.statement)}

        def adjusted(edit: Edit) -> float:
            if edit.lines in mended:
                return edit.surprise + SAME_LINE * (len(mended) == 1)
            if edit.statement not in near:
                return edit.surprise + ELSEWHERE
            is_a_use = getattr(next(iter(edit.changes)), "id", None) in made
            return edit.surprise - A_USE * is_a_use - SAME_CHANGE * (edit.template in templates)

        waiting = ((adjusted(edit), edit) for _, edit in self._waiting)
        self._waiting = deque(sorted(waiting, key=lambda pair: pair[0]))
