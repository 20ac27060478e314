"""Read a table as a spreadsheet saves it, into a header and rows of text."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path

LARGEST_FILE = 20_000_000
SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
BYTE_ORDER_MARK = "\ufeff"
_START_OF_A_ZIP = b"PK\x03\x04"  # an .xlsx file is one, whatever it has been renamed to
_INVISIBLE = re.compile("[\u200b\ufeff]")  # they come with text that is pasted from a page

TextRow = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells


class TableError(ValueError):
    """The message names the cause, and the row and column where there is one."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows. The fault is in the table, so our own lines would only hide it."""
        return [f"TableError: {self}"]


class TableWarning(UserWarning):
    """The table was read, in a way that its author may not have meant."""


@dataclass(frozen=True)
class TextTable:
    header: list[str]
    rows: list[TextRow]  # none is empty, and each is as long as the header
    separator: str
    header_row: int
    places: list[int]  # where each column stands in the file, which may also have empty ones
    titles: list[TextRow]  # the rows above the header


@contextmanager
def naming(path: str | PathLike[str]) -> Iterator[None]:
    """Put the file's name before any TableError."""
    try:
        yield
    except TableError as error:
        raise TableError(f"{Path(path).name}: {error}") from None


def warn(path: str | PathLike[str], doubts: Iterable[str]) -> None:
    """The place shown is the file, and each reading of it warns afresh."""
    for doubt in doubts:
        warnings.warn_explicit(doubt, TableWarning, Path(path).name, lineno=0)


def normal(name: str) -> str:
    """The form in which names are compared: case and spacing don't count."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("_", " ").casefold().split())


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe leads."""
    return re.sub(r"(^|[;\t])(?=\s*[=+@-])", r"\1'", cell)


def read_table(
    path: str | PathLike[str], is_header: Callable[[list[str]], bool], encoding: str = "utf-8-sig"
) -> TextTable:
    """Read a table whose header `is_header` recognises, or else the fullest of its first rows.

    Knowing the header settles the separator, and where any title above the table ends.
    """
    text = _text(Path(path), encoding)
    with _cells_of_any_length():
        separator, header_row = _find_header(text, is_header)
        rows = list(_rows(text, separator, strict=True))
    if header_row is None:
        raise TableError(
            "It is empty, or has one column. Columns should be separated by commas, "
            "semicolons or tabs."
        )
    titles = [row for row in rows if row[0] < header_row]
    (_, header), *below = rows[len(titles) :]
    body = [(number, cells) for number, cells in below if cells != header]
    _pad(body, len(header), separator)
    places = [i for i, name in enumerate(header) if name or any(cells[i] for _, cells in body)]
    return TextTable(
        header=[header[i] for i in places],
        rows=[(number, [cells[i] for i in places]) for number, cells in body],
        separator=separator,
        header_row=header_row,
        places=places,
        titles=titles,
    )


def with_cells(
    path: Path, table: TextTable, column: int, cells: Mapping[int, str], encoding: str = "utf-8-sig"
) -> bytes:
    """The file with one column's cells replaced in these rows, and every other byte as it was."""
    encoding = encoding.removesuffix("-sig")  # so that a byte order mark stays, or stays away
    text = path.read_bytes().decode(encoding)
    records = [BYTE_ORDER_MARK] if text.startswith(BYTE_ORDER_MARK) else []
    lines = io.StringIO(text.removeprefix(BYTE_ORDER_MARK), newline="").readlines()
    reader = csv.reader(lines, delimiter=table.separator, skipinitialspace=True, strict=True)
    start = 0
    with _cells_of_any_length():
        for number, _ in enumerate(reader, start=1):
            record = "".join(lines[start : reader.line_num])
            start = reader.line_num
            if number in cells:
                record = _with_cell(record, table.separator, table.places[column], cells[number])
            records.append(record)
    return "".join(records).encode(encoding)


