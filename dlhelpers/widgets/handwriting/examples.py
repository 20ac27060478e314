"""Digits for the pad to draw by itself."""

import numpy as np

from .scanning import Strokes

# Each stroke is a row of corners, "xy" on a grid of 0 to 9. A corner given twice stays sharp.
CORNERS = {
    3: ["21 40 70 73 44 44 74 88 59 28"],
    7: ["20 80 80 55 49", "35 75"],
    2: ["22 30 60 82 55 29 29 89"],
    5: ["70 30 30 24 24 53 85 78 49 28"],
    0: ["50 20 15 29 69 85 70 40"],
    8: ["71 50 20 23 75 78 49 28 26 73 71"],
    4: ["40 16 16 86", "63 69"],
    9: ["71 50 20 24 54 71 71 76 69 38"],
    6: ["60 31 25 29 69 86 54 26"],
    1: ["33 60 60 69"],
}


def example(digit: int) -> Strokes:
    return [_rounded(corners) for corners in CORNERS[digit]]


def _rounded(corners: str) -> list[list[float]]:
    """Cut every corner off, three times over (Chaikin's method)."""
    points = np.array([[int(x), int(y)] for x, y in map(tuple, corners.split())], float)
    for _ in range(3):
        starts, steps = points[:-1], np.diff(points, axis=0)
        cuts = np.stack([starts + steps / 4, starts + 3 * steps / 4], axis=1).reshape(-1, 2)
        points = np.vstack([points[0], cuts, points[-1]])
    on_the_pad: list[list[float]] = (0.5 + (points - 4.5) * (0.07, 0.08)).round(3).tolist()
    return on_the_pad
