"""A nudge on its way to the loss, by one route and by two."""

from matplotlib.axes import Axes

from .picture import BLUE, INK, RED, Picture, as_canvas, label, panels

Point = tuple[float, float]

_HALF_BOX = 0.68


def _number(ax: Axes, at: Point, value: str, change: float) -> None:
    box = {"facecolor": "#cfe6f5", "edgecolor": INK, "boxstyle": "round,pad=0.4"}
    label(ax, *at, value, size=12, bbox=box)
    label(ax, at[0], at[1] - 0.55, f"{change:+}", color=RED, size=12, weight="bold")


def _step(ax: Axes, start: Point, end: Point, words: str, lift: float = 0.3) -> None:
    (x0, y0), (x1, y1) = start, end
    arrow = {"arrowstyle": "-|>", "color": BLUE, "linewidth": 1.5}
    ax.annotate("", (x1 - _HALF_BOX, y1), (x0 + _HALF_BOX, y0), arrowprops=arrow)
    label(ax, (x0 + x1) / 2, (y0 + y1) / 2 + lift, words, color=BLUE)


def one_route() -> Picture:
    figure, (ax,) = panels(width=6.5, height=1.15)
    numbers = [("w = 2", 0.01), ("z = 6", 0.03), ("a = 24", 0.12), ("loss = 4", 0.12)]
    for position, (value, change) in enumerate(numbers):
        _number(ax, (2.6 * position, 0), value, change)
    for position, slope in enumerate((3, 4, 1)):
        _step(ax, (2.6 * position, 0), (2.6 * position + 2.6, 0), f"slope {slope}")
    as_canvas(ax, (-0.8, 8.7), (-0.85, 0.6))
    return Picture(
        figure,
        "A chain from w through z and a to the loss. Under each number is how far it moves: 0.01, "
        "0.03, 0.12 and 0.12. The three steps have slopes 3, 4 and 1.",
    )


def two_routes() -> Picture:
    figure, (ax,) = panels(width=6, height=2.4)
    x, p, q, loss = (0, 0), (3.2, 1), (3.2, -1), (6.6, 0)
    _number(ax, x, "x = 1", 0.01)
    _number(ax, p, "p = 3", 0.03)
    _number(ax, q, "q = 2", 0.02)
    _number(ax, loss, "loss = 2", 0.02)
    _step(ax, x, p, "slope 3", lift=0.5)
    _step(ax, x, q, "slope 2", lift=-0.5)
    _step(ax, p, loss, "slope 4", lift=0.5)
    _step(ax, q, loss, "slope −5", lift=-0.5)
    as_canvas(ax, (-0.9, 7.6), (-1.85, 1.45))
    return Picture(
        figure,
        "x feeds both p and q, and both feed the loss. A nudge of 0.01 to x moves p by 0.03 and q "
        "by 0.02. The first raises the loss by 0.12, and the second lowers it by 0.10.",
    )
