"""What an edit's own form says about whether it undoes a real slip."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from ..exercise import EXERCISES
from .doubts import Signs
from .edit import POSSIBLE, Edit, built
from .program import Program
from .trees import called_name, is_read, narrowed, symbols_in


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
    old, new = narrowed(old, built(old, change))
    signs = {
        "edit": 1,
        "cost": edit.cost,
        "surprise": edit.surprise,
        "rarity": max(0, edit.cost - POSSIBLE),
        "adds": edit.adds,
        "moves": isinstance(new, list) and not edit.adds and (new != [] or len(edit.changes) > 1),
        "repeats": len(edit.lines) > 1,  # it is made on several lines
        # In the answer's own return, anything can be covered up.
        "returns": isinstance(edit.statement, ast.Return) and not _is_in_a_helper(edit, program),
    }
    if not isinstance(new, ast.expr):
        return signs
    if is_read(old):
        return {**signs, **_signs_in_a_value(old, new, program)}
    unpacks = len(getattr(old, "elts", ())) != len(getattr(new, "elts", ()))
    return signs | {"unpacks" if unpacks else "target": 1}


def _signs_in_a_value(old: ast.AST, new: ast.expr, program: Program) -> Signs:
    parent = program.parents.get(old)
    wraps = symbols_in(old) < symbols_in(new) and ast.dump(old) in ast.dump(new)
    is_a_name, is_assigned = isinstance(old, ast.Name), isinstance(parent, ast.Assign)
    is_returned = isinstance(parent, ast.Return)
    sources = _sources_of(old, program)
    return {
        "renames": is_a_name and isinstance(new, ast.Name),
        # A variable gives way to what it was made from.
        "bypasses": not wraps and any(ast.dump(new) in ast.dump(value) for value in sources),
        "patches": wraps and is_a_name,  # it puts something round a variable
        "patches own work": wraps and not all(map(_is_a_plain_fact, sources)),
        # A finished result is worked on as it is returned.
        "afterthought": is_a_name and is_returned and not isinstance(new, ast.Name | ast.Tuple),
        # A variable that held a size, an entry or a helper's result no longer does.
        "relabels": wraps and is_assigned and _is_a_plain_fact(old) and not _is_a_size(new),
        "returns another": is_a_name and is_returned and isinstance(new, ast.Name),
        "packs": isinstance(new, ast.Tuple) and not isinstance(old, ast.Tuple) and is_assigned,
        "overrides": isinstance(old, ast.Constant) and isinstance(new, ast.Call),
        # From `len(dims) - 1` to `len(dims)`.
        "resizes": _is_a_size(old) and isinstance(old, ast.BinOp) and new is old.left,
        "neutral": _neutralises(old, new, parent),
    }


def _sources_of(node: ast.AST, program: Program) -> list[ast.expr]:
    """What a variable is assigned, or the learner's own helper returns."""
    if node not in program.parents:
        return []
    if isinstance(node, ast.Name) and is_read(node):
        return [source.value for source in program.assignments_to(node)]
    helpers = (x for x in program.statements if isinstance(x, ast.FunctionDef))
    inside = (part for x in helpers if x.name == called_name(node) for part in ast.walk(x))
    return [part.value for part in inside if isinstance(part, ast.Return) and part.value]


def _is_in_a_helper(edit: Edit, program: Program) -> bool:
    return any(
        node.lineno <= edit.statement.lineno <= (node.end_lineno or 0)
        for node in program.statements
        if isinstance(node, ast.FunctionDef) and node.name != program.main
    )


def _neutralises(old: ast.AST, new: object, parent: ast.AST | None) -> bool:
    """As from `n - 1` to `n - 0`, which drops the operation."""
    match old, new, parent:
        case ast.Constant(), ast.Constant(number), ast.BinOp(_, operator, right) if right is old:
            return bool(number == (0 if isinstance(operator, ast.Add | ast.Sub) else 1))
        case ast.BinOp(op=ast.Add() | ast.Sub()), ast.BinOp(_, ast.Mult() | ast.Div(), right), _:
            return ast.unparse(right) == "1"
    return False


def _is_a_plain_fact(node: ast.AST) -> bool:
    """A size, an entry or a helper's result, which a learner names for what it is."""
    if isinstance(node, ast.Attribute):
        return node.attr != "T"
    return isinstance(node, ast.Subscript) or _is_a_size(node) or called_name(node) in EXERCISES


def _is_a_size(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(size, ast.FloorDiv() | ast.Sub(), ast.Constant()):
            return _is_a_size(size)
    return called_name(node) == "len"
