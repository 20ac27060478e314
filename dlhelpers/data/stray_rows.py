"""Rows that may not be what their place suggests: a total at the foot, an example at the top."""

import math
import re
from collections.abc import Iterator

from .numerals import parse_number
from .tables import TableError, TextTable

LAST_ROWS = 3  # where a summary is looked for
_SUMMARY = re.compile(r"(grand |sub ?)?(totals?|sum|average|mean):?", re.IGNORECASE)


def refuse_summaries(table: TextTable) -> None:
    """A summary has a label such as "Mean", which is also a surname, and the numbers to match."""
    for number, cells in _labelled_rows(table):
        above = [row for n, row in table.rows if n < number and not _SUMMARY.fullmatch(row[0])]
        if _sums_up(cells, above, ".") or _sums_up(cells, above, ","):
            raise TableError(f"Row {number} is a summary ({cells[0]!r}). Delete it.")


def doubts_about_rows(table: TextTable) -> Iterator[str]:
    for number, cells in table.titles:
        if sum(map(bool, cells)) >= len(table.header):
            yield f"Row {number} is above the header, row {table.header_row}, and is left out."
    for number, cells in _labelled_rows(table):
        if cells[0].casefold() != "mean":
            yield f"Row {number} ({cells[0]!r}) is read as an example. If it is none, delete it."


def _labelled_rows(table: TextTable) -> Iterator[tuple[int, list[str]]]:
    """The last rows that start with a summary's label, which no other row has."""
    labels = [cells[0] for _, cells in table.rows]
    for number, cells in table.rows[-LAST_ROWS:]:
        if _SUMMARY.fullmatch(cells[0]) and labels.count(cells[0]) == 1:
            yield number, cells


def _sums_up(cells: list[str], above: list[list[str]], decimal: str) -> bool:
    """Whether most of a row's numbers are within 1 % of their column's sum or mean."""
    matches = []
    for place, cell in enumerate(cells):
        value = parse_number(cell, decimal)
        if value is None:
            continue
        readings = (parse_number(row[place], decimal) for row in above)
        numbers = [number for number in readings if number is not None]
        if len(numbers) > 1:
            summaries = sum(numbers), sum(numbers) / len(numbers)
            matches.append(any(math.isclose(value, s, rel_tol=0.01) for s in summaries))
    return 2 * sum(matches) > len(matches)
