"""What was seen on a line, in words. It never tells what the line should have been."""

import ast
from collections.abc import Iterator

from ..exercise import Case
from .gists import Gist, in_words
from .traces import Trace
from .trees import is_read, own_parts

MOST_INPUTS, MOST_PASSES = 4, 5


def seen_at(line: int, trace: Trace, case: Case) -> str:
    """The values that the statement read and gave when it first ran, in this case."""
    program, run = trace.program, trace.runs[case]
    holders = [
        node
        for node in program.statements
        if any(getattr(part, "lineno", 0) == line for part in [node, *own_parts(node)])
    ]
    if not holders:
        return ""
    node = holders[0]
    if node not in trace.reached(case):
        return "It was not reached."
    values = {part: _in(case, trace, part) for part in [node, *own_parts(node)]}
    inputs = {
        part.id: words
        for part, taken in values.items()
        if isinstance(part, ast.Name) and is_read(part) and taken and (words := in_words(taken[0]))
    }
    given = ", ".join(f"{name} was {words}" for name, words in [*inputs.items()][:MOST_INPUTS])
    stopped = run.error and any(getattr(part, "lineno", 0) == run.line for part in values)
    outcome = "" if stopped and not values[node] else _outcome(node, values[node])
    if len(values[node]) > 1 and not isinstance(node, ast.For):
        opening = "The first time that it ran, "
    else:
        opening = "There, "
    parts = list(filter(None, [given, outcome]))
    return opening + ", and ".join(parts) + "." if parts else ""


def _in(case: Case, trace: Trace, node: ast.AST) -> list[Gist]:
    return [value for other, value in trace.values.get(node, ()) if other is case]


def _outcome(node: ast.stmt, values: list[Gist]) -> str:
    if isinstance(node, ast.For):
        if not values:
            return "the loop never ran"
        if isinstance(node.target, ast.Name) and values[0].kind in ("int", "text"):
            passes = ", ".join(_first_few(values))
            return f"{node.target.id} went through {passes}"
        return ""
    if not values or not (words := in_words(values[0])):
        return ""
    match node:
        case ast.Assign([target]) | ast.AugAssign(target):
            name = ast.unparse(target)
            return f"{name} became {words}" if isinstance(target, ast.Name) else f"it gave {words}"
        case ast.Return():  # the keys of a dictionary would say nothing about its values
            return "" if values[0].kind == "dict" else f"it returned {words}"
        case ast.If() | ast.While() | ast.Assert():
            return f"the condition was {words}"
    return "" if words == "None" else f"it gave {words}"


def _first_few(values: list[Gist]) -> Iterator[str]:
    yield from map(in_words, values[:MOST_PASSES])
    if len(values) > MOST_PASSES:
        yield "…"
