"""The CSV of marks: a row for each answer, written safely and read as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from dlhelpers.data.tables import BYTE_ORDER_MARK, TableError, as_text, normal, read_table

from ..lms.columns import reading

READ = ("id", "question", "answer", "points", "comment", "out_of", "version")
HEADER = (*READ[:-1], "points_so_far", "comment_so_far", "version")
AUTOMATIC = "auto"  # as points: take a person's away
NO_COMMENT = "(none)"  # as a comment: take it away
REQUIRED = ("id", "question", "points")
LONGEST_ANSWER = 5_000  # characters, so that a sheet of 1,200 can be read back


@dataclass(frozen=True)
class Row:
    """Its cells, as text."""

    place: str  # the file and the row's number
    id: str
    question: str
    points: str
    answer: str = ""
    comment: str = ""
    out_of: str = ""
    version: str = ""


def answer_cell(text: str) -> str:
    text = re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "", text).strip()
    if len(text) > LONGEST_ANSWER:
        text = f"{text[:LONGEST_ANSWER]} [The page has the rest.]"
    return as_text(text)


def number_cell(points: float | None) -> str:
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def read_number(cell: str) -> float | None:
    """A mark has no thousands, so a comma in it is a decimal comma."""
    is_number = re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", cell, re.ASCII)
    return float(cell.replace(",", ".")) if is_number else None


def as_typed(cell: str) -> str:
    """Without the apostrophes that kept a spreadsheet from running it."""
    return re.sub(r"(^|[;\t])'(?=\s*[=+@-])", r"\1", cell)


def as_csv(rows: Iterable[dict[str, str]]) -> str:
    """The byte order mark tells Excel that it is UTF-8."""
    writer = csv.DictWriter(text := io.StringIO(), HEADER)
    writer.writeheader()
    writer.writerows(rows)
    return BYTE_ORDER_MARK + text.getvalue()


def read_rows(path: Path, encoding: str = "utf-8-sig") -> list[Row]:
    """Those in which somebody has given points or a comment."""
    with reading(path):
        if path.suffix.lower() in (".html", ".htm"):
            raise TableError("It is the page. Open it, and press S for the CSV that has the marks.")
        table = read_table(path, lambda cells: set(REQUIRED) <= set(map(_name, cells)), encoding)
        names = [_name(heading) for heading in table.header]
        for name in READ:
            if names.count(name) > 1:
                raise TableError(f"It has two columns called {name}.")
            if name in REQUIRED and name not in names:
                raise TableError(f"It has no column called {name}. It needs id, question, points.")
    rows = (
        Row(
            f"{path.name}, row {number}",
            **{n: as_typed(cell) for n, cell in zip(names, cells, strict=True) if n in READ},
        )
        for number, cells in table.rows
    )
    return [row for row in rows if row.points or row.comment]


def _name(heading: str) -> str:
    name = normal(heading).replace(" ", "_")
    return "comment" if name == "comments" else name
