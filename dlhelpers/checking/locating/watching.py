"""Rewrite a program so that it reports its values, and stops when it has used up its steps."""

import ast
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any

import numpy as np

from .gists import Gist, gist
from .trees import as_read, called_name, is_read, placed, with_children

MOST_BITS, MOST_ITEMS, MOST_ENTRIES = 256, 100_000, 2_000_000
ENTRIES_PER_STEP = 500

_TAKE_SIZES = {"zeros", "ones", "empty", "full", "eye", "identity", "tile", "repeat", "linspace"}
_TAKE_SIZES |= {"rand", "randn", "random", "standard_normal", "normal", "uniform", "permutation"}
_TAKE_BOUNDS = {"range", "arange"}
_CALL_LAPACK = {"lstsq", "pinv", "svd"}

_COMPUTED = (
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.JoinedStr, ast.IfExp),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare),
    *(ast.Tuple, ast.List, ast.Dict, ast.ListComp, ast.DictComp),
)


class OutOfSteps(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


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
        guards = {"_dl_power": _power, "_dl_times": _times, "_dl_sized": _sized, "_dl_tame": _tame}
        return {"_dl_note": self._note, "_dl_each": self._each, **guards}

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
        size = value.size if isinstance(value, np.ndarray) else 0
        if size > MOST_ENTRIES or _is_enormous(value):
            raise OutOfSteps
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


# Nothing could interrupt 10 ** 10 ** 10, or np.ones of a million by a million, once begun.


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and exponent > MOST_BITS:
        raise OutOfSteps
    return base**exponent


def _times(left: Any, right: Any) -> Any:
    for items, count in ((left, right), (right, left)):
        if type(items) in (list, tuple, str) and _product([len(items), count]) > MOST_ITEMS:
            raise OutOfSteps
    return left * right


def _sized(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    given = [*args, *kwargs.values()]
    if getattr(function, "__name__", "") in _TAKE_BOUNDS:
        size = max((abs(bound) for bound in given if isinstance(bound, int | float)), default=0)
    else:
        size = _product(given)
    if size > MOST_ENTRIES:
        raise OutOfSteps
    return function(*args, **kwargs)


def _tame(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """LAPACK complains of a nan straight to the terminal."""
    if not all(np.isfinite(arg).all() for arg in args if isinstance(arg, np.ndarray)):
        raise np.linalg.LinAlgError
    return function(*args, **kwargs)


def _product(value: Any) -> int:
    """Of the whole numbers in it."""
    if isinstance(value, list | tuple):
        return math.prod(map(_product, value))
    return max(1, abs(int(value))) if isinstance(value, int | np.integer) else 1


def _is_enormous(value: object) -> bool:
    if isinstance(value, int):
        return value.bit_length() > MOST_BITS
    return isinstance(value, list | tuple | str | dict) and len(value) > MOST_ITEMS


class Rewriter:
    """Each statement reports what it assigns, returns, tests or loops over.

    `closely`, each part of an expression reports too. `pausing`, each statement first calls
    `_dl_pause`. Nodes that programs share are done once.
    """

    def __init__(self, closely: bool, pausing: bool = False) -> None:
        self._closely, self._pausing = closely, pausing
        self._done: dict[ast.AST, Any] = {}

    def __call__(self, node: Any) -> Any:
        if node not in self._done:
            new = self._rewrite(node)
            if self._pausing and isinstance(node, ast.stmt):
                site = placed(ast.Constant(id(node)), node.lineno)
                pause = _as_statement(_call("_dl_pause", node.lineno, site))
                new = [pause, *new] if isinstance(new, list) else [pause, new]
            self._done[node] = new
        return self._done[node]

    def _rewrite(self, node: Any) -> Any:
        if not node._fields or isinstance(node, ast.pattern | ast.Constant):
            return node
        new = with_children(node, self)
        match node:
            case ast.Assign() | ast.Return(value=ast.expr()) | ast.Expr():
                new.value = _report("_dl_note", node, new.value)
            case ast.If() | ast.While() | ast.Assert():
                new.test = _report("_dl_note", node, new.test)
            case ast.For() | ast.comprehension():
                new.iter = _report("_dl_each", node, new.iter)
            case ast.AugAssign(target=target):
                return [new, _as_statement(_report("_dl_note", node, as_read(target)))]
            case ast.FunctionDef(args=arguments) if self._closely:
                names = ((arg, _name(arg.arg, node.lineno)) for arg in arguments.args)
                new.body = [_as_statement(_report("_dl_note", *pair)) for pair in names] + new.body
            case ast.Call() if called_name(node) in _TAKE_SIZES | _TAKE_BOUNDS:
                new.func, new.args = _name("_dl_sized", node.lineno), [new.func, *new.args]
            case ast.Call() if called_name(node) in _CALL_LAPACK:
                new.func, new.args = _name("_dl_tame", node.lineno), [new.func, *new.args]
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


def _report(function: str, site: ast.AST, value: ast.expr) -> ast.expr:
    return _call(function, value.lineno, placed(ast.Constant(id(site)), value.lineno), value)


def _call(function: str, line: int, *args: ast.expr) -> ast.expr:
    return placed(ast.Call(_name(function, line), list(args), []), line)


def _name(name: str, line: int) -> ast.expr:
    return placed(ast.Name(name, ast.Load()), line)


def _as_statement(value: ast.expr) -> ast.stmt:
    return placed(ast.Expr(value), value.lineno)
