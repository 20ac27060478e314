"""Whether a table's numbers have a decimal point or a decimal comma."""

from collections.abc import Sequence

from .columns import Column


def shown_mark(columns: Sequence[Column]) -> str | None:
    """The mark of the first number that only one convention can read, such as 0,5."""
    for column in columns:
        for values in column.readings.values():
            possible = [mark for mark, value in values.items() if value is not None]
            if len(possible) == 1:
                return possible[0]
    return None


def customary_mark(separator: str) -> str | None:
    """Spreadsheets that write a decimal comma put semicolons between the columns."""
    return None if separator == ";" else "."


def unshown_mark(columns: Sequence[Column], expected: str | None) -> str:
    """The mark for a table that shows none. A number such as 1,250 must have the expected one."""
    for column in columns:
        for cell, values in column.readings.items():
            is_doubtful = values["."] != values[","]
            if is_doubtful and (expected is None or expected not in cell):
                advice = 'Pass decimal="." or "," (to a command, --decimal).'
                raise column.error(cell, f"{cell} can be read in two ways. {advice}")
    return expected or "."
