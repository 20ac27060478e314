"""Another processor rounds differently, and training magnifies that. So does a nudged rate."""

import pytest

from dlhelpers import check
from dlhelpers import reference as ref


@pytest.mark.slow
@pytest.mark.parametrize("nudge", [1e-5, 2e-5])
@pytest.mark.parametrize("name", ["my_spiral_network", "my_settings", "my_adder"])
def test_a_model_setting_passes_whatever_the_rounding(name, nudge):
    setting = getattr(ref, name)()
    setting["learning_rate"] *= 1 + nudge

    def answer():
        return setting

    answer.__name__ = name
    assert check(answer).status == "passed"
