"""Weigh the ways to mend an answer against each other, and against there being a better one.

Doubt is on a logarithmic scale: with one more of it, an explanation is e times less likely.
"""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass

from .edit import POSSIBLE, Edit
from .trees import HOLE

FOR_COST, FOR_RARITY, FOR_ADDING, FOR_PATCHING = 1.2, 1.0, 0.7, 0.3
UNFOUND = 7.3  # the strain at which a mend is no likelier than one that the search has missed
PLAUSIBLE = 5.8
SURE = 0.7


@dataclass(frozen=True)
class Explanation:
    """Edits with which every case is passed."""

    edits: tuple[Edit, ...]
    upheaval: float  # what they do to the rest of the answer
    oddness: float  # what is still odd inside it

    @property
    def strain(self) -> float:
        return self.upheaval + sum(map(_doubt_of, self.edits))

    @property
    def doubt(self) -> float:
        return self.strain + self.oddness

    @property
    def is_plausible(self) -> bool:
        return self.strain < PLAUSIBLE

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
    unfound = UNFOUND + min(explanation.oddness for explanation in explanations)
    total = sum(odds.values()) + math.exp(best.doubt - unfound)

    def is_sure(line: int) -> bool:
        return sum(odds[lines] for lines in odds if line in lines) > SURE * total

    return {line: edit for edit in best.edits for line in edit.lines if is_sure(line)}


def _doubt_of(edit: Edit) -> float:
    doubt = FOR_COST * edit.cost + FOR_RARITY * max(0, edit.cost - POSSIBLE)
    if edit.adds:
        doubt += FOR_ADDING
    if _patches_a_variable(edit):
        doubt += FOR_PATCHING
    return doubt


def _patches_a_variable(edit: Edit) -> bool:
    """As in `x` to `-x`, where x is used. The slip is more often where x is made."""
    old, new = next(iter(edit.changes.items()))
    return isinstance(old, ast.Name) and isinstance(new, str) and HOLE in new
