"""Regenerate the README's pictures, in a real browser: python docs/pictures.py"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tests"))
from helpers.lab import control, course  # noqa: E402
from helpers.strokes import STYLES  # noqa: E402

PLAYGROUND = """from dlhelpers import widgets
widgets.playground(dataset="spirals", hidden_layers=3, width=12)"""
MISTAKE = """from dlhelpers import check

def linear_backward(dZ, cache):
    A_prev, W, b = cache
    m = A_prev.shape[1]
    return W.T @ dZ, dZ @ A_prev.T / m, dZ.sum(axis=1) / m

check(linear_backward)"""


def start_page(lab):
    lab.run("import progress")
    pad = lab.run("drawing_pad")
    surface = pad.locator("canvas")
    surface.hover()
    box = surface.bounding_box()
    for number, (x, y) in enumerate(STYLES[3][0][0]):
        left, top = 0.3 + 0.007 * x, 0.15 + 0.007 * y
        lab.page.mouse.move(box["x"] + left * box["width"], box["y"] + top * box["height"])
        if number == 0:
            lab.page.mouse.down()
    lab.page.mouse.up()
    painter = lab.run("widgets.painter")
    painter.get_by_role("button", name="paint").click()
    expect(painter).to_contain_text("Finished", timeout=300_000)
    lab.page.mouse.move(0, 0)
    pad.locator(".dlhelpers-live").screenshot(path=DOCS / "pad.png")
    painter.locator(".dlhelpers-live").screenshot(path=DOCS / "painter.png")


def main():
    with tempfile.TemporaryDirectory() as home, course(Path(home, "course"), Path(home)) as lab:
        start_page(lab)
        lab.open_new(Path(home, "course"), "pictures", MISTAKE, PLAYGROUND)
        lab.run("def linear_backward")
        widget = lab.run("playground")
        widget.get_by_role("button", name="Training").click()
        control(widget, "stop at step").locator("input").fill("3000")
        widget.get_by_role("button", name="Basics only").click()
        widget.get_by_role("button", name="play").click()
        expect(widget).to_contain_text("step 3,000")
        lab.page.mouse.move(0, 0)
        widget.locator(".dlhelpers-live").screenshot(path=DOCS / "playground.png")
        lab.cell("def linear_backward").screenshot(path=DOCS / "diagnosis.png")


if __name__ == "__main__":
    main()
