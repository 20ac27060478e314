"""A tiny network's forward and backward pass, one operation at a time."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from dlhelpers.reference.arrays import Array

from . import svg
from .step_buttons import step_buttons
from .tiny_pass import BACKWARD, CACHES, FORWARD, Step, arrays
from .view import View, slider

CELL_HEIGHT, EQUATION_HEIGHT, CHIP_ROW, CACHE_HEIGHT = 24, 130, 36, 60
WIDTH_FOR_ONE_LINE = 700  # of an equation


def stepper(backward: bool = True) -> View:
    """Walk through a network of sizes [2, 3, 1] on four examples: forward, and if asked, back."""
    steps = FORWARD + BACKWARD if backward else FORWARD
    position = slider("operation", 1, 1, len(steps))
    return View(partial(_draw, steps, arrays()), position, buttons=step_buttons(position))


def _draw(steps: tuple[Step, ...], values: dict[str, Array], width: int, number: int) -> str:
    index, narrow = number - 1, width < svg.WIDTH
    step, going_back = steps[index], index >= len(FORWARD)
    read = {word.removesuffix("T").removesuffix(">0") for word in step.equation.split()[1:]}
    stored = {name for earlier in steps[:number] for name in earlier.stores}
    from_cache = read & stored if going_back else set()
    lit, verb = (from_cache, "read") if going_back else (set(step.stores), "stored")

    y = 10
    parts = [svg.moved(2, y, _route(steps, index, narrow))]
    y += 2 * CHIP_ROW if narrow and len(steps) > len(FORWARD) else CHIP_ROW
    words = f"{'Backward' if going_back else 'Forward'}. {step.words}"
    parts.append(svg.lines(y + 22, svg.wrap(words, width, letter=7.8), "font-size:15px"))
    y += 54 if narrow else 44
    terms = step.equation.split()
    for line in [terms[:2], terms[2:]] if width < WIDTH_FOR_ONE_LINE else [terms]:
        drawn = _terms(line, step.result, values, from_cache, cell_width=42 if narrow else 50)
        parts.append(svg.moved(2, y + EQUATION_HEIGHT / 2, drawn))
        y += EQUATION_HEIGHT
    for l in (1, 2):
        cache = _cache(l, stored, lit, verb, values)
        if narrow:
            parts.append(svg.moved(2, y + CACHE_HEIGHT * (l - 1), cache))
        else:
            parts.append(svg.moved(2 + 426 * (l - 1), y, cache))
    y += 2 * CACHE_HEIGHT if narrow else CACHE_HEIGHT
    return svg.document(y + 4, f"{step.equation}. {step.words}", *parts, width=width)


def _chip(x: float, y: float, width: float, words: str, colour: str | None, done: bool) -> str:
    if colour:
        box, style = f"fill:{colour};fill-opacity:0.35;stroke:{colour};stroke-width:2", svg.BOLD
    elif done:
        box, style = f"fill:none;stroke:{svg.RULE}", ""
    else:
        box, style = f"fill:none;stroke:{svg.RULE};stroke-dasharray:2 3", f"fill:{svg.FAINT}"
    return svg.rect(x, y, width, 28, box) + svg.text(x + width / 2, y + 19, words, style=style)


def _route(steps: tuple[Step, ...], index: int, narrow: bool) -> Iterator[str]:
    """The way back follows the way forward after a gap, or on a row of its own."""
    pitch = 62 if narrow else 68
    for position, step in enumerate(steps):
        if position < len(FORWARD):
            x, y = pitch * position, 0
        elif narrow:
            x, y = pitch * (position - len(FORWARD)), CHIP_ROW
        else:
            x, y = pitch * position + 22, 0
        colour = svg.ORANGE if position == index else None
        yield _chip(x, y, pitch - 7, step.result, colour, position <= index)


def _terms(
    terms: list[str], result: str, values: dict[str, Array], from_cache: set[str], cell_width: int
) -> Iterator[str]:
    """Arrays and signs in a line, centred on y = 0."""
    x = 0
    for term in terms:
        if term in values:
            cached = any(term.startswith(name) for name in from_cache)
            colour = svg.ORANGE if term == result else svg.BLUE if cached else svg.RULE
            yield svg.moved(x, 0, _array(term, values[term], colour, cell_width))
            x += cell_width * values[term].shape[1]
        else:
            width = 12 + 9 * len(term)
            yield svg.text(x + width / 2, 5, term.replace("-", " "), style="font-size:16px")
            x += width


def _array(name: str, array: Array, colour: str, cell_width: int) -> Iterator[str]:
    width, top = cell_width * array.shape[1], -CELL_HEIGHT * len(array) / 2
    yield svg.rect(0, top, width, -2 * top, f"fill:{colour};fill-opacity:0.18;stroke:{colour}")
    yield svg.text(width / 2, top - 8, name.replace(">", " > "), style=f"font-size:15px;{svg.BOLD}")
    shape = "a number" if name == "J" else str(array.shape)
    yield svg.text(width / 2, 16 - top, shape, style=svg.SMALL)
    for (i, j), value in np.ndenumerate(array):
        number = f"{round(value, 2) + 0.0:g}".replace("-", "−")
        yield svg.text(cell_width * (j + 0.5), top + CELL_HEIGHT * i + 17, number)


def _cache(
    l: int, stored: set[str], lit: set[str], verb: str, values: dict[str, Array]
) -> Iterator[str]:
    names = CACHES[l - 1]
    used = ", ".join(name for name in names if name in lit)
    yield svg.text(0, 20, f"cache {l}: {used} {verb} now" if used else f"cache {l}", "start")
    for position, name in enumerate(names):
        words = f"{name} {values[name].shape}" if name in stored else ""
        colour = svg.BLUE if name in lit else None
        yield _chip(102 * position, 30, 96, words, colour, name in stored)
