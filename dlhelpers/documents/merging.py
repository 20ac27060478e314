"""Put a learner's work into the current cells of a lesson. No word of theirs is dropped."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from .alignment import align, grade_id, is_answer, is_blank
from .document import Cell, checksum, section, tags
from .statements import parses


def carry_over(course: Sequence[Cell], theirs: Sequence[Cell]) -> tuple[list[Cell], list[str]]:
    """The merged cells, and notes on what the learner should look at."""
    ids = {cell["id"] for cell in course}
    wanted = [cell for cell in theirs if _our_id(cell) in ids or not _is_untouched(cell)]
    merged: list[tuple[Cell, bool]] = []  # with whether it is the course's
    notes: list[str] = []
    for ours, mine in align(course, wanted).merged():
        if ours and mine:
            merged.append((_renewed(ours, mine), True))
            merged += ((cell, False) for cell in _aftermath(ours, mine, notes))
        elif ours:
            merged.append((ours, True))
        elif mine:
            merged += ((cell, False) for cell in _own(mine, ids, notes))
    unused = (name for n in count(1) if (name := f"own-{n}") not in ids)
    for cell in (cell for cell, is_ours in merged if not is_ours):
        if (
            not re.fullmatch(r"[\w-]{1,64}", name := str(cell.get("id", "")), re.ASCII)
            or name in ids
        ):
            name = next(unused)
        ids.add(name)
        cell["id"] = name
    return [cell for cell, _ in merged], notes


def _our_id(cell: Cell) -> str:
    return str(section(cell, "dlhelpers").get("id", ""))


def _is_untouched(cell: Cell) -> bool:
    """It is as some version of the course wrote it."""
    same = section(cell, "dlhelpers").get("checksum") == checksum(cell["source"])
    return same and not cell.get("attachments")


def _holds_work(ours: Cell, mine: Cell) -> bool:
    return not (_is_untouched(mine) or is_blank(mine["source"], ours))


def _renewed(ours: Cell, mine: Cell) -> Cell:
    """Their answer, or else the course's text. Outputs stay as long as their code does."""
    source = mine["source"] if is_answer(ours) and _holds_work(ours, mine) else ours["source"]
    metadata = mine["metadata"] | ours["metadata"]
    if labels := tags(mine) | tags(ours):
        metadata["tags"] = mine["metadata"]["tags"] if labels == tags(mine) else sorted(labels)
    base = mine if source == mine["source"] else {"attachments": mine.get("attachments")}
    return _whole(base | {"id": ours["id"], "metadata": metadata}, ours["cell_type"], source)


def _aftermath(ours: Cell, mine: Cell, notes: list[str]) -> Iterator[Cell]:
    """What follows a course cell that the learner has written in."""
    if not _holds_work(ours, mine):
        return
    name, stub = ours["id"], section(ours, "dlhelpers")["checksum"]
    if is_answer(ours):
        if section(mine, "dlhelpers").get("checksum", stub) != stub:
            notes.append(f"The exercise {name} has changed. Its new wording follows your answer.")
            head = ours["source"].partition("    # YOUR CODE HERE")[0]
            yield _remark(f"This exercise now reads:\n\n```python\n{head}```")
        return
    if ours["cell_type"] == "code":
        kind = "code" if mine["cell_type"] == "code" and parses(mine["source"]) else "raw"
        heading = (
            ""
            if mine["source"].lstrip().startswith("%%")
            else "# Your version of the cell above.\n"
        )
        kept = _whole(mine | {"id": "", "metadata": {}}, kind, heading + mine["source"])
        kept["metadata"] |= {"tags": sorted(tags(ours))} if tags(ours) else {}
    else:
        known = set(map(str.strip, ours["source"].splitlines())) - {""}
        text = "\n".join(line for line in mine["source"].splitlines() if line.strip() not in known)
        if not text.strip():
            return
        kept = _remark(f"From your version of the cell above:\n\n{text.strip()}")
        kept |= {"attachments": mine["attachments"]} if mine.get("attachments") else {}
    notes.append(f"You had changed the cell {name}. It is restored, and your version follows it.")
    yield kept


def _own(mine: Cell, ids: set[str], notes: list[str]) -> Iterator[Cell]:
    """A cell of their own, a copy of one of ours, or one that the lesson no longer has."""
    metadata = dict(mine["metadata"])
    metadata.pop("nbgrader", None)  # nbgrader stops at a grade_id that it doesn't expect
    if (name := _our_id(mine) or grade_id(mine)) and name not in ids:
        metadata.pop("dlhelpers", None)
        if is_answer(mine):
            notes.append(f"The lesson no longer has {name}. Your answer is kept, under a note.")
            yield _remark(
                "The lesson no longer has this exercise. Your answer to it is kept below."
            )
    yield _whole(mine | {"metadata": metadata}, mine["cell_type"], mine["source"])


def _remark(text: str) -> Cell:
    return _whole({"metadata": {}}, "markdown", f"**Note from the update.** {text}")


def _whole(cell: Cell, kind: str, source: str) -> Cell:
    """With the fields that a cell of this kind must have, and none that it must not."""
    whole = {
        "id": cell.get("id", ""),
        "cell_type": kind,
        "metadata": cell["metadata"],
        "source": source,
    }
    if kind == "code":
        outputs = cell.get("outputs")
        whole["outputs"] = outputs if isinstance(outputs, list) else []
        whole["execution_count"] = cell.get("execution_count")
    elif cell.get("attachments"):
        whole["attachments"] = cell["attachments"]
    return whole
