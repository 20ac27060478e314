"""The network's answers: the decision boundary, or what replaces it without a plane."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from dlhelpers.reference.arrays import Array

from .. import raster, svg
from .axes import titles
from .problems import Problem, classes_of
from .run import Run

MOST_POINTS = 400
SMALLEST_CELL = 15  # of a confusion matrix, in pixels, for it to be labelled and hold its count


def draw_answers(run: Run, side: int) -> Iterator[str]:
    """A square, with its top left corner at (0, 0)."""
    problem, outputs = run.problem, run.snapshot.outputs
    if problem.is_flat:
        title, across, up = "Output across the plane", "x₁", "x₂"
        yield from _plane(problem, outputs[2], side)
    elif problem.output == "linear":
        title, across, up = "Validation outputs", "target", "output"
        yield from _scatter(problem.measured[1][1], outputs[1], side)
    else:
        title, across, up = "Validation confusion matrix", "predicted class", "true class"
        yield from _confusion(problem, outputs[1], side)
    yield titles(title, across, side, side)
    yield svg.rect(0, 0, side, side, f"fill:none;stroke:{svg.RULE}")
    yield svg.upright(-23, side / 2, up)


def _shades(problem: Problem, outputs: Array) -> tuple[Array, Array]:
    """A colour and a strength for each output: its class and how sure, or its side and how far."""
    if problem.output == "linear":
        middle, reach = (problem.Y.max() + problem.Y.min()) / 2, np.ptp(problem.Y) / 2 or 1
        return outputs[0] > middle, np.abs(outputs[0] - middle) / reach
    if len(outputs) == 1:
        return classes_of(outputs), np.sqrt(np.abs(2 * outputs[0] - 1))
    second, first = np.sort(outputs, axis=0)[-2:]
    return classes_of(outputs), np.sqrt(first - second)


def _plane(problem: Problem, outputs: Array, side: int) -> Iterator[str]:
    colours, strengths = (
        array.reshape(math.isqrt(array.size), -1) for array in _shades(problem, outputs)
    )
    yield raster.image((0, 0, side, side), colours, 0.55 * np.minimum(strengths, 1.3))
    yield _points(problem, side)


@lru_cache(maxsize=4)
def _points(problem: Problem, side: int) -> str:
    """The training examples. Neighbouring classes differ in shape as well as in colour."""
    X, Y = (array[:, :MOST_POINTS] for array in problem.measured[0])
    low, high = problem.limits
    across, up = (X - low[:, None]) / (high - low)[:, None]
    colours = _shades(problem, Y)[0].astype(int)
    parts = []
    for colour in np.unique(colours):
        chosen, fill = colours == colour, raster.COLOURS[colour % len(raster.COLOURS)]
        size, cap = (4.4, "stroke-linecap:square") if colour % 2 else (5.4, "stroke-linecap:round")
        dots = svg.dots(side * across[chosen], side * (1 - up[chosen]))
        parts += [svg.path(dots, svg.INK, size, cap), svg.path(dots, fill, size - 1.2, cap)]
    return "".join([*parts, *_ends((low[0], high[0]), (low[1], high[1]), side)])


def _ends(across: tuple[float, float], up: tuple[float, float], side: int) -> Iterator[str]:
    left, right = _told_apart(*across)
    bottom, top = _told_apart(*up)
    yield svg.text(0, side + 14, left, "start", svg.SMALL)
    yield svg.text(side, side + 14, right, "end", svg.SMALL)
    yield svg.upright(-5, side - 3.5 * len(bottom), bottom)
    yield svg.upright(-5, 3.5 * len(top), top)


def _told_apart(low: float, high: float) -> tuple[str, str]:
    """Two digits of their difference show, however far from 0 they lie."""
    digits = 2 + max(0, math.ceil(math.log10(max(abs(low), abs(high)) / (high - low))))
    return f"{float(f'{low:.{digits}g}'):.10g}", f"{float(f'{high:.{digits}g}'):.10g}"


def _scatter(Y: Array, outputs: Array, side: int) -> Iterator[str]:
    """Both axes have one scale, so right answers lie on the diagonal."""
    pairs = np.array([Y[0, :MOST_POINTS], outputs[0, :MOST_POINTS]], float)
    pairs = pairs[:, np.isfinite(pairs[1])]
    low, high = pairs.min(initial=Y.min()), pairs.max(initial=Y.max())
    if low == high:
        high = low + max(1, abs(low))
    across, up = (pairs - low) / (high - low)
    yield svg.path(f"M0 {side}L{side} 0")
    yield svg.path(svg.dots(side * across, side * (1 - up)), svg.BLUE, 4, "stroke-linecap:round")
    yield from _ends((low, high), (low, high), side)


def _confusion(problem: Problem, outputs: Array, side: int) -> Iterator[str]:
    classes = max(2, len(outputs))
    counts, cell = np.zeros((classes, classes), int), side / classes
    np.add.at(counts, (classes_of(problem.measured[1][1]), classes_of(outputs)), 1)
    strengths = np.sqrt(counts / counts.max()) * (0.7 if cell >= SMALLEST_CELL else 1)
    wrong = 1 - np.eye(classes)  # blue where it is right, and orange elsewhere
    yield raster.image((0, 0, side, side), wrong, strengths, "image-rendering:pixelated")
    if cell >= max(SMALLEST_CELL, 6 * len(str(counts.max()))):
        for i, j in np.argwhere(counts):
            x, y = cell * (j + 0.5), cell * (i + 0.5) + 4
            yield svg.text(x, y, str(counts[i, j]), style="font-size:11px")
    every = 1 if cell >= SMALLEST_CELL else 5 * math.ceil(5 / cell)
    for k in range(0, classes, every):
        yield svg.text(cell * (k + 0.5), side + 13, str(k), style=svg.SMALL)
        yield svg.text(-3, cell * (k + 0.5) + 4, str(k), "end", svg.SMALL)
