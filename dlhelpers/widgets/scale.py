"""How the weights' scale decides whether a signal vanishes, holds or explodes."""

import functools

import numpy as np

from dlhelpers.reference.arrays import Array

from . import svg
from .chart import DASHED, Axis, Chart
from .view import View, choice_slider, slider

UNITS, EXAMPLES, MOST_LAYERS = 128, 32, 40
SCALES = (0.5, 0.7, 1.0, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2.0, 3.0, 4.0)
STEADY, USABLE = 2, 10  # the factors from its start within which a signal stays
POWERS = {-12.0: "10⁻¹²", -6.0: "10⁻⁶", 0.0: "1", 6.0: "10⁶", 12.0: "10¹²"}


def scale_explorer() -> View:
    """The size of the signal in each layer of an untrained ReLU network."""
    layers = slider("layers", 30, 5, MOST_LAYERS)
    return View(_draw, choice_slider("scale c", 1.0, SCALES), layers)


@functools.cache
def _sizes_at_scale_1() -> Array:
    rng = np.random.default_rng(0)
    A = rng.standard_normal((UNITS, EXAMPLES))
    mean_squares = [np.mean(A**2)]
    for _ in range(MOST_LAYERS):
        A = np.maximum(0, rng.standard_normal((UNITS, UNITS)) / np.sqrt(UNITS) @ A)
        mean_squares.append(np.mean(A**2))
    relative: Array = np.sqrt(np.array(mean_squares) / mean_squares[0])
    return relative


def sizes(scale: float, layers: int) -> Array:
    """From the input to the last layer. With no biases, each layer passes a factor straight on."""
    scaled: Array = _sizes_at_scale_1()[: layers + 1] * scale ** np.arange(layers + 1)
    return scaled


def _outcome(size: float) -> str:
    if size < 1 / USABLE:
        return f"It vanishes: {_roughly(1 / size)} times smaller"
    if size > USABLE:
        return f"It explodes: {_roughly(size)} times larger"
    verb = "shrinks" if size < 1 / STEADY else "grows" if size > STEADY else "holds"
    return f"It {verb}: {size:.2g} times its first size"


def _roughly(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}" if number < 1e9 else f"{number:.0e}"


def _draw(width: int, scale: float, layers: int) -> str:
    measured = sizes(scale, layers)
    title = _outcome(measured[-1])
    aside = f"standard deviation {scale:g} / √n, with n = {UNITS}"
    heading, top = svg.heading(title, aside, width)

    numbers = np.arange(layers + 1)
    depth = Axis("layer", 0, layers, {float(l): str(l) for l in numbers[::5]})
    size = Axis("size, on a logarithmic scale", -13, 13, POWERS)
    chart = Chart("The activations; the formula is dashed", depth, size, min(width, 700), 300)
    marks = [
        chart.line([0, layers], [0, 0], svg.RULE, 1),
        chart.line(numbers, numbers * np.log10(scale / np.sqrt(2)), svg.FAINT, 1.5, DASHED),
        chart.dots(numbers, np.log10(measured), svg.BLUE),
    ]
    return svg.document(
        top + 312,
        f"A signal through {layers} ReLU layers, with weights of {aside}. {title}.",
        heading,
        chart.drawn(0, top + 6, *marks),
        width=width,
    )
