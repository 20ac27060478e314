"""Which lines are blamed, given the mends that were found."""

import ast

from hypothesis import given
from hypothesis import strategies as st

from dlhelpers.checking.locating.edit import RARE, USUAL, Edit
from dlhelpers.checking.locating.edit_signs import signs_of
from dlhelpers.checking.locating.explanations import Explanation, blamed
from dlhelpers.checking.locating.program import Program


def mend(*lines, cost=USUAL, surprise=3.0, oddness=0.0):
    node = ast.Pass()
    edits = tuple(
        Edit("slip", cost, {node: []}, node, (line,), surprise=surprise) for line in lines
    )
    strains = signs_of(edits, Program(ast.Module([node], []), "", {}))
    return Explanation(edits, strains, {"misnamed": oddness})


def test_a_tie_between_two_lines_blames_neither():
    assert blamed([mend(2), mend(3)]) == {}


def test_the_mend_that_leaves_less_that_is_odd_wins():
    assert list(blamed([mend(2, oddness=3.0), mend(3)])) == [3]


def test_of_two_slips_the_one_that_is_sure_is_blamed():
    assert list(blamed([mend(2, 5), mend(3, 5)])) == [5]


def test_a_far_fetched_mend_blames_nothing_even_without_a_rival():
    assert blamed([mend(2, 3, cost=RARE, surprise=10.0)]) == {}


@given(st.lists(st.tuples(st.integers(1, 4), st.floats(0, 5)), max_size=6), st.randoms())
def test_neither_the_order_nor_repeats_of_the_mends_matter(found, random):
    mends = [mend(line, oddness=oddness) for line, oddness in found]
    again = mends + mends[:2]
    random.shuffle(again)
    assert blamed(again).keys() == blamed(mends).keys()
