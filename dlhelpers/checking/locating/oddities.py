"""Many edits may mend one answer. The true one leaves the least that is odd inside it."""

import ast
import math
from collections.abc import Iterator

from .right_answer import KEPT, RightAnswer
from .traces import Trace
from .trees import names_read, own_parts

Binding = tuple[int, str]  # a line, and the name that it gives a value

# The doubt that each of these casts on a mend. They were tuned on benchmarks/slips/tuning.
VARIABLE_ASTRAY, PART_ASTRAY, NAMED_ALIKE, MISNAMED = 1.2, 0.4, -0.6, 1.0
DISCARDED, POINTLESS, ALIAS = 1.8, 2.5, 1.0
MADE_IDLE, CUT_OFF, FROZEN, SPOILT, GROWN = 2.0, 2.0, 1.6, 0.5, 0.6


class Inside:
    """What a program's trace shows, beside the solution's."""

    def __init__(self, trace: Trace, right: RightAnswer) -> None:
        self._trace, self._right = trace, right
        self.standings = _standings(trace, right)
        self.idle = _unread(trace)
        self.reached = {node.lineno for case in trace.runs for node in trace.reached(case)}
        self.varying = {node.lineno for node in trace.program.statements if trace.variety(node) > 1}
        self.size = sum(isinstance(node, ast.expr | ast.stmt) for node in trace.program.parents)

    def oddness(self) -> float:
        """For values that the solution never has, and for work that comes to nothing."""
        trace, right = self._trace, self._right
        calculations = (
            x for x in trace.values if isinstance(x, ast.BinOp | ast.Call | ast.Compare)
        )
        oddness = PART_ASTRAY * sum(right.standing(trace.values[x]) < 1 for x in calculations)
        for (_, name), standing in self.standings.items():
            oddness += VARIABLE_ASTRAY * max(0, 1 - standing)
            if standing > KEPT:
                oddness += NAMED_ALIKE
            elif name in right.names:
                oddness += MISNAMED
        oddness += DISCARDED * len(list(_discarded(trace)))
        oddness += POINTLESS * len(list(_pointless(trace)))
        return oddness + ALIAS * sum(map(_is_an_alias, trace.program.statements))

    def upheaval(self, before: "Inside") -> float:
        """For going round what the learner wrote, and for undoing what they had right."""
        lines = {node.lineno for node in self._trace.program.statements}
        in_use = before.standings.keys() - before.idle
        spoilt = [
            binding
            for binding, standing in before.standings.items()
            if standing >= KEPT and self.standings.get(binding, standing) < standing
        ]
        return (
            MADE_IDLE * len(self.idle & in_use)
            + CUT_OFF * len((before.reached & lines) - self.reached)
            + FROZEN * len((before.varying & lines) - self.varying)
            + SPOILT * len(spoilt)
            + GROWN * math.log1p(max(0, self.size - before.size))
        )


def _is_an_alias(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name(), *_], ast.Name()):
            return True
    return False


def _standings(trace: Trace, right: RightAnswer) -> dict[Binding, float]:
    """How each assignment's values stand with the solution. The name is empty for `x[i] = ...`."""
    found = {}
    for (node, name), history in trace.bound.items():
        if isinstance(node, ast.stmt) and name != "_":
            found[node.lineno, name] = right.standing(history, name, trace.crashed)
    for node, history in trace.values.items():
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
            found[node.lineno, ""] = right.standing(history, "", trace.crashed)
    return found


def _discarded(trace: Trace) -> Iterator[ast.AST]:
    """The statements that compute something, and drop it."""
    for node, history in trace.values.items():
        if isinstance(node, ast.Expr) and history[0][1].kind != "other":
            yield node


def _unread(trace: Trace) -> set[Binding]:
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


def _pointless(trace: Trace) -> Iterator[ast.AST]:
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
