"""A value that is put right where it is used could as well be put right where it is made."""

import ast
from collections.abc import Iterator
from typing import Any

from .edit import Edit, built
from .program import Program
from .trees import HOLE, called_name, expression, is_read, with_children


def at_the_source(mend: Edit, program: Program) -> Iterator[Edit]:
    old, change = next(iter(mend.changes.items()))
    for value, source in sources_of(old, program):
        if source is not mend.statement:
            template = ast.unparse(_hollowed(built(old, change), ast.dump(old)))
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
