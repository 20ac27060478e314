"""The size of the activations and the gradients in each layer."""

import math
from collections.abc import Iterator

from .. import svg
from .axes import DASHED, Axes, Key, legend, logarithmic_scale, titles
from .snapshot import Snapshot

ALWAYS_SHOWN = (1e-4, 1e2)  # so that the axis stays still in a healthy run
EXTRA_ROW = 20  # for values that no logarithm reaches
ACTIVATIONS, GRADIENTS = Key("activations A", svg.GREEN), Key("gradients dW", svg.RED, DASHED)
MARKS = {ACTIVATIONS: "stroke-linecap:round", GRADIENTS: "stroke-linecap:square"}


def draw_sizes(snapshot: Snapshot, width: int, height: int) -> Iterator[str]:
    series = {ACTIVATIONS: snapshot.activation_sizes, GRADIENTS: snapshot.gradient_sizes}
    sizes = [*snapshot.activation_sizes, *snapshot.gradient_sizes]
    keys, top = legend(list(series), width)
    bottom, zero_row, overflow_row = height, height - 3, top
    if 0 in sizes:
        bottom -= EXTRA_ROW
        yield svg.text(-5, zero_row + 4, "0", "end", svg.SMALL)
    if not all(map(math.isfinite, sizes)):
        top += EXTRA_ROW
        yield svg.text(-5, overflow_row + 4, "nan, ∞", "end", svg.SMALL)
    placed = [size for size in sizes if 0 < size < math.inf]
    axes = Axes(width, top, bottom, logarithmic_scale([*placed, *ALWAYS_SHOWN]))

    def y(size: float) -> float:
        if size == 0:
            return zero_row
        return axes.y(size) if math.isfinite(size) else overflow_row

    yield titles("Typical size in each layer", "layer", width, height)
    yield keys
    yield from axes.grid()
    count = len(snapshot.activation_sizes)
    xs = [width * (l + 0.5) / count for l in range(count)]
    for l, x in enumerate(xs, start=1):
        yield svg.text(x, height + 14, str(l), style=svg.SMALL)
    for key, values in series.items():
        yield svg.path(axes.line(xs, values), key.colour, 1.5, key.style)
        yield svg.path(svg.dots(xs, map(y, values)), key.colour, 6, MARKS[key])
