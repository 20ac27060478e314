"""The photograph and the two paintings, side by side."""

import base64
import io
from collections.abc import Sequence

from PIL import Image

from dlhelpers.reference.notation import count_parameters

from .. import svg
from .pupil import RATES, STEPS, Pupil

GAP, TOP, BAR = 14, 28, 8
COLOURS = (svg.ORANGE, svg.BLUE)
FAINT = f"fill:{svg.FAINT}"
KEY = (
    "The error is measured on a fifth of the pixels, which neither network is shown. "
    "A perfect copy would score 0%, and a canvas of the average colour about 100%."
)


def draw(pupils: Sequence[Pupil], credit: str, width: int) -> str:
    side = (width - 2 * GAP) // 3
    picture = pupils[0].subject.picture
    credits = svg.lines(TOP + side + 20, svg.wrap(credit, side), FAINT)
    panels = [_framed("The picture", picture, side) + credits]
    panels += [_panel(pupil, colour, side) for pupil, colour in zip(pupils, COLOURS, strict=True)]
    below = TOP + side + 120
    key = svg.wrap(KEY, width, letter=5.8)
    status = _status(pupils)
    results = "; ".join(f"{_title(pupil)}, {_score(pupil)}" for pupil in pupils)
    return svg.document(
        below + svg.LINE * len(key) + 8,
        f"A picture, and two networks' paintings of it: {results}. {status}",
        *(svg.moved(k * (side + GAP), 0, [panel]) for k, panel in enumerate(panels)),
        svg.text(0, below, status, "start"),
        svg.lines(below + svg.LINE + 2, key, svg.SMALL),
        width=width,
    )


def _status(pupils: Sequence[Pupil]) -> str:
    if all(pupil.failed for pupil in pupils):
        return "Neither network could learn this picture."
    working = [pupil for pupil in pupils if not pupil.finished]
    if not working:
        return f"Finished, after {STEPS:,} steps of learning."
    steps = min(pupil.steps for pupil in working)
    if steps == 0:
        return "Both start from random numbers. Press paint."
    if any(pupil.rate is None for pupil in working):
        return f"Step {steps:,} of {STEPS:,}: each tries the same {len(RATES)} learning rates."
    return f"Step {steps:,} of {STEPS:,}: each goes on at the rate that suited it best."


def _title(pupil: Pupil) -> str:
    hidden_layers = len(pupil.layer_dims) - 2
    return "1 hidden layer" if hidden_layers == 1 else f"{hidden_layers} hidden layers"


def _score(pupil: Pupil) -> str:
    if pupil.failed:
        return "diverged"
    if pupil.steps == 0:
        return "untrained"
    return f"error {pupil.error:.0%}" if pupil.error < 10 else "error over 999%"


def _panel(pupil: Pupil, colour: str, side: int) -> str:
    dims, y = pupil.layer_dims, TOP + side
    facts = [f"{dims[1]:,} units wide", f"{count_parameters(dims):,} parameters"]
    if pupil.rate and not pupil.failed:
        facts.append(f"rate {pupil.rate:g}, its best of {len(RATES)}")
    parts = [
        _framed(_title(pupil), pupil.subject.painted(pupil.outputs), side),
        svg.text(0, y + 20, _score(pupil), "start", svg.HEADING),
        svg.rect(0, y + 28, side, BAR, f"fill:{svg.RULE};opacity:0.4"),
        svg.lines(y + 55, facts, FAINT),
    ]
    if pupil.steps and not pupil.failed:
        parts.append(svg.rect(0, y + 28, side * min(pupil.error, 1), BAR, f"fill:{colour}"))
    return "".join(parts)


def _framed(title: str, picture: Image.Image, side: int) -> str:
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=1)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return (
        svg.text(0, TOP - 9, title, "start", svg.HEADING)
        + f'<image y="{TOP}" width="{side}" height="{side}" href="{source}"/>'
        + svg.rect(0.5, TOP + 0.5, side - 1, side - 1, f"fill:none;stroke:{svg.RULE}")
    )
