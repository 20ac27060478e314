"""Cut a function, or the definitions that it needs, out of a cell's text. Nothing is run."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterable

_UNPARSEABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def around_function(text: str, name: str) -> tuple[str, str, str]:
    """What precedes the function's last definition, the definition, and what follows it.

    It goes by indentation, so the text may be Markdown, and the function may have a syntax error.
    """
    lines = text.splitlines(keepends=True)
    starts = [n for n, line in enumerate(lines) if re.match(rf"def +{name}\b", line)]
    if not starts:
        return text, "", ""
    start, end = starts[-1], starts[-1] + 1
    for number in range(end, len(lines)):
        line = lines[number]
        if line.strip() and line.startswith((" ", "\t", ")", "]", "}")):
            end = number + 1
        elif line.strip() and not line.startswith("#"):
            break
    while start and lines[start - 1].startswith("@"):
        start -= 1
    return "".join(lines[:start]), "".join(lines[start:end]).rstrip(), "".join(lines[end:])


def needed_definitions(users: Iterable[str], donors: Iterable[str], given: Iterable[str]) -> str:
    """The imports, definitions and assignments in `donors` that the code in `users` rests on.

    Names that the code in `given` provides are left out.
    """
    provided = {name for code in given for names, _ in _definitions(code) for name in names}
    offered = [definition for code in donors for definition in _definitions(code)]
    wanted = {name for code in users for name in _globals_read(code)} - provided
    chosen: set[int] = set()
    while more := {n for n, (names, _) in enumerate(offered) if names & wanted} - chosen:
        chosen |= more
        wanted |= {name for n in more for name in _globals_read(offered[n][1])} - provided
    return "\n\n".join(offered[n][1] for n in sorted(chosen))


def _definitions(code: str) -> list[tuple[set[str], str]]:
    """Each top-level statement that gives something a name: those names, and its text."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(code).body
    except _UNPARSEABLE:
        return []
    lines, definitions = code.split("\n"), []
    for node in body:
        if names := _names_given(node):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", [])))
            definitions.append((names, "\n".join(lines[first - 1 : node.end_lineno])))
    return definitions


def _names_given(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign | ast.AnnAssign):
        variables = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
        return {variable.id for variable in variables if isinstance(variable.ctx, ast.Store)}
    return set()


def _globals_read(code: str) -> set[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = symtable.symtable(code, "<a cell>", "exec")
    except _UNPARSEABLE:
        return set()
    names, scopes = set(), [module]
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        names |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
    return names - {s.get_name() for s in module.get_symbols() if s.is_local()}
