"""plots.costs says only what it knows of when the costs were recorded."""

import pytest

from dlhelpers import plots


@pytest.mark.parametrize(
    ("iterations", "axis", "caption"),
    [
        (None, "position in the list of costs", "The 10 costs recorded, in order"),
        (1000, "position in the list of costs", "The 10 costs recorded in 1,000 iterations"),
        (10, "iteration", "The cost at each iteration"),
    ],
)
def test_the_axis_counts_iterations_only_if_each_has_a_cost(iterations, axis, caption):
    picture = plots.costs([1 / k for k in range(1, 11)], iterations)
    assert picture.figure.axes[0].get_xlabel() == axis
    assert picture.description.startswith(caption)
