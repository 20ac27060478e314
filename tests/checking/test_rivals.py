"""A mend where a value is used is tried where the value is made, too."""

import pytest
from fit_examples import choice_of_mend

IN_A_VARIABLE = """
def steady_scale(n_prev, leak):
    size = 2 / (n_prev * (1 + leak**2))
    return size
"""
IN_A_HELPER = """
def size(n, leak):
    return 2 / (n * (1 + leak**2))

def steady_scale(n_prev, leak):
    return size(n_prev, leak)
"""


@pytest.mark.parametrize("code", [IN_A_VARIABLE, IN_A_HELPER], ids=["variable", "helper"])
def test_the_same_mend_is_found_at_the_source_and_at_the_use(code, monkeypatch):
    monkeypatch.delenv("DLHELPERS_FIND_LINES")
    _, lines = choice_of_mend({"exercise": "steady_scale", "code": code, "slips": []})
    both = [{line.strip()} for line in code.splitlines() if line.startswith(" ")]
    assert len(both) == 2
    assert all(line in lines for line in both)
