"""A statement may store its value in the wrong way, stand in the wrong place, or be missing."""

import ast
import itertools
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeGuard

from .edit import LIKELY, POSSIBLE, RARE, USUAL, Edit, Option
from .expression_edits import Vocabulary, akin, rearranged, swapped_indices
from .program import Program
from .trees import (
    as_read,
    as_target,
    blocks_of,
    changed,
    expression,
    is_read,
    line_of,
    names_bound,
    names_read,
    own_parts,
    placed,
    statement,
)

_JUMPS = (ast.Break, ast.Continue)
OUTSIDE_A_LOOP = 0.5  # the cost of indenting the statement that follows one


def options_for_statement(node: Any, words: Vocabulary) -> Iterator[Option]:
    line = node.lineno
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield (LIKELY if isinstance(node, ast.Assert | ast.AugAssign) else POSSIBLE), []
    if isinstance(loop := words.trace.program.parents[node], ast.For):  # not for the first pass
        for counter in (name for name in names_bound(loop) if words.variables.get(name) == "int"):
            for first in (0, 1):
                test = expression(f"{counter} > {first}", line)
                yield POSSIBLE, placed(ast.If(test, [node], []), line)
    match node:
        case ast.Assign([target], value):
            if isinstance(target, ast.Attribute | ast.Subscript) or _is_rebound(target, words):
                for op in (ast.Add(), ast.Sub(), ast.Mult()):
                    yield USUAL, placed(ast.AugAssign(target, op, value), line)
            if isinstance(value, ast.Call):
                yield LIKELY, placed(ast.Expr(value), line)
            if isinstance(target, ast.Name):
                for store in _entries(words):
                    yield POSSIBLE, statement(f"{store} = __", line, value)
        case ast.Assign([_, _, *_] as targets, value):  # they all get one and the same object
            yield USUAL, [changed(node, targets=[t], value=as_read(value)) for t in targets]
        case ast.AugAssign(target, op, value):
            yield from ((cost, changed(node, op=other)) for cost, other in akin(op))
            yield USUAL, placed(ast.Assign([target], value), line)
            anew = placed(ast.BinOp(as_read(target), op, value), line)
            yield USUAL, placed(ast.Assign([target], anew), line)
            for name in words.of_kind(words.trace.kind(node) or ""):
                yield POSSIBLE, placed(ast.Assign([target], expression(name, line)), line)
            if isinstance(target, ast.Subscript):  # an index that occurs twice counts once
                index = ast.unparse(changed(target, value=expression("np.s_", line)))
                adding = f"np.add.at({ast.unparse(target.value)}, {index}, __)"
                yield LIKELY, statement(adding, line, value)
        case ast.Expr(value):
            for name in words.variables:
                cost = USUAL if name in names_read(value) else POSSIBLE
                yield cost, statement(f"{name} = __", line, value)
            yield USUAL, statement("return __", line, value)
            if isinstance(value, ast.Call) and value.args:
                printed = placed(ast.Tuple(value.args, ast.Load()), line)
                yield (
                    LIKELY,
                    statement("return __", line, printed if value.args[1:] else value.args[0]),
                )
            if isinstance(value, ast.Compare) and isinstance(value.left, ast.Name | ast.Subscript):
                yield USUAL, placed(ast.Assign([as_target(value.left)], value.comparators[0]), line)
        case ast.If(_, body, orelse):
            yield RARE, body
            if orelse:
                yield POSSIBLE, changed(node, body=orelse, orelse=body)
        case ast.Pass():
            yield USUAL, statement("continue", line)
        case ast.Break():
            yield USUAL, statement("continue", line)
        case ast.Continue():
            yield USUAL, statement("break", line)


def _is_rebound(target: ast.expr, words: Vocabulary) -> TypeGuard[ast.Name]:
    names = [name for _, name in words.trace.bound]
    return isinstance(target, ast.Name) and names.count(target.id) > 1


