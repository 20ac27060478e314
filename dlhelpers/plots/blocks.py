"""Arrays drawn as blocks of cells, and layers drawn as boxes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Rectangle

from dlhelpers.reference.arrays import Array

from .picture import BLUE, GREY, INK, RED, Picture, as_canvas, label, panels

_PALE_BLUE, _PALE_ORANGE, _PALE_GREY = "#cfe6f5", "#fbe3b0", "#eeeeee"


def _block(
    ax: Axes, left: float, real: Array, fills: Array | str, values: Array | None = None
) -> None:
    """Draw a grid, centred on y = 0. Cells that are not `real` are copies made by broadcasting."""
    for (i, j), solid in np.ndenumerate(real):
        x, y = left + j, len(real) / 2 - i - 1
        fill = np.broadcast_to(fills, real.shape)[i, j] if solid else "white"
        edge, dashes = (INK, "-") if solid else (GREY, ":")
        ax.add_patch(Rectangle((x, y), 1, 1, fc=fill, ec=edge, ls=dashes, zorder=1 + int(solid)))
        if values is not None:
            label(ax, x + 0.5, y + 0.5, f"{values[i, j]:g}", color=INK if solid else "#777777")


def layer_shapes(n_prev: int, n: int, m: int) -> Picture:
    """Z = W A + b as blocks, with the cells that make one entry of Z coloured."""
    A, Z = ("a", "z") if m == 1 else ("A", "Z")
    row, column = min(1, n - 1), min(2, m - 1)
    parts: list[tuple[str, tuple[int, int], Any, str]] = [
        ("$W^{[l]}$", (n, n_prev), np.s_[row, :], "@"),
        (f"${A}^{{[l-1]}}$", (n_prev, m), np.s_[:, column], "+"),
        ("$b^{[l]}$", (n, 1), np.s_[row, :], "="),
        (f"${Z}^{{[l]}}$", (n, m), np.s_[row, column], ""),
    ]
    figure, (ax,) = panels(height=2.5)
    left, top = 0.0, max(n, n_prev) / 2
    for name, shape, chosen, operator in parts:
        fills = np.full(shape, _PALE_GREY)
        fills[chosen] = "#56b4e9" if operator else "#e69f00"
        _block(ax, left, np.ones(shape, bool), fills)
        label(ax, left + shape[1] / 2, top + 0.7, name, size=14)
        label(ax, left + shape[1] / 2, -top - 0.7, str(shape), size=12)
        left += shape[1] + 2
        label(ax, left - 1, 0, operator, size=16)
    as_canvas(ax, (-0.5, left - 1.2), (-top - 1.2, top + 1.4))
    return Picture(
        figure,
        f"One layer with {n_prev} inputs and {n} units, on {m} example{'s' * (m > 1)}. The orange "
        f"entry of {Z} is made from the blue cells: one row of W, one column of {A}, and one bias.",
    )


def broadcasting(a: Array, b: Array) -> Picture:
    """Draw a + b, with the copies that broadcasting supplies."""
    total = np.atleast_2d(a + b)
    rows, columns = total.shape
    figure, (ax,) = panels(height=0.45 * rows + 0.6)
    parts = [(a, _PALE_GREY, "+"), (b, _PALE_BLUE, "="), (a + b, _PALE_ORANGE, "")]
    for position, (array, fill, operator) in enumerate(parts):
        left, real = position * (columns + 1.6), np.zeros(total.shape, bool)
        own_rows, own_columns = np.atleast_2d(array).shape
        real[:own_rows, :own_columns] = True
        _block(ax, left, real, fill, np.broadcast_to(array, total.shape))
        label(ax, left + columns / 2, -rows / 2 - 0.55, str(array.shape), size=12)
        label(ax, left + columns + 0.8, 0, operator, size=16)
    as_canvas(ax, (-0.2, 3 * columns + 3.4), (-rows / 2 - 1, rows / 2 + 0.1))
    return Picture(
        figure,
        f"Shape {a.shape} plus shape {b.shape} gives {(a + b).shape}. Dotted cells are the copies "
        "that broadcasting supplies.",
    )


def _box(ax: Axes, x: float, y: float, text: str, fill: str) -> None:
    ax.add_patch(FancyBboxPatch((x - 0.75, y - 0.3), 1.5, 0.6, "round,pad=0.1", fc=fill, ec=INK))
    label(ax, x, y, text, size=10)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float], colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.4, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=style)


def flow() -> Picture:
    """The forward and the backward pass of three layers, joined by their caches."""
    figure, (ax,) = panels(height=3.1)
    for l, name in enumerate(("ReLU", "ReLU", "sigmoid"), start=1):
        x = 3.0 * l
        _box(ax, x, 2, f"layer {l}\nlinear, {name}", _PALE_BLUE)
        _box(ax, x, 0, f"layer {l}\nbackward", _PALE_ORANGE)
        _arrow(ax, (x - 2.15, 2), (x - 0.85, 2), BLUE)
        label(ax, x - 1.5, 2.3, "$X$" if l == 1 else f"$A^{{[{l - 1}]}}$", size=12)
        _arrow(ax, (x, 1.6), (x, 0.4), GREY)
        label(ax, x + 0.12, 1, f"cache {l}", ha="left", size=10)
        _arrow(ax, (x + 2.15 + 0.85 * (l == 3), 0), (x + 0.85, 0), RED)
        gradient = f"$dA^{{[{l}]}}$"
        label(ax, x + 1.5, 0.3, gradient, size=12)
        _arrow(ax, (x, -0.4), (x, -0.9), RED)
        label(ax, x, -1.2, f"$dW^{{[{l}]}},\\ db^{{[{l}]}}$", size=12)
    _arrow(ax, (9.85, 2), (11.15, 2), BLUE)
    label(ax, 10.5, 2.3, "$A^{[3]}$", size=12)
    _box(ax, 12, 2, "cost\n(with $Y$)", _PALE_GREY)
    ax.plot([12, 12], [1.6, 0], color=RED, linewidth=1.4)
    as_canvas(ax, (0.7, 13), (-1.5, 2.6))
    return Picture(
        figure,
        "The forward pass runs from X to the cost, in blue, and each layer leaves a cache. The "
        "backward pass returns, in red, and each layer uses its own cache to find its dW and db.",
    )
