"""What an edit's own form says about whether it undoes a real slip."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from ..exercise import EXERCISES
from .doubts import Signs
from .edit import POSSIBLE, Edit, built
from .program import Program
from .trees import called_name, is_read, symbols_in


def signs_of(edits: Sequence[Edit], program: Program) -> Signs:
    """`program` is the learner's own."""
    signs: defaultdict[str, float] = defaultdict(float)
    for edit in edits:
        for sign, count in _signs(edit, program).items():
            signs[sign] += count
    signs["third edit"] = len(edits) > 2
    signs["lines"] = len({line for edit in edits for line in edit.lines})
    return signs


def _signs(edit: Edit, program: Program) -> Signs:
    old, change = next(iter(edit.changes.items()))
    new = built(old, change)
    parent = program.parents.get(old)
    wraps = isinstance(new, ast.expr) and symbols_in(old) < symbols_in(new)
    is_expression = isinstance(new, ast.expr)
    return {
        "edit": 1,
        "cost": edit.cost,
        "rarity": max(0, edit.cost - POSSIBLE),
        "adds": edit.adds,
        "patches": wraps and isinstance(old, ast.Name),
        "afterthought": isinstance(old, ast.Name)
        and isinstance(parent, ast.Return)
        and not isinstance(new, ast.Name | ast.Tuple),
        "relabels": wraps and isinstance(parent, ast.Assign) and _is_a_plain_fact(old),
        "fact": is_expression
        and isinstance(edit.statement, ast.Assign)
        and _is_a_plain_fact(edit.statement.value),
        "neutral": _neutralises(old, new, parent),
        "unpacks": isinstance(new, ast.Tuple) and isinstance(old, ast.Name) and not is_read(old),
        "moves": isinstance(new, list) and not edit.adds and (new != [] or len(edit.changes) > 1),
        "target": is_expression and not is_read(old),
        "renames": isinstance(old, ast.Name) and isinstance(new, ast.Name),
        "repeats": len(edit.lines) > 1,
        "returns": isinstance(edit.statement, ast.Return),
    }


def _neutralises(old: ast.AST, new: object, parent: ast.AST | None) -> bool:
    """As from `n - 1` to `n - 0`, which drops the operation."""
    match old, new, parent:
        case ast.Constant(), ast.Constant(number), ast.BinOp(_, operator, right) if right is old:
            return bool(number == (0 if isinstance(operator, ast.Add | ast.Sub) else 1))
    return False


def _is_a_plain_fact(node: ast.AST) -> bool:
    """A size, an entry or a helper's result, which a learner names for what it is."""
    match node:
        case ast.BinOp(size, ast.FloorDiv() | ast.Sub(), ast.Constant()):
            return _is_a_plain_fact(size)
        case ast.Call():
            return called_name(node) == "len" or called_name(node) in EXERCISES
    return isinstance(node, ast.Subscript | ast.Attribute)
