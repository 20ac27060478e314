"""The values that a program's expressions and variables took, in a few cases."""

import ast
from collections.abc import Iterator, Mapping
from functools import cached_property

from ..exercise import Case
from .gists import Gist, Kind
from .program import Program
from .running import Run
from .trees import line_of

Variable = tuple[ast.AST, str]  # its top-level statement, and its name
History = list[tuple[Case, Gist]]
Form = tuple[Kind | None, int]  # and the axes of an array


class Trace:
    def __init__(self, program: Program, runs: Mapping[Case, Run]) -> None:
        self.program, self.runs = program, runs
        nodes = {id(node): node for node in program.parents}
        self.values: dict[ast.AST, History] = {}
        for case, run in runs.items():
            for site, value in run.notes:
                if site in nodes:
                    self.values.setdefault(nodes[site], []).append((case, value))
        self.variables: dict[Variable, History] = {}
        self.bound: dict[tuple[ast.AST, str], History] = {}  # by the node that binds the name
        for node, history in self.values.items():
            if targets := _targets(node):
                unit = program.unit_of(node)
                for case, value in history:
                    for name, part in (pair for t in targets for pair in _unpacked(t, value)):
                        self.variables.setdefault((unit, name), []).append((case, part))
                        self.bound.setdefault((node, name), []).append((case, part))

    @cached_property
    def crashed(self) -> bool:
        return any(run.error for run in self.runs.values())

    def reached(self, case: Case) -> list[ast.stmt]:
        """The statements that ran in this case, and those in the same blocks that note nothing."""
        program, run = self.program, self.runs[case]
        sites = {site for site, _ in run.notes}
        noted = (node for node in program.parents if id(node) in sites or line_of(node) == run.line)
        ran = {outer for node in noted for outer in program.lineage(node)}
        mute = (ast.Break, ast.Continue, ast.Raise, ast.Pass, ast.Delete)
        return [
            node
            for node in program.statements
            if node in ran or (isinstance(node, mute) and program.parents[node] in ran)
        ]

    def kind(self, node: ast.AST) -> Kind | None:
        """None if the node was never reached."""
        if isinstance(node, ast.Constant):
            kinds: dict[type, Kind] = {int: "int", float: "float", bool: "flag", str: "text"}
            return kinds.get(type(node.value), "other")
        return self.values[node][0][1].kind if node in self.values else None

    def form(self, node: ast.AST) -> Form:
        first = self.values[node][0][1] if node in self.values else None
        return self.kind(node), len(first.shape) if first and first.kind == "array" else 0

    def variety(self, node: ast.AST) -> int:
        """How many different values it took."""
        return len({value for _, value in self.values.get(node, ())})

    def scope(self, node: ast.AST) -> dict[str, History]:
        """The variables of the function that holds a node."""
        unit = self.program.unit_of(node)
        return {name: history for (home, name), history in self.variables.items() if home is unit}


def _targets(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Assign(targets):
            return list(targets)
        case ast.AugAssign(target) | ast.For(target) | ast.comprehension(target):
            return [target]
        case ast.arg(name):
            return [ast.Name(name, ast.Store())]
    return []


def _unpacked(target: ast.AST, value: Gist) -> Iterator[tuple[str, Gist]]:
    match target:
        case ast.Name(name):
            yield name, value
        case ast.Tuple(parts) | ast.List(parts) if value.kind == "sequence":
            for part, item in zip(parts, value.content, strict=False):
                yield from _unpacked(part, item)
