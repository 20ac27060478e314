"""Missing values: refuse them, or leave their rows out and say what else that may have cost."""

from collections.abc import Iterator

from .categories import MOST_CATEGORIES
from .columns import Column


def without_gaps(
    columns: list[Column], missing: list[str] | None, skip: bool
) -> tuple[list[Column], list[str]]:
    """The columns' complete rows, and any warnings. The target is the last column."""
    markers = [c.placeholders() if missing is None else {"", *missing} for c in columns]
    gaps: dict[int, Column] = {}  # for each incomplete row's position, its first column with one
    for column, marks in zip(columns, markers, strict=True):
        for position, cell in enumerate(column.cells):
            if cell in marks:
                gaps.setdefault(position, column)
    if not gaps:
        return columns, []

    m = len(columns[0].cells)
    if not skip or len(gaps) == m:
        first = min(gaps)
        column, cell = gaps[first], gaps[first].cells[first]
        shown = f" ({cell})" if cell else ""
        advice = "Fill them in." if skip else "Fill them in, or pass skip_incomplete=True."
        if cell and missing is None and not column.is_numeric:
            advice += f" If {cell!r} is a category, pass missing=[]."
        raise column.error(
            cell, f"the value is missing{shown}. {len(gaps)} of {m} rows have a gap. {advice}"
        )

    kept = [position for position in range(m) if position not in gaps]
    complete = [column.keeping(kept) for column in columns]
    doubts = list(_lost_classes(columns[-1], complete[-1], markers[-1]))
    if missing is None:
        for column, marks in zip(columns, markers, strict=True):
            doubts += _possible_categories(column, marks)
    return complete, doubts


def _lost_classes(before: Column, after: Column, markers: set[str]) -> Iterator[str]:
    values = set(before.cells)
    is_quantity = before.is_numeric and len(values) > MOST_CATEGORIES
    lost = values - set(after.cells) - markers
    if lost and not is_quantity:
        names = ", ".join(repr(cell[:40]) for cell in sorted(lost)[:10])
        yield f"No row is left in which {before.name!r} is {names}: each of them had a gap."


def _possible_categories(column: Column, markers: set[str]) -> Iterator[str]:
    """Among words, NA may be North America."""
    if column.is_numeric:
        return
    for marker in sorted(markers - {""}):
        yield (
            f"In column {column.name!r}, {marker!r} is taken for a missing value, which leaves out "
            f"{column.cells.count(marker)} of {len(column.cells)} rows. If it is a category, pass "
            f"missing=[]. If it is not, pass missing=[{marker!r}]."
        )
