"""Turn what IPython adds to Python into plain Python.

A magic that runs code leaves that code. %%writefile and %run become calls, which the loader
provides. All others, and every `!` command, do nothing.
"""

import ast
import re

WRITE_FILE, RUN_FILE = "__write_file__", "__run_file__"

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
_RUN_THEIR_CODE = ("time", "capture", "prun")
_IPYTHON_SYNTAX = re.compile(r"^[ \t]*([%!?]|>>>|In \[\d+\]:)|\? *$|= *[%!]", re.MULTILINE)


def without_cell_magic(cell: str) -> str:
    while magic := _CELL_MAGIC.match(cell):
        name, arguments, cell = magic[1], magic[2], cell[magic.end() :]
        if name in ("writefile", "file"):
            return f"{WRITE_FILE}({arguments!r}, {cell!r})"
        if name not in _RUN_THEIR_CODE:
            return ""
    return cell


def as_python(source: str) -> str:
    """The text that a kernel would compile. IPython is slow to load, and few cells need it."""
    if not _IPYTHON_SYNTAX.search(source):
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(source))
    except RuntimeError as error:  # it gives up on a cell with hundreds of magics
        raise SyntaxError(str(error)) from error


class LineMagics(ast.NodeTransformer):
    """Replaces the calls that IPython makes of line magics. Those it leaves reach no shell."""

    def __init__(self) -> None:
        self._depth = 0  # of functions

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._depth += 1
        self.generic_visit(node)
        self._depth -= 1
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        # Inside a function, what a magic assigns is lost.
        if not self._depth and (code := _code_of(node.value)):
            return code
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match _code_of(node):
            case [ast.Expr(value)]:
                return value
        return self.generic_visit(node)


def _code_of(call: ast.expr) -> list[ast.stmt]:
    match call:
        case ast.Call(
            ast.Attribute(attr="run_line_magic"), [ast.Constant(name), ast.Constant(str(line))]
        ):
            pass
        case _:
            return []
    if name == "run":
        line = f"{RUN_FILE}({line!r}, globals())"
    elif name == "pylab":
        line = "import numpy, numpy as np; from numpy import *"
    elif name not in _RUN_THEIR_CODE:
        return []
    try:
        tree = ast.parse(line.strip())
    except SyntaxError:
        return []
    for node in ast.walk(tree):
        ast.copy_location(node, call)
    return tree.body
