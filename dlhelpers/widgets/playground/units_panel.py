"""A small picture of each hidden unit's response."""

import math

import numpy as np

from dlhelpers.reference.arrays import Array

from .. import raster, svg
from .run import Run

LEFT, MOST_IN_A_ROW, SMALLEST_TILE = 112, 32, 18


def draw_units(run: Run, width: int) -> tuple[list[str], float]:
    """The parts, and their height."""
    layers = run.snapshot.tiles
    if not layers:
        return [], 0
    where = "across the plane" if run.problem.is_flat else "to examples, sorted by label"
    title = f"How each hidden unit responds {where}"
    heading, top = svg.heading(title, "orange: above 0 · blue: below 0", width, svg.BOLD)
    columns = min(MOST_IN_A_ROW, (width - LEFT) // SMALLEST_TILE, max(map(len, layers)))
    pitch = min(46 if len(layers) <= 4 else 23, (width - LEFT) // columns)
    y = top = top + 6
    parts = [heading, svg.moved(LEFT, top, [_tiles(layers, columns, pitch)])]
    for l, (tiles, dead) in enumerate(zip(layers, run.snapshot.dead, strict=True), start=1):
        name = f"layer {l}, {dead} dead" if dead else f"layer {l}"
        parts.append(svg.text(0, y + 15, name, "start", "font-size:12px"))
        y += pitch * math.ceil(len(tiles) / columns)
    return parts, y


def _tiles(layers: list[Array], columns: int, pitch: int) -> str:
    """One image for all layers. Each unit is scaled by its own largest response."""
    side = layers[0].shape[1]
    starts = np.cumsum([0, *(columns * math.ceil(len(tiles) / columns) for tiles in layers)])
    cell, rows = side + side // 8, starts[-1] // columns
    values = np.full((starts[-1], cell, cell), np.nan, np.float32)  # nan is the gap between tiles
    with np.errstate(all="ignore"):
        for start, tiles in zip(starts, layers, strict=False):
            largest = np.abs(tiles).max(axis=(1, 2), keepdims=True)
            values[start : start + len(tiles), :side, :side] = tiles / np.maximum(largest, 1e-38)
    sheet = values.reshape(rows, columns, cell, cell).swapaxes(1, 2).reshape(rows * cell, -1)
    colours = (sheet > 0).astype(np.uint8)  # blue or orange
    colours[sheet == 0] = raster.GREY
    box = (0, 0, columns * pitch, rows * pitch)
    return raster.image(box, colours, np.maximum(np.abs(sheet), 0.14))
