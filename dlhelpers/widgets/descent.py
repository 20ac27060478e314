"""Gradient descent on a cost surface, for a network with one weight and one bias."""

import numpy as np

from dlhelpers.reference.arrays import Array

from . import svg
from .chart import Axis, Chart, ticks
from .view import View, choice_slider, slider

INPUTS, TARGETS = np.array([-1.0, 0, 1, 2, 3]), np.array([0, 0.5, 2.5, 2.5, 4.5])
TERMS = np.array([INPUTS, np.ones(5)])  # what w and b multiply
START = np.array([-0.5, -2.0])
RATES = (0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.7)
MOST_STEPS = 30
LEVELS = (0.2, 0.5, 1, 2, 4, 8, 16, 32)

# The cost is a quadratic bowl: this matrix is its curvature, and its contours are ellipses.
CURVATURE = TERMS @ TERMS.T / len(INPUTS)
BOTTOM = np.linalg.solve(TERMS @ TERMS.T, TERMS @ TARGETS)


def descent_explorer() -> View:
    """The path of gradient descent on a contour map, beside the cost at each step."""
    steps = slider("steps", 10, 1, MOST_STEPS)
    return View(_draw, choice_slider("learning rate", 0.03, RATES), steps)


def cost(point: Array) -> float:
    return float(np.mean((point @ TERMS - TARGETS) ** 2) / 2)


def descend(rate: float, steps: int) -> Array:
    """The points (w, b) that are visited, one to a row."""
    points = [START]
    for _ in range(steps):
        gradient = TERMS @ (points[-1] @ TERMS - TARGETS) / len(INPUTS)
        points.append(points[-1] - rate * gradient)
    return np.array(points)


def contour(level: float) -> Array:
    """Points at which the cost has this value, one to a column."""
    curvatures, directions = np.linalg.eigh(CURVATURE)
    radii = np.sqrt(2 * (level - cost(BOTTOM)) / curvatures)
    angles = np.linspace(0, 2 * np.pi, 61)
    ellipse: Array = directions @ (radii[:, None] * np.array([np.cos(angles), np.sin(angles)]))
    return BOTTOM[:, None] + ellipse


def _draw(width: int, rate: float, steps: int) -> str:
    points = descend(rate, steps)
    costs = np.array([cost(point) for point in points])
    title = f"Cost after step {steps}: {costs[-1]:,.3f}"
    heading, top = svg.heading(title, f"the least possible is {cost(BOTTOM):.3f}", width)
    side = min(width / 2, 370)

    weight, bias = Axis("weight w", -3, 5, ticks(-2, 0, 2, 4)), Axis("bias b", -3, 5, ticks(0, 4))
    surface = Chart("The cost from above", weight, bias, side, side)
    marks = []
    for level in LEVELS:
        ws, bs = contour(level)
        marks.append(surface.line(ws, bs, svg.RULE, 1))
    marks.append(surface.dots(BOTTOM[:1], BOTTOM[1:], svg.ORANGE, 9, "square"))
    marks.append(surface.line(points[:, 0], points[:, 1], svg.BLUE, 1.5))
    marks.append(surface.dots(points[:, 0], points[:, 1], svg.BLUE, 5))
    marks.append(surface.label(START[0] - 0.2, START[1] - 0.1, "start", "end"))

    iterations = Axis("step", 0, MOST_STEPS, ticks(0, 10, 20, 30))
    curve = Chart(
        "The cost at each step", iterations, Axis("cost", 0, 20, ticks(0, 10, 20)), side, side
    )
    numbers = np.arange(len(costs))
    history = [curve.line(numbers, costs, svg.BLUE, 1.5), curve.dots(numbers, costs, svg.BLUE, 5)]
    key = "Each grey ring joins points of equal cost. The orange square is the bottom."
    key_lines = svg.wrap(key, width)
    return svg.document(
        top + side + 18 + svg.LINE * len(key_lines),
        f"Gradient descent at a rate of {rate}, in a long, narrow bowl. {title}.",
        heading,
        surface.drawn(0, top + 6, *marks),
        curve.drawn(side, top + 6, *history),
        svg.lines(top + side + 28, key_lines),
        width=width,
    )
