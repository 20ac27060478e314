"""A variable that is put right where it is used could as well be put right where it is made."""

import ast
from collections.abc import Iterator
from typing import Any

from .edit import Edit, built
from .program import Program
from .trees import HOLE, expression, is_read, with_children


def at_the_source(mend: Edit, program: Program) -> Iterator[Edit]:
    old, change = next(iter(mend.changes.items()))
    if not (isinstance(old, ast.Name) and is_read(old)):
        return

    def hollowed(node: Any) -> Any:
        if isinstance(node, ast.Name) and node.id == old.id:
            return expression(HOLE, 1)
        return with_children(node, hollowed)

    template = ast.unparse(hollowed(built(old, change)))
    for source in program.assignments_to(old):
        if source is not mend.statement:
            yield Edit(mend.cost, {source.value: template}, source, (source.value.lineno,))
