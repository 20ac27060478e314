"""Weigh the ways to mend an answer against each other, and against there being a better one."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from .doubts import Signs, doubt_from, shares
from .edit import Edit

SURE = 0.83
MOST_ALIKE = 4  # how many mends of the same lines count

Line = TypeVar("Line")


@dataclass(frozen=True)
class Explanation:
    """Edits with which every case is passed."""

    edits: tuple[Edit, ...]
    strains: Signs  # in the edits, and in what they do to the rest of the answer
    oddities: Signs  # what is still odd inside it

    @cached_property
    def doubt(self) -> float:
        return doubt_from(self.strains) + doubt_from(self.oddities)

    @cached_property
    def lines(self) -> frozenset[int]:
        return frozenset(line for edit in self.edits for line in edit.lines)


def blamed(explanations: Sequence[Explanation]) -> dict[int, Edit]:
    """The likeliest explanation's lines, as far as they are sure, each with its edit."""
    if not (kept := contenders(explanations)):
        return {}
    sure = sure_lines([explanation.lines for explanation in kept], _doubts(kept, explanations))
    return {line: edit for edit in kept[0].edits for line in edit.lines if line in sure}


def sure_lines(lines: Sequence[Set[Line]], doubts: Sequence[float]) -> set[Line]:
    """From each explanation's lines and doubt. The last doubt is of one that wasn't found."""
    chances = shares([-doubt for doubt in doubts])[:-1]

    def chance_of(line: Line) -> float:
        return float(chances @ [line in own for own in lines])

    return {line for line in lines[int(chances.argmax())] if chance_of(line) > SURE}


def risk(explanations: Sequence[Explanation]) -> float:
    """The chance that the true mend is none of these."""
    doubts = _doubts(contenders(explanations), explanations)
    return float(shares([-doubt for doubt in doubts])[-1])


def contenders(explanations: Sequence[Explanation]) -> list[Explanation]:
    """The likeliest first. One that was found twice counts once."""
    distinct = {(explanation.lines, explanation.doubt): explanation for explanation in explanations}
    kept: list[Explanation] = []
    for explanation in sorted(distinct.values(), key=lambda explanation: explanation.doubt):
        if sum(other.lines == explanation.lines for other in kept) < MOST_ALIKE:
            kept.append(explanation)
    return kept


def signs_of_the_unfound(explanations: Sequence[Explanation]) -> Signs:
    """What every mend leaves odd may be the learner's style, which the true one would leave too."""
    least = {
        f"{sign} in all": min(explanation.oddities[sign] for explanation in explanations)
        for sign in explanations[0].oddities
    }
    return {"unfound": 1, **least}


def _doubts(kept: Sequence[Explanation], explanations: Sequence[Explanation]) -> list[float]:
    found = [explanation.doubt for explanation in kept]
    return [*found, doubt_from(signs_of_the_unfound(explanations))]
