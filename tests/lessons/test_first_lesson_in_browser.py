import pytest
from playwright.sync_api import expect

from helpers.lab import CHROMIUM, NO_CHROMIUM, course, drag_slider, press_slider

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)


def test_a_learner_starts_the_course_answers_and_moves_the_sliders(tmp_path):
    with course(tmp_path / "my course", tmp_path) as lab:
        expect(lab.notebook.locator("h1")).to_contain_text("The notation of deep networks")
        expect(lab.run("check_installation()")).to_contain_text("✓ dlhelpers")
        lab.run("def count_layers")
        expect(lab.run('check("count_layers")')).to_contain_text("not written yet")
        lab.run("def count_layers", "def count_layers(dims): return len(dims), len(dims) - 2")
        expect(lab.run('check("count_layers")')).to_contain_text("The input was counted as a layer")
        lab.run("def count_layers", "def count_layers(dims): return len(dims) - 1, len(dims) - 2")
        expect(lab.run('check("count_layers")')).to_contain_text("✓ count_layers")

        explorer = lab.run("network_explorer")
        drawing = explorer.locator(".widget-html svg")
        expect(drawing).to_contain_text("L = 3, with 41 parameters")
        press_slider(explorer, "hidden layers", "ArrowRight")
        expect(drawing).to_contain_text("L = 4, with 61 parameters")
        drag_slider(explorer, "width", 1.05)
        expect(drawing).to_contain_text("L = 4, with 8,641 parameters")
        expect(drawing).to_contain_text("(64, 64)")
