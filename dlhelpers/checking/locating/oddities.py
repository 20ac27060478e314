"""Many edits may mend one answer. The true one leaves the least that is odd inside it."""

import ast
import math
from collections.abc import Iterator

from .doubts import Signs
from .gists import is_uniform
from .right_answer import KEPT, RightAnswer
from .traces import Trace
from .trees import names_read, own_parts

Binding = tuple[int, str]  # a line, and the name that it gives a value


class Inside:
    """What a program's trace shows, beside the solution's."""

    def __init__(self, trace: Trace, right: RightAnswer) -> None:
        self._trace, self._right = trace, right
        self.standings = _standings(trace, right)
        self.idle = _unread(trace)
        self.discarded = len(list(_discarded(trace)))
        self.pointless = len(list(_pointless(trace)))
        self.reached = {node.lineno for case in trace.runs for node in trace.reached(case)}
        self.varying = {node.lineno for node in trace.program.statements if trace.variety(node) > 1}
        self.size = sum(isinstance(node, ast.expr | ast.stmt) for node in trace.program.parents)

    def oddities(self) -> Signs:
        """Values that the solution never has, and work that comes to nothing."""
        trace, right, standings = self._trace, self._right, self.standings
        calculations = (
            x for x in trace.values if isinstance(x, ast.BinOp | ast.Call | ast.Compare)
        )
        unlike = [name for (_, name), standing in standings.items() if standing <= KEPT]
        return {
            "part astray": sum(right.standing(trace.values[x]) < 1 for x in calculations),
            # It has values that the solution never has.
            "variable astray": sum(max(0, 1 - standing) for standing in standings.values()),
            "named alike": len(standings) - len(unlike),  # it has the solution's name and values
            # It has the name, and other values.
            "misnamed": sum(name in right.names for name in unlike),
            "idle": len(self.idle),
            "discarding": self.discarded,
            "idling": self.pointless,  # an operation changes nothing
            "alias": sum(map(_is_an_alias, trace.program.statements)),
        }

    def upheaval(self, before: "Inside") -> Signs:
        """Going round what the learner wrote, and undoing what they had right."""
        lines = {node.lineno for node in self._trace.program.statements}
        in_use = before.standings.keys() - before.idle
        spoilt = [
            binding
            for binding, standing in before.standings.items()
            if standing >= KEPT and self.standings.get(binding, standing) < standing
        ]
        return {
            "made idle": len(self.idle & in_use),
            # A statement is no longer reached.
            "cut off": len((before.reached & lines) - self.reached),
            "frozen": len((before.varying & lines) - self.varying),  # its value no longer varies
            "spoilt": len(spoilt),  # it no longer has the solution's values
            "grown": math.log1p(max(0, self.size - before.size)),
            "discarded": max(0, self.discarded - before.discarded),
            "pointless": max(0, self.pointless - before.pointless),
        }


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
    shown |= {items for part in program.parents if (items := _appended_to(part))}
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


def _appended_to(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Call(ast.Attribute(items, "append")):
            return items
    return None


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
        elif isinstance(node, ast.Compare):
            if all(is_uniform(value) for _, value in history):
                yield node
        elif (array := _rearranged(node)) and trace.values.get(array) == history:
            yield node


def _rearranged(node: ast.AST) -> ast.expr | None:
    """The array, if the node transposes or reshapes one."""
    match node:
        case ast.Attribute(array, "T") | ast.Call(ast.Attribute(array, "reshape" | "transpose")):
            return array
    return None
