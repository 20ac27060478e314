"""Weigh the ways to mend an answer against each other, and against there being a better one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .doubts import OF_ANY_EDIT, Signs, doubt_from
from .edit import LIKELY, Edit

UNFOUND = 8.8  # the strain at which a mend is no likelier than one that the search has missed
ODDNESS_UNFOUND = 0.7  # the share of the least oddness that such a mend would leave too
PLAUSIBLE, VERY_ODD = 6.5, 6.5
CONVINCING_ALONE, CONVINCING_TOGETHER = 4.2, 5.8  # the strain of one edit, and of several
DEAREST_CONVINCING = LIKELY + 0.25
SURE = 0.8


@dataclass(frozen=True)
class Explanation:
    """Edits with which every case is passed."""

    edits: tuple[Edit, ...]
    strains: Signs  # in the edits, and in what they do to the rest of the answer
    oddities: Signs  # what is still odd inside it

    @property
    def strain(self) -> float:
        return doubt_from(self.strains)

    @property
    def oddness(self) -> float:
        return doubt_from(self.oddities)

    @property
    def doubt(self) -> float:
        return self.strain + self.oddness

    @property
    def awkwardness(self) -> float:
        """The signs, beyond those of any edit, that a better mend is still to be found."""
        unusual = {sign: count for sign, count in self.strains.items() if sign not in OF_ANY_EDIT}
        return doubt_from(unusual) + (self.oddness > VERY_ODD)

    @property
    def is_plausible(self) -> bool:
        return self.strain < PLAUSIBLE

    @property
    def is_convincing(self) -> bool:
        """So that no more slips need be looked for."""
        most = CONVINCING_ALONE if len(self.edits) == 1 else CONVINCING_TOGETHER
        return self.strain < most and all(edit.cost <= DEAREST_CONVINCING for edit in self.edits)

    @property
    def lines(self) -> frozenset[int]:
        return frozenset(line for edit in self.edits for line in edit.lines)


def blamed(explanations: Sequence[Explanation]) -> dict[int, Edit]:
    """The likeliest explanation's lines, as far as they are sure, each with its edit."""
    if not explanations:
        return {}
    in_order = sorted(explanations, key=lambda explanation: explanation.doubt)
    best = in_order[0]
    odds: dict[frozenset[int], float] = {}
    for explanation in in_order:
        odds.setdefault(explanation.lines, math.exp(best.doubt - explanation.doubt))
    unfound = UNFOUND + ODDNESS_UNFOUND * min(explanation.oddness for explanation in explanations)
    total = sum(odds.values()) + math.exp(best.doubt - unfound)

    def is_sure(line: int) -> bool:
        return sum(odds[lines] for lines in odds if line in lines) > SURE * total

    return {line: edit for edit in best.edits for line in edit.lines if is_sure(line)}
