"""Digits made of lines and arcs, in several hands. Nothing in the pad was tuned on these."""

import numpy as np


def line(*numbers):
    """Through the points x, y, x, y ... A digit is 100 high and about 60 wide, with y downwards."""
    corners = np.reshape(numbers, (-1, 2))
    return np.vstack(np.linspace(corners[:-1], corners[1:], 8, axis=1))


def arc(x, y, across, up, start, end):
    """Part of an ellipse round (x, y). The angles are in degrees, anticlockwise from the right."""
    angles = np.radians(np.linspace(start, end, 24))
    return np.column_stack([x + across * np.cos(angles), y - up * np.sin(angles)])


def joined(*parts):
    return np.vstack(parts)


STYLES = {
    0: [
        [arc(30, 50, 30, 50, 90, 450)],
        [arc(30, 50, 44, 50, 70, 470)],
        [arc(30, 50, 22, 50, 100, 435)],
    ],
    1: [
        [line(30, 0, 30, 100)],
        [line(10, 26, 36, 0, 36, 100)],
        [line(14, 16, 30, 0, 30, 100), line(12, 100, 48, 100)],
    ],
    2: [
        [joined(arc(30, 26, 27, 26, 170, -35), line(52, 41, 0, 100, 62, 100))],
        [line(4, 6, 30, 0, 54, 8, 4, 98, 64, 94)],
        [
            joined(
                arc(26, 42, 26, 42, 140, -50), arc(14, 86, 15, 13, -40, -290), line(19, 74, 62, 100)
            )
        ],
    ],
    3: [
        [joined(arc(28, 24, 26, 24, 155, -90), arc(28, 74, 30, 26, 90, -155))],
        [joined(line(4, 0, 56, 0, 24, 40), arc(27, 70, 31, 30, 95, -150))],
        [joined(arc(18, 25, 40, 25, 115, -90), arc(18, 75, 40, 25, 90, -115))],
    ],
    4: [
        [line(46, 100, 46, 0, 0, 68, 66, 68)],
        [line(8, 0, 4, 52, 62, 52), line(50, 0, 50, 100)],
        [line(30, 0, 0, 66, 64, 64), line(44, 36, 42, 100)],
    ],
    5: [
        [joined(line(56, 0, 12, 0, 8, 44), arc(27, 68, 31, 32, 130, -150))],
        [joined(line(8, 2, 8, 42), arc(20, 71, 36, 29, 105, -120)), line(8, 2, 64, 0)],
        [joined(line(58, 0, 20, 4, 6, 40), arc(26, 73, 30, 27, 80, -160))],
    ],
    6: [
        [joined(arc(40, 64, 38, 64, 75, 190), arc(30, 74, 28, 26, 180, 530))],
        [joined(line(42, 0, 5, 64), arc(29, 76, 26, 24, 150, 510))],
        [joined(arc(32, 50, 30, 50, 50, 270), arc(32, 73, 27, 27, -90, 185))],
    ],
    7: [
        [line(0, 0, 62, 0, 20, 100)],
        [line(2, 0, 58, 0, 26, 100), line(16, 52, 64, 52)],
        [line(0, 18, 2, 2, 60, 0, 44, 44, 36, 100)],
    ],
    8: [
        [arc(30, 23, 23, 23, 0, 360), arc(30, 73, 29, 27, 0, 360)],
        [joined(arc(30, 20, 25, 20, 0, 215), arc(30, 78, 27, 22, 40, -220), line(9, 64, 55, 20))],
        [joined(arc(34, 26, 30, 26, -90, 270), arc(30, 76, 22, 24, 90, -270))],
    ],
    9: [
        [joined(arc(28, 25, 27, 25, 10, 370), line(55, 20, 54, 100))],
        [joined(arc(30, 27, 28, 27, 0, 360), arc(26, 45, 33, 55, 15, -135))],
        [joined(arc(32, 23, 27, 23, 0, 350), line(59, 22, 30, 100))],
    ],
}


def scribbled(strokes, rng):
    """At any size and place on the pad, and stretched, slanted, turned and shaky."""
    stretch, slant, turn = rng.uniform(0.75, 1.3), rng.uniform(-0.25, 0.1), rng.uniform(-0.1, 0.1)
    lines = [stroke @ [[stretch, turn], [slant - turn, 1]] for stroke in strokes]
    lines = [points + rng.normal(0, 0.5, points.shape).cumsum(axis=0) for points in lines]
    corner, extent = np.vstack(lines).min(axis=0), np.ptp(np.vstack(lines), axis=0)
    scale = rng.uniform(0.2, 0.95) / extent.max()
    place = rng.uniform(0, 1 - scale * extent)
    return [((points - corner) * scale + place).tolist() for points in lines]
