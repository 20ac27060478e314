"""Figures whose layout or caption depends on what they are given."""

import numpy as np
import pytest

from dlhelpers import data, plots, reference

pytestmark = pytest.mark.filterwarnings("error")
POINTS = data.circles(noise=0)


@pytest.mark.parametrize(
    "network", [None, lambda: None, lambda: reference.fence_network() | {"W2": np.ones((2, 4))}]
)
def test_the_fence_gives_nothing_away_until_the_learners_network_runs(network):
    picture = plots.fence(*POINTS, network)
    (plane,) = picture.figure.axes
    assert len(plane.collections) == 2  # the two classes of points
    assert "once your network runs" in picture.description


def test_the_fence_is_the_learners_right_or_wrong():
    assert "400 of the 400" in plots.fence(*POINTS, reference.fence_network).description
    always_yes = plots.fence(*POINTS, lambda: reference.fence_network() | {"b2": [[100]]})
    assert "200 of the 400" in always_yes.description


@pytest.mark.parametrize(("constant", "is_drawn"), [([17, 19], False), ([8, 9], True)])
def test_a_baseline_far_above_the_rest_is_written_and_not_drawn(constant, is_drawn):
    errors = {"constant": constant, "linear": [7, 8], "network": [6, 7]}
    (ax,) = plots.fold_errors(errors, "RMSE").figure.axes
    assert (ax.get_xlim()[1] > max(constant)) == is_drawn
    assert [text.get_text() for text in ax.texts] == ([] if is_drawn else ["18.0, off the chart →"])


def test_unit_tables_shows_the_liveliest_units_and_the_last_labels():
    tables = [np.eye(10) * (10 - n) for n in range(10)]
    figure = plots.unit_tables({"layer 1": tables}, outputs=tables).figure
    titles = [*(f"unit {n}" for n in range(5)), *(f"label {n}" for n in range(5, 10))]
    assert [ax.get_title() for ax in figure.axes] == titles


@pytest.mark.parametrize(("last", "words"), [(0.3, "ends at its lowest"), (0.9, "at epoch 1")])
def test_learning_curves_say_when_the_validation_cost_was_lowest(last, words):
    curve = {0: 1.0, 1: 0.5, 2: last}
    assert words in plots.learning_curves(curve, curve, "epoch").description
