"""Evaluate an edited expression alone, which is far quicker than running the whole program.

Until it first gives another value, the edited program runs as the old one did. So the variables
that the old one had on reaching the statement tell whether an edit crashes, or changes nothing.
"""

import ast
import itertools
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from types import CodeType
from typing import Any

import numpy as np

from ..exercise import Case
from .bench import MOST_SCENES, Bench
from .edit import Edit, built
from .program import Program
from .trees import is_read

MOST_ITEMS = 200
_COPYING = {"copy", "deepcopy", "dict", "list", "array"}


@dataclass(frozen=True)
class Preview:
    effect: Hashable = None  # edits with the same effect do the same in this case


class Previews:
    def __init__(self, bench: Bench, program: Program, case: Case) -> None:
        self._bench, self._program = bench, program
        self._scenes = bench.scenes(program, case)
        self._is_recursive = program.main in program.reads
        self._before: dict[ast.AST, list[Hashable]] = {}
        self._names: dict[ast.AST, tuple[str, ...]] = {}

    def of(self, edit: Edit) -> Preview | None:
        """None if the edit can't be of use in this case."""
        roots = {self._root(node) for node in edit.changes}
        root = roots.pop()
        scenes = self._scenes.get(id(edit.statement))
        if roots or root is None or not scenes:
            return Preview()
        try:
            changes = {old: built(old, new) for old, new in edit.changes.items()}
            new_root: Any = changes.get(root) or self._program.changed_within(root, changes)
            code = self._bench.compiled_expression(new_root)
            if root not in self._before:
                old_code = self._bench.compiled_expression(root)
                self._before[root] = [self._value(old_code, scene) for scene in scenes]
                self._names[root] = old_code.co_names
        except SyntaxError:
            return Preview()
        may_copy = not _COPYING.isdisjoint(code.co_names)
        for scene, old in zip(scenes, self._before[root], strict=True):
            new = self._value(code, scene)
            if new is None:
                return None
            if new != old:
                is_all = old is not None and not may_copy and self._runs_once(root)
                return Preview((root, new) if is_all else None)
        if len(scenes) == MOST_SCENES:  # it may tell on a later pass
            return Preview()
        drops_a_copy = _COPYING.intersection(self._names[root]).difference(code.co_names)
        return Preview() if may_copy or drops_a_copy else None

    def _root(self, node: Any) -> Any:
        """The largest expression round the node whose value is all that matters about it."""
        parents = self._program.parents
        if not is_read(node) or isinstance(parents[node], ast.Expr):
            return None
        while True:
            outer = parents[node]
            if isinstance(outer, ast.While | ast.Assert | ast.arguments | ast.FunctionDef):
                return None
            if isinstance(parents.get(outer), ast.Expr):  # a call that is made for its effect
                return node if node in getattr(outer, "args", ()) else None
            if isinstance(outer, ast.Subscript) and not is_read(outer):
                return node if node is outer.slice else None
            if isinstance(outer, ast.stmt):
                return node if is_read(node) else None
            node = outer

    def _runs_once(self, node: ast.AST) -> bool:
        """In a loop or a helper, an edit may lead to passes that the old program never made."""
        *inner, unit = self._program.lineage(self._program.statement_of(node))
        is_repeated = any(isinstance(x, ast.For | ast.While | ast.FunctionDef) for x in inner[1:])
        return unit is self._program.function and not is_repeated and not self._is_recursive

    def _value(self, code: CodeType, scene: dict[str, Any]) -> Hashable:
        """None for a crash."""
        return self._bench.evaluate(code, scene, _unrolled)


def _unrolled(value: Any) -> Hashable:
    if isinstance(value, range | Iterator):
        value = list(itertools.islice(value, MOST_ITEMS))
    return _exactly(value)


def _exactly(value: Any) -> Hashable:
    """Equal only for values that nothing could tell apart."""
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind != "O":
        return value.shape, value.dtype.char, value.tobytes()
    if isinstance(value, tuple | list):
        return type(value), *map(_exactly, value)
    if isinstance(value, dict):
        return dict, *map(_exactly, value.items())
    if isinstance(value, int | float | str | slice | None):
        return repr(value)
    return object()
