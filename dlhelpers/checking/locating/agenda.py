"""The edits that wait to be tried, without those that could hardly beat a mend already found."""

import ast
import heapq
import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .edit import LIKELY, USUAL, Edit
from .previews import Preview
from .rivals import is_a_likely_rival

LOOK_FURTHER, RIVAL = 0.5, 0.5  # in the units of an edit's cost
FIRST = -10.0  # a rank


class Entry(NamedTuple):
    rank: float
    order: int
    edit: Edit
    preview: Preview | None


class Agenda:
    def __init__(self, ranked: Iterable[tuple[float, Edit]]) -> None:
        self._order = itertools.count()
        self._heap = [Entry(rank, next(self._order), edit, None) for rank, edit in ranked]
        self._edits = [entry.edit for entry in self._heap]
        self._promoted: set[tuple[int, ...]] = set()
        self._tried: set[Edit] = set()
        heapq.heapify(self._heap)
        self._last_rank = self._dearest = math.inf
        self._mended: dict[tuple[int, ...], float] = {}  # the cost of these lines' best mend
        self._neighbours: set[ast.stmt] = set()
        self._unrivalled: tuple[int, ...] | None = None
        self._deferred: list[Entry] = []

    def __iter__(self) -> Iterator[Entry]:
        while self._heap:
            entry = heapq.heappop(self._heap)
            if entry.edit in self._tried or not self._may_compete(entry.rank, entry.edit):
                continue
            if entry.edit.lines == self._unrivalled:
                self._deferred.append(entry)
                continue
            if entry.preview:
                self._tried.add(entry.edit)
            yield entry

    def put_first(self, edit: Edit) -> None:
        heapq.heappush(self._heap, Entry(FIRST + edit.cost, next(self._order), edit, None))

    def postpone(self, entry: Entry, preview: Preview, patience: float) -> None:
        """With more patience, an edit that previews badly waits longer."""
        later = Entry(entry.rank + patience * preview.delay, next(self._order), entry.edit, preview)
        heapq.heappush(self._heap, later)

    def note_mend(self, edit: Edit, cost: float, is_plausible: bool) -> None:
        """A better mend of the same line matters only once another line has one."""
        self._mended[edit.lines] = min(cost, self._mended.get(edit.lines, math.inf))
        if len(self._mended) > 1:
            self._unrivalled = None
            while self._deferred:
                heapq.heappush(self._heap, self._deferred.pop())
        elif is_plausible:
            self._unrivalled = edit.lines

    def narrow(self, mend: Entry, cost: float, neighbours: set[ast.stmt]) -> None:
        """From now on, look only for this mend's rivals, and hardest among its neighbours.

        `cost` is that of a plain edit which would be as doubtful as the mend.
        """
        self._last_rank = min(self._last_rank, max(mend.rank, cost) + LOOK_FURTHER)
        self._dearest = min(self._dearest, cost)
        self._neighbours |= neighbours
        if mend.edit.lines not in self._promoted:
            self._promoted.add(mend.edit.lines)
            for edit in self._edits:
                if edit.statement in neighbours and is_a_likely_rival(edit, mend.edit):
                    self.put_first(edit)

    def _may_compete(self, rank: float, edit: Edit) -> bool:
        if edit.cost > min(self._dearest, self._mended.get(edit.lines, math.inf)) + RIVAL:
            return False
        if rank <= self._last_rank:
            return True
        if edit.statement not in self._neighbours:
            return False
        is_as_likely = edit.cost <= min(max(USUAL, self._dearest), LIKELY)
        return is_as_likely or rank < self._last_rank + LOOK_FURTHER
