"""Where a document attempts an exercise, and where it checks one. Nothing is run."""

import ast

from dlhelpers.checking import EXERCISES

from .document import Document
from .statements import Broken, Statement, statements
from .usage import ANY_NAME, LOOK_UP_BY_TEXT, usage_of


def exercises_in(document: Document) -> list[str]:
    """The exercises that a document defines, in order."""
    names = (name for item in statements(document) for name in sorted(functions_of(item)))
    return list(dict.fromkeys(name for name in names if name in EXERCISES))


def attempts_in(document: Document) -> set[str]:
    """The functions that a document defines, rightly or not, and not as a stub."""
    attempts = (item for item in statements(document) if not is_stub(item))
    return {name for item in attempts for name in functions_of(item)}


def may_answer(document: Document) -> set[str]:
    """The exercises for which loading might find more than a stub: by an import or exec, too."""
    names: set[str] = set()
    for item in statements(document):
        if isinstance(item, Broken):
            names.add(item.name)
        elif not is_stub(item):
            usage = usage_of(item.node)
            if ANY_NAME in usage.binds or usage.needs & LOOK_UP_BY_TEXT:
                return set(EXERCISES)
            names |= usage.binds | usage.later_changes
    return names & EXERCISES.keys()


def functions_of(item: Statement | Broken) -> set[str]:
    """The names to which a statement gives a function, or what may be another name for one."""
    if isinstance(item, Broken):
        return {item.name}
    match item.node:
        case ast.FunctionDef(name):
            return {name}
        case ast.Assign(targets, ast.Lambda() | ast.Name()):
            return usage_of(*targets).binds
        case ast.If() | ast.Try() | ast.With() | ast.For():
            return usage_of(item.node).defines
    return set()


def is_stub(item: Statement | Broken) -> bool:
    if isinstance(item, Broken) or not isinstance(item.node, ast.FunctionDef):
        return False
    body = item.node.body[1:] if ast.get_docstring(item.node) is not None else item.node.body
    match body:
        case [ast.Raise(ast.Name(error) | ast.Call(ast.Name(error)))]:
            return error == "NotImplementedError"
    return False


def checked_by(statement: Statement) -> set[str]:
    """The names in its calls of the form check("relu") or check(relu)."""
    names = set()
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(ast.Name("check"), [ast.Constant(str(name)) | ast.Name(name)]):
                names.add(name)
    return names
