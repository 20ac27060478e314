"""A network's diagram, notation and shapes, under sliders."""

from collections.abc import Iterator
from itertools import pairwise

from dlhelpers.reference.notation import count_parameters

from . import svg
from .view import View, slider

MOST_LINES = 12  # between wider layers, lines would merge, so the weight matrix is drawn instead
MIDDLE, TALLEST = 126, 216  # of the diagram
MARGIN, TABLE_TOP, ROW, NARROWEST_COLUMN = 84, 262, 23, 62  # of the table


def network_explorer(hidden_layers: int = 2, width: int = 4, inputs: int = 3, m: int = 5) -> View:
    """Sliders for the size of a network, and a drawing with each layer's shapes."""
    return View(
        _draw,
        slider("hidden layers", hidden_layers, 0, 10),
        slider("width", width, 1, 64),
        slider("inputs", inputs, 1, 64),
        slider("m", m, 1, 500),
    )


def _draw(room: int, hidden_layers: int, width: int, inputs: int, m: int) -> str:
    dims = [inputs, *[width] * hidden_layers, 1]
    summary = f"L = {len(dims) - 1}, with {count_parameters(dims):,} parameters"
    tiled = max(dims) > MOST_LINES
    key = "each tile is a weight matrix, to scale" if tiled else "each line is a weight"
    heading, top = svg.heading(summary, key, room)
    facts = _facts(dims, m)
    if (room - MARGIN) / len(dims) >= NARROWEST_COLUMN:  # each layer's facts go beneath it
        xs = _centres(MARGIN, room, len(dims))
        rows = [[name, *cells] for name, cells in facts.items()]
        table = _table(rows, xs, room)
    else:
        xs = _centres(0, room, len(dims))
        rows = [list(facts), *map(list, zip(*facts.values(), strict=True))]
        table = _table(rows, _centres(36, room - 4, len(facts) - 1), room)
    links = _tiles(dims, xs) if tiled else _lines(dims, xs)
    return svg.document(
        top + TABLE_TOP + ROW * (len(rows) - 0.5),
        f"A network with layer sizes {dims}. {summary}.",
        heading,
        svg.moved(0, top, [*links, *_units(dims, xs), *table]),
        width=room,
    )


def _centres(left: float, right: float, count: int) -> list[float]:
    return [left + (right - left) * (i + 0.5) / count for i in range(count)]


def _spacing(dims: list[int]) -> float:
    return min(40, TALLEST / max(dims))


def _heights(dims: list[int], n: int) -> list[float]:
    return [MIDDLE + _spacing(dims) * (i - (n - 1) / 2) for i in range(n)]


def _lines(dims: list[int], xs: list[float]) -> Iterator[str]:
    for (n_prev, n), (left, right) in zip(pairwise(dims), pairwise(xs), strict=True):
        ends = [(a, b) for a in _heights(dims, n_prev) for b in _heights(dims, n)]
        steps = "".join(f"M{left:.0f} {a:.0f}L{right:.0f} {b:.0f}" for a, b in ends)
        yield svg.path(steps, svg.FAINT, 0.7 if len(ends) < 40 else 0.35)


def _tiles(dims: list[int], xs: list[float]) -> Iterator[str]:
    cell = min(xs[1] - xs[0] - 22, TALLEST - 100) / max(dims)
    for l, (n_prev, n) in enumerate(pairwise(dims), start=1):
        centre, width, height = (xs[l - 1] + xs[l]) / 2, cell * n_prev, cell * n
        left, right = _heights(dims, n_prev), _heights(dims, n)
        fan = f"M{xs[l - 1]:.0f} {left[0]:.0f}V{left[-1]:.0f}"
        fan += f"L{xs[l]:.0f} {right[-1]:.0f}V{right[0]:.0f}z"
        yield svg.path(fan, "none", style=f"fill:{svg.FAINT};fill-opacity:0.15")
        style = f"fill:{svg.BLUE};fill-opacity:0.45;stroke:{svg.BLUE}"
        yield svg.rect(centre - width / 2, MIDDLE - height / 2, width, height, style)
        yield svg.text(centre, MIDDLE - height / 2 - 7, f"W^[{l}]")


def _units(dims: list[int], xs: list[float]) -> Iterator[str]:
    radius = 0.36 * _spacing(dims)
    for l, (n, x) in enumerate(zip(dims, xs, strict=True)):
        fill = svg.PAPER if l == 0 else svg.ORANGE if l == len(dims) - 1 else svg.BLUE
        dots = svg.dots([x] * n, _heights(dims, n))
        size = max(2 * radius, 9) if n == 1 else 2 * radius
        yield svg.path(dots, svg.INK if size > 6 or l == 0 else fill, size, "stroke-linecap:round")
        if size > 6:
            yield svg.path(dots, fill, size - 2, "stroke-linecap:round")


def _facts(dims: list[int], m: int) -> dict[str, list[str]]:
    """Each kind of fact, for layers 0 to L."""
    L, later = len(dims) - 1, list(pairwise(dims))
    return {
        "layer l": [str(l) for l in range(L + 1)],
        "n^[l]": [str(n) for n in dims],
        "g^[l]": ["", *["ReLU"] * (L - 1), "sigmoid"],
        "W^[l]": ["", *(str((n, n_prev)) for n_prev, n in later)],
        "b^[l]": ["", *(str((n, 1)) for _, n in later)],
        "Z^[l], A^[l]": [str((n, m)) for n in dims],
        "parameters": ["", *(f"{count_parameters(list(pair)):,}" for pair in later)],
    }


def _table(rows: list[list[str]], xs: list[float], room: int) -> Iterator[str]:
    size = "font-size:12px;" if xs[1] - xs[0] < 80 else ""
    for position, (name, *cells) in enumerate(rows):
        y = TABLE_TOP + ROW * position
        style = size + svg.BOLD if position == 0 else size
        yield svg.path(f"M0 {y + 6}H{room}", svg.RULE, 0.5)
        yield svg.text(0, y, name, "start", style)
        for x, cell in zip(xs, cells, strict=True):
            yield svg.text(x, y, cell, style=style)
