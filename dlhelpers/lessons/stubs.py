"""The text of an answer cell, made from the reference function."""

import ast
import inspect
import re
import textwrap

from dlhelpers.checking.exercise import Function

BLANK = "# YOUR CODE HERE\nraise NotImplementedError()"  # word for word what nbgrader releases


def head_and_body(solution: Function) -> tuple[str, str]:
    """The def line with the docstring, and the indented body. Neither has type annotations."""
    source = textwrap.dedent(inspect.getsource(solution))
    lines = source.splitlines()
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    for argument in function.args.args:
        argument.annotation = None
    docstring = function.body[0]
    head = [f"def {function.name}({ast.unparse(function.args)}):"]
    head += lines[docstring.lineno - 1 : docstring.end_lineno]
    for node in ast.walk(function):
        if isinstance(node, ast.AnnAssign):
            lines[node.lineno - 1] = re.sub(r": [^=]+ =", " =", lines[node.lineno - 1], count=1)
    return "\n".join(head), "\n".join(lines[docstring.end_lineno :])
