"""The start page's pad and painter, under a real mouse."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.lab import CHROMIUM, NO_CHROMIUM, course, press_slider
from helpers.strokes import STYLES

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]


def draw_with_the_mouse(canvas, strokes):
    canvas.scroll_into_view_if_needed()
    box, mouse = canvas.bounding_box(), canvas.page.mouse
    for stroke in strokes:
        first, *rest = (1.3 * stroke[::2] + (box["x"] + 50, box["y"] + 30)).tolist()
        mouse.move(*first)
        mouse.down()
        for point in rest:
            mouse.move(*point)
        mouse.up()


def use_the_pad(pad):
    expect(pad).to_contain_text("Nothing to read yet")
    drawing = pad.locator(".widget-html svg")
    pad.locator("canvas").click()
    expect(drawing).to_contain_text("Too small to read")
    pad.get_by_role("button", name="show an example").press("Enter")
    expect(drawing).to_contain_text("It reads a 3")
    pad.get_by_role("button", name="clear").click()
    expect(drawing).to_contain_text("Nothing to read yet")
    draw_with_the_mouse(pad.locator("canvas"), STYLES[7][1])
    expect(drawing).to_contain_text("It reads a 7")


def upload(painter, path):
    with painter.page.expect_file_chooser() as chooser:
        painter.get_by_role("button", name="your own picture").click()
    chooser.value.set_files(path)


def use_the_painter(painter, folder):
    drawing = painter.locator(".widget-html svg")
    expect(drawing).to_contain_text("Press paint")
    painter.get_by_role("button", name="paint", exact=True).click()
    expect(drawing).to_contain_text(re.compile(r"Step [\d,]+ of"))
    press_slider(painter, "hidden layers", "ArrowLeft")
    expect(drawing).to_contain_text("7 hidden layers")
    painter.get_by_role("button", name="pause").click()

    (folder / "film.png").write_bytes(bytes(20_000_001))
    upload(painter, folder / "film.png")
    expect(painter).to_contain_text("film.png can't be painted. It is larger than")
    noise = np.random.default_rng(0).integers(256, size=(2000, 2000, 3), dtype=np.uint8)
    Image.fromarray(noise).save(folder / "a&lt;b.bmp")  # 12 MB: too much for one message
    upload(painter, folder / "a&lt;b.bmp")
    expect(painter).to_contain_text("Your picture: a&lt;b.bmp")
    painter.get_by_role("button", name="pause").click()


def test_a_digit_is_read_and_a_picture_is_painted(tmp_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with course(folder, tmp_path_factory.mktemp("home")) as lab:
        cells = ["from dlhelpers import widgets", "widgets.drawing_pad()", "widgets.painter()"]
        lab.open_new(folder, "demonstrations", *cells)
        lab.run_all()
        use_the_pad(lab.cell("drawing_pad").locator(".dlhelpers-live"))
        use_the_painter(lab.cell("painter").locator(".dlhelpers-live"), tmp_path)
        lab.restart_kernel()
        expect(lab.notebook.get_by_alt_text("It reads a 7")).to_be_visible()
        expect(lab.notebook.get_by_alt_text("7 hidden layers")).to_be_visible()
