"""Each kind of control, driven in a real browser."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from helpers.lab import CHROMIUM, NO_CHROMIUM, control, course, drag_slider, press_slider
from helpers.learner import edit, solution

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM),
    pytest.mark.xdist_group("widgets"),  # they share one server
]
IMPORT = "from dlhelpers import widgets\n"
MOVING = re.compile(r"step [1-9][\d,]+ ·")

COUNTER = """
import ipywidgets
from dlhelpers.widgets.live import Live

class Counter(Live):
    def __init__(self):
        self.count, self.button = 0, ipywidgets.Button(description="count")
        self.button.on_click(self.add)
        super().__init__([self.button])

    def add(self, _):
        self.count += 1
        self.keep_still()

    def still(self):
        return {"text/plain": f"counted {self.count}"}

Counter()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with course(folder, tmp_path_factory.mktemp("home"), height=1400) as lab:
        yield lab, folder


@pytest.fixture
def notebook(server, request):
    lab, folder = server

    def open_with(*cells):
        lab.open_new(folder, request.node.name, *cells)
        return lab

    yield open_with
    lab.shut_down_kernel()
    lab.page.keyboard.press("ControlOrMeta+s")


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def picture(widget):
    return widget.locator(".widget-html svg").last


def test_every_control_of_the_playground(notebook, server):
    lab = notebook(IMPORT + "widgets.playground()")
    widget = lab.run("playground")
    drawing = picture(widget)
    expect(drawing).to_contain_text("2-8-8-1, 105 parameters")
    assert widget.evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(control(widget, "seed")).to_have_count(0)

    press_slider(widget, "hidden layers", "ArrowRight")
    expect(drawing).to_contain_text("2-8-8-8-1")
    drag_slider(widget, "width", 1.05)
    expect(drawing).to_contain_text("2-64-64-64-1")
    widget.get_by_label("equal parameters").press("Space")
    press_slider(widget, "hidden layers", "ArrowRight")
    expect(drawing).to_contain_text("2-52-52-52-52-1")
    widget.get_by_label("equal parameters").uncheck()
    control(widget, "data").locator("select").select_option("four classes")
    expect(drawing).to_contain_text("52-4,")

    button(widget, "Each layer").click()
    press_slider(widget, "width 2", "ArrowLeft")
    control(widget, "activation 3").locator("select").select_option("tanh")
    expect(drawing).to_contain_text("2-52-51-52-52-4")
    button(widget, "Equations").click()
    expect(widget).to_contain_text("(51, 300) = (51, 52) @ (52, 300) + (51, 1)")
    expect(widget).to_contain_text("= tanh(Z[3]")
    button(widget, "Data").click()
    press_slider(widget, "held out", "ArrowRight")

    widget.get_by_label("or type").fill("0.025")
    lab.page.keyboard.press("Enter")

    button(widget, "step").press("Enter")
    expect(drawing).to_contain_text("step 1 ·")
    button(widget, "Training").click()
    control(widget, "stop at step").locator("input").fill("37")
    control(widget, "stop at step").locator("input").press("Enter")
    button(widget, "play").press("Enter")
    expect(drawing).to_contain_text("step 37 ·")
    expect(button(widget, "play")).to_be_visible()
    button(widget, "pin").click()
    button(widget, "Export").click()
    expect(widget.locator("pre").first).to_contain_text("num_iterations=37")
    expect(widget.locator("pre").first).to_contain_text("data.split(X, Y, 0.5")
    expect(widget.locator("pre").first).to_contain_text("learning_rate=0.025")
    button(widget, "save parameters").click()
    expect(widget).to_contain_text("playground_1.npz")
    assert (server[1] / "playground_1.npz").exists()

    button(widget, "reset").click()
    expect(drawing).to_contain_text("step 0 ·")
    expect(drawing).to_contain_text("pinned")
    expect(widget).to_contain_text(re.compile("Pinned: .* step 37"))


