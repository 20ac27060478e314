"""Copying what an answer returned."""

import numpy as np

from dlhelpers.checking.observation import LARGEST_ARRAY, plain


def entries_in(value):
    if isinstance(value, dict):
        return sum(map(entries_in, value.values()))
    return value.size if isinstance(value, np.ndarray) else 0


def test_a_dictionary_that_holds_itself_is_not_copied_without_end():
    parameters = {"W1": np.zeros(LARGEST_ARRAY, bool)}
    parameters["b1"] = parameters["b2"] = parameters
    assert LARGEST_ARRAY <= entries_in(plain(parameters)) <= 20 * LARGEST_ARRAY
