"""Where to look first: at what turns values that the solution knows into ones that it doesn't."""

import ast

from .gists import is_telling
from .program import Program
from .restraints import OutOfSteps
from .right_answer import ASTRAY, RightAnswer
from .traces import Trace
from .trees import is_read, names_bound, names_read, own_parts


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
        elif isinstance(node, ast.If) and trace.variety(node) == 1:
            found[node] = 1.0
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


def cleared_parts(trace: Trace, right: RightAnswer) -> set[ast.AST]:
    """The parts of each calculation that gives only values which the solution has too."""
    cleared: set[ast.AST] = set()
    for node, history in trace.values.items():
        is_calculation = isinstance(node, ast.BinOp | ast.Call)
        if is_calculation and all(is_telling(x) and x in right.met[case] for case, x in history):
            cleared.update(own_parts(node))
    return cleared


def neighbours(node: ast.stmt, program: Program) -> set[ast.stmt]:
    """The statements that give it a value or take one from it, and that give one to the latter."""

    def reads(statement: ast.stmt) -> set[str]:
        return {part.id for part in own_parts(statement) if isinstance(part, ast.Name)}

    takers = {other for other in program.statements if reads(other) & set(names_bound(node))}
    wanted = {name for taker in (node, *takers) for name in reads(taker)}
    return takers | {other for other in program.statements if wanted & set(names_bound(other))}
