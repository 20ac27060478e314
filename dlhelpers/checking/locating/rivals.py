"""A value can be put right where it is made or where it is used, so a mend has rivals."""

import ast
from collections.abc import Iterator
from typing import Any

from .edit import Edit, built
from .program import Program
from .trees import HOLE, called_name, expression, is_read, names_bound, with_children


def is_a_likely_rival(edit: Edit, mend: Edit) -> bool:
    """It is the same edit elsewhere, or of a variable that the mended line sets."""
    if edit.lines == mend.lines:
        return False
    old = next(iter(edit.changes))
    if isinstance(old, ast.Name) and old.id in names_bound(mend.statement):
        return True
    return bool(mend.template) and edit.template == mend.template


def at_the_source(mend: Edit, program: Program) -> Iterator[Edit]:
    old, change = next(iter(mend.changes.items()))
    for value, source in sources_of(old, program):
        template = ast.unparse(_hollowed(built(old, change), ast.dump(old)))
        if source is not mend.statement and HOLE in template:
            yield Edit(mend.cost, {value: template}, source, (value.lineno,))


def sources_of(node: ast.AST, program: Program) -> list[tuple[ast.expr, ast.stmt]]:
    """What a variable is assigned, or the learner's own helper returns, each with its statement."""
    if node not in program.parents:
        return []
    if isinstance(node, ast.Name) and is_read(node):
        return [(source.value, source) for source in program.assignments_to(node)]
    helpers = (x for x in program.statements if isinstance(x, ast.FunctionDef))
    inside = (part for x in helpers if x.name == called_name(node) for part in ast.walk(x))
    return [(part.value, part) for part in inside if isinstance(part, ast.Return) and part.value]


def _hollowed(node: Any, dump: str) -> Any:
    """With a hole for each part that has this dump."""
    if ast.dump(node) == dump:
        return expression(HOLE, 1)
    return with_children(node, lambda child: _hollowed(child, dump))
