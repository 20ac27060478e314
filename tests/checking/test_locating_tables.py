"""The tables by which the search judges edits and mends, and how they are fitted."""

import ast

import numpy as np
import pytest
from fit_choices import Choices, Option
from fit_examples import choice_of_mend, choices_of_edit
from fit_lines import idiom_counts

from dlhelpers.checking.locating import doubts
from dlhelpers.checking.locating.explanations import sure_lines
from dlhelpers.checking.locating.idioms import Idioms, pairings_in
from dlhelpers.checking.locating.trees import words_in

RIGHT = """
def linear_forward(A, W, b):
    products = W @ A
    Z = products + b
    return Z, (A, W, b)
"""
ANSWER = {
    "exercise": "linear_forward",
    "code": RIGHT.replace("+ b", "- b"),
    "slips": [["Z = products - b"]],
    "mended": RIGHT,
}


@pytest.fixture(autouse=True)
def searching(monkeypatch):
    monkeypatch.delenv("DLHELPERS_FIND_LINES")


def test_a_fit_recovers_the_weights_by_which_the_choices_were_made():
    rng, true = np.random.default_rng(0), {"for": 2.0, "against": -1.0, "idle": 0.0}
    choices = []
    for signs in rng.normal(size=(3000, 4, 3)):
        chosen = rng.choice(4, p=doubts.shares(signs @ list(true.values())))
        choices.append(
            [Option(dict(zip(true, signs[k], strict=True)), k == chosen) for k in range(4)]
        )
    everything = np.ones(len(choices))
    assert Choices(choices).weights(everything, 0.1) == pytest.approx(true, abs=0.15)
    assert Choices(choices).weights(everything, 0.1, least=0.3).keys() == {"for", "against"}


def test_the_edit_to_learn_from_is_the_one_that_undoes_the_slip():
    (choice,) = choices_of_edit(ANSWER)
    right = [option for option in choice if option.is_right]
    assert any("Sub to Add" in option.signs for option in right)
    assert len(right) < 5 < len(choice)


def test_every_sign_of_a_mend_has_a_fitted_weight():
    options, lines = choice_of_mend(ANSWER)
    assert options[0].is_right and lines[0] == {"Z = products - b"}
    assert not options[-1].is_right
    assert {sign for option in options for sign in option.signs} <= doubts.WEIGHTS.keys()


def test_a_line_is_sure_only_against_its_rivals_and_a_mend_that_was_not_found():
    assert sure_lines([{1}], [0, 9]) == {1}
    assert sure_lines([{1}], [9, 9]) == set()
    assert sure_lines([{1, 2}, {1, 3}], [0, 0, 9]) == {1}


def test_a_pairing_that_right_code_avoids_counts_against_the_mend_that_makes_it():
    programs = [f"variance = {n} / m\nspread = np.sqrt(variance)" for n in range(20)]
    idioms = Idioms(idiom_counts([{"mended": program} for program in programs]))

    def fit(mended):
        before = pairings_in(ast.parse("variance = 2 / m\nspread = variance"))
        return idioms.signs(before, pairings_in(ast.parse(mended)))["new definition"]

    assert fit("variance = np.sqrt(2 / m)\nspread = variance") < 0
    assert fit("variance = 2 / m\nspread = np.sqrt(variance)") > 0


@pytest.mark.parametrize("name", ["rowTotals", "row_total_2", "row_TOTALS"])
def test_a_name_has_the_same_words_however_it_is_cased(name):
    assert words_in(name) == ("row", "total")
