"""Run a document's imports and definitions, and the assignments that they use. Nothing else."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field

from dlhelpers import reference
from dlhelpers.checking import EXERCISES, guards
from dlhelpers.checking.namespaces import Namespace, innermost

from .document import Document
from .statements import Broken, Statement, statements

_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
_TRAINING = ("train", "sweep", "bring_in", "Mine", "check")


@dataclass
class Answers:
    namespace: Namespace
    broken: dict[str, Broken] = field(default_factory=dict)
    passed_over: list[Broken] = field(default_factory=list)  # other code that failed


def exercises_in(document: Document) -> list[str]:
    """The exercises that a document defines, in order. Nothing is run."""
    names = (
        name
        for item in statements(document)
        for name in ([item.name] if isinstance(item, Broken) else _assigned(item.node))
        if isinstance(item, Broken) or _defines_a_function(item.node)
    )
    return list(dict.fromkeys(name for name in names if name in EXERCISES))


def attempts_in(document: Document) -> set[str]:
    """The functions that a document defines, rightly or not, and not as a stub. Nothing is run."""
    names = set()
    for item in statements(document):
        if isinstance(item, Broken):
            names.add(item.name)
        elif _defines_a_function(item.node) and not _is_stub(item.node):
            names |= _assigned(item.node)
    return names


def load_answers(
    document: Document,
    given: Mapping[str, object] | None = None,
    may_run: Callable[[int], bool] = lambda position: True,
) -> Answers:
    """Load a document. Statements that fail are passed over, and the last attempt counts.

    `given` are names that are there from the start. `may_run` is asked about each statement, so
    that a supervisor can leave out one that kills the process.
    """
    # In a lesson, mine.relu is a right relu, whoever wrote it.
    answers = Answers({"__name__": "learner", "mine": reference, **(given or {})})
    attempts: Namespace = {}
    with guards.quiet(), guards.repeatable_randomness() as rewind:
        rewind(0)
        for position, item in enumerate(_chosen(list(statements(document)))):
            if isinstance(item, Broken) and item.name:
                answers.broken[item.name] = item
            elif isinstance(item, Broken):
                answers.passed_over.append(item)
            elif may_run(position):
                # A large library may take a long time to import, and still be no endless loop.
                with nullcontext() if isinstance(item.node, _IMPORTS) else guards.watchdog():
                    _run(item, answers)
                if isinstance(item.node, ast.FunctionDef) and not _is_stub(item.node):
                    attempts[item.node.name] = answers.namespace.get(item.node.name)
    for name in attempts.keys() & EXERCISES.keys():
        last = answers.namespace.get(name)
        if not callable(last) or innermost(last) is EXERCISES[name].solution:
            answers.namespace[name] = attempts[name]  # a scratch cell has reused its name
    for name in answers.broken:
        answers.namespace.pop(name, None)
    return answers


def _run(statement: Statement, answers: Answers) -> None:
    node = statement.node
    try:
        exec(compile(ast.Module([node], []), statement.filename, "exec"), answers.namespace)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        reason = f"{type(error).__name__}: {error}"[:200]
        if isinstance(node, ast.FunctionDef):
            answers.broken[node.name] = Broken(node.name, reason, f"def {node.name}(...)")
        elif isinstance(node, ast.Import) and len(node.names) > 1:
            for alias in node.names:
                one = ast.copy_location(ast.Import([alias]), node)
                _run(Statement(one, statement.filename), answers)
        else:
            answers.passed_over.append(Broken("", reason, ast.unparse(node)))
    else:
        for name in _assigned(node):
            answers.broken.pop(name, None)


def _chosen(items: list[Statement | Broken]) -> Iterator[Statement | Broken]:
    nodes = [item.node for item in items if isinstance(item, Statement)]
    needed = _needed(nodes)
    attempted: set[str] = set()
    for item in items:
        if isinstance(item, Broken):
            attempted.add(item.name)
            yield item
        elif isinstance(item.node, ast.FunctionDef) and _is_stub(item.node):
            if item.node.name not in attempted:
                yield item
        elif id(item.node) in needed:
            attempted |= _assigned(item.node)
            yield item


def _needed(nodes: list[ast.stmt]) -> set[int]:
    """The ids of the statements that the exercises depend on."""
    sources: dict[str, list[ast.stmt]] = {}
    for node in nodes:
        for name in _assigned(node) if _is_harmless(node) else ():
            sources.setdefault(name, []).append(node)
    needed: set[int] = set()
    waiting = ["*", *EXERCISES]
    while waiting:
        for node in sources.pop(waiting.pop(), []):
            if id(node) not in needed:
                needed.add(id(node))
                waiting += _free_names(node)
    return needed


def _is_harmless(node: ast.stmt) -> bool:
    """An import, a definition, or an assignment that trains nothing; also under if or try."""
    if isinstance(node, ast.If | ast.Try):
        blocks = [node.body, node.orelse, *(h.body for h in getattr(node, "handlers", []))]
        return all(_is_harmless(s) or isinstance(s, ast.Pass) for block in blocks for s in block)
    if isinstance(node, _ASSIGNMENTS) and not isinstance(node.value, ast.Lambda):
        calls = (ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call))
        called = {name.rpartition(".")[2] for name in calls if not name.startswith("np.")}
        return called.isdisjoint([*EXERCISES, *_TRAINING])
    return isinstance(node, _IMPORTS + _DEFINITIONS + _ASSIGNMENTS)


def _assigned(node: ast.AST) -> set[str]:
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, _IMPORTS):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Name | ast.Subscript) and isinstance(node.ctx, ast.Store):
        return {n.id for n in ast.walk(getattr(node, "value", node)) if isinstance(n, ast.Name)}
    return {name for child in ast.iter_child_nodes(node) for name in _assigned(child)}


def _free_names(node: ast.stmt) -> set[str]:
    """The names that a statement reads. A function's own variables are not the notebook's."""
    inner = list(ast.walk(node))
    read = {n.id for n in inner if isinstance(n, ast.Name)}
    if not isinstance(node, ast.FunctionDef):
        return read
    local = {n.arg for n in ast.walk(node.args) if isinstance(n, ast.arg)}
    local |= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    declared = {name for n in inner if isinstance(n, ast.Global) for name in n.names}
    defaults = {n.id for n in ast.walk(node.args) if isinstance(n, ast.Name)}
    return (read - local) | declared | defaults


def _defines_a_function(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Lambda | ast.Name)
    return isinstance(node, ast.FunctionDef | ast.If | ast.Try) and _is_harmless(node)


def _is_stub(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) is not None else node.body
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")
