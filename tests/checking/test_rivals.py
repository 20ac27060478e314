"""A mend where a value is used is tried where the value is made, too."""

import ast

import pytest

from dlhelpers.checking.locating.edit import USUAL, Edit
from dlhelpers.checking.locating.program import read_program
from dlhelpers.checking.locating.rivals import at_the_source

from helpers.learner import define

CODE = """
def spread(n):
    return 2 / n

def weights(n):
    size = n + 1
    return size, spread(n), n
"""


@pytest.mark.parametrize(
    ("place", "mended"),
    [(0, ["size = np.sqrt(n + 1)"]), (1, ["return np.sqrt(2 / n)"]), (2, [])],
    ids=["variable", "helper", "argument"],
)
def test_the_same_mend_is_made_at_the_source(place, mended):
    program = read_program(define(CODE)["weights"])
    last = program.function.body[-1]
    mend = Edit(USUAL, {last.value.elts[place]: "np.sqrt(__)"}, last, (last.lineno,))
    before = ast.unparse(program.tree).splitlines()
    rivals = [ast.unparse(rival.applied_to(program).tree) for rival in at_the_source(mend, program)]
    assert [x.strip() for text in rivals for x in text.splitlines() if x not in before] == mended
