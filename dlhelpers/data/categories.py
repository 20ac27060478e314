"""Which texts are one category: "Yes" and "yes" are, and the genotypes AA, Aa and aa are not."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from dlhelpers.reference.arrays import Array

from .columns import Column
from .numerals import parse_number
from .tables import normal

MOST_CATEGORIES = 50
_CODE = re.compile(r"\w|((\w)\2++\W?)++", re.IGNORECASE)  # one letter, or repeated ones: AaBb


def find_categories(column: Column, exact: bool) -> list[str]:
    """The categories as they are first spelt, in numerical and then alphabetical order."""
    first: dict[str, str] = {}
    for cell in dict.fromkeys(column.cells):
        first.setdefault(_key(cell, exact), cell)
    return sorted(first.values(), key=lambda c: (parse_number(c, ".") or 0, _loosely(c), c))


def category_numbers(column: Column, categories: Sequence[str], exact: bool) -> Array:
    """Each cell's position among the categories."""
    positions = {_key(category, exact): i for i, category in enumerate(categories)}
    numbers = {cell: positions.get(_key(cell, exact)) for cell in dict.fromkeys(column.cells)}
    for cell, number in numbers.items():
        if number is None:
            raise column.error(
                cell,
                f"the training table has no category {cell[:40]!r}. It has {_quoted(categories)}.",
            )
    return np.array([numbers[cell] for cell in column.cells])


def doubts_about_categories(
    column: Column, categories: Sequence[str], exact: bool
) -> Iterator[str]:
    if broken := next((cell for cell in column.cells if "\n" in cell), None):
        yield (
            f"{column.place(broken)}: quotation marks make one value of {len(broken.splitlines())} "
            "lines. If those lines are rows of their own, remove the marks."
        )
    if exact:
        return
    spellings: dict[str, list[str]] = {}
    for text in dict.fromkeys([*categories, *column.cells]):
        spellings.setdefault(_loosely(text), []).append(text)
    for alike in spellings.values():
        if len(alike) == 1:
            continue
        start = f"In column {column.name!r}, {_quoted(alike)} count as"
        if len({_key(text, exact) for text in alike}) == 1:
            yield f"{start} one category. If they differ, load the table with exact=True."
        else:
            yield f"{start} different categories. If they are, load the table with exact=True."


def _key(text: str, exact: bool) -> str:
    return text if exact or _CODE.fullmatch(text) else _loosely(text)


def _loosely(text: str) -> str:
    return normal(text).rstrip(".\0")


def _quoted(texts: Iterable[str]) -> str:
    return ", ".join(repr(text[:40]) for text in texts)
