"""The same symbols in the same order, with the brackets elsewhere."""

import ast
from collections.abc import Iterator
from typing import Any

from .edit import LIKELY, USUAL, Option
from .trees import called_name, changed


def regroupings(node: ast.expr) -> Iterator[Option]:
    yield from _shared_out(node)
    for once in _turns(node):
        yield USUAL, once
        yield from ((LIKELY, twice) for twice in _turns(once))
        for side, part in enumerate(_operands(once)):
            yield from ((LIKELY, _with(once, side, twice)) for twice in _turns(part))


def _turns(outer: Any) -> Iterator[Any]:
    """Let an inner operation be done last: (a + b) * c and a + b * c, or f(a) * c and f(a * c)."""
    operands = _operands(outer)
    for side, inner in enumerate(operands):
        parts = _operands(inner)
        for place, part in enumerate(parts):
            if len(operands) == 1 or len(parts) == 1 or place != side:
                yield _with(inner, place, _with(outer, side, part))
    if len(operands) == 2 and called_name(operands[0]) == called_name(operands[1]) != "":
        first, second = map(_operands, operands)
        if first and second:  # f(a) - f(b) and f(a - b)
            yield _with(operands[0], 0, _with(_with(outer, 0, first[0]), 1, second[0]))


def _shared_out(node: ast.expr) -> Iterator[Option]:
    """f(a + b) for f(a) + f(b)."""
    match node:
        case ast.Call(_, [ast.BinOp(left, _, right) as inner]):
            yield LIKELY, changed(inner, left=_with(node, 0, left), right=_with(node, 0, right))


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            return [left, right]
        case ast.UnaryOp(_, only) | ast.Call(_, [only]) | ast.Attribute(only, "T"):
            return [only]
        case ast.Call(ast.Attribute(only), []) | ast.List([only]):
            return [only]
    return []


def _with(node: Any, side: int, operand: ast.expr) -> Any:
    match node:
        case ast.BinOp() | ast.Compare() if side == 0:
            return changed(node, left=operand)
        case ast.BinOp():
            return changed(node, right=operand)
        case ast.Compare():
            return changed(node, comparators=[operand])
        case ast.UnaryOp():
            return changed(node, operand=operand)
        case ast.Attribute():
            return changed(node, value=operand)
        case ast.List():
            return changed(node, elts=[operand])
        case ast.Call(function, []):
            return changed(node, func=changed(function, value=operand))
    return changed(node, args=[operand])
