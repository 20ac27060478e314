"""Split a document into top-level statements, so that one broken function spoils no other."""

import ast
import linecache
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from .document import Document
from .magics import LineMagics, as_python, without_cell_magic

_TOP_LEVEL_START = re.compile(r"^(?=(?:def|class|import|from) |@|\w+ *=[^=])", re.MULTILINE)
_DEFINITION = re.compile(r"^def +(\w+)", re.MULTILINE)
_INDENTED_DEFINITION = re.compile(r"^[ \t]+def +(\w+)", re.MULTILINE)
_PYTHON_2 = {
    r"(^|: *)print +[^\s(=]": "print is a function, which needs brackets",
    r"^except +[\w.]+ *, *[a-z]\w* *:": "the error is named with as",
    r"^raise +\w+ *,": "an error's message goes in brackets",
    r"^[^#'\"]*<>": "the sign for unequal is !=",
}


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    filename: str  # under which linecache holds its source, for messages
    alone: bool = False  # whether its cell holds nothing else


@dataclass(frozen=True)
class Broken:
    """Code that Python can't parse or run."""

    name: str  # of the function, if it is one
    reason: str
    line: str


def statements(document: Document) -> Iterator[Statement | Broken]:
    for number, cell in enumerate(document.cells, start=1):
        label = f"{document.path.name}, code cell {number}"
        code = _unindented(without_cell_magic(cell))
        try:
            yield from _parse(code, f"<{label}>")
        except SyntaxError:
            for part, piece in enumerate(_TOP_LEVEL_START.split(code)):
                yield from _salvage(piece, f"<{label}, part {part}>")


def parses(source: str) -> bool:
    try:
        _parse(_unindented(without_cell_magic(source)), "<a cell>")
    except SyntaxError:
        return False
    return True


def _unindented(cell: str) -> str:
    """A kernel forgives a cell that is indented as a whole, or a space before its first line."""
    cell = textwrap.dedent(cell)
    if first := re.match(r"\n*([ \t]+)[^\s#]", cell):
        return re.sub(f"(?m)^{first[1]}", "", cell)
    return cell


def _salvage(source: str, filename: str) -> Iterator[Statement | Broken]:
    try:
        yield from _parse(source, filename)
    except SyntaxError as error:
        lines = source.splitlines()
        number = min(error.lineno or 1, len(lines))
        if number > 1 and re.match(r"[^\s)\]}]", lines[number - 1]) and "indent" not in error.msg:
            # The fault is in top-level code that follows, so what comes before it may be whole.
            before = list(_salvage("\n".join(lines[: number - 1]), filename))
            if before:
                yield from before
                return
        names = _DEFINITION.findall(source) or _INDENTED_DEFINITION.findall(source)
        for name in names or [""]:
            line = lines[number - 1].strip()
            yield Broken(name, _python_2_in(line) or error.msg, line)


def _python_2_in(line: str) -> str:
    """Why a line that Python refused is of the older language, if it is."""
    for pattern, difference in _PYTHON_2.items():
        if re.search(pattern, line):
            return f"this is Python 2, and in Python 3 {difference}"
    return ""


def _parse(source: str, filename: str) -> list[Statement]:
    try:
        tree = _tree(source, filename)
    except SyntaxError:
        source = as_python(source)
        tree = _tree(source, filename)
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    nodes = [single for node in tree.body for single in _one_import_each(node)]
    return [Statement(node, filename, alone=len(nodes) == 1) for node in nodes]


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """So that an import which fails, or which no answer needs, holds up no other."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        singles = (ast.ImportFrom(node.module, [alias], node.level) for alias in node.names)
        return [ast.copy_location(single, node) for single in singles]
    return [node]


def _tree(source: str, filename: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, filename)
            if "run_line_magic" in source:
                LineMagics().visit(tree)
            return tree
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from error
