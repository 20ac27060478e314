"""Turn a learner's own table into X and Y."""

import re
from collections.abc import Sequence
from os import PathLike

import numpy as np

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_choice

from .categories import MOST_CATEGORIES, category_numbers, find_categories
from .columns import Column, pick_columns, require_columns
from .dataset import Dataset
from .decimal_mark import customary_mark, shown_mark, unshown_mark
from .gaps import without_gaps
from .schema import Field, Schema
from .stray_rows import doubts_about_rows, refuse_summaries
from .tables import TableError, TextTable, naming, normal, read_table, warn

_DATE_OR_UNIT = re.compile(r"\W*\d|[A-Z]{3} \d")


def load_csv(
    path: str | PathLike[str],
    target: str,
    *,
    drop: Sequence[str] = (),
    categorical: Sequence[str] = (),
    group: str | None = None,
    skip_incomplete: bool = False,
    missing: Sequence[str] | None = None,
    exact: bool = False,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
) -> Dataset:
    """Read a table with one example in each row. Returns X, (n0, m), and Y, (1, m).

    A column of text becomes one row of X for each category. Text in the target becomes the
    classes 0, 1, 2 ... in alphabetical order.

    target           the name of the column to predict
    drop             columns to leave out, such as names and ids
    categorical      columns to treat as text, though they hold numbers
    group            a column that says which rows belong together; it becomes `groups`
    skip_incomplete  leave out the rows with a missing value, which is otherwise an error
    missing          what stands for a missing value beside a blank; by default NA, ?, - and such
    exact            keep "Red" and "red" apart, as AA and Aa always are
    decimal          "." or ",", for a file that does not show which it uses
    """
    if decimal is not None:
        require_choice("decimal", decimal, (".", ","))
    if not isinstance(target, str):
        raise TypeError(f"target is {target!r}, and should be the name of a column.")
    drop, categorical = _listed(drop), _listed(categorical)
    grouping = [] if group is None else [str(group)]
    missing = None if missing is None else _listed(missing)

    with naming(path):
        table = read_table(path, lambda cells: normal(target) in map(normal, cells), encoding)
        require_columns(table, [target, *categorical, *drop])
        if normal(target) in map(normal, grouping):
            raise TableError(f"{target!r} is the target, so it can't be the group.")
        names = _input_names(table, target, [*drop, *grouping])
        columns = pick_columns(table, [*grouping, *names, target])
        refuse_summaries(table)
        columns, doubts = without_gaps(columns, missing, skip_incomplete)
        if grouping:
            groups = _group_numbers(columns.pop(0), bool(exact))
        else:
            groups = np.arange(len(columns[0].cells))

        as_text = set(map(normal, categorical))
        fields = [
            _field(
                column, normal(column.name) in as_text, bool(exact), is_target=column is columns[-1]
            )
            for column in columns
        ]
        pairs = list(zip(fields, columns, strict=True))
        numeric = [column for field, column in pairs if not field.categories]
        decimal = decimal or shown_mark(numeric)
        schema = Schema(tuple(fields[:-1]), fields[-1], table.separator, decimal)
        decimal = decimal or unshown_mark(numeric, customary_mark(table.separator))
        *inputs, y = (
            field.read(column, decimal, f"Mend it, or pass categorical=[{field.name!r}].")
            for field, column in pairs
        )
        X = schema.encode(inputs)

    for field, column in pairs:
        doubts += field.doubts(column)
    warn(path, [*doubts_about_rows(table), *doubts])

    if np.all(y == np.round(y)) and np.abs(y).max() < 2**53:
        y = y.astype(int)
    dataset = Dataset((X, y[None]))
    dataset.schema, dataset.target = schema, schema.target.name
    dataset.features, dataset.classes = schema.features, list(schema.target.categories)
    dataset.groups = groups
    dataset.skipped_rows = sorted({number for number, _ in table.rows} - set(columns[0].rows))
    return dataset


def _listed(texts: Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else [str(text) for text in texts]


def _group_numbers(column: Column, exact: bool) -> Array:
    return category_numbers(column, find_categories(column, exact), exact)


def _input_names(table: TextTable, target: str, drop: list[str]) -> list[str]:
    dropped = set(map(normal, drop))
    if normal(target) in dropped:
        raise TableError(f"{target!r} is the target, so it can't be dropped.")
    dropped.add(normal(target))
    names = [name for name in table.header if normal(name) not in dropped]
    if "" in names:
        place = table.places[table.header.index("")]
        raise TableError(f'Column {place + 1} has no name. Name it, or pass drop=[""].')
    if not names:
        raise TableError("No column is left beside the target.")
    return names


def _field(column: Column, as_text: bool, exact: bool, is_target: bool) -> Field:
    if column.is_numeric and not as_text:
        return Field(column.name)
    categories = find_categories(column, exact)
    if not as_text:
        _refuse_dates_and_units(column, is_target, could_be_text=len(categories) <= MOST_CATEGORIES)
    if len(categories) <= MOST_CATEGORIES:
        return Field(column.name, tuple(categories), exact)

    if column.is_numeric and is_target:
        advice = (
            "It is a quantity, so take it out of categorical=, and predict it by regression: "
            'with one output unit, whose activation is "linear".'
        )
    elif column.is_numeric:
        advice = "If it is a quantity, take it out of categorical=. If they are ids, drop it."
    elif is_target:
        advice = "Group them into fewer classes, or choose another target."
    else:
        advice = f"If they are names or ids, pass drop=[{column.name!r}]."
    raise TableError(
        f"Column {column.name!r} has {len(categories)} different values, and the limit is "
        f"{MOST_CATEGORIES} categories. {advice}"
    )


def _refuse_dates_and_units(column: Column, is_target: bool, could_be_text: bool) -> None:
    suspects = list(filter(_DATE_OR_UNIT.match, column.cells))
    if 2 * len(suspects) <= len(column.cells):
        return
    advice = "Make it a plain number"
    if not is_target:
        advice += f", or pass drop=[{column.name!r}]"
    if could_be_text:
        advice += f", or pass categorical=[{column.name!r}]"
    cell = suspects[0]
    raise column.error(cell, f"{cell[:40]!r} looks like a date, or a number with a unit. {advice}.")
