"""One column of a table, and how its cells become numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dlhelpers.reference.arrays import Array

from .numerals import parse_number
from .tables import TableError, TextTable, normal

_PLACEHOLDER = re.compile(r"|n/?a|nan|null|[?.\-–—]|#[a-z/0]+[!?]?", re.IGNORECASE)


@dataclass
class Column:
    name: str
    cells: list[str]
    rows: list[int]  # each cell's row, as a spreadsheet numbers them

    @cached_property
    def readings(self) -> dict[str, dict[str, float | None]]:
        """Each different cell's value under each decimal mark."""
        return {
            cell: {mark: parse_number(cell, mark) for mark in ".,"}
            for cell in dict.fromkeys(self.cells)
        }

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of the cells that say anything are numbers."""
        placeholders = self.placeholders()
        filled = [cell for cell in self.cells if cell not in placeholders]
        numbers = {c for c, values in self.readings.items() if set(values.values()) != {None}}
        return bool(filled) and 2 * sum(cell in numbers for cell in filled) >= len(filled)

    def placeholders(self) -> set[str]:
        """The cells that people write for a missing value. Beside a plus, a minus is a label."""
        different = set(self.cells)
        found = set(filter(_PLACEHOLDER.fullmatch, different))
        if any(re.fullmatch(r"\++", cell) for cell in different):
            found -= {"-", "–", "—"}
        return found

    def keeping(self, positions: Sequence[int]) -> "Column":
        cells, rows = [self.cells[i] for i in positions], [self.rows[i] for i in positions]
        return Column(self.name, cells, rows)

    def numbers(self, decimal: str, advice: str) -> Array:
        for cell, values in self.readings.items():
            if values[decimal] is None:
                raise self.error(
                    cell,
                    f"{cell[:40]!r} is not a number with the decimal mark {decimal!r}. {advice}",
                )
        return np.array([self.readings[cell][decimal] for cell in self.cells], float)

    def error(self, cell: str, problem: str) -> TableError:
        return TableError(f"{self.place(cell)}: {problem}")

    def place(self, cell: str) -> str:
        return f"Row {self.rows[self.cells.index(cell)]}, column {self.name!r}"


def pick_columns(table: TextTable, names: Sequence[str]) -> list[Column]:
    """The columns of these names, whatever their case and spacing."""
    require_columns(table, names)
    if not table.rows:
        raise TableError("It has a header and no examples.")
    places: dict[str, list[int]] = {}
    for place, heading in enumerate(table.header):
        places.setdefault(normal(heading), []).append(place)
    rows = [number for number, _ in table.rows]
    columns = []
    for key in map(normal, names):
        if len(places[key]) > 1:
            raise TableError(f"It has {len(places[key])} columns with the name {key!r}.")
        (place,) = places[key]
        columns.append(Column(table.header[place], [cells[place] for _, cells in table.rows], rows))
    return columns


def require_columns(table: TextTable, names: Sequence[str]) -> None:
    present = set(map(normal, table.header))
    if absent := [repr(name) for name in dict.fromkeys(names) if normal(name) not in present]:
        raise TableError(
            f"It has no column {' or '.join(absent)}. Its first row has {table.header[:30]}."
        )
