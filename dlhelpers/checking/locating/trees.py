"""Syntax trees as values: a change makes a new tree, which shares the rest with the old one."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Replacement = ast.AST | list[ast.stmt]  # a statement may give way to none, or to several
Symbols = frozenset[tuple[str, int]]

HOLE = "__"  # in a template, it stands for the expression that is being changed
BLOCKS = ("body", "orelse", "finalbody")


def changed(node: Node, **fields: Any) -> Node:
    new = type(node).__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def with_children(node: Node, convert: Callable[[Any], Replacement]) -> Node:
    """A copy of a node, with each child converted."""
    fields = vars(node).copy()
    for name in node._fields:
        value = fields.get(name)
        if isinstance(value, ast.AST):
            fields[name] = convert(value)
        elif value and isinstance(value, list):
            items: list[object] = []
            for item in value:
                result = convert(item) if isinstance(item, ast.AST) else item
                items += result if isinstance(result, list) else [result]
            fields[name] = items or [placed(ast.Pass(), max(1, line_of(value[0])))]
    new = type(node).__new__(type(node))
    new.__dict__ = fields
    return new


def placed(node: Node, line: int) -> Node:
    """Give a new node the position that the compiler demands."""
    vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return node


def line_of(node: ast.AST) -> int:
    return getattr(node, "lineno", -1)


def expression(template: str, line: int, hole: ast.AST | None = None) -> Any:
    return _filled(parsed(template).value, line, hole)


def statement(template: str, line: int, hole: ast.AST | None = None) -> Any:
    return _filled(parsed(template), line, hole)


@lru_cache(maxsize=4096)
def parsed(template: str) -> Any:
    return ast.parse(template).body[0]


def _filled(node: ast.AST, line: int, hole: ast.AST | None) -> ast.AST:
    if hole and isinstance(node, ast.Name) and node.id == HOLE:
        return hole
    if not node._fields:  # an operator or a context, which has no position
        return node
    return placed(with_children(node, lambda child: _filled(child, line, hole)), line)


def parents_in(tree: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


def blocks_of(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for name in BLOCKS:
        block = getattr(node, name, None)
        if block and isinstance(block, list):
            yield block


@lru_cache(maxsize=4096)
def own_parts(node: ast.AST) -> tuple[ast.AST, ...]:
    """All that is in a statement, apart from the statements inside it. Parents come first."""
    parts: list[ast.AST] = []
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            parts += [child, *own_parts(child)]
    return tuple(parts)


@lru_cache(maxsize=4096)
def symbols_in(node: ast.AST) -> Symbols:
    """Its names, constants and operators. The repeats of each are numbered."""
    counts = Counter(filter(None, map(_symbol, [node, *own_parts(node)])))
    return frozenset((symbol, nth) for symbol, count in counts.items() for nth in range(count))


def _symbol(node: Any) -> str:
    if isinstance(node, ast.Constant):
        return repr(node.value)
    if isinstance(node, ast.operator | ast.unaryop | ast.cmpop):
        return type(node).__name__
    return str(getattr(node, "id", getattr(node, "attr", "")))


def names_read(node: ast.AST) -> list[str]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return list(dict.fromkeys(name.id for name in names if isinstance(name.ctx, ast.Load)))


def names_bound(node: ast.AST) -> list[str]:
    """By the statement itself, and not by those inside it."""
    names = (part for part in own_parts(node) if isinstance(part, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def is_read(node: ast.AST) -> bool:
    """Tell whether it is an expression whose value is used, and not the target of an assignment."""
    return isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def as_read(target: ast.expr) -> Any:
    return expression(ast.unparse(target), target.lineno)


def as_target(node: ast.expr) -> Any:
    return statement(f"{ast.unparse(node)} = 0", node.lineno).targets[0]


def called_name(node: ast.AST) -> str:
    """It is `sum` for sum(x), np.sum(x) and x.sum() alike."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", getattr(function, "id", ""))


def outermost(node: Any) -> str:
    """Its operator, function or number, or else its class."""
    match node:
        case ast.Constant(value):
            return "text" if isinstance(value, str) else repr(value)
        case ast.Call():
            return f"{called_name(node)}()"
        case ast.Attribute(_, attr):
            return f".{attr}"
        case ast.BinOp(op=op) | ast.UnaryOp(op) | ast.BoolOp(op) | ast.Compare(ops=[op, *_]):
            return type(op).__name__
        case ast.AugAssign(op=op):
            return f"{type(op).__name__}="
        case ast.keyword(arg, value):
            return f"{arg}={outermost(value)}"
    return type(node).__name__


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, ...]:
    """`rowTotals` and `row_total_2` both have "row" and "total"."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return tuple(word.lower().removesuffix("s") if len(word) > 3 else word for word in words)


def narrowed(old: Any, new: Any) -> tuple[Any, Any]:
    """The smallest expressions in which they differ, however the edit was put."""
    if not isinstance(old, ast.expr) or type(old) is not type(new):
        return old, new
    olds, news = list(ast.iter_child_nodes(old)), list(ast.iter_child_nodes(new))
    if len(olds) != len(news) or getattr(old, "attr", "") != getattr(new, "attr", ""):
        return old, new
    differing = [(a, b) for a, b in zip(olds, news, strict=True) if ast.dump(a) != ast.dump(b)]
    if len(differing) == 1 and isinstance(differing[0][0], ast.expr):
        return narrowed(*differing[0])
    return old, new
