"""Split a document into top-level statements, so that one broken function spoils no other."""

import ast
import linecache
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from .document import Document

_TOP_LEVEL_START = re.compile(r"^(?=(?:def|class|import|from) |@|\w+ *=[^=])", re.MULTILINE)
_DEFINITION = re.compile(r"^def +(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    filename: str  # under which linecache holds its source, for messages


@dataclass(frozen=True)
class Broken:
    """Code that Python can't parse or run."""

    name: str  # of the function, if it is one
    reason: str
    line: str


def statements(document: Document) -> Iterator[Statement | Broken]:
    for number, cell in enumerate(document.cells, start=1):
        label = f"{document.path.name}, code cell {number}"
        try:
            yield from _parse(cell, f"<{label}>")
        except SyntaxError:
            for part, piece in enumerate(_TOP_LEVEL_START.split(cell)):
                yield from _salvage(piece, f"<{label}, part {part}>")


def parses(source: str) -> bool:
    try:
        _parse(source, "<a cell>")
    except SyntaxError:
        return False
    return True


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
        for name in _DEFINITION.findall(source) or [""]:
            yield Broken(name, error.msg, lines[number - 1].strip())


def _parse(source: str, filename: str) -> list[Statement]:
    try:
        tree = _tree(source, filename)
    except SyntaxError:
        if not re.search(r"^\s*[%!?]|\?$|= *[%!]", source, re.MULTILINE):
            raise
        from IPython.core.inputtransformer2 import TransformerManager

        source = TransformerManager().transform_cell(re.sub(r"\A\s*%%(time|capture).*", "", source))
        tree = _tree(source, filename)
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return [Statement(node, filename) for node in tree.body]


def _tree(source: str, filename: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, filename)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from error
