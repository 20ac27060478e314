"""Stand in for a learner: define answers as a notebook does, and edit notebooks."""

import itertools
import linecache
import textwrap

import nbformat
import numpy as np

from dlhelpers.checking import EXERCISES
from dlhelpers.lessons.stubs import head_and_body

_cell_numbers = itertools.count()


def define(*cells, **variables):
    """Run cells in a fresh namespace that has np, and return it."""
    namespace = {"np": np, "__name__": "__main__", **variables}
    for cell in cells:
        source, filename = textwrap.dedent(cell), f"<cell {next(_cell_numbers)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        exec(compile(source, filename, "exec"), namespace)
    return namespace


def solution(name):
    return "\n".join(head_and_body(EXERCISES[name].solution))


def edit(path, **sources):
    """Replace the sources of the cells with these ids."""
    notebook = nbformat.read(path, 4)
    cells = {cell.id: cell for cell in notebook.cells}
    for cell_id, source in sources.items():
        cells[cell_id].source = textwrap.dedent(source)
    nbformat.write(notebook, path)


def write_notebook(path, *cells):
    code = [nbformat.v4.new_code_cell(textwrap.dedent(cell)) for cell in cells]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), path)
    return path