def test_live_training_leaves_the_notebook_and_other_widgets_alone(notebook):
    lab = notebook(
        IMPORT + "made = [*globals().get('made', []), widgets.playground()]\nmade[-1]",
        "widgets.playground(dataset='moons')",
        "print([widget.controls.play.value for widget in made])",
    )
    first, second = lab.run("made = "), lab.run("moons")
    button(first, "play").click()
    expect(picture(first)).to_contain_text(MOVING)
    expect(lab.run("print(")).to_contain_text("[True]")
    expect(picture(second)).to_contain_text("step 0 ·")

    button(second, "play").click()
    expect(picture(lab.run("made = "))).to_contain_text("step 0 ·")
    expect(lab.run("print(")).to_contain_text("[False, False]")
    expect(picture(second)).to_contain_text(MOVING)
    button(second, "pause").click()
    expect(button(second, "play")).to_be_visible()


def test_the_learners_bug_and_divergence_show_in_the_widget(notebook):
    lab = notebook(
        IMPORT + "def L_model_backward(AL, Y, caches): return 1 / 0\nwidgets.playground()"
    )
    widget = lab.run("playground")
    widget.get_by_label("run on my code").check()
    expect(widget).to_contain_text("ZeroDivisionError: division by zero. At line 1")
    widget.get_by_label("run on my code").uncheck()
    control(widget, "data").locator("select").select_option("regression")
    drag_slider(widget, "learning rate", 1.05)
    button(widget, "play").click()
    expect(widget).to_contain_text("Training diverged at step")
    expect(button(widget, "play")).to_be_visible()


def test_the_stepper_and_the_depth_sliders(notebook):
    names = ("stepper", "parity_explorer", "fold_explorer", "budget_explorer")
    lab = notebook(*(f"{IMPORT}widgets.{name}()" for name in names))
    stepper = lab.run("stepper")
    button(stepper, "next").press("Enter")
    expect(picture(stepper)).to_contain_text("ReLU turns the negative sums into 0")
    drag_slider(stepper, "operation", 1.05)
    expect(picture(stepper)).to_contain_text("Now every parameter")
    expect(button(stepper, "next")).to_be_disabled()
    button(stepper, "back").click()
    expect(button(stepper, "next")).to_be_enabled()
    expect(picture(stepper)).to_contain_text("read now")
    for name, slider, words in (
        ("parity_explorer", "bits", "32,768"),
        ("fold_explorer", "folds", "16 straight pieces"),
        ("budget_explorer", "hidden layers", "2 layers of width 12: 193 parameters"),
    ):
        widget = lab.run(name)
        press_slider(widget, slider, "ArrowRight")
        expect(picture(widget)).to_contain_text(words)


def assert_only_stills_show(lab, counted):
    expect(lab.notebook.get_by_text(f"counted {counted}", exact=True)).to_be_visible()
    expect(lab.notebook.get_by_role("img", name=re.compile("^4 folds"))).to_be_visible()
    expect(lab.notebook.locator(".widget-button:visible, .noUi-handle:visible")).to_have_count(0)
    shown = lab.notebook.inner_text()
    assert shown.count("Run the cell to use the controls.") == 2
    assert not re.search("model not found|Loading widget|display: none", shown)


def test_a_restarted_or_reopened_notebook_shows_the_last_state(notebook, server):
    lab = notebook(IMPORT + "widgets.fold_explorer()", COUNTER)
    folds, counter = lab.run("fold_explorer"), lab.run("import ipywidgets")
    press_slider(folds, "folds", "ArrowRight")
    button(counter, "count").click()
    expect(counter.get_by_text("counted 1")).to_be_attached()
    expect(folds.get_by_alt_text(re.compile("^4 folds"))).to_be_attached()
    assert not re.search("Run the cell|counted", counter.inner_text())

    path = server[1] / f"{lab.name}.ipynb"
    lab.save(path, "counted 1")
    lab.open(lab.name)  # the kernel lives on, and so do the widgets
    button(counter, "count").click()
    expect(counter.get_by_text("counted 2")).to_be_attached()

    lab.restart_kernel()
    assert_only_stills_show(lab, 2)
    lab.save(path, "counted 2")
    lab.open(lab.name)
    expect(lab.notebook.get_by_text("model not found")).to_have_count(2)  # so it is trusted
    assert_only_stills_show(lab, 2)

    lab.run("fold_explorer")
    expect(folds.locator(".noUi-handle")).to_be_visible()
    lab.shut_down_kernel()
    expect(folds.locator(".noUi-handle")).to_be_hidden()

    untrusted = shutil.copy(path, path.with_name("untrusted.ipynb"))
    untrusted.write_text(path.read_text("utf-8").replace("counted 2", "counted 3"), "utf-8")
    lab.open("untrusted")
    assert_only_stills_show(lab, 3)