def options_for_target(node: Any, words: Vocabulary) -> Iterator[Option]:
    """For what is assigned to."""
    line = node.lineno
    spare = placed(ast.Name("_", ast.Store()), line)
    if isinstance(node, ast.Tuple | ast.List):
        for cost, items in rearranged(node.elts, words, line):
            if len(items) <= len(node.elts):
                yield cost, changed(node, elts=items)
        yield from ((USUAL, item) for item in node.elts)
        for place in range(len(node.elts) + 1):
            yield USUAL, changed(node, elts=[*node.elts[:place], spare, *node.elts[place:]])
        return
    parent = words.trace.program.parents[node]
    if isinstance(node, ast.Name):
        for name, kind in words.variables.items():
            if name != node.id and kind in (None, words.variables.get(node.id) or kind):
                is_orphaned = kind is None or node.id in ("_", *words.idle)
                yield (USUAL if is_orphaned else POSSIBLE), changed(node, id=name)
        loops = (x for x in words.trace.program.lineage(node) if isinstance(x, ast.For))
        if isinstance(parent, ast.Assign) and _is_rebound(node, words):
            for counter in (name for loop in loops for name in names_bound(loop)):
                yield POSSIBLE, as_target(expression(f"{node.id}[{counter}]", line))
    elif isinstance(node, ast.Subscript):
        if isinstance(node.value, ast.Name | ast.Attribute | ast.Subscript):
            yield POSSIBLE, as_target(node.value)
        yield from swapped_indices(node)
    if not isinstance(parent, ast.AugAssign) and words.trace.kind(parent) == "sequence":
        for name in ["_", *words.variables]:
            other = changed(spare, id=name)
            cost = POSSIBLE if words.variables.get(name) else USUAL
            yield cost, placed(ast.Tuple([node, other], ast.Store()), line)
            yield cost + 0.5, placed(ast.Tuple([other, node], ast.Store()), line)


def merges(node: ast.stmt, words: Vocabulary) -> Iterator[Edit]:
    """A new variable was made where an old one should have been updated."""
    program = words.trace.program
    uses = [n for n in ast.walk(program.unit_of(node)) if isinstance(n, ast.Name)]
    for new in (name for name in names_bound(node) if name in words.variables):
        for old in names_read(node) if isinstance(node, ast.Assign) else ():
            if old != new and words.variables.get(old) == words.variables[new]:
                changes: Any = {use: changed(use, id=old) for use in uses if use.id == new}
                yield Edit("merge", LIKELY + 0.5, changes, node, (node.lineno,))


def _entries(words: Vocabulary) -> list[str]:
    return [f"{table}[{key}]" for table in words.of_kind("dict") for key in words.of_kind("text")]


def moves(node: ast.stmt, program: Program) -> Iterator[Edit]:
    """Up or down its block, out of it, or into the block of a neighbour."""
    parent: Any = program.parents[node]
    if parent is program.tree:
        return
    block = next(block for block in blocks_of(parent) if node in block)
    place = block.index(node)

    def to(way: str, cost: float, anchor: ast.stmt, new: list[ast.stmt]) -> Edit:
        return Edit(way, cost, {node: [], anchor: new}, node, (node.lineno,))

    for other in block[max(0, place - 3) : place]:
        if _affects(node, other):
            yield to("up", LIKELY, other, [node, other])
        elif _affects(other, node) and _is_overwriting(other):
            yield to("up", LIKELY + 0.5, other, [node, other])
    for other in block[place + 2 : place + 4]:  # the very next one moves up instead
        if _affects(other, node):
            yield to("down", LIKELY + 0.5, other, [other, node])
    if isinstance(parent, ast.For | ast.While | ast.If):
        for cost, leaving in ((USUAL, [node]), (LIKELY, block[place:])):
            rest: Any = program.changed_within(parent, {gone: [] for gone in leaving})
            if leaving[-1] is block[-1]:
                yield Edit("after", cost, {parent: [rest, *leaving]}, node, (node.lineno,))
            if len(leaving) == 1:
                hoisted = LIKELY if isinstance(parent, ast.If) else cost
                yield Edit("before", hoisted, {parent: [node, rest]}, node, (node.lineno,))
    for other in block[:place][-1:]:
        for inner in blocks_of(other):
            is_a_loop = isinstance(other, ast.For | ast.While)
            yield to("indent", OUTSIDE_A_LOOP if is_a_loop else USUAL, inner[-1], [inner[-1], node])
            if after := block[place + 1 : place + 2]:
                changes: Any = {node: [], after[0]: [], inner[-1]: [inner[-1], node, after[0]]}
                yield Edit("indent", POSSIBLE, changes, node, (node.lineno,))
    for other in block[place + 1 :]:
        if isinstance(other, ast.For | ast.While):
            yield to("inside", LIKELY, other.body[0], [node, other.body[0]])


def _affects(writer: ast.stmt, reader: ast.stmt) -> bool:
    """Anything but a plain assignment may change whatever it names."""
    is_plain = isinstance(writer, ast.Assign) and not isinstance(writer.targets[0], ast.Subscript)
    written = names_bound(writer) if is_plain else _names_in(writer)
    return not set(written).isdisjoint(_names_in(reader))


def _is_overwriting(node: ast.stmt) -> bool:
    return not set(names_bound(node)).isdisjoint(names_read(node))


