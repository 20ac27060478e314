"""Pieces of the solution, put into the learner's own variables by the values that those hold."""

import ast
import builtins
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .edit import LIKELY, POSSIBLE, RARE, Option
from .gists import Gist, Kind, as_literal, is_telling, leaves
from .traces import History, Trace
from .trees import HOLE, Symbols, expression, is_read, parsed, symbols_in, with_children

READINGS = 3  # several of the learner's variables may hold what one of the solution's does
SPELT_OUT = 1  # the reading in which no variable stands for a calculation
COST_OF_A_SYMBOL, SHORT_FRAME = 0.2, 6


class _UntranslatableError(Exception):
    pass


@dataclass(frozen=True)
class _Piece:
    text: str
    kind: Kind | None  # of its value; or of what fills its hole, if it has one
    values: frozenset[tuple[Any, Gist]]  # likewise
    symbols: Symbols


class Pieces:
    """For one function of the learner's."""

    def __init__(
        self, solutions: list[Trace], own: Trace, unit: ast.AST, available: Container[str]
    ) -> None:
        self._own = own
        self._wholes: dict[str, _Piece] = {}
        self._frames: dict[str, _Piece] = {}  # each has a hole
        self.statements: dict[str, bool] = {}  # and whether the learner's code lacks its values
        self._computed = _telling([pair for history in own.values.values() for pair in history])
        for solution in solutions:
            translate = _Translator(solution, own, unit, available)
            for reading in range(READINGS):
                translate.reading = reading
                for node in solution.values:
                    with suppress(_UntranslatableError, SyntaxError, ValueError):
                        self._add(node, solution, translate)

    def options_for(self, node: ast.expr) -> Iterator[Option]:
        own = self._own
        kind, values, symbols = (
            own.kind(node),
            frozenset(own.values.get(node, ())),
            symbols_in(node),
        )
        is_whole = isinstance(own.program.parents[node], ast.stmt | ast.comprehension)
        for piece in self._wholes.values():
            if values and piece.values == values:
                continue
            is_alike = kind in (None, piece.kind)
            if is_alike or is_whole:
                cost = min(LIKELY + COST_OF_A_SYMBOL * len(piece.symbols ^ symbols), RARE)
                yield cost + (0 if is_alike and is_whole else 0.5), piece.text
        for frame in self._frames.values():
            if kind == frame.kind:
                fits = _hold_the_same(values, frame.values)
                length = COST_OF_A_SYMBOL / 2 * max(0, len(frame.symbols) - SHORT_FRAME)
                yield (LIKELY if fits else POSSIBLE if is_whole else RARE) + length, frame.text
            if isinstance(node, ast.Call) and node.args and own.kind(node.args[0]) == frame.kind:
                yield POSSIBLE, expression(frame.text, node.lineno, node.args[0])

    def _add(self, node: Any, solution: Trace, translate: "_Translator") -> None:
        def keep(pieces: dict[str, _Piece], text: str, like: ast.AST) -> None:
            if text not in pieces:
                values = frozenset(solution.values[like])
                symbols = symbols_in(parsed(text))
                pieces[text] = _Piece(text, solution.kind(like), values, symbols)

        if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return):
            values = _telling(solution.values[node])
            is_lacking = bool(values) and not self._own.crashed and not values & self._computed
            self.statements[_checked(translate.text(node))] = is_lacking
        if not is_read(node) or (solution.kind(node) == "other" and not isinstance(node, ast.Call)):
            return
        if isinstance(node, ast.BinOp | ast.Call | ast.Compare | ast.Subscript):
            inputs = [*ast.iter_child_nodes(node)]
            if isinstance(node, ast.Call):
                inputs = [*node.args, getattr(node.func, "value", node.func)]
            for hole in inputs:
                if solution.kind(hole) not in (None, "other") and hole in solution.values:
                    with suppress(_UntranslatableError):
                        keep(self._frames, translate.text(node, hole), hole)
        if not any(case.args for case in solution.runs):  # worked by hand, in plain numbers
            for _, value in solution.values[node]:
                if text := as_literal(value):
                    keep(self._wholes, text, node)
        keep(self._wholes, translate.text(node), node)


