"""The results of a sweep: one row for each run, and one column for each setting and score."""

from html import escape
from typing import Any

import numpy as np

from dlhelpers.reference.arrays import Array

from .network import Network

ROWS_SHOWN = 40


class Row(dict[str, Any]):
    """A run's settings, seed and scores. `diverged` is the step at which it did, or None."""

    setting: dict[str, Any]  # only what was varied, ready to hand to `train`
    network: Network
    costs: Array


class Table(list[Row]):
    """A list of dictionaries, so csv.DictWriter and pandas.DataFrame take it as it is."""

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self]

    def where(self, **wanted: Any) -> "Table":
        return Table(
            r for r in self if all(np.array_equal(r.get(k, ()), v) for k, v in wanted.items())
        )

    def best_setting(self, cost: str = "validation_cost") -> dict[str, Any]:
        """The setting with the lowest mean cost over its seeds. One that ever diverged loses."""
        runs: dict[str, list[Row]] = {}
        for row in self:
            if cost not in row:
                raise ValueError(f"The table has no column {cost!r}. Give sweep validation=(X, Y).")
            runs.setdefault(repr(row.setting), []).append(row)
        sound = [rows for rows in runs.values() if not any(row["diverged"] for row in rows)]
        if not sound:
            raise ValueError("Every setting diverged. Try smaller learning rates.")
        return min(sound, key=lambda rows: float(np.mean([row[cost] for row in rows])))[0].setting

    def _cells(self) -> list[list[str]]:
        names = list(dict.fromkeys(name for row in self for name in row))
        rows = [[_text(row.get(name)) for name in names] for row in self[:ROWS_SHOWN]]
        if len(self) > ROWS_SHOWN:
            blanks = [""] * (len(names) - 1)
            rows.append([f"and {len(self) - ROWS_SHOWN} more", *blanks])
        return [names, *rows]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        names, *rows = self._cells()
        head = "".join(f"<th>{escape(name)}</th>" for name in names)
        body = "".join(f"<tr>{''.join(f'<td>{escape(x)}</td>' for x in row)}</tr>" for row in rows)
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.3g}" if isinstance(value, float | np.floating) else str(value)
