"""A function's source as one tree, with that of the helpers and constants which are its own."""

import ast
import linecache
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import CodeType, FunctionType
from typing import Any

from ..exercise import EXERCISES, Function
from ..namespaces import Namespace, innermost, namespace_of
from .trees import (
    Node,
    Replacement,
    is_read,
    line_of,
    names_bound,
    names_read,
    parents_in,
    placed,
    with_children,
)

MOST_LINES = 300

_ONLY_FOR_SHOW = re.compile(r"(plt|pyplot|plots)\..*|(time\.)?sleep")


class NoSourceError(Exception):
    """The function's source is not at hand, or is no longer what runs."""


@dataclass(frozen=True)
class Line:
    text: str
    place: str  # "line 3 of relu"


@dataclass(frozen=True, eq=False)
class Program:
    """Its lines are numbered afresh, because they may come from several cells."""

    tree: ast.Module
    main: str  # the name of the function that is called
    lines: Mapping[int, Line]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return parents_in(self.tree)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        found = (node for node in self.parents if isinstance(node, ast.stmt))
        return sorted(found, key=lambda node: node.lineno)

    @cached_property
    def reads(self) -> dict[str, list[ast.Name]]:
        """Where each name is read, from the top down."""
        found: dict[str, list[ast.Name]] = {}
        for node in sorted(self.parents, key=line_of):
            if isinstance(node, ast.Name) and is_read(node):
                found.setdefault(node.id, []).append(node)
        return found

    @property
    def function(self) -> Any:
        return next(unit for unit in self.tree.body if defined_name(unit) == self.main)

    def lineage(self, node: ast.AST) -> Iterator[ast.AST]:
        """The node and those round it, up to its top-level statement."""
        while node is not self.tree:
            yield node
            node = self.parents[node]

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(outer for outer in self.lineage(node) if isinstance(outer, ast.stmt))

    def unit_of(self, node: ast.AST) -> ast.AST:
        """The top-level statement that holds a node. Variables are told apart by it."""
        return list(self.lineage(node))[-1]

    def assignments_to(self, name: ast.Name) -> list[ast.Assign]:
        """The plain ones, in the function that holds this use of the name."""
        unit = self.unit_of(name)
        return [
            node
            for node in self.statements
            if isinstance(node, ast.Assign)
            and defined_name(node) == name.id
            and self.unit_of(node) is unit
        ]

    def with_changes(self, changes: Mapping[ast.AST, Replacement]) -> "Program":
        return replace(self, tree=self.changed_within(self.tree, changes))

    def changed_within(self, top: Node, changes: Mapping[ast.AST, Replacement]) -> Node:
        touched = {outer for node in changes for outer in self.lineage(node)}
        return with_children(top, partial(_with_changes, changes, touched))


def _with_changes(
    changes: Mapping[ast.AST, Replacement], touched: set[ast.AST], node: ast.AST
) -> Replacement:
    """Not a closure, which would refer to itself and wait for the garbage collector."""
    if node in changes:
        return changes[node]
    if node in touched:
        return with_children(node, partial(_with_changes, changes, touched))
    return node


def read_program(function: Function) -> Program:
    """Raises NoSourceError."""
    namespace, sources = namespace_of(function), _Sources()
    units = [sources.definition(innermost(function))]
    if "<locals>" in innermost(function).__code__.co_qualname:
        raise NoSourceError
    for unit in units:  # the list grows
        for name in names_read(unit):
            if name in namespace and name not in EXERCISES and name not in _locals(unit):
                units += [new for new in sources.behind(name, namespace) if new not in units]
    main = defined_name(units[0])
    lines: dict[int, Line] = {}
    # Helpers are defined before the tables that hold them.
    units.reverse()
    units.sort(key=lambda unit: isinstance(unit, ast.Assign))
    for unit in units:
        first = unit.lineno
        ast.increment_lineno(unit, len(lines) + 1 - first)
        for number, text in enumerate(sources.text[unit], start=1):
            lines[len(lines) + 1] = Line(text.strip(), f"line {number} of {defined_name(unit)}")
    if not main or len(lines) > MOST_LINES:
        raise NoSourceError
    return Program(ast.Module([bare(unit) for unit in units], []), main, lines)


class _Sources:
    """The top-level statements of the cells that have been opened."""

    def __init__(self) -> None:
        self._cells: dict[str, list[ast.stmt]] = {}
        self.text: dict[ast.stmt, list[str]] = {}

    def definition(self, function: Any) -> ast.stmt:
        """The statement in which a function is written."""
        if not isinstance(function, FunctionType):
            raise NoSourceError
        code = function.__code__
        for node in self._statements(code.co_filename):
            start = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            if start <= code.co_firstlineno <= (node.end_lineno or 0):
                if not defined_name(node) or not _still_holds(node, code):
                    break
                return node
        raise NoSourceError

    def behind(self, name: str, namespace: Namespace) -> list[ast.stmt]:
        """The statements that give a global its value, as far as they can be run again."""
        value = namespace[name]
        if isinstance(value, type):
            members = [getattr(item, "__func__", item) for item in vars(value).values()]
        else:
            members = list(value.values()) if type(value) is dict else [value]
        own = [m for m in members if callable(m) and namespace_of(m) is namespace]
        if own := [innermost(m) for m in own if getattr(m, "__name__", "") not in EXERCISES]:
            return list(dict.fromkeys(map(self.definition, own)))
        for node in (node for cell in self._cells.values() for node in cell):
            if isinstance(node, ast.Assign) and defined_name(node) == name:
                with suppress(ValueError, TypeError):
                    if type(value) in (int, float, str) and ast.literal_eval(node.value) == value:
                        return [node]
        return []

    def _statements(self, filename: str) -> list[ast.stmt]:
        if filename not in self._cells:
            lines = linecache.getlines(filename)
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._cells[filename] = ast.parse("".join(lines)).body
            except (SyntaxError, ValueError) as error:
                raise NoSourceError from error
            for node in self._cells[filename]:
                self.text[node] = lines[node.lineno - 1 : node.end_lineno]
        return self._cells[filename]


def defined_name(node: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(name)]):
            return name
    return ""


def _locals(unit: ast.AST) -> set[str]:
    nodes = list(ast.walk(unit))
    if any(isinstance(node, ast.Global) for node in nodes):
        return set()
    bound = {name for node in nodes if isinstance(node, ast.stmt) for name in names_bound(node)}
    return bound | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _still_holds(node: ast.stmt, code: CodeType) -> bool:
    """A file may have been edited since it was imported."""
    text = ast.unparse(node)
    names = (*code.co_names, *code.co_varnames, code.co_name)
    return all(name in text for name in names if name.isidentifier())


def bare(node: Any) -> Any:
    """Without annotations and docstrings, which no change should touch, or plots and pauses."""
    match node:
        case ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
            return []
        case ast.Expr(ast.Call(function)) if _ONLY_FOR_SHOW.fullmatch(ast.unparse(function)):
            return []
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            node = ast.copy_location(ast.Assign([target], value), node)
        case ast.arg(name):
            return placed(ast.arg(name), node.lineno)
        case ast.FunctionDef():
            node.returns = None
    return with_children(node, bare)
