"""Every edit that is worth trying on a program, given how it ran."""

import ast
from collections.abc import Container, Iterable, Iterator
from typing import Any

from ..exercise import EXERCISES, Case
from .edit import LIKELY, POSSIBLE, RARE, Change, Edit, Option, built
from .expression_edits import Vocabulary, options_for, options_for_function
from .pieces import Pieces
from .program import defined_name
from .statement_edits import (
    insertion,
    merges,
    missing_statements,
    moves,
    options_for_statement,
    options_for_target,
)
from .traces import Form, Trace
from .trees import (
    called_name,
    is_read,
    line_of,
    names_bound,
    names_read,
    narrowed,
    own_parts,
    statement,
)

MOST_CONSTANTS, LONGEST_TEXT, MOST_PHRASES = 30, 30, 12
COST_OF_A_REPEAT, COST_OF_A_LINE = 0.25, 0.5


def candidates(
    trace: Trace, failing: Case, solutions: list[Trace], available: Container[str]
) -> Iterator[Edit]:
    """A statement that didn't run in the failing case can't be what fails it."""
    program = trace.program
    reached = trace.reached(failing)
    for unit in program.tree.body:
        words = _vocabulary(trace, unit, solutions, available)
        pieces = Pieces(solutions, trace, unit, available)
        twins = _twins(unit)
        for node in (node for node in reached if program.unit_of(node) is unit):
            yield from moves(node, program)
            yield from merges(node, words)
            for cost, new in options_for_statement(node, words):
                yield Edit("statement", cost, {node: new}, node, (node.lineno,))
            for part in own_parts(node):
                for edit in _edits_of(part, node, words, pieces):
                    yield edit
                    if edit.cost <= LIKELY and part in twins:
                        yield from _repeated(edit, twins[part], trace)
            for cost, added in missing_statements(node, words):
                yield insertion("missing", cost, added, node, program)
            if node is not unit:
                yield from _from_the_solution(node, pieces, words)


def _edits_of(part: Any, home: ast.stmt, words: Vocabulary, pieces: Pieces) -> Iterable[Edit]:
    """A change that is proposed twice is tried once."""
    edits: dict[Change, Edit] = {}
    for kind, options in _options(part, words, pieces):
        for cost, new in options:
            if earlier := edits.get(new):
                earlier.cost = min(cost, earlier.cost)
                earlier.kind = kind if kind == earlier.kind else "slip and piece"
            else:
                edits[new] = Edit(kind, cost, {part: new}, home, (_line(part, new),))
    return edits.values()


def _options(
    node: Any, words: Vocabulary, pieces: Pieces
) -> Iterator[tuple[str, Iterator[Option]]]:
    parent = words.trace.program.parents[node] if isinstance(node, ast.expr) else None
    if parent is None or isinstance(node, ast.FormattedValue):
        return
    if isinstance(parent, ast.Call) and node is parent.func:
        yield "function", options_for_function(node, words)
    elif not is_read(node):
        yield "target", options_for_target(node, words)
    elif isinstance(parent, ast.JoinedStr):
        yield "slip", (x for x in options_for(node, words) if isinstance(x[1], ast.Constant))
    elif not (isinstance(parent, ast.Attribute) and words.trace.kind(node) == "other"):
        yield "slip", options_for(node, words)
        if not isinstance(node, ast.Slice | ast.Starred) and not _is_a_table(node):
            yield "piece", pieces.options_for(node)


def _is_a_table(node: ast.AST) -> bool:
    """Written out over several lines, each of which answers for itself."""
    return isinstance(node, ast.Dict | ast.List | ast.Tuple) and node.end_lineno != node.lineno


def _from_the_solution(node: Any, pieces: Pieces, words: Vocabulary) -> Iterator[Edit]:
    """A whole statement of the solution's, which was left out."""
    program = words.trace.program
    if isinstance(node, ast.Return):
        return
    unused = set(names_bound(node)).intersection(words.idle)
    for text, is_lacking in pieces.statements.items():
        new = statement(text, node.lineno)
        if not isinstance(new, ast.Return):
            calls_a_helper = called_name(getattr(new, "value", new)) in EXERCISES
            is_awaited = is_lacking or (unused and not unused.isdisjoint(names_read(new)))
            cost = LIKELY if is_awaited and calls_a_helper else RARE
            yield insertion("lacking" if is_lacking else "borrowed", cost, new, node, program)
        elif node is program.function.body[-1]:
            yield insertion("lacking", POSSIBLE, new, node, program)