def test_closing_the_tab_stops_training(notebook, server):
    lab = notebook(
        IMPORT + "from pathlib import Path\n"
        "shown = widgets.playground()\n"
        "def note(change): Path('playing').write_text(str(change.new))\n"
        "shown.controls.play.observe(note, 'value')\n"
        "shown"
    )
    widget, playing = lab.run("playground"), server[1] / "playing"
    button(widget, "play").click()
    expect(picture(widget)).to_contain_text(MOVING)
    assert playing.read_text() == "True"
    lab.save(server[1] / f"{lab.name}.ipynb", "dlhelpers_still")
    lab.close_tab()
    lab.wait_until(lambda: playing.read_text() == "False")
    lab.open(lab.name)
    expect(button(lab.cell("playground"), "play")).to_be_visible()
    step = re.search(r"step [\d,]+ ·", picture(lab.cell("playground")).text_content())[0]
    expect(lab.notebook.get_by_alt_text(step)).to_be_attached()


def test_run_on_my_code_runs_a_wrong_function_that_was_brought_in(notebook, server):
    wrong = solution("L_model_backward").replace("AL - Y", "Y - AL")
    assert wrong != solution("L_model_backward")
    lesson = server[1] / "04_backward.ipynb"
    cells = nbformat.read(lesson, 4).cells
    edit(lesson, **{next(c.id for c in cells if "def L_model_backward" in c.source): wrong})
    lab = notebook(
        IMPORT + "from dlhelpers.workspace import bring_in\nimport numpy as np\n"
        "bring_in('03_forward', '04_backward')\nwidgets.playground()",
        solution("L_model_backward"),
    )
    widget = lab.run("bring_in")
    widget.get_by_label("run on my code").check()
    expect(widget).to_contain_text("Your L_model_backward doesn't pass its check")
    button(widget, "play").click()
    expect(widget).to_contain_text("Training diverged")
    expect(widget).to_contain_text("✗ L_model_backward")
    expect(widget).to_contain_text("Mend L_model_backward in 04_backward")

    lab.run("def L_model_backward")
    button(widget, "play").click()
    expect(picture(widget)).to_contain_text(re.compile(r"validation cost 0\.[012]"))
    assert "pass its check" not in widget.inner_text()
    button(widget, "pause").click()


# The height of the smallest text on the screen, and the texts that stick out or overlap.
READABILITY = """svg => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].filter(text => text.textContent);
    const sizes = texts.map(text => parseFloat(getComputedStyle(text).fontSize));
    const boxes = texts.map(text => text.getBoundingClientRect());
    const outside = a => a.left < frame.left - 1 || a.right > frame.right + 1;
    const overlap = (a, b) => a !== b
        && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
    const spoilt = (_, i) => outside(boxes[i]) || boxes.some(box => overlap(boxes[i], box));
    return {
        smallest: Math.min(...sizes) * frame.width / svg.viewBox.baseVal.width,
        spoilt: texts.filter(spoilt).map(text => text.textContent),
    };
}"""


def test_drawings_stay_readable_in_a_narrow_window(notebook):
    calls = [
        "playground(hidden_layers=10, width=64)",
        "playground(np.random.default_rng(0).normal(size=(3, 500)), np.arange(500)[None] % 50)",
        "network_explorer(10, 64, 64, 500)",
        "stepper()",
        "parity_explorer()",
        "fold_explorer()",
        "budget_explorer()",
    ]
    lab = notebook(*(f"{IMPORT}import numpy as np\nwidgets.{call}" for call in calls))
    lab.run_all()
    expect(lab.page.locator("#filebrowser")).to_be_visible()
    for width, drawn in ((900, re.compile("^[45]..$")), (1280, "840")):
        lab.page.set_viewport_size({"width": width, "height": 1400})
        for call in calls:
            output = lab.cell(call).locator(".dlhelpers-live")
            output.scroll_into_view_if_needed()
            expect(picture(output)).to_have_attribute("width", drawn)
            seen = picture(output).evaluate(READABILITY)
            assert seen["smallest"] >= 11, call
            assert seen["spoilt"] == [], call
            assert output.evaluate("e => e.scrollWidth <= e.clientWidth"), call
