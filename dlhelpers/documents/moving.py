"""An answer follows its exercise to another lesson.

On its way it is a cell that says where it is from. The cell that takes it in keeps its checksum as
a receipt, so that it is delivered once, however often it is sent.
"""

from collections.abc import Sequence

from .alignment import function_of, is_answer
from .cells import holds_work, is_untouched, name_of, new_cell
from .document import Cell, checksum, section
from .excerpts import around_function, needed_definitions


def was_set_in(theirs: Sequence[Cell], answer: Cell) -> bool:
    """Tell whether their notebook once set this exercise. A cell pasted in has a new id."""
    name = name_of(answer)
    if answer["cell_type"] != "code":
        return any(name_of(cell) == name for cell in theirs)
    return any(cell.get("id") == name or name_of(cell) == f"check_{name}" for cell in theirs)


def departures(
    theirs: Sequence[Cell], lesson: str, answer: Cell, new_home: Sequence[Cell]
) -> list[Cell]:
    """Their attempts at an exercise that is now in `new_home`, each with the helpers it needs."""
    code = [cell for cell in theirs if cell["cell_type"] == "code" and not is_untouched(cell)]
    own = [cell for cell in code if not is_answer(cell)]
    given = [cell["source"] for cell in new_home if cell["cell_type"] == "code"]
    leaving = []
    for cell in theirs:
        if name_of(cell) == answer["id"] and holds_work(cell, answer):
            source, facts = cell["source"], section(cell, "dlhelpers")
        elif function_of(answer) and cell in own:
            source, facts = around_function(cell["source"], function_of(answer))[1], {}
        else:
            continue
        if source or cell.get("attachments"):
            if helpers := needed_definitions([source], [c["source"] for c in own], given):
                source = f"{helpers}\n\n\n{source}"
            parcel = new_cell(answer["cell_type"], source, cell.get("attachments"))
            parcel["metadata"]["dlhelpers"] = facts | {"id": answer["id"], "from": lesson}
            leaving.append(parcel)
    return leaving


def receipts(cell: Cell) -> list[str]:
    kept = section(cell, "dlhelpers").get("received")
    return list(map(str, kept)) if isinstance(kept, list) else []


def has_received(cell: Cell, parcel: Cell) -> bool:
    return name_of(cell) == name_of(parcel) and checksum(parcel["source"]) in receipts(cell)