def _with_cell(record: str, separator: str, place: int, cell: str) -> str:
    """The csv module doesn't say how a cell was quoted, so a valid record is cut up here."""
    start, quoted, rest = f"(?:^|(?<=[{separator}]))", ' *"(?:[^"]|"")*+"', f"[^{separator}]*"
    body = record.rstrip("\r\n")
    fields = re.findall(f"{start}(?:{quoted})?{rest}", body)
    fields += [""] * (place + 1 - len(fields))
    if fields[place].startswith('"') or any(sign in cell for sign in f'{separator}"\r\n'):
        cell = '"' + cell.replace('"', '""') + '"'
    fields[place] = cell
    return separator.join(fields) + record[len(body) :]


def _text(path: Path, encoding: str) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise TableError(f"It is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    if path.suffix.lower() in (".xlsx", ".ods", ".numbers"):
        raise TableError('It is a workbook. In the spreadsheet, save it as "CSV UTF-8".')
    with path.open("rb") as file:
        if file.read(len(_START_OF_A_ZIP)) == _START_OF_A_ZIP:
            raise TableError(
                "It is a zip archive or a workbook, and no CSV file. Unpack an archive; in a "
                'spreadsheet, save a workbook as "CSV UTF-8".'
            )
    try:
        return path.read_text(encoding)
    except LookupError as error:
        raise TableError(
            f"There is no encoding called {encoding!r}. Try utf-8, cp1252 or utf-16."
        ) from error
    except UnicodeError as error:
        if path.suffix.lower() == ".xls":
            raise TableError(
                "A .xls file is either tab-separated text, for which give the encoding utf-16, or "
                'a workbook, which the spreadsheet can save as "CSV UTF-8".'
            ) from error
        name = "UTF-8" if encoding == "utf-8-sig" else encoding
        raise TableError(
            f'It can\'t be read as {name}. Save it as "CSV UTF-8", or say which encoding it '
            'has: --encoding cp1252 in a command, or encoding="cp1252" in Python, suits most files '
            "from Windows in Western languages."
        ) from error


@contextmanager
def _cells_of_any_length() -> Iterator[None]:
    before = csv.field_size_limit(LARGEST_FILE)
    try:
        yield
    finally:
        csv.field_size_limit(before)


@dataclass(frozen=True)
class _Candidate:
    separator: str
    number: int
    recognised: bool
    filled: int  # cells


def _find_header(text: str, is_header: Callable[[list[str]], bool]) -> tuple[str, int | None]:
    """The separator and the header's row. Lenient, since a wrong separator misplaces quotes."""
    candidates = [
        _Candidate(separator, number, is_header(cells), sum(map(bool, cells)))
        for separator in SEPARATORS
        for number, cells in islice(_rows(text, separator, strict=False), HEADER_WITHIN)
    ]
    candidates = [c for c in candidates if c.recognised or c.filled > 1]
    if not candidates:
        return SEPARATORS[0], None
    best = max(candidates, key=lambda c: (c.recognised, c.filled, -c.number))
    # An example may hold a column's name as its value, and be fuller than a header with a gap.
    for c in candidates:
        if c.recognised and c.separator == best.separator and 2 * c.filled > best.filled:
            return c.separator, c.number
    return best.separator, best.number


def _rows(text: str, separator: str, strict: bool) -> Iterator[TextRow]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number, line = 1, 1  # of the row that is being read, and where it starts
    try:
        for cells in reader:
            tidy = [unicodedata.normalize("NFC", _INVISIBLE.sub("", c)).strip() for c in cells]
            if any(tidy):
                yield number, tidy
            number, line = number + 1, reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"Row {number} opens a quotation mark and never closes it at the end of a cell. The "
            f'row starts on line {line}. Remove the mark, or write it twice within quotes: "a""b".'
        ) from error


def _pad(rows: list[TextRow], length: int, separator: str) -> None:
    """Give every row the header's length."""
    if length * len(rows) > LARGEST_FILE:
        raise TableError(f"It has more than the limit of {LARGEST_FILE:,} cells.")
    for number, cells in rows:
        if any(cells[length:]):
            raise TableError(
                f"Row {number} has {len(cells)} cells, and the header has {length}. A value "
                f"that holds a {separator!r} needs quotation marks."
            )
        cells += [""] * (length - len(cells))
