"""What a function's own text shows. It chooses the words for a failure, and never passes one."""

import ast
import linecache
import re
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType

from .exercise import Function
from .namespaces import innermost

LONGEST_WORD = 40

_INVITATION = re.compile(r"#.*(your (code|answer|solution)|code (starts )?here|todo)", re.I)
_GAP = re.compile(r"#.*(?:start\w* code|code starts)", re.I)
_END_OF_GAP = re.compile(r"#.*(?:end\w* code|code ends)", re.I)


def words_in(function: Function) -> tuple[str, ...]:
    """The globals and attributes that a function mentions, and its short strings, in quotes."""
    code = getattr(innermost(function), "__code__", None)
    words = set(_words(code)) if code else set()
    return tuple(sorted(word for word in words if len(word) <= LONGEST_WORD))


def is_template(function: Function, missed: str) -> bool:
    """Tell whether nothing has been filled in. `missed` is the name that Python could not find."""
    definition, lines = _definition(function)
    if definition is None:
        return False
    statements = [node for node in ast.walk(definition) if isinstance(node, ast.stmt)][1:]
    returns = [node for node in statements if isinstance(node, ast.Return) and _is_bare(node.value)]
    returned = {
        name.id for node in returns for name in ast.walk(node) if isinstance(name, ast.Name)
    }
    bound = {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
    # With arguments to work on, a name from the notebook is as unfilled as one that is unknown.
    returns_a_gap = missed in returned or bool(bound and returned - bound - _assigned(definition))
    has_placeholder = any(isinstance(s, ast.Assign) and _is_filler(s) for s in statements)
    if gaps := _gaps(definition, lines):
        unfilled = all(_is_filler(s) for s in statements if s.lineno in gaps)
        return unfilled and (has_placeholder or returns_a_gap)
    rest = [node for node in statements if not _is_filler(node)]
    invited = any(map(_INVITATION.search, lines[definition.lineno : definition.end_lineno]))
    only_returns = all(node in returns for node in rest)
    return not rest or (only_returns and (has_placeholder or (invited and returns_a_gap)))


def respelt(function: Function, old: str, new: str) -> Function | None:
    """A copy of the function that reads `new` wherever it read `old`, if one can be made."""
    definition, _ = _definition(function)
    if definition is None or not isinstance(function, FunctionType) or function.__closure__:
        return None
    for node in ast.walk(definition):
        if isinstance(node, ast.Name) and node.id == old:
            node.id = new
    module = compile(ast.Module([definition], []), function.__code__.co_filename, "exec")
    code = next(c for c in module.co_consts if getattr(c, "co_name", "") == definition.name)
    copy = FunctionType(code, function.__globals__, None, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _words(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _words(constant)
        else:
            values = constant if isinstance(constant, tuple | frozenset) else [constant]
            yield from (f'"{item}"' for item in values if isinstance(item, str))


def _definition(function: Function) -> tuple[ast.FunctionDef | None, list[str]]:
    """The def of a function with no decorator, and the lines of its cell or file."""
    if isinstance(function, FunctionType):
        code = function.__code__
        lines = linecache.getlines(code.co_filename, function.__globals__)
        with suppress(SyntaxError, ValueError):
            for node in ast.parse("".join(lines)).body:
                if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
                    return node, lines
    return None, []


def _gaps(definition: ast.FunctionDef, lines: list[str]) -> set[int]:
    """The numbers of the lines from each comment that opens a gap to the one that closes it."""
    numbers: set[int] = set()
    start = 0
    for number in range(definition.lineno, (definition.end_lineno or 0) + 1):
        if _GAP.search(lines[number - 1]):
            start = number
        elif start and _END_OF_GAP.search(lines[number - 1]):
            numbers.update(range(start, number))
            start = 0
    return numbers


def _assigned(definition: ast.FunctionDef) -> set[str]:
    names = (node for node in ast.walk(definition) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _is_filler(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Assign(value=ast.Constant(value)):
            return value is None or value is ...
        case ast.Assign(value=ast.Tuple(items)):
            return all(isinstance(item, ast.Constant) and item.value is None for item in items)
    return False


def _is_bare(value: ast.expr | None) -> bool:
    items = value.elts if isinstance(value, ast.Tuple) else [value]
    return all(isinstance(item, ast.Name) for item in items)