class _Translator:
    def __init__(
        self, solution: Trace, own: Trace, unit: ast.AST, available: Container[str]
    ) -> None:
        self.reading = 0
        self._solution, self._available = solution, available
        self._own = {name: frozenset(history) for name, history in own.scope(unit).items()}
        self._own.pop("_", None)
        self._named = {node.id for node in ast.walk(unit) if isinstance(node, ast.Name)}
        self._unfinished = own.crashed
        self._hole: ast.AST | None = None
        self._round_the_hole: set[ast.AST] = set()
        self._inlining: list[str] = []
        self._had_a_choice = False
        self._settled: dict[tuple[ast.AST, ast.AST | None], str] = {}  # the same in every reading
        self._held: dict[ast.AST, list[str]] = {}
        self._names: dict[tuple[ast.AST, str], list[str]] = {}

    def text(self, node: ast.AST, hole: ast.AST | None = None) -> str:
        if (node, hole) in self._settled:
            return self._settled[node, hole]
        self._hole, self._had_a_choice = hole, False
        self._round_the_hole = set(self._solution.program.lineage(hole)) if hole else set()
        text = ast.unparse(self(node) if isinstance(node, ast.Name) else with_children(node, self))
        if not self._had_a_choice and self.reading != SPELT_OUT:
            self._settled[node, hole] = text
        return text

    def __call__(self, node: Any) -> Any:
        if node is self._hole:
            return expression(HOLE, 1)
        if isinstance(node, ast.Name):
            return self._name(node)
        if not node._fields:
            return node
        may_be_held = (
            self.reading != SPELT_OUT and is_read(node) and node not in self._round_the_hole
        )
        if may_be_held:
            if node not in self._held:
                self._held[node] = self._holders(self._solution.values.get(node, []))
            if self._held[node]:
                self._had_a_choice = True
                return self._choose(self._held[node])
        return with_children(node, self)

    def _choose(self, texts: list[str]) -> Any:
        self._had_a_choice |= len(texts) > 1
        return expression(texts[min(self.reading, len(texts) - 1)], 1)

    def _name(self, node: ast.Name) -> Any:
        name, program = node.id, self._solution.program
        unit = program.unit_of(node)
        history = self._solution.variables.get((unit, name))
        if history is None or name == "_":
            if name in self._available or hasattr(builtins, name) or name == "_":
                return node
            raise _UntranslatableError
        if any(name in _comprehended(outer) for outer in program.lineage(node)):
            return node
        if (unit, name) not in self._names:
            self._names[unit, name] = self._counterparts(name, history)
        counterparts = [x for x in self._names[unit, name] if is_read(node) or x.isidentifier()]
        if counterparts:
            return self._choose(counterparts)
        sources = [
            n for n, bound in self._solution.bound if bound == name and program.unit_of(n) is unit
        ]
        if is_read(node) and len(sources) == 1 and name not in self._inlining:
            self._inlining.append(name)
            try:
                with suppress(_UntranslatableError):
                    return self(_definition(name, sources[0]))
            finally:
                self._inlining.pop()
        if name in self._named:
            return node
        raise _UntranslatableError

    def _counterparts(self, name: str, history: History) -> list[str]:
        holders = sorted(self._holders(history), key=lambda other: other != name)
        if len({value for _, value in history}) > 1 and history[0][1].kind == "int":
            # A counter may run from elsewhere, or over too few layers.
            wanted = frozenset(history)
            overlaps = {
                f"{other} + {shift}".removesuffix(" + 0"): _overlap(_shifted(values, shift), wanted)
                for other, values in self._own.items()
                for shift in (0, 1, -1)
            }
            near = sorted(overlaps, key=lambda text: -overlaps[text])
            holders += [text for text in near if overlaps[text] >= 0.5]
            holders += [other for other, values in self._own.items() if values < wanted]
        return list(dict.fromkeys(holders))

    def _holders(self, history: History) -> list[str]:
        """The learner's variables that hold these values."""
        wanted = frozenset(history)
        return [
            name
            for name, values in self._own.items()
            if _hold_the_same(values, wanted) or (self._unfinished and values <= wanted)
        ]


def _checked(text: str) -> str:
    """Raises SyntaxError."""
    parsed(text)
    return text


def _definition(name: str, source: ast.AST) -> Any:
    match source:
        case ast.Assign([ast.Name()], value):
            return value
        case ast.Assign([ast.Tuple(targets)], value):
            names = [getattr(target, "id", "") for target in targets]
            if name in names and isinstance(value, ast.Tuple):
                return value.elts[names.index(name)]
            if name in names:
                return expression(f"__[{names.index(name)}]", 1, value)
    raise _UntranslatableError


def _comprehended(node: ast.AST) -> list[str]:
    targets = (loop.target for loop in getattr(node, "generators", ()))
    return [
        part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)
    ]


def _telling(history: History) -> set[tuple[Any, Gist]]:
    return {(case, leaf) for case, value in history for leaf in leaves(value) if is_telling(leaf)}


def _hold_the_same(some: frozenset[Any], others: frozenset[Any]) -> bool:
    shared = some & others
    if shared and some == others:
        return True
    return any(is_telling(leaf) for _, value in shared for leaf in leaves(value))


def _shifted(values: frozenset[Any], shift: int) -> frozenset[Any]:
    return frozenset(
        (case, Gist("int", value.content + shift)) for case, value in values if value.kind == "int"
    )


def _overlap(some: frozenset[Any], others: frozenset[Any]) -> float:
    return len(some & others) / len(some | others)
