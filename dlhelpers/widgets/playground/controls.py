"""The playground's controls, and how they are laid out."""

import math
from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from dlhelpers.reference.activation_table import HIDDEN_ACTIVATIONS
from dlhelpers.reference.requirements import require_amount, require_choice

from ..view import choice_slider, labelled, row, slider
from .layers import MOST_LAYERS, MOST_UNITS, Layers

RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
STARTS = {"He": "he", "1 / √n": "lecun", "0.01": 0.01, "1": 1.0, "zeros": 0.0}
SECTIONS = ("Basics only", "Each layer", "Training", "Data", "Equations", "Export")


def _menu(description: str, value: object, options: Any, width: int = 400) -> w.Dropdown:
    return w.Dropdown(options=options, value=value, **labelled(description, width))


def _button(description: str, tooltip: str, kind: Any = w.Button, width: int = 78) -> Any:
    return kind(description=description, tooltip=tooltip, layout={"width": f"{width}px"})


def _box(description: str, value: bool) -> w.Checkbox:
    return w.Checkbox(value, description=description, indent=False, layout={"width": "190px"})


def _nearest_rate(rate: float) -> float:
    return min(RATES, key=lambda option: abs(math.log(option / max(rate, RATES[0]))))


def _rate_controls(rate: float) -> tuple[w.SelectionSlider, w.BoundedFloatText]:
    """A slider over the usual rates, and a box that holds the rate in use, which may be any."""
    require_amount("learning_rate", rate)
    dial = w.SelectionSlider(
        options=RATES, value=_nearest_rate(rate), readout=False, **labelled("learning rate", 260)
    )
    box = w.BoundedFloatText(rate, min=0, max=max(1e6, rate), description="or type")
    box.style.description_width = "initial"
    box.layout = {"width": "146px", "margin": "2px 16px 2px 6px"}

    def follow_dial(_change: object) -> None:
        if dial.value != _nearest_rate(box.value):
            box.value = dial.value

    def follow_box(_change: object) -> None:
        dial.value = _nearest_rate(box.value)

    dial.observe(follow_dial, "value")
    box.observe(follow_box, "value")
    return dial, box


class Controls:
    def __init__(
        self,
        *,
        datasets: Sequence[str],
        dataset: str,
        outputs: Sequence[str],
        output: str | None,
        hidden_layers: int,
        width: int,
        activation: str,
        learning_rate: float,
        initialization: str | float,
        my_code: bool,
    ) -> None:
        require_choice("dataset", dataset, datasets)
        require_choice("activation", activation, HIDDEN_ACTIVATIONS)
        self.play = _button("play", "Train, or pause", w.ToggleButton)
        self.step = _button("step", "Take one step")
        self.reset = _button("reset", "Go back to step 0")
        self.pin = _button("pin", "Keep this run's validation cost in the chart", w.ToggleButton)
        self.dataset = _menu("data", dataset, datasets, 240)
        self.activation = _menu("activation", activation, HIDDEN_ACTIVATIONS, 240)
        self.depth = slider("hidden layers", hidden_layers, 0, MOST_LAYERS)
        self.width = slider("width", width, 1, MOST_UNITS)
        self.rate_slider, self.rate = _rate_controls(learning_rate)
        self.lock = _box("equal parameters", False)
        self.my_code = _box("run on my code", my_code)

        layers = range(1, MOST_LAYERS + 1)
        self.widths = [slider(f"width {l}", width, 1, MOST_UNITS) for l in layers]
        self.activations = [
            _menu(f"activation {l}", activation, HIDDEN_ACTIVATIONS, 240) for l in layers
        ]
        self.layer_rows = [row(*pair) for pair in zip(self.widths, self.activations, strict=True)]

        starts = dict(STARTS)
        if initialization not in STARTS.values():
            starts["as given"] = initialization
        self.start = _menu("initialisation", initialization, list(starts.items()), 240)
        sizes = [("all", 0), *((str(size), size) for size in (1, 4, 16, 32, 64, 128))]
        self.batch = _menu("batch size", 0, sizes, 240)
        self.seed = w.BoundedIntText(0, min=0, max=10**6, **labelled("seed", 240))
        self.l2 = choice_slider("L2", 0, (0, 0.00001, 0.0001, 0.001, 0.01, 0.1))
        self.stop_at = w.BoundedIntText(0, min=0, max=10**9, **labelled("stop at step", 240))
        self.noise = choice_slider("noise", 0.05, (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5))
        self.held_out = choice_slider("held out", 0.25, (0.1, 0.25, 0.5, 0.75, 0.9))
        self.output = _menu("output", output, outputs, 240)
        self.save = _button("save parameters", "Write them to a new .npz file", width=150)
        self.equations, self.code, self.saved = w.HTML(), w.HTML(), w.HTML()

        self.more = w.ToggleButtons(options=SECTIONS, style={"button_width": "134px"})
        self.sections = {
            "Basics only": w.VBox(),
            "Each layer": w.VBox(self.layer_rows),
            "Training": w.VBox([
                row(self.start, self.batch, self.seed),
                row(self.l2, self.stop_at, w.Label("(0: never)")),
            ]),
            "Data": row(self.noise, self.output, self.held_out),
            "Equations": self.equations,
            "Export": w.VBox([row(self.save, self.saved), self.code]),
        }  # fmt: skip
        self.section = w.Box(layout={"max_height": "300px", "overflow": "auto", "display": "block"})
        self.rows = [
            row(self.play, self.step, self.reset, self.pin, self.dataset, self.activation),
            row(self.depth, self.width),
            row(self.rate_slider, self.rate, self.lock, self.my_code),
            self.more,
            self.section,
        ]

    @property
    def restarting(self) -> list[w.ValueWidget]:
        """The controls that start a new run and do nothing else."""
        training = [self.rate, self.my_code, self.start, self.batch, self.seed, self.l2]
        return [*training, self.dataset, self.output, self.noise, self.held_out]

    def show_data_controls(self, for_own_data: bool) -> None:
        """Only generated data has noise, and only a learner's own has a choice of output."""
        self.noise.layout.display = "none" if for_own_data else None
        self.output.layout.display = None if for_own_data else "none"

    def show_layers(self, layers: Layers) -> None:
        for l, controls in enumerate(self.layer_rows):
            self.widths[l].value = layers.widths[l]
            self.activations[l].value = layers.activations[l]
            controls.layout.display = "flex" if l < self.depth.value else "none"