def _line(old: Any, new: Any) -> int:
    """Of several lines, it is that of an operator's right side, or of a moved argument."""
    if isinstance(new, str) and old.end_lineno != old.lineno:
        old, new = narrowed(old, built(old, new))
    if isinstance(old, ast.BinOp) and isinstance(new, ast.BinOp) and new.right is old.right:
        return old.right.lineno
    if isinstance(old, ast.Call) and isinstance(new, ast.Call) and set(old.args) == set(new.args):
        moved = (was for was, now in zip(old.args, new.args, strict=False) if was is not now)
        return next(moved, old).lineno
    return line_of(old)


def _twins(unit: ast.AST) -> dict[ast.AST, list[Any]]:
    """For the first of several expressions that are written alike, all of them."""
    alike: dict[str, list[ast.AST]] = {}
    for node in ast.walk(unit):
        if is_read(node):
            alike.setdefault(ast.dump(node), []).append(node)
    return {node: group for group in alike.values() if len(group) > 1 for node in group}


def _repeated(edit: Edit, twins: list[Any], trace: Trace) -> Iterator[Edit]:
    """A slip is often made twice: in one statement, or in it and a neighbour that is like it."""
    ((node, new),) = edit.changes.items()
    homes = {twin: trace.program.statement_of(twin) for twin in twins}
    here = [twin for twin in twins if homes[twin] is edit.statement]
    if here[:1] != [node]:
        return
    below = [twin for twin in twins if 0 < homes[twin].lineno - edit.statement.lineno <= 2]
    for group in [here] * (len(here) > 1) + [here + below] * bool(below):
        lines = tuple(sorted({twin.lineno for twin in group}))
        cost = edit.cost + COST_OF_A_REPEAT + COST_OF_A_LINE * (len(lines) > 1)
        kind = f"repeat of {'all' if len(group) == len(twins) else 'some'}"
        yield Edit(kind, cost, dict.fromkeys(group, new), edit.statement, lines)


def _vocabulary(
    trace: Trace, unit: ast.AST, solutions: list[Trace], available: Container[str]
) -> Vocabulary:
    nodes = list(ast.walk(unit))
    units = [defined_name(other) for other in trace.program.tree.body]
    called = {n.func for n in nodes if isinstance(n, ast.Call)}
    names = [n.id for n in nodes if isinstance(n, ast.Name) and n not in called]
    unset = [name for name in names if name not in available and name not in ("_", *units)]
    kinds = {name: history[0][1].kind for name, history in trace.scope(unit).items() if name != "_"}
    trees = [unit, *(solution.program.tree for solution in solutions)]
    read = dict.fromkeys(name for tree in trees[:2] for name in names_read(tree))
    functions = [name for name in read if name in EXERCISES and name in available]
    parts = [node for tree in trees for node in ast.walk(tree)]
    values = [node.value for node in parts if isinstance(node, ast.Constant)]
    constants = [x for x in values if type(x) in (int, float, str) and len(str(x)) < LONGEST_TEXT]
    keywords = [ast.unparse(node) for node in parts if isinstance(node, ast.keyword) and node.arg]
    used = _used(unit)
    return Vocabulary(
        trace,
        dict.fromkeys(unset) | kinds,
        functions,
        list(dict.fromkeys(constants))[:MOST_CONSTANTS],
        list(dict.fromkeys(keywords)),
        [name for name in kinds if name not in used],
        [name for name in _defined(trace) if name != trace.program.main],
        list(dict.fromkeys(ast.unparse(n) for n in nodes if getattr(n, "attr", "") == "shape")),
        _phrases(nodes, trace),
        _results(solutions),
    )


def _phrases(nodes: list[ast.AST], trace: Trace) -> dict[Form, list[str]]:
    """The entries and sizes that are read or stored, by the form of their values."""
    found: dict[Form, dict[str, None]] = {}
    for node in nodes:
        if isinstance(node, ast.Subscript | ast.Attribute) or called_name(node) == "len":
            form = trace.form(node if is_read(node) else trace.program.parents[node])
            if form[0] not in (None, "other"):
                found.setdefault(form, {})[ast.unparse(node)] = None
    return {form: list(texts)[:MOST_PHRASES] for form, texts in found.items()}


def _defined(trace: Trace) -> list[str]:
    return [node.name for node in trace.program.statements if isinstance(node, ast.FunctionDef)]


def _results(solutions: list[Trace]) -> int:
    outputs = [run.value for solution in solutions[:1] for run in solution.runs.values()]
    return max((len(output) for output in outputs if isinstance(output, tuple)), default=1)


def _used(unit: ast.AST) -> set[str]:
    """To store into a variable, as in `table[i] = x`, is not to use it."""
    nodes = list(ast.walk(unit))
    filled = {node.value for node in nodes if isinstance(node, ast.Subscript) and not is_read(node)}
    return {n.id for n in nodes if isinstance(n, ast.Name) and is_read(n) and n not in filled}
