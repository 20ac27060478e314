"""A wrong construction is shown beside its target, with each layer's values."""

import numpy as np

from dlhelpers import check, reference

from helpers.learner import define


def feedback(name, change):
    """The check of an answer that is the right one, with some parameters replaced."""
    arguments = "" if name == "xor_network" else "n"
    sizes = [()] if name == "xor_network" else [(n,) for n in range(1, 13)]
    right = {size: getattr(reference, name)(*size) for size in sizes}
    code = f"def {name}({arguments}):\n    p = right[tuple([{arguments}])]\n    return p | {change}"
    result = check(define(code, right=right)[name])
    return [" ".join(line.split()) for line in result.exhibit.splitlines()]


def test_xor_shows_all_four_inputs_and_the_layers_on_the_one_that_fails():
    assert feedback("xor_network", "{'W2': np.array([[1, -1]])}") == [
        "input yours wanted",
        "(0, 0) 0 0 ✓",
        "(0, 1) 1 1 ✓",
        "(1, 0) 1 1 ✓",
        "(1, 1) 1 0 ✗",
        "",
        "Layer by layer, on the input (1, 1):",
        "z1 = (2, 1) a1 = (2, 1)",
        "z2 = 1, the output",
    ]


def test_parity_shows_one_input_for_each_number_of_ones():
    lines = feedback("counting_network", "{'W2': np.sign(p['W2'])}")
    assert lines[1:6] == [
        "(0, 0, 0, 0) 0 0 ✓",
        "(0, 0, 0, 1) 1 1 ✓",
        "(0, 0, 1, 1) 1 0 ✗",
        "(0, 1, 1, 1) 2 1 ✗",
        "(1, 1, 1, 1) 2 0 ✗",
    ]
    assert "z1 = (2, 1, 0, -1) a1 = (2, 1, 0, 0)" in lines


def test_the_sawtooth_shows_the_inputs_round_the_first_failure():
    lines = feedback("sawtooth_network", "{'b1': np.array([[0], [-0.75]])}")
    assert lines[2:4] == ["0.5 0 0 ✓", "0.5625 -0.25 0.25 ✗"]
    assert "Layer by layer, on the input 0.5625:" in lines


def test_weights_that_are_not_finite_are_shown_too():
    lines = feedback("xor_network", "{'W2': np.array([[np.nan, np.inf]])}")
    assert lines[1] == f"(0, 0) {np.nan} 0 ✗"
