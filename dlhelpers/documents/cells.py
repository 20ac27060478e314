"""Tell the course's words from a learner's in a cell, and make the cells that an update adds."""

import re

from .alignment import grade_id, is_blank
from .document import Cell, checksum, section


def name_of(cell: Cell) -> str:
    """Which of the course's cells this is, or is a copy of. Empty for a learner's own."""
    return str(section(cell, "dlhelpers").get("id", "")) or grade_id(cell)


def is_untouched(cell: Cell) -> bool:
    """It is as some version of the course wrote it."""
    same = section(cell, "dlhelpers").get("checksum") == checksum(cell["source"])
    return same and not cell.get("attachments")


def holds_work(mine: Cell, ours: Cell) -> bool:
    if mine.get("attachments"):
        return True
    return not (is_untouched(mine) or is_blank(mine["source"], ours))


def new_cell(kind: str, source: str, attachments: object = None) -> Cell:
    return well_formed(
        {"cell_type": kind, "source": source, "metadata": {}, "attachments": attachments}
    )


def remark(text: str, attachments: object = None) -> Cell:
    return new_cell("markdown", f"**Note from the update.** {text}", attachments)


def fenced(code: str) -> str:
    """Markdown that shows this code, whatever is in it."""
    longest = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}python\n{code.rstrip()}\n{fence}"


def well_formed(cell: Cell) -> Cell:
    """With the fields that a cell of its kind must have, and none that it must not."""
    whole = {key: cell[key] for key in ("cell_type", "metadata", "source")}
    whole["id"] = cell.get("id", "")
    if cell["cell_type"] == "code":
        outputs = cell.get("outputs")
        whole["outputs"] = outputs if isinstance(outputs, list) else []
        whole["execution_count"] = cell.get("execution_count")
    elif cell.get("attachments"):
        whole["attachments"] = cell["attachments"]
    return whole
