"""Three sliders on what depth saves: bits of parity, folds of a sawtooth, and a fixed budget."""

import math
from collections.abc import Iterator

from dlhelpers.reference.notation import count_parameters

from . import svg
from .view import View, choice_slider, slider

BAR_LEFT, BAR_STEP = 200, 27


def parity_explorer() -> View:
    """The hidden units that four networks need for the parity of n bits."""
    return View(_draw_parity, choice_slider("bits", 8, [2, 4, 8, 16, 32, 64]))


def fold_explorer() -> View:
    """The sawtooth after k folds, and the units that it takes with and without depth."""
    return View(_draw_folds, slider("folds", 3, 1, 10))


def budget_explorer() -> View:
    """The ways to spend a number of parameters, and how many pieces each can fold."""
    budgets = choice_slider("parameters", 200, [50, 100, 200, 500, 1000, 2000, 5000])
    return View(_draw_budget, slider("hidden layers", 1, 1, 10), budgets)


def parity_units(n: int) -> dict[str, int]:
    levels = n.bit_length() - 1
    return {
        "one unit per pattern, 1 layer": 2 ** (n - 1),
        f"tree of XORs, {_count(levels, 'layer')}": 2 * (n - 1),
        "counting, 1 layer": n,
        f"folding, {_count(levels, 'layer')}": 2 * levels,
    }


def widest(budget: int, hidden_layers: int, inputs: int = 1, outputs: int = 1) -> int:
    """The greatest width within a budget of parameters, but at least 1."""
    width = 1
    while count_parameters([inputs, *[width + 1] * hidden_layers, outputs]) <= budget:
        width += 1
    return width


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def _bars(rows: dict[str, int], most: int, width: int, chosen: str = "") -> Iterator[str]:
    """Bars on a logarithmic scale, which reaches `most`."""
    for position, (name, value) in enumerate(rows.items()):
        y, number = BAR_STEP * position, f"{value:,}"
        colour, style = (svg.ORANGE, svg.BOLD) if name == chosen else (svg.BLUE, "")
        length = 3 + (width - BAR_LEFT - 50) * math.log(value) / math.log(max(most, 2))
        end = BAR_LEFT + length
        yield svg.text(BAR_LEFT - 10, y + 14, name, "end", style)
        yield svg.rect(BAR_LEFT, y, length, 19, f"fill:{colour};fill-opacity:0.6")
        if end + 8 + 8 * len(number) <= width:
            yield svg.text(end + 8, y + 14, number, "start", style)
        else:
            yield svg.text(end - 4, y + 14, number, "end", style)


def _in_words(rows: dict[str, int]) -> str:
    return " ".join(f"{name[0].upper()}{name[1:]}: {value:,}." for name, value in rows.items())


def _draw_parity(width: int, n: int) -> str:
    units, title = parity_units(n), f"Hidden units for the parity of {n} bits"
    heading, top = svg.heading(title, "logarithmic scale", width)
    bars = _bars(units, max(2**15, *units.values()), width)
    parts = heading, svg.moved(0, top + 16, bars)
    return svg.document(top + 131, f"{title}. {_in_words(units)}", *parts, width=width)


def _sawtooth(pieces: int, width: int) -> Iterator[str]:
    left, right, top, bottom = 50, width - 20, 16, 146
    corners = (
        f"{left + (right - left) * i / pieces:.1f} {top if i % 2 else bottom}"
        for i in range(pieces + 1)
    )
    yield svg.path(f"M{left} {top}V{bottom}H{right}")
    yield svg.path(f"M{'L'.join(corners)}", svg.BLUE, min(2, width / 5 / pieces + 0.2))
    for x, words in ((left, "0"), ((left + right) / 2, "input x"), (right, "1")):
        yield svg.text(x, bottom + 17, words)
    for y, words in ((top, "1"), ((top + bottom) / 2, "output"), (bottom, "0")):
        yield svg.text(left - 7, y + 4, words, "end")


def _draw_folds(width: int, k: int) -> str:
    pieces = 2**k
    title = f"{_count(k, 'fold')}: {pieces:,} straight pieces"
    heading, top = svg.heading(title, "the bars are on a logarithmic scale", width)
    units = {
        f"units in {_count(k, 'layer')} of two": 2 * k,
        "units in one layer, at least": pieces - 1,
    }
    return svg.document(
        top + 246,
        f"{title}. {_in_words(units)}",
        heading,
        svg.moved(0, top, _sawtooth(pieces, width)),
        svg.moved(0, top + 184, _bars(units, 1023, width)),
        width=width,
    )


def _draw_budget(width: int, hidden_layers: int, budget: int) -> str:
    units = {depth: widest(budget, depth) for depth in range(1, 11)}
    names = {depth: f"{_count(depth, 'layer')} of width {n}" for depth, n in units.items()}
    pieces = {names[depth]: n**depth for depth, n in units.items()}
    dims = [1, *[units[hidden_layers]] * hidden_layers, 1]
    title = f"{names[hidden_layers]}: {count_parameters(dims):,} parameters"
    heading, top = svg.heading(title, "pieces by folding, logarithmic scale", width)
    bars = _bars(pieces, max(pieces.values()), width, names[hidden_layers])
    parts = heading, svg.moved(0, top + 18, bars)
    description = f"{title}. Pieces by folding. {_in_words(pieces)}"
    return svg.document(top + 296, description, *parts, width=width)
