"""Rewrite a program so that it reports its values, and stops when it has used up its steps."""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any

import numpy as np

from . import restraints
from .gists import Gist, gist
from .restraints import OutOfSteps
from .trees import as_read, called_name, is_read, placed, with_children

ENTRIES_PER_STEP = 500

_NEVER_REWRITTEN = (ast.Constant, ast.expr_context, ast.operator, ast.cmpop, ast.pattern)
_COMPUTED = (
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.JoinedStr, ast.IfExp),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare),
    *(ast.Tuple, ast.List, ast.Dict, ast.ListComp, ast.DictComp),
)


class Watcher:
    """What a rewritten program calls. A site is the id of a node of the program as it was."""

    def __init__(self) -> None:
        self.start(0, 0)

    def start(self, most_steps: int, notes_per_site: int) -> None:
        self.steps, self._most_steps, self._notes_per_site = 0, most_steps, notes_per_site
        self.notes: list[tuple[int, Gist]] = []
        self._visits: dict[int, int] = {}

    @property
    def names(self) -> dict[str, object]:
        return {
            "_dl_note": self._note,
            "_dl_each": self._each,
            "_dl_power": restraints.power,
            "_dl_times": restraints.times,
            "_dl_call": restraints.call,
            "_dl_modest": restraints.modest,
            "_dl_bounded": restraints.bounded,
            "_dl_indexer": restraints.Indexer,
        }

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._most_steps:
            raise OutOfSteps

    def counting(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """For a helper, which is not rewritten: each of its lines is a step."""

        def counted(*args: Any, **kwargs: Any) -> Any:
            before = sys.gettrace()
            try:
                sys.settrace(self._trace)
                return function(*args, **kwargs)
            finally:
                sys.settrace(before)

        return counted

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            self.spend(1)
        elif event == "call" and _is_library(frame):  # its lines would depend on its caches
            return None
        return self._trace

    def _note(self, site: int, value: Any) -> Any:
        restraints.modest(value)
        size = value.size if isinstance(value, np.ndarray) else 0
        self.spend(1 + size // ENTRIES_PER_STEP)
        visits = self._visits[site] = self._visits.get(site, 0) + 1
        if visits <= self._notes_per_site:
            self.notes.append((site, gist(value)))
        return value

    def _each(self, site: int, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield self._note(site, item)


def _is_library(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package == "numpy" or package in sys.stdlib_module_names


class Rewriter:
    """Each statement reports what it assigns, returns, tests or loops over.

    `closely`, each part of an expression reports too. `pausing`, each statement first calls
    `_dl_pause`. Nodes that programs share are done once.
    """

    def __init__(self, closely: bool, pausing: bool = False) -> None:
        self._closely, self._pausing = closely, pausing
        self._left_alone = _NEVER_REWRITTEN if closely else (ast.Name, *_NEVER_REWRITTEN)
        self._done: dict[ast.AST, Any] = {}

    def __call__(self, node: Any) -> Any:
        if isinstance(node, self._left_alone):
            return node
        if node not in self._done:
            new = self._rewrite(node)
            if self._pausing and isinstance(node, ast.stmt):
                site = placed(ast.Constant(id(node)), node.lineno)
                pause = _as_statement(_call("_dl_pause", node.lineno, site))
                new = [pause, *new] if isinstance(new, list) else [pause, new]
            self._done[node] = new
        return self._done[node]

    def _rewrite(self, node: Any) -> Any:
        new = with_children(node, self)
        match node:
            case ast.Assign([target, *_]) if _may_nest(node):
                new.value = _report("_dl_note", node, new.value)
                return [new, _as_statement(_call("_dl_bounded", node.lineno, as_read(target)))]
            case ast.Assign() | ast.Return(value=ast.expr()) | ast.Expr():
                new.value = _report("_dl_note", node, new.value)
            case ast.If() | ast.While() | ast.Assert():
                new.test = _report("_dl_note", node, new.test)
            case ast.For() | ast.comprehension():
                new.iter = _report("_dl_each", node, new.iter)
            case ast.AugAssign(target=target):
                stored = _call("_dl_bounded", node.lineno, as_read(target))
                return [new, _as_statement(_report("_dl_note", node, stored))]
            case ast.FunctionDef(args=arguments):
                new.body = [*map(self._on_entry, arguments.args), *new.body]
            case ast.Call() if called_name(node) in restraints.RESTRAINED_CALLS:
                label = placed(ast.Constant(called_name(node)), node.lineno)
                new.func, new.args = _name("_dl_call", node.lineno), [label, new.func, *new.args]
            case ast.Attribute(attr=attr) if attr in restraints.INDEXERS and is_read(node):
                new = _call("_dl_indexer", node.lineno, new)
            case ast.FormattedValue():
                new.format_spec = node.format_spec
            case ast.Subscript(slice=ast.Tuple()) if self._closely:
                new.slice = new.slice.args[1]
            case ast.BinOp(op=ast.Pow()):
                new = _call("_dl_power", node.lineno, new.left, new.right)
            case ast.BinOp(op=ast.Mult()):
                new = _call("_dl_times", node.lineno, new.left, new.right)
        if self._closely and isinstance(node, _COMPUTED) and is_read(node):
            return _report("_dl_note", node, new)
        return new

    def _on_entry(self, arg: ast.arg) -> ast.stmt:
        """An argument may grow with every recursive call."""
        name = _name(arg.arg, arg.lineno)
        if self._closely:
            return _as_statement(_report("_dl_note", arg, name))
        return _as_statement(_call("_dl_modest", arg.lineno, name))


def _may_nest(node: ast.Assign) -> bool:
    """It may put one list or dictionary inside another."""
    is_built = isinstance(node.value, ast.List | ast.Tuple | ast.ListComp | ast.Dict | ast.BinOp)
    return is_built or any(isinstance(part, ast.Subscript) for part in ast.walk(node.targets[0]))


def _report(function: str, site: ast.AST, value: ast.expr) -> ast.expr:
    return _call(function, value.lineno, placed(ast.Constant(id(site)), value.lineno), value)


def _call(function: str, line: int, *args: ast.expr) -> ast.expr:
    return placed(ast.Call(_name(function, line), list(args), []), line)


def _name(name: str, line: int) -> ast.expr:
    return placed(ast.Name(name, ast.Load()), line)


def _as_statement(value: ast.expr) -> ast.stmt:
    return placed(ast.Expr(value), value.lineno)
