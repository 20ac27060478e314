"""Turn strokes into 8 × 8 pixels, like those of the digits that the network learned from.

Each of those counts the ink in 4 × 4 blocks of a bitmap that the digit fills from top to bottom.
So a drawing is scaled and centred likewise, and drawn again with a pen as thick as theirs.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from dlhelpers.reference.arrays import Array

# Each stroke is a list of (x, y), from (0, 0) at the pad's top left to (1, 1).
Strokes = Sequence[Sequence[Sequence[float]]]

BITMAP = 128  # pixels each way
PEN = 0.2  # of the bitmap
USUAL_WIDTH = 0.5  # of the path that the pen takes, in the same unit
MOST_WIDENING = 1.4  # so that a 1 stays thin
SHORTEST = 0.06  # of the pad's height


def is_legible(strokes: Strokes) -> bool:
    """False for an empty pad, a dot or a dash."""
    heights = [y for stroke in strokes for _, y in stroke]
    return bool(heights) and max(heights) - min(heights) >= SHORTEST


def scan(strokes: Strokes) -> Array:
    """The pixels of a legible drawing, (64, 1), from 0 (paper) to 1 (ink)."""
    lines = [np.array(stroke, float) for stroke in strokes if len(stroke)]
    points = np.vstack(lines)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    width, height = np.ptp(points, axis=0)
    down = (1 - PEN) / height
    across = MOST_WIDENING * down
    if across * width > USUAL_WIDTH:
        across = USUAL_WIDTH / width
    ink = _inked([BITMAP * ((line - middle) * (across, down) + 0.5) for line in lines])
    centre_of_ink = np.average(np.arange(BITMAP), weights=ink.sum(axis=0))
    ink = np.roll(ink, round(BITMAP / 2 - centre_of_ink), axis=1)
    block = BITMAP // 8
    pixels: Array = ink.reshape(8, block, 8, block).mean(axis=(1, 3))
    return pixels.reshape(64, 1)


def _inked(lines: list[Array]) -> Array:
    bitmap = Image.new("1", (BITMAP, BITMAP))
    pen, radius = ImageDraw.Draw(bitmap), PEN * BITMAP / 2
    for line in lines:
        pen.line(line.ravel().tolist(), fill=1, width=round(2 * radius))
        for x, y in line:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=1)
    return np.asarray(bitmap, float)
