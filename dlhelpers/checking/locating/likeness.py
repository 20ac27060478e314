"""Many edits may mend one answer. The true one leaves it most like a right answer inside."""

import ast
from collections.abc import Iterator

from .right_answer import ASTRAY, RightAnswer
from .traces import Trace
from .trees import is_read, names_bound, names_read, own_parts
from .watching import OutOfSteps

Binding = tuple[int, str]  # a line, and the name that it gives a value


def standings(trace: Trace, right: RightAnswer) -> dict[Binding, float]:
    """How each assignment's values stand with the solution. The name is empty for `x[i] = ...`."""
    found = {}
    for (node, name), history in trace.bound.items():
        if isinstance(node, ast.stmt) and name != "_":
            found[node.lineno, name] = right.standing(history, name, trace.crashed)
    for node, history in trace.values.items():
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
            found[node.lineno, ""] = right.standing(history, "", trace.crashed)
    return found


def unread(trace: Trace) -> set[Binding]:
    """The assignments whose values were never used, except to be shown or asserted."""
    program = trace.program
    nodes = {id(node): node for node in program.parents}
    binds: dict[ast.AST, list[str]] = {}
    for node, name in trace.bound:
        binds.setdefault(node, []).append(name)
    shown = {part for node in program.statements if _only_shows(node) for part in own_parts(node)}
    idle = {(node.lineno, name) for node, name in trace.bound if isinstance(node, ast.stmt)}
    for run in trace.runs.values():
        latest: dict[str, int] = {}
        for node in (nodes[site] for site, _ in run.notes if site in nodes):
            if isinstance(node, ast.Name) and node not in shown:
                idle.discard((latest.get(node.id, 0), node.id))
            for name in binds.get(node, ()):
                if isinstance(node, ast.AugAssign):
                    idle.discard((latest.get(name, 0), name))
                if isinstance(node, ast.stmt):
                    latest[name] = node.lineno
    return {(line, name) for line, name in idle if name != "_"}


def _only_shows(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assert) or (
        isinstance(node, ast.Expr) and "print" in names_read(node)
    )


def pointless(trace: Trace) -> Iterator[ast.AST]:
    """The operations that changed nothing, such as a division by a count that is always 1."""
    for node, history in trace.values.items():
        if isinstance(node, ast.BinOp):
            for operand, other in ((node.left, node.right), (node.right, node.left)):
                if trace.values.get(operand) == history and not isinstance(other, ast.Constant):
                    yield node
                    break
        elif (array := _rearranged(node)) and trace.values.get(array) == history:
            yield node


def _rearranged(node: ast.AST) -> ast.expr | None:
    """The array, if the node transposes or reshapes one."""
    match node:
        case ast.Attribute(array, "T") | ast.Call(ast.Attribute(array, "reshape" | "transpose")):
            return array
    return None


def suspicion(trace: Trace, right: RightAnswer) -> dict[ast.stmt, float]:
    """From -1 for a statement that computes right values, to 1 for one that first goes astray."""
    if any(run.error == OutOfSteps.__name__ for run in trace.runs.values()):
        return _suspicion_of_endless(trace)
    crashes = {run.line for run in trace.runs.values()}
    found = {}
    for node in trace.program.statements:
        names = [part for part in own_parts(node) if isinstance(part, ast.Name) and is_read(part)]
        inputs = [trace.values[name] for name in names if trace.kind(name) not in (None, "other")]
        sound = all(right.standing(history, "", trace.crashed) > ASTRAY for history in inputs)
        if any(getattr(part, "lineno", None) in crashes for part in [node, *own_parts(node)]):
            found[node] = 1.0 if sound else 0.5
        elif node not in trace.values or isinstance(node, ast.If | ast.While | ast.Expr):
            found[node] = 0.0
        elif right.standing(trace.values[node], "", trace.crashed) < 1:
            found[node] = 1.0 if sound else 0.0
        else:
            found[node] = (
                -1.0 if isinstance(node, ast.Assign) and _kept(node, trace, right) else 0.0
            )
    return found


def _suspicion_of_endless(trace: Trace) -> dict[ast.stmt, float]:
    """A loop goes on because of its condition, or of what sets the variables in that."""
    statements = trace.program.statements
    loops = [node for node in statements if isinstance(node, ast.While)]
    tested = {name for loop in loops for name in names_read(loop.test)}
    return {n: 1.0 if n in loops or tested & set(names_bound(n)) else -1.0 for n in statements}


def _kept(node: ast.Assign, trace: Trace, right: RightAnswer) -> bool:
    """It computes what the solution keeps too. A mere copy could still be of the wrong thing."""
    is_copy = isinstance(node.value, ast.Name | ast.Subscript | ast.Tuple)
    return not is_copy and right.standing(trace.values[node], "", trace.crashed) >= 2
