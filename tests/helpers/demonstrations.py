"""Run a lesson's demonstrations in this process, with the reference as the learner's code."""

import numpy as np

from dlhelpers import data, plots, reference
from dlhelpers.lessons.source import cells_of


def cell_text(lesson, cell_id):
    (cell,) = (cell for cell in cells_of(lesson) if cell.options.get("id") == cell_id)
    return cell.text


def run_demonstrations(lesson, *cell_ids, changing=None, mine=reference):
    """Returns the variables. `changing` maps pieces of the cells' code to what replaces them."""
    code = "\n".join(cell_text(lesson, cell_id) for cell_id in cell_ids)
    for old, new in (changing or {}).items():
        assert old in code
        code = code.replace(old, new)
    variables = {"np": np, "data": data, "plots": plots, "mine": mine}
    exec(code, variables)
    return variables
