"""Two views of what a hidden layer does: ramps that add up to a curve, and points that move."""

import functools

import ipywidgets
import numpy as np

from dlhelpers.reference.arrays import Array

from . import svg
from .chart import DASHED, Axis, Chart, ticks
from .view import View, labelled

CLOSE_ENOUGH = 0.25
RAMP_COLOURS = (svg.ORANGE, svg.GREEN, svg.PURPLE)

# A network that tells a valley from its surroundings: yes where a1 + a2 is below the threshold.
W1, B1 = np.array([[1.0, -0.5], [-1.0, -0.5]]), np.array([[0.1], [0.1]])
THRESHOLD, MARGIN = 0.4, 0.08


def ramp_explorer() -> View:
    """Three ReLU units, whose corners and weights are to be fitted to a wave."""
    controls = []
    for unit, (corner, weight) in enumerate(((0, 0.5), (2, -1), (3.5, 0)), start=1):
        controls.append(_tenths(f"corner {unit}", corner, 0, 4))
        controls.append(_tenths(f"weight {unit}", weight, -3, 3))
    return View(_draw_ramps, *controls)


def layer_explorer() -> View:
    """Two classes of points on their way through a hidden layer of two units."""
    return View(_draw_layer, _tenths("progress", 0, 0, 2))


def _tenths(description: str, value: float, least: float, most: float) -> ipywidgets.FloatSlider:
    return ipywidgets.FloatSlider(
        value, min=least, max=most, step=0.1, readout_format=".1f", **labelled(description)
    )


def _draw_ramps(width: int, *settings: float) -> str:
    corners, weights = np.array(settings[0::2]), np.array(settings[1::2])
    x = np.linspace(0, 4, 81)
    ramps = weights[:, None] * np.maximum(0, x - corners[:, None])
    output, target = ramps.sum(axis=0), np.sin(np.pi * x / 2)
    gap = round(float(np.abs(output - target).max()), 2)

    title = f"Largest gap: {gap:.2f}"
    aside = "a good fit" if gap <= CLOSE_ENOUGH else f"aim for {CLOSE_ENOUGH} or less"
    heading, top = svg.heading(title, aside, width)
    inputs = Axis("input x", 0, 4, ticks(0, 1, 2, 3, 4))
    shares = Axis("weight × activation", -5, 5, ticks(-4, 0, 4))
    left = Chart("Each unit's ramp", inputs, shares, width / 2, 250)
    outputs = Axis("output", -2, 2, ticks(-1, 0, 1))
    right = Chart("Their sum; target dashed", inputs, outputs, width / 2, 250)

    units, sums = [], [right.line(x, target, svg.FAINT, 1.5, DASHED)]
    sums.append(right.line(x, output, svg.BLUE, 2.5))
    for unit, (corner, ramp, colour) in enumerate(zip(corners, ramps, RAMP_COLOURS, strict=True)):
        units += [left.line(x, ramp, colour), left.dots([corner], [0], colour, 8)]
        units.append(left.label(np.clip(corner, 0.15, 3.85), 0.5, str(unit + 1)))
        sums.append(right.dots([corner], [np.interp(corner, x, output)], colour, 8))
    network = (
        f"The network: W1 is a column of 1s, b1 is the column {_listed(-corners)}, "
        f"W2 is the row {_listed(weights)}, and b2 is 0."
    )
    return svg.document(
        top + 305,
        f"Three ramps, and their sum beside a wave. {title}. {network}",
        heading,
        left.drawn(0, top + 6, *units),
        right.drawn(width / 2, top + 6, *sums),
        svg.lines(top + 278, svg.wrap(network, width)),
        width=width,
    )


def _listed(values: Array) -> str:
    return f"({', '.join(f'{round(value, 1) + 0.0:g}' for value in values)})"


@functools.cache
def valley() -> tuple[Array, Array]:
    """Points, (2, m), and whether each is in the valley. None is close to its edge."""
    X = np.random.default_rng(0).uniform(-1, 1, (2, 220))
    beyond = np.maximum(0, W1 @ X + B1).sum(axis=0) - THRESHOLD
    clear = np.abs(beyond) > MARGIN
    return X[:, clear], beyond[clear] < 0


def _on_the_way(X: Array, progress: float) -> Array:
    """X at 0, Z at 1 and A at 2."""
    Z = W1 @ X + B1
    if progress <= 1:
        moved: Array = X + progress * (Z - X)
    else:
        moved = Z + (progress - 1) * (np.maximum(0, Z) - Z)
    return moved


def _stage(progress: float) -> tuple[str, str]:
    """The letter for the coordinates, and what is happening."""
    if progress == 0:
        return "x", "0: the inputs, x"
    if progress < 1:
        return "", "The linear step turns and stretches the plane"
    if progress == 1:
        return "z", "1: the weighted sums, z"
    if progress < 2:
        return "", "ReLU presses negative values to 0"
    return "a", "2: the activations, a. One line parts the classes"


def _plane(title: str, letter: str, reach: float, side: float) -> Chart:
    names = (f"{letter}₁", f"{letter}₂") if letter else ("first coordinate", "second coordinate")
    across, up = (Axis(name, -reach, reach, ticks(-1, 0, 1)) for name in names)
    return Chart(title, across, up, side, side)


def _classes(chart: Chart, points: Array, inside: Array) -> list[str]:
    return [
        chart.dots(points[0, ~inside], points[1, ~inside], svg.ORANGE, 5, "square"),
        chart.dots(points[0, inside], points[1, inside], svg.BLUE),
    ]


def _draw_layer(width: int, progress: float) -> str:
    X, inside = valley()
    progress = round(progress, 1)
    letter, title = _stage(progress)
    heading, top = svg.heading(title, "blue dots: yes; orange squares: no", width)
    side = min(width / 2, 350)
    left = _plane("Where they began", "x", 1.1, side)
    right = _plane("Where they are now", letter, 1.1 + 0.6 * min(progress, 1), side)

    before, now = _classes(left, X, inside), _classes(right, _on_the_way(X, progress), inside)
    ends = np.array([-2.0, 2.0])
    for (w1, w2), (b,) in zip(W1, B1, strict=True):
        crease = np.array([ends, -(w1 * ends + b) / w2])
        before.append(left.line(crease[0], crease[1], svg.FAINT, 1, DASHED))
        moved = _on_the_way(crease, min(progress, 1))
        now.append(right.line(moved[0], moved[1], svg.FAINT, 1, DASHED))
    if progress == 2:
        now.append(right.line(ends, THRESHOLD - ends, svg.INK))
        # The same line among the inputs: a1 + a2 = THRESHOLD, with one unit active or both.
        before.append(left.line([-0.9, -0.2, 0.2, 0.9], [1.2, -0.2, -0.2, 1.2], svg.INK))
    return svg.document(
        top + side + 10,
        f"{title}. A valley of one class, in the other, passes through two ReLU units.",
        heading,
        left.drawn(0, top + 6, *before),
        right.drawn(side, top + 6, *now),
        width=width,
    )
