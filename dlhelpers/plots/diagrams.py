"""Networks drawn as circles and lines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle

from dlhelpers.reference.notation import read_diagram

from .picture import BLUE, GREY, INK, RED, Picture, as_canvas, label, panels

Point = tuple[float, float]


def _network(ax: Axes, dims: Sequence[int], gap: float, radius: float = 0.3) -> list[list[Point]]:
    """Draw the units and their connections. Returns each layer's centres, from the top."""
    layers = [[(gap * l, (n - 1) / 2 - i) for i in range(n)] for l, n in enumerate(dims)]
    lines = [(a, b) for left, right in pairwise(layers) for a in left for b in right]
    ax.add_collection(LineCollection(lines, colors=GREY, linewidths=0.7, zorder=1))
    for l, layer in enumerate(layers):
        fill = "white" if l == 0 else "#fbe3b0" if l == len(dims) - 1 else "#cfe6f5"
        for centre in layer:
            ax.add_patch(Circle(centre, radius, facecolor=fill, edgecolor=INK, zorder=3))
    return layers


def _thick(ax: Axes, start: Point, end: Point) -> None:
    ax.plot(*zip(start, end, strict=True), color=RED, linewidth=3.5, zorder=2)


def shallow_and_deep() -> Picture:
    networks = {
        "Logistic regression\nno hidden layer": [3, 1],
        "Shallow\none hidden layer": [3, 4, 1],
        "Deep\nfour hidden layers": [3, 4, 4, 4, 3, 1],
    }
    figure, axes = panels(3, height=2.7, width_ratios=[3.6, 5.2, 10])
    for ax, (title, dims) in zip(axes, networks.items(), strict=True):
        _network(ax, dims, gap=1.6)
        as_canvas(ax, (-1, 1.6 * (len(dims) - 1) + 1), (-2, 2))
        ax.set_title(title, size=11)
    return Picture(
        figure,
        "Three networks with the same three inputs (white) and one output (yellow). Each column of "
        "blue units between them is a hidden layer: the first has none, the second one, and the "
        "third four.",
    )


def notation() -> Picture:
    dims, gap = [3, 4, 2, 1], 3.2
    figure, (ax,) = panels(height=4.1)
    layers = _network(ax, dims, gap, radius=0.38)
    for l, layer in enumerate(layers):
        for i, (x, y) in enumerate(layer, start=1):
            label(ax, x, y, f"$a^{{[{l}]}}_{i}$" if l else f"$x_{i}$", size=12)
        label(ax, gap * l, 2.6, f"layer {l}", weight="bold")
        label(ax, gap * l, 2.2, ("input", "hidden", "hidden", "output")[l])
        label(ax, gap * l, -2.35, f"$n^{{[{l}]}} = {len(layer)}$", size=12)
        if l:
            label(ax, gap * l, -2.85, f"$g^{{[{l}]}}$ = {'sigmoid' if l == 3 else 'ReLU'}", size=12)
    _thick(ax, layers[1][0], layers[2][1])
    box = {"facecolor": "white", "edgecolor": RED, "boxstyle": "round,pad=0.2"}
    label(ax, 1.3 * gap, 0.95, "$W^{[2]}_{21}$", size=12, bbox=box, zorder=4)
    as_canvas(ax, (-1.2, 3 * gap + 1.5), (-3.2, 2.9))
    return Picture(
        figure,
        "A network with L = 3 and layer sizes 3, 4, 2 and 1. Each unit carries the name of its "
        "output. The thick line, from unit 1 of layer 1 to unit 2 of layer 2, is the weight in "
        "row 2 and column 1 of W[2].",
    )


def diagram_to_read() -> Picture:
    answer: dict[str, Any] = read_diagram()
    dims, (l, i, j), gap = answer["layer_dims"], answer["weight"], 3.2
    names = ["relu", answer["g2"], "sigmoid"]
    figure, (ax,) = panels(height=3.3)
    layers = _network(ax, dims, gap)
    _thick(ax, layers[l - 1][j - 1], layers[l][i - 1])
    for column, name in enumerate(names, start=1):
        label(ax, gap * column, -2.8, name, size=12)
    as_canvas(ax, (-1, 3 * gap + 1), (-3.1, 2.4))
    return Picture(
        figure,
        "From left to right, columns of four, five, three and two units; the last three are "
        "marked relu, tanh and sigmoid. A thick line joins the fourth unit of the column of five "
        "to the top unit of the column of three.",
        captioned=False,  # reading the diagram is the exercise
    )


def tiny_network() -> Picture:
    figure, (ax,) = panels(width=7, height=2.7)
    layers = _network(ax, [2, 2, 1], gap=1.9, radius=0.24)
    box = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
    for l, W in enumerate(([[2, -1], [1, 2]], [[3, -2]]), start=1):
        for (x1, y1), row in zip(layers[l], W, strict=True):
            for (x0, y0), weight in zip(layers[l - 1], row, strict=True):
                along = 0.72 if l == 1 else 0.5
                x, y = x0 + along * (x1 - x0), y0 + along * (y1 - y0)
                label(ax, x, y, f"${weight}$", color=BLUE, size=13, bbox=box)
    names = ("$x_1$", "$x_2$", "$a^{[1]}_1$", "$a^{[1]}_2$", "$a^{[2]}_1$")
    for (x, y), name in zip([unit for layer in layers for unit in layer], names, strict=True):
        label(ax, x, y, name, size=12)
    for (x, y), text in zip(
        [(1.9, 0.9), (1.9, -0.92), (3.8, 0.42)],
        ("bias 0, ReLU", "bias −3, ReLU", "bias 1, linear"),
        strict=True,
    ):
        label(ax, x, y, text)
    as_canvas(ax, (-0.5, 4.5), (-1.05, 1.05))
    return Picture(
        figure,
        "The tiny network: two inputs, two hidden ReLU units and one linear output. Each line "
        "carries its weight.",
    )
