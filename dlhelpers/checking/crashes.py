"""Turn an exception into the learner's own line and the values on it."""

import ast
import dis
import linecache
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FrameType, TracebackType
from typing import Any

from .namespaces import Namespace, names_in
from .observation import Crash, arrays_in, plain

LONGEST_TEXT = 300


def describe_crash(error: BaseException, namespace: Namespace, spy_code: object) -> Crash:
    """Describe an error at the last line of the learner's that ran before any helper took over."""
    text = "(no message)"
    with suppress(Exception):
        text = str(error).strip()[:LONGEST_TEXT]
    own, inside = [], ""
    for entry in _entries(error.__traceback__):
        frame = entry.tb_frame
        if frame.f_code is spy_code:
            inside = frame.f_locals["name"]
            break
        if frame.f_globals is namespace:
            own.append(entry)
            inside = ""
        elif own and not inside:
            inside = frame.f_code.co_name
    if not own or isinstance(error, MemoryError):  # there is no room to copy its variables
        return Crash(type(error).__name__, text)

    frame, code = own[-1].tb_frame, own[-1].tb_frame.f_code
    instructions = list(dis.get_instructions(code))
    failed = next(i for i in reversed(instructions) if i.offset <= own[-1].tb_lasti)
    number = own[-1].tb_lineno or code.co_firstlineno
    on_line = [i for i in instructions if i.positions and i.positions.lineno == number]
    names = tuple(dict.fromkeys(name for i in on_line for name in names_in(i)))
    line, expressions = _source(frame, number)
    named = _enclosing(code, [entry.tb_frame.f_code for entry in own])
    return Crash(
        kind=type(error).__name__,
        text=text,
        place=f"line {number - named.co_firstlineno + 1} of {named.co_name}",
        line=line,
        shown=_evaluate(expressions or list(names), frame),
        names=names,
        variables=plain(dict(own[0].tb_frame.f_locals)),
        operator=failed.argrepr if failed.opname == "BINARY_OP" else "",
        inside=inside,
    )


def interruption(crash: Crash) -> KeyboardInterrupt:
    """An interrupt that a notebook shows as a sentence, and not as the checker's traceback."""
    lines = ["The check was interrupted, so it has no result."]
    if crash.line:
        lines.append(f"It was at {crash.place}: {crash.line}")
    error = KeyboardInterrupt(" ".join(lines))
    vars(error)["_render_traceback_"] = lambda: lines  # IPython asks an error for this
    return error


def _enclosing(code: CodeType, running: list[CodeType]) -> CodeType:
    """For a comprehension or a lambda, the function that it is written in."""
    name = code.co_qualname.partition(".<locals>.<")[0]
    return next((other for other in running if other.co_qualname == name), code)


def _entries(traceback: TracebackType | None) -> Iterator[TracebackType]:
    while traceback:
        yield traceback
        traceback = traceback.tb_next


def _source(frame: FrameType, number: int) -> tuple[str, list[str]]:
    """The statement at this line, and the variables and lookups that it reads."""
    lines = linecache.getlines(frame.f_code.co_filename, frame.f_globals)
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(lines))):
            if not isinstance(node, ast.stmt) or hasattr(node, "body"):
                continue
            if node.lineno <= number <= (node.end_lineno or 0):
                text = "".join(lines[node.lineno - 1 : node.end_lineno])
                return textwrap.dedent(text).strip()[:LONGEST_TEXT], list(_lookups(node))
    return "".join(lines[number - 1 : number]).strip()[:LONGEST_TEXT], []


def _lookups(node: ast.AST) -> Iterator[str]:
    """Yield `W`, `W.T`, `parameters["W" + str(l)]` and `l`: whatever is safe to evaluate again."""
    calls = [ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call)]
    is_lookup = isinstance(node, ast.Name | ast.Subscript) or getattr(node, "attr", "") == "T"
    if is_lookup and set(calls) <= {"str", "len"}:
        if isinstance(getattr(node, "ctx", None), ast.Load):
            yield ast.unparse(node)
        if isinstance(node, ast.Subscript):
            yield from _lookups(node.slice)
        return
    for child in ast.iter_child_nodes(node):
        yield from _lookups(child)


def _evaluate(expressions: list[str], frame: FrameType) -> dict[str, Any]:
    """Keep the arrays and numbers. Where a lookup fails, show what it looked in."""
    scope, shown = {**frame.f_globals, **frame.f_locals}, {}
    for expression in expressions:
        for attempt in (expression, expression.partition("[")[0]):
            with suppress(Exception):
                value = plain(eval(attempt, scope))
                if arrays_in(value) or isinstance(value, int | float | list | dict):
                    shown[attempt] = value
                break
    return shown
