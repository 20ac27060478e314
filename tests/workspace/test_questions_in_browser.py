"""A learner's first hour, from the start page and back to it, at 900 px."""

import pytest
from playwright.sync_api import expect

from helpers.lab import CHROMIUM, NO_CHROMIUM, course, drag_slider, press_slider

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]


def live(lab, text):
    return lab.cell(text).locator(".dlhelpers-live")


def press(widget, name):
    widget.get_by_role("button", name=name).click()


def test_from_the_start_page_through_a_lesson_and_back(tmp_path):
    folder = tmp_path / "my course"
    with course(folder, tmp_path) as lab:
        lab.page.set_viewport_size({"width": 900, "height": 900})
        expect(lab.notebook.locator("h1")).to_contain_text("Deep neural networks")
        lab.run_all()
        expect(live(lab, "progress()")).to_contain_text("Next: begin")
        live(lab, "progress()").get_by_role("link").first.click()
        expect(lab.page.get_by_role("heading", name="The notation of deep")).to_be_visible()
        lab.wait_until_idle()
        lab.run_all()

        predict_by_keyboard(lab)
        move_the_unveiled_sliders(lab)
        get_stuck_and_ask(lab)
        write_and_compare(lab, folder)
        lab.cell("def count_layers").scroll_into_view_if_needed()
        live(lab, 'summary("01').scroll_into_view_if_needed()  # it catches up when it is seen
        expect(live(lab, 'summary("01')).to_contain_text(
            "1 of 4 exercises passed. 2 of 3 predictions made, 1 right"
        )

        lab.page.get_by_role("tab", name="00_start.ipynb").click()
        course_map = live(lab, "progress()")
        course_map.scroll_into_view_if_needed()
        for words in ("1 of 4", "self-checked", "solution seen: count_layers", "Due for review"):
            expect(course_map).to_contain_text(words)
        press(course_map, "Review now")
        expect(course_map).to_contain_text("Review, 1 of 1 · A forward pass by hand")
        expect(course_map.locator("mjx-container").first).to_be_visible()
        assert course_map.evaluate("e => e.scrollWidth <= e.clientWidth")


def predict_by_keyboard(lab):
    keys, card = lab.page.keyboard, live(lab, 'ask("silenced_unit")')
    cells = lab.notebook.locator(".jp-Cell").count()
    lab.cell('ask("silenced_unit")').locator(".cm-content").focus()
    keys.press("Escape")
    lab.wait_until(lambda: keys.press("Tab") or card.locator("input:focus").count())
    keys.type("about 90")  # "a" and "b" are also JupyterLab's keys for a new cell
    keys.press("Enter")
    expect(card).to_contain_text("never sees")
    expect(card.locator("mjx-container").first).to_be_visible()
    assert lab.notebook.locator(".jp-Cell").count() == cells


def move_the_unveiled_sliders(lab):
    explorer = live(lab, "network_explorer")
    expect(explorer).to_be_attached()
    expect(explorer).to_be_hidden()
    live(lab, 'ask("deeper_or_wider")').get_by_role("button", name="(a)").focus()
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Space")
    expect(live(lab, 'ask("deeper_or_wider")')).to_contain_text("Right.")
    drawing = explorer.locator(".widget-html svg")
    expect(drawing).to_be_visible()
    press_slider(explorer, "hidden layers", "ArrowRight")
    expect(drawing).to_contain_text("L = 4, with 61 parameters")
    drag_slider(explorer, "width", 1.05)
    expect(drawing).to_contain_text("L = 4, with 8,641 parameters")


def get_stuck_and_ask(lab):
    lab.run("def count_layers", "def count_layers(dims): return len(dims), len(dims) - 2")
    expect(lab.run('check("count_layers")')).to_contain_text("The input was counted as a layer")
    card = live(lab, 'check("count_layers")')
    card.get_by_role("button", name="Show hint 1").focus()
    while not card.get_by_role("button", name="Show the solution").count():
        offer = card.locator("button:focus").inner_text()
        lab.page.keyboard.press("Enter")  # the focus stays with the row as its button changes
        expect(card.locator("button:focus")).not_to_have_text(offer)
    press(card, "Show the solution")
    expect(card).to_contain_text("def count_layers")
    lab.run("def count_layers", "def count_layers(dims): return len(dims) - 1, len(dims) - 2")
    expect(lab.run('check("count_layers")')).to_contain_text("✓ count_layers")
    expect(card).to_have_count(0)


def write_and_compare(lab, folder):
    card = live(lab, 'ask("written_notation")')
    answer = lab.notebook.locator(".jp-MarkdownCell", has_text="YOUR ANSWER HERE").last
    answer.locator(".jp-RenderedMarkdown").dblclick()
    answer.locator(".cm-content").fill("The input is no layer.")
    press(card, "Check my answer")
    expect(card).to_contain_text("no answer here yet")
    lab.save(folder / "01_notation.ipynb", "The input is no layer.")
    press(card, "Check my answer")
    card.get_by_role("checkbox").first.check()
    expect(card).not_to_contain_text("784 inputs")
    press(card, "Show a model answer")
    expect(card).to_contain_text("784 inputs")
