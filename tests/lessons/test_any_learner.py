"""Demonstrations bear with answers that are plainer than the reference, and with going back."""

from types import SimpleNamespace

import numpy as np
import pytest

from dlhelpers import reference

from helpers.demonstrations import run_demonstrations


@pytest.mark.filterwarnings("error")
def test_the_overfitted_run_needs_no_guard_in_the_learners_cost():
    def bare_cost(AL, Y):
        return -np.mean(Y * np.log(AL) + (1 - Y) * np.log(1 - AL))

    mine = SimpleNamespace(**vars(reference) | {"compute_cost": bare_cost})
    he = "mine.initialize_parameters_he([2, 32, 32, 1])"
    sure_at_once = {he: f"{{k: 10 * v for k, v in {he}.items()}}", "range(3000)": "range(3)"}
    shown = run_demonstrations("10_diagnosis", "penalised", changing=sure_at_once, mine=mine)
    assert np.isfinite(shown["costs"]).all()


def test_the_planted_bug_can_be_run_again_after_the_last_trial(capsys):
    cells = ("run-check", "squared-error-trial", "final-trial", "sabotage")
    run_demonstrations("04_backward", *cells, changing={"mixed_cost(": "mine.mixed_cost("})
    assert capsys.readouterr().out.count("wrong") == 4
