"""The text of an answer cell, made from the reference function."""

import ast
import inspect
import re
import textwrap
from functools import cache

from dlhelpers.checking.exercise import Function

BLANK = "# YOUR CODE HERE\nraise NotImplementedError()"  # word for word what nbgrader releases


@cache
def head_and_body(solution: Function) -> tuple[str, str]:
    """The def line with any docstring, and the indented body. No decorators, no annotations."""
    source = textwrap.dedent(inspect.getsource(solution))
    lines = source.splitlines()
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    for node in ast.walk(function):
        if isinstance(node, ast.AnnAssign):
            lines[node.lineno - 1] = re.sub(r": [^=]+ =", " =", lines[node.lineno - 1], count=1)

    head = [f"def {function.name}({ast.unparse(function.args)}):"]
    first = function.body[0]
    if not lines[first.lineno - 1].startswith(" " * first.col_offset):
        raise ValueError(f"The body of {function.name} should start on a line of its own.")
    if ast.get_docstring(function) is None:
        body_start = first.lineno - 1
        while lines[body_start - 1].lstrip().startswith(("#", "@")):
            body_start -= 1
    else:
        body_start = first.end_lineno or first.lineno
        head += lines[first.lineno - 1 : body_start]
    return "\n".join(head), "\n".join(lines[body_start:])
