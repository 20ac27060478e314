"""Put a learner's work into the current cells of a lesson. No word of theirs is dropped."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from .alignment import Alignment, align, function_of, is_answer, is_written_answer
from .cells import fenced, holds_work, is_untouched, name_of, new_cell, remark, well_formed
from .document import Cell, checksum, section, tags
from .excerpts import around_function, needed_definitions
from .moving import has_received, receipts, was_set_in
from .naming import describe, last_section
from .separating import additions, separate
from .statements import parses


def carry_over(
    course: Sequence[Cell],
    theirs: Sequence[Cell],
    *,
    same_version: bool = False,
    arriving: Sequence[Cell] = (),
    waiting: Collection[str] = (),
) -> tuple[list[Cell], list[str]]:
    """The merged cells, and notes on what the learner should look at.

    With `same_version`, a cell that they lack was deleted, and is not new. `arriving` are answers
    from other lessons. `waiting` names answers that belong elsewhere, and can't go there yet.
    """
    separated, recovered = separate(course, theirs)
    merge = _Merge(course, separated, recovered, same_version, arriving, waiting)
    merge.run()
    return merge.cells, merge.notes


@dataclass
class _Merge:
    course: Sequence[Cell]
    theirs: Sequence[Cell]
    recovered: Collection[str]  # the answers that were taken out of other cells
    same_version: bool
    arriving: Sequence[Cell]
    waiting: Collection[str]
    cells: list[Cell] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    outputs_are_stale: bool = False  # they are, below the first code that changes

    @cached_property
    def by_id(self) -> dict[str, Cell]:
        return {cell["id"]: cell for cell in self.course}

    def run(self) -> None:
        alignment = self._alignment()
        for ours, mine in alignment.merged():
            if ours and is_answer(ours):
                self._add_answer(ours, mine, describe(self.course, ours))
            elif ours:
                self._add_fixed(ours, mine, describe(self.course, ours))
            elif mine:
                self._add_own(mine)
        order = [position for _, position in sorted(alignment.found.items())]
        if self.same_version and not self.recovered and order != sorted(order):
            self.notes.append("The lesson's cells are back in their order.")
        self._give_ids()

    def _alignment(self) -> Alignment:
        kept = [c for c in self.theirs if name_of(c) in self.by_id or not is_untouched(c)]
        alignment = align(self.course, kept)
        for place, position in list(alignment.found.items()):
            is_dropped = name_of(kept[position]) not in ("", *self.by_id)
            if is_dropped and is_written_answer(self.course[place]):
                del alignment.found[place]  # an old text under a new question is no reply to it
        return alignment

    def _add_answer(self, ours: Cell, mine: Cell | None, what: str) -> None:
        if ours["id"] in self.recovered:
            self.notes.append(f"Your answer to {what} was in another cell. It is back in its own.")
        elif mine and mine["cell_type"] != ours["cell_type"]:
            self.notes.append(f"Restored: {what}, which had become another kind of cell.")
        answer, received, others = self._take_in(ours, mine, what)
        if answer is not mine or ours["id"] in self.recovered:
            self.outputs_are_stale |= ours["cell_type"] == "code"
        if answer is None and self.same_version:
            self.notes.append(f"Restored, blank: {what}.")
        is_written = answer is not None and holds_work(answer, ours)
        source = answer["source"] if answer and is_written else ours["source"]
        if answer and answer["cell_type"] == "markdown" and function_of(ours):
            source = re.sub(r"\A#+ (?=def |import |from )", "", source)  # a key made it a heading
        cell = self._add_course_cell(ours, answer, source)
        if received:
            cell["metadata"]["dlhelpers"] = section(ours, "dlhelpers") | {"received": received}
        self.cells += others

        stub = section(ours, "dlhelpers")["checksum"]
        their_stub = section(answer, "dlhelpers").get("checksum", stub) if answer else stub
        if is_written and function_of(ours) and their_stub != stub:
            self.notes.append(f"The wording of {what} has changed. It follows your answer.")
            head = ours["source"].partition("    # YOUR CODE HERE")[0]
            self.cells.append(remark(f"This exercise now reads:\n\n{fenced(head)}"))
            self.outputs_are_stale = True

    def _take_in(
        self, ours: Cell, mine: Cell | None, what: str
    ) -> tuple[Cell | None, list[str], list[Cell]]:
        """The answer that gets the place, its receipts, and remarks that hold any other answers."""
        received = receipts(mine) if mine else []
        parcels = [parcel for parcel in self.arriving if name_of(parcel) == ours["id"]]
        others = []
        for parcel in parcels:
            mark = checksum(parcel["source"])
            if mark in received or any(has_received(later, parcel) for later in parcels):
                continue
            origin = section(parcel, "dlhelpers").get("from")
            note = f"Your answer to {what} has come here from {origin}."
            if mine is None or not holds_work(mine, ours):
                mine = parcel
            elif checksum(mine["source"]) in received:  # it came the same way, and this is newer
                others.append(_shown("Your earlier answer:", mine, ours["cell_type"]))
                mine = parcel
            elif checksum(mine["source"]) != mark:
                others.append(_shown(f"Your answer in {origin} was:", parcel, ours["cell_type"]))
                note += " It is shown under the one that you wrote here."
            received = [*received, *receipts(parcel), mark]
            self.notes.append(note)
        return mine, received, others

    def _add_fixed(self, ours: Cell, mine: Cell | None, what: str) -> None:
        self._add_course_cell(ours, mine, ours["source"])
        if mine is None:
            if self.same_version:
                self.notes.append(f"Restored: {what}.")
        elif holds_work(mine, ours) and _own_words(mine, ours):
            self.notes.append(f"Restored: {what}. What you wrote in it follows it.")
            self._set_aside("the cell above", mine, ours)
        elif mine["cell_type"] != ours["cell_type"] or (
            not is_untouched(mine) and mine["source"].split() != ours["source"].split()
        ):
            self.notes.append(f"Restored: {what}.")

    def _add_course_cell(self, ours: Cell, mine: Cell | None, source: str) -> Cell:
        cell: Cell = ours | {"source": source, "metadata": dict(ours["metadata"])}
        if mine:
            cell["metadata"] = mine["metadata"] | ours["metadata"]
            if tags(mine) >= tags(ours) and tags(mine):
                cell["metadata"]["tags"] = mine["metadata"]["tags"]
            elif tags(mine):
                cell["metadata"]["tags"] = sorted(tags(mine) | tags(ours))
            if is_answer(ours):
                cell["attachments"] = mine.get("attachments")
        if ours["cell_type"] == "code":
            if mine is None or mine["cell_type"] != "code" or mine["source"] != source:
                self.outputs_are_stale = True
            elif is_answer(ours) or not self.outputs_are_stale:
                cell["outputs"] = mine.get("outputs")
                cell["execution_count"] = mine.get("execution_count")
        self.cells.append(well_formed(cell))
        return self.cells[-1]

    def _add_own(self, mine: Cell) -> None:
        """A cell of their own, a copy of one of ours, or one that the lesson no longer has."""
        name = name_of(mine)
        if name in self.waiting:
            self.cells.append(well_formed(mine | {"id": name}))
        elif name in self.by_id:
            self._add_copy(mine, self.by_id[name])
        elif name and is_answer(mine) and was_set_in(self.theirs, mine):
            self._add_dropped_answer(mine)
        elif name and mine.get("id") == name:
            if _own_words(mine, None):
                self.notes.append(
                    "You wrote in a cell that the lesson no longer has. That is kept."
                )
                self._set_aside("a cell that the lesson no longer has", mine, None)
        else:
            self.cells.append(_disowned(mine) if name else well_formed(mine))

    def _add_copy(self, mine: Cell, ours: Cell) -> None:
        """A pasted cell, or a half of one that was split."""
        if is_answer(ours):
            if holds_work(mine, ours):  # a second blank would undo the answer above it
                self.cells.append(_disowned(mine))
        elif mine["source"] == ours["source"] and mine["cell_type"] == ours["cell_type"]:
            self.cells.append(_disowned(mine))
        elif not is_untouched(mine) and _own_words(mine, ours):
            if mine["cell_type"] != "code" or parses(mine["source"]):
                self.cells.append(_disowned(mine))
            else:
                self.notes.append("A copy of a cell had a syntax error. It is kept as text.")
                self._set_aside("a copied cell", mine, ours)

    def _add_dropped_answer(self, mine: Cell) -> None:
        name = name_of(mine)
        what = f"the exercise {name}" if mine["cell_type"] == "code" else "a written question"
        self.notes.append(f"The course no longer has {what}. Your answer is kept, under a note.")
        text = "The course no longer has this exercise. Your answer to it is kept below."
        position = next(n for n, cell in enumerate(self.theirs) if name_of(cell) == name)
        above = [cell for cell in self.theirs[:position] if name_of(cell)]
        if above and above[-1]["cell_type"] == "markdown":
            text += f" It read:\n\n{last_section(above[-1]['source'])}"
        if mine["cell_type"] == "code" and not parses(mine["source"]):
            mine = mine | {"cell_type": "raw"}
        self.cells += [remark(text), _disowned(mine)]

    def _set_aside(self, origin: str, mine: Cell, ours: Cell | None) -> None:
        """Keep what they wrote in a course cell as text, which can't stop Run All.

        Only its attempts at exercises, and the definitions that their code needs, are still run.
        """
        if (ours or mine)["cell_type"] != "code":
            text = f"You wrote in {origin}:\n\n{_own_words(mine, ours)}"
            self.cells.append(remark(text, mine.get("attachments")))
            return
        self.cells.append(_shown(f"Your version of {origin}:", mine, "code"))
        code = [cell for cell in self.theirs if cell["cell_type"] == "code"]
        users = [cell["source"] for cell in code if is_answer(cell) or not name_of(cell)]
        given = [cell["source"] for cell in self.course if cell["cell_type"] == "code"]
        names = filter(None, map(function_of, self.course))
        attempts = [around_function(mine["source"], name)[1] for name in names]
        attempts = [attempt for attempt in attempts if attempt and parses(attempt)]
        needed = needed_definitions([*users, *attempts], [mine["source"]], given)
        if live := "\n\n".join(filter(None, [needed, *attempts])):
            self.cells.append(new_cell("code", f"# From that version, for your own code.\n{live}"))

    def _give_ids(self) -> None:
        taken = set(self.by_id)
        fresh = (f"own-{number}" for number in count(1))
        for cell in self.cells:
            if name_of(cell) in self.by_id:
                continue
            name = cell["id"]
            while not _is_valid_id(name) or name in taken:
                name = next(fresh)
            taken.add(name)
            cell["id"] = name


def _is_valid_id(name: object) -> bool:
    return isinstance(name, str) and re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) is not None


def _own_words(mine: Cell, ours: Cell | None) -> str:
    """The lines that they wrote in one of the course's cells."""
    known = {line.strip() for line in ours["source"].splitlines()} - {""} if ours else set()
    lines = [line for line in additions(mine).splitlines() if line.strip() not in known]
    words = "\n".join(lines).strip()
    return "(a picture)" if mine.get("attachments") and not words else words


def _shown(introduction: str, cell: Cell, kind: str) -> Cell:
    text = fenced(cell["source"]) if kind == "code" else cell["source"]
    return remark(f"{introduction}\n\n{text}", cell.get("attachments"))


def _disowned(cell: Cell) -> Cell:
    """As a cell of their own. nbgrader stops at a grade_id that it doesn't expect."""
    metadata = {k: v for k, v in cell["metadata"].items() if k not in ("dlhelpers", "nbgrader")}
    return well_formed(cell | {"metadata": metadata})
