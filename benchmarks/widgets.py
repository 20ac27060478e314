"""The widgets in JupyterLab and Chromium, beside `interact` and a slider that rewrites a label.

python benchmarks/widgets.py [MINUTES OF PLAY FOR THE MEMORY TEST]
"""

import re
import sys
import tempfile
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from helpers.lab import control, course, drag_slider

FLOOR = """
import ipywidgets as w
slider, label = w.IntSlider(8, 1, 64, description="width"), w.HTML("<p>8</p>")
slider.observe(lambda change: setattr(label, "value", f"<p>{change.new}</p>"), "value")
w.VBox([slider, label])
"""
INTERACT = """
import ipywidgets as w, matplotlib.pyplot as plt
@w.interact(width=w.IntSlider(8, 1, 64))
def draw(width):
    dims = [3, width, width, 1]
    for l in range(3):
        for i in range(dims[l]):
            for j in range(dims[l + 1]):
                plt.plot([l, l + 1], [i - dims[l] / 2, j - dims[l + 1] / 2], "k", lw=0.3)
    plt.show()
"""
IMPORT = "from dlhelpers import widgets\n"
SLIDERS = {  # each with the slider that is moved
    "a label (the floor)": (FLOOR, "width"),
    "interact, width 8": (INTERACT, "width"),
    "explorer, 2 × 8": ("widgets.network_explorer(2, 8)", "width"),
    "explorer, 10 × 12": ("widgets.network_explorer(10, 12, 12)", "width"),
    "explorer, 10 × 64": ("widgets.network_explorer(10, 64, 64)", "width"),
    "playground, 2 × 8": ("widgets.playground()", "width"),
    "playground, 10 × 32": ("widgets.playground(hidden_layers=10, width=32)", "width"),
    "playground, 10 × 64": ("widgets.playground(hidden_layers=10, width=64)", "width"),
    "stepper": ("s = widgets.stepper(); s.controls[0].value = 10; s", "operation"),
    "folds, 10": ("s = widgets.fold_explorer(); s.controls[0].value = 10; s", "folds"),
}

# From a key press to the frame after the one in which the new content is painted.
LATENCY = """(output, [handle, key]) => new Promise(resolve => {
    const start = performance.now();
    const observer = new MutationObserver(changes => {
        const isStill = node => node.matches?.(".jp-mod-unconfined");
        const fresh = changes.flatMap(change => [...change.addedNodes]).filter(n => !isStill(n));
        if (!fresh.some(n => n.matches?.("svg, p, img") || n.querySelector?.("img"))) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(output, {childList: true, subtree: true});
    for (const type of ["keydown", "keyup"])
        handle.dispatchEvent(new KeyboardEvent(type, {key, bubbles: true}));
})"""
# Painted frames in which the drawing was new, and when the last of them was.
WATCH = """output => {
    const seen = window.seen = {frames: 0, last: 0, drawing: null, input: 0};
    output.addEventListener("pointerup", () => seen.input = performance.now(), true);
    document.addEventListener("mouseup", () => seen.input = performance.now(), true);
    (function look() {
        const drawing = output.querySelector(".widget-html svg");
        if (drawing !== seen.drawing)
            Object.assign(seen, {drawing, frames: seen.frames + 1, last: performance.now()});
        requestAnimationFrame(look);
    })();
}"""


def latencies(lab, folder):
    lab.open_new(
        folder, "sliders", *(f"# [{n}]\n{IMPORT}{cell}" for n, (cell, _) in SLIDERS.items())
    )
    outputs, times = (
        {name: lab.run(f"[{name}]") for name in SLIDERS},
        {name: [] for name in SLIDERS},
    )
    for _ in range(6):
        for name, (_, slider) in SLIDERS.items():
            handle = control(outputs[name], slider).locator(".noUi-handle").element_handle()
            outputs[name].evaluate("e => e.scrollIntoView()")
            lab.page.wait_for_timeout(500)
            for key in ["ArrowLeft", "ArrowRight"] * 5:
                times[name].append(outputs[name].evaluate(LATENCY, [handle, key]))
                lab.page.wait_for_timeout(150)
    floor = median(times["a label (the floor)"])
    for name, values in times.items():
        print(f"{name:22}{median(values):5.0f} ms  {median(values) / floor:5.2f} × the floor")


def live(lab, folder, minutes):
    lab.open_new(folder, "live", "import os; print(os.getpid())", IMPORT + "widgets.playground()")
    kernel = psutil.Process(int(lab.run("getpid").inner_text()))
    widget, page = lab.run("playground"), lab.page
    play, pause = (widget.get_by_role("button", name=name) for name in ("play", "pause"))
    play.wait_for()
    widget.evaluate(WATCH)

    def settled():
        page.wait_for_timeout(1200)
        return page.evaluate("Math.max(0, seen.last - seen.input)")

    rates, pauses = [], []
    for _ in range(7):
        play.click()
        page.wait_for_timeout(500)
        counts = [page.evaluate("[seen.frames, performance.now()]")]
        page.wait_for_timeout(3000)
        counts.append(page.evaluate("[seen.frames, performance.now()]"))
        rates.append(1000 * (counts[1][0] - counts[0][0]) / (counts[1][1] - counts[0][1]))
        pause.click()
        pauses.append(settled())
    print(f"training: {median(rates):.1f} frames a second, least {min(rates):.1f}")
    print(f"pause to the last frame: {median(pauses):.0f} ms, worst {max(pauses):.0f}")

    if minutes:
        play.click()
        sizes = []
        for _ in range(minutes + 1):
            page.wait_for_timeout(60_000 if sizes else 20_000)
            sizes.append(kernel.memory_info().rss / 2**20)
        pause.click()
        print("kernel MB, each minute of play:", *(f"{size:.1f}" for size in sizes))

    drag_slider(widget, "hidden layers", 1.05)
    drag_slider(widget, "width", 1.05)
    delay = settled()
    assert re.search("2(-64){10}-1", widget.inner_text())
    print(f"a fast drag to 10 × 64: the last position is drawn {delay:.0f} ms after release")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home) / "course"
        with course(folder, Path(home), height=1200) as lab:
            latencies(lab, folder)
            live(lab, folder, int(sys.argv[1]) if sys.argv[1:] else 10)