@lru_cache(maxsize=256)
def _names_in(node: ast.stmt) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def missing_statements(after: ast.stmt, words: Vocabulary) -> Iterator[tuple[float, ast.stmt]]:
    """What may have been forgotten after a statement: mostly, to pass its result on."""
    program, line = words.trace.program, after.lineno
    parent = program.parents[after]
    if parent is program.tree or isinstance(after, (ast.Return, *_JUMPS)):
        return
    block = next(block for block in blocks_of(parent) if after in block)
    *_, last = (node for node in block if node is after or not isinstance(node, _JUMPS))
    if after is last:
        for name, kind in words.variables.items():
            if isinstance(parent, ast.FunctionDef):
                yield USUAL, statement(f"return {name}", line)
                continue
            for other in words.of_kind(kind or ""):
                if other != name:
                    cost = LIKELY if _is_never_updated(name, parent) else POSSIBLE
                    yield cost, statement(f"{name} = {other}", line)
            if kind == "array" and _is_never_updated(name, parent):
                yield from (
                    (POSSIBLE, statement(f"{name} = {x}[0]", line))
                    for x in words.of_kind("sequence")
                )
            if kind == "int":
                for change in ("+= 1", "-= 1", "= 0"):
                    yield LIKELY, statement(f"{name} {change}", line)
            if kind == "text":
                cost = LIKELY if _is_never_updated(name, parent) else POSSIBLE
                for text in (text for text in words.constants if isinstance(text, str)):
                    yield cost, statement(f"{name} = {text!r}", line)
        if isinstance(parent, ast.If):
            yield POSSIBLE, statement("break", line)
            for part in own_parts(parent):
                if isinstance(part, ast.Compare):
                    sides = [ast.unparse(part.left), ast.unparse(part.comparators[0])]
                    for name, value in (sides, sides[::-1]):
                        if name in words.variables:
                            yield POSSIBLE, statement(f"{name} = {value}", line)
        yield from _undoings(block, words)
    for name in names_bound(after):
        for items in words.of_kind("sequence"):
            cost = USUAL if name in words.idle else POSSIBLE
            yield cost, statement(f"{items}.append({name})", line)
    for twin in program.statements:  # one that is needed twice
        if isinstance(twin, ast.Assign | ast.AugAssign | ast.Expr) and twin is not after:
            yield RARE, statement(ast.unparse(twin), line)


@lru_cache(maxsize=256)
def _is_never_updated(name: str, loop: ast.AST) -> bool:
    uses = [part for part in ast.walk(loop) if isinstance(part, ast.Name) and part.id == name]
    return isinstance(loop, ast.For | ast.While) and bool(uses) and all(map(is_read, uses))


def _undoings(block: list[ast.stmt], words: Vocabulary) -> Iterator[tuple[float, ast.stmt]]:
    """An entry that was changed for a moment is to be put back."""
    line = block[-1].lineno
    entries = Counter(entry for node in block for entry in _entries_stored(node))
    for entry in (entry for entry, count in entries.items() if count > 1):
        for name, sign in itertools.product(words.of_kind("float"), ("=", "+=", "-=")):
            yield LIKELY, statement(f"{entry} {sign} {name}", line)


def insertion(kind: str, cost: float, new: ast.stmt, after: ast.stmt, program: Program) -> Edit:
    blamed = _left_without(new, after, program)
    home = program.statement_of(blamed)
    return Edit(kind, cost, {after: [after, new]}, home, (line_of(blamed),), adds=True)


def _left_without(new: ast.stmt, after: ast.stmt, program: Program) -> ast.AST:
    """What goes without a missing statement, or the condition under which it should have run."""
    parent = program.parents[after]
    if isinstance(parent, ast.If) and names_bound(new):
        return parent
    if isinstance(new, ast.Return):
        return after
    if entries := _entries_stored(new):  # if it puts one back, the last change has left it so
        block = next(block for block in blocks_of(parent) if after in block)
        for earlier in reversed(block[: block.index(after) + 1]):
            if _entries_stored(earlier) == entries:
                return earlier
    return next(_readers(names_bound(new) or names_read(new)[:1], after, program), after)


@lru_cache(maxsize=256)
def _entries_stored(node: ast.stmt) -> list[str]:
    stores = (x for x in own_parts(node) if isinstance(x, ast.Subscript) and not is_read(x))
    return [ast.unparse(store) for store in stores]


def _readers(names: list[str], after: ast.stmt, program: Program) -> Iterator[ast.Name]:
    """In the order in which they would run, round any loop."""
    anywhere = sorted((node for name in names for node in program.reads.get(name, ())), key=line_of)
    for outer in list(program.lineage(after))[1:]:
        reads = [node for node in anywhere if outer in program.lineage(node)]
        yield from (node for node in reads if node.lineno > (after.end_lineno or 0))
        if isinstance(outer, ast.For | ast.While):
            yield from reads
