"""What a table's columns are, so that new rows can be turned into the same X."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any, Self

import numpy as np

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_choice

from .categories import category_numbers, doubts_about_categories
from .columns import Column, pick_columns
from .decimal_mark import customary_mark, shown_mark, unshown_mark
from .stray_rows import doubts_about_rows, refuse_summaries
from .tables import TableError, naming, normal, read_table, warn

MOST_VALUES = 20_000_000


@dataclass(frozen=True)
class Field:
    name: str
    categories: tuple[str, ...] = ()  # none if it holds numbers
    exact: bool = False  # whether every difference in spelling makes another category

    def __post_init__(self) -> None:
        if not all(isinstance(text, str) for text in (self.name, *self.categories)):
            raise TypeError("The names of columns and categories should be text.")

    @property
    def features(self) -> list[str]:
        return [f"{self.name} = {category}" for category in self.categories] or [self.name]

    def read(self, column: Column, decimal: str, advice: str) -> Array:
        """Each cell's number, or its category's. The advice is for a cell that is no number."""
        if self.categories:
            return category_numbers(column, self.categories, self.exact)
        return column.numbers(decimal, advice)

    def doubts(self, column: Column) -> Iterator[str]:
        if self.categories:
            yield from doubts_about_categories(column, self.categories, self.exact)


@dataclass(frozen=True)
class Schema:
    inputs: tuple[Field, ...]
    target: Field
    separator: str
    decimal: str | None  # None if the table did not show it

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        fields = [*stored["inputs"], stored["target"]]
        *inputs, target = (Field(f["name"], tuple(f["categories"]), f["exact"]) for f in fields)
        if stored["decimal"] is not None:
            require_choice("decimal", stored["decimal"], (".", ","))
        return cls(tuple(inputs), target, stored["separator"], stored["decimal"])

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def features(self) -> list[str]:
        """The name of each row of X."""
        return [feature for field in self.inputs for feature in field.features]

    def encode(self, values: Sequence[Array]) -> Array:
        """X, from what `Field.read` gave for each input. Categories become one-hot rows."""
        if len(self.features) * len(values[0]) > MOST_VALUES:
            raise TableError(f"X would have more than the limit of {MOST_VALUES:,} values.")
        blocks = []
        for field, row in zip(self.inputs, values, strict=True):
            if field.categories:
                blocks.append(np.arange(len(field.categories))[:, None] == row)
            else:
                blocks.append(row)
        return np.vstack(blocks).astype(float)

    def read(
        self, path: str | PathLike[str], decimal: str | None = None, encoding: str = "utf-8-sig"
    ) -> tuple[Array, list[int]]:
        """X for a file of new rows, and each row's number as a spreadsheet shows it."""
        if decimal is not None:
            require_choice("decimal", decimal, (".", ","))
        names = [field.name for field in self.inputs]
        keys = set(map(normal, names))
        with naming(path):
            table = read_table(path, lambda row: not keys.isdisjoint(map(normal, row)), encoding)
            columns = pick_columns(table, names)
            refuse_summaries(table)
            pairs = list(zip(self.inputs, columns, strict=True))
            for column in columns:
                if "" in column.cells:
                    raise column.error("", "the value is missing. Fill it in, or delete the row.")
            numeric = [column for field, column in pairs if not field.categories]
            decimal = decimal or shown_mark(numeric)
            decimal = decimal or unshown_mark(numeric, self._expected_mark(table.separator))
            advice = "The training table has numbers there."
            X = self.encode([field.read(column, decimal, advice) for field, column in pairs])
        warn(path, doubts_about_rows(table))
        for field, column in pairs:
            warn(path, field.doubts(column))
        return X, columns[0].rows

    def _expected_mark(self, separator: str) -> str | None:
        """A few rows seldom show their mark. A file like the training table shares its mark."""
        if self.decimal and separator == self.separator:
            return self.decimal
        return None if self.decimal == "," else customary_mark(separator)
