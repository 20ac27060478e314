"""The cost over time."""

import math
from collections.abc import Iterator, Sequence

from .. import svg
from .axes import DASHED, DOTTED, Axes, Key, Scale, legend, linear_scale, logarithmic_scale, titles
from .run import Point

BLOW_UP = 4  # times the first cost; beyond it, a linear scale would flatten all that came before
TRAINING, VALIDATION = Key("training", svg.BLUE), Key("validation", svg.RED, DASHED)
PINNED = Key("pinned", svg.FAINT, DOTTED)


def draw_costs(
    history: Sequence[Point], pinned: Sequence[Point], width: int, height: int
) -> Iterator[str]:
    curves = {
        TRAINING: {point.step: point.training for point in history},
        VALIDATION: {point.step: point.validation for point in history},
    }
    if pinned:
        curves[PINNED] = {point.step: point.validation for point in pinned}
    last = max(10, *(max(curve) for curve in curves.values()))
    keys, top = legend(list(curves), width)
    axes = Axes(width, top, height, cost_scale([list(c.values()) for c in curves.values()]))
    yield titles("Cost, logarithmic" if axes.scale.logarithmic else "Cost", "step", width, height)
    yield keys
    yield from axes.grid()
    yield svg.text(0, height + 14, "0", style=svg.SMALL)
    yield svg.text(width, height + 14, f"{last:,}", "end", svg.SMALL)
    for key, curve in reversed(curves.items()):
        xs = [width * step / last for step in curve]
        yield svg.path(axes.line(xs, list(curve.values())), key.colour, 1.8, key.style)


def cost_scale(curves: list[list[float]]) -> Scale:
    """One on which every cost has its true place."""
    costs = [cost for curve in curves for cost in curve if 0 < cost < math.inf]
    start = max((curve[0] for curve in curves if 0 < curve[0] < math.inf), default=1)
    highest = max(costs, default=1)
    if highest > BLOW_UP * start:
        return logarithmic_scale(costs)
    return linear_scale(1.15 * highest)
