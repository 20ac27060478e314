"""A digit's way through the network: the ink, the pixels, each hidden layer, and the answer."""

import math

import numpy as np

from dlhelpers.engine import Network
from dlhelpers.reference.arrays import Array

from .. import svg
from .scanning import Strokes, is_legible, scan

TOP, PAD = 28, 200  # the canvas lies exactly over the pad that is drawn here
PEN, PAPER, INK = 0.05, "#fffdf6", "#222"  # as in canvas.js
ARROW, ANSWER = 30, 180  # widths
ROW = TOP + PAD + 42  # a height, with titles and captions
SIDE_BY_SIDE = 780  # in less room, the network goes below the pad
MOST_UNITS = 144  # that are drawn of one layer
SURE = 0.7
FRAME = f"fill:none;stroke:{svg.RULE}"


def draw(strokes: Strokes, network: Network, width: int) -> str:
    legible = is_legible(strokes)
    if legible:
        X, *hidden, AL = network.layers(scan(strokes))
        verdict = _verdict(AL[:, 0])
    else:
        X, *hidden, AL = (np.zeros((n, 1)) for n in network.layer_dims)
        verdict = "Too small to read" if strokes else "Nothing to read yet"

    if width >= SIDE_BY_SIDE:
        side, left, top = 128, PAD + ARROW + 128, 0
    else:
        side, left, top = PAD, 0, ROW + svg.LINE
    first = left + ARROW
    parts = [
        _pad(strokes),
        _arrow(PAD),
        svg.moved(PAD + ARROW, 0, _pixels(X, side)),
        svg.moved(0, top, [_arrow(left)]),
    ]
    if hidden:
        room = min(width - first - ARROW - ANSWER, 110 * len(hidden))
        parts.append(svg.moved(first, top, [*_hidden_layers(hidden, room), _arrow(room)]))
        first += room + ARROW
    parts.append(svg.moved(first, top, _answer(AL[:, 0], verdict, legible)))
    description = f"A drawing, its 8 × 8 pixels, and each layer's response to them. {verdict}."
    return svg.document(top + ROW, description, *parts, width=width)


def _verdict(probabilities: Array) -> str:
    digit = int(probabilities.argmax())
    named = "an 8" if digit == 8 else f"a {digit}"
    return f"It reads {named}" if probabilities[digit] >= SURE else f"Perhaps {named}"


def _title(words: str) -> str:
    return svg.text(0, TOP - 9, words, "start", svg.HEADING)


def _caption(*lines: str) -> str:
    return svg.lines(TOP + PAD + 17, lines, svg.SMALL)


def _arrow(x: float) -> str:
    return svg.path(f"M{x + 7:g} {TOP + PAD / 2:g}h16m-6 -5l6 5l-6 5", svg.FAINT, 1.5)


def _pad(strokes: Strokes) -> str:
    lines = ("L".join(f"{PAD * x:.1f} {TOP + PAD * y:.1f}" for x, y in line) for line in strokes)
    rounded = "stroke-linecap:round;stroke-linejoin:round"
    return (
        _title("You draw")
        + svg.rect(0.5, TOP + 0.5, PAD - 1, PAD - 1, f"fill:{PAPER};stroke:{svg.RULE}")
        + svg.path("".join(f"M{line}h0" for line in lines), INK, PEN * PAD, rounded)
        + _caption("One digit, from 0 to 9,", "of any size")
    )


def _pixels(X: Array, side: int) -> list[str]:
    cell, top = side / 8, TOP + (PAD - side) / 2
    parts = [_title("It sees"), svg.rect(0, top, side, side, f"fill:{PAPER}")]
    for (row, column), ink in np.ndenumerate(X.reshape(8, 8)):
        style = f"fill:{INK};fill-opacity:{ink:.2f};stroke:#8884;stroke-width:0.5"
        parts.append(svg.rect(cell * column, top + cell * row, cell, cell, style))
    parts.append(svg.rect(0, top, side, side, FRAME))
    return [*parts, _caption("8 × 8 pixels, centred,", "with a thicker pen")]


def _hidden_layers(hidden: list[Array], room: int) -> list[str]:
    share = room / len(hidden)
    parts = [_title("Its layers" if len(hidden) > 1 else "Its layer")]
    for l, A in enumerate(hidden):
        parts.append(svg.moved(l * share, TOP, _units(A[:MOST_UNITS, 0], share)))
        label = f"layer {l + 1}" if share > 50 else str(l + 1)
        parts.append(svg.text((l + 0.5) * share, TOP + PAD + 17, label, style=svg.SMALL))
    is_cut = any(len(A) > MOST_UNITS for A in hidden)
    key = f"The first {MOST_UNITS} units" if is_cut else "Each dot is a unit"
    return [*parts, svg.text(room / 2, TOP + PAD + 17 + svg.LINE, key, style=svg.SMALL)]


def _units(activations: Array, room: float) -> list[str]:
    """A dot for each. The layer's strongest response has full colour, and a negative is orange."""
    count = len(activations)

    def spacing(columns: int) -> float:
        return min(0.8 * room / columns, PAD / math.ceil(count / columns), 20)

    columns = max(range(1, count + 1), key=spacing)
    step, rows = spacing(columns), math.ceil(count / columns)
    left, top = (room - step * (columns - 1)) / 2, (PAD - step * (rows - 1)) / 2
    strongest = np.abs(activations).max() or 1
    dots = []
    for unit, value in enumerate(activations):
        row, column = divmod(unit, columns)
        colour = svg.ORANGE if value < 0 else svg.BLUE
        style = f"fill:{colour};fill-opacity:{abs(value) / strongest:.2f};stroke:{svg.RULE}"
        place = f'cx="{left + step * column:.1f}" cy="{top + step * row:.1f}"'
        dots.append(f'<circle {place} r="{0.4 * step:.1f}" style="{style};stroke-width:0.6"/>')
    return dots


def _answer(probabilities: Array, verdict: str, legible: bool) -> list[str]:
    parts = [_title(verdict), _caption("The probability that it", "gives to each digit")]
    line, longest = PAD / 10, ANSWER - 62
    for digit, probability in enumerate(probabilities):
        y, is_best = TOP + line * digit, legible and digit == probabilities.argmax()
        style = f"{svg.BOLD};font-size:15px" if is_best else f"fill:{svg.FAINT}"
        colour = svg.GREEN if is_best else svg.FAINT
        parts += [
            svg.text(5, y + 15, str(digit), style=style),
            svg.rect(17, y + 3, longest, line - 6, f"fill:{svg.RULE};opacity:0.25"),
            svg.rect(17, y + 3, longest * probability, line - 6, f"fill:{colour}"),
        ]
        if legible:
            parts.append(svg.text(ANSWER, y + 15, f"{probability:.0%}", "end", style))
    return parts
