"""The playground's whole picture: three panels in one row or two, and the hidden units below."""

from .. import svg
from .answers_panel import draw_answers
from .cost_chart import draw_costs
from .notes import Pinned, describe, status
from .run import Run
from .size_chart import draw_sizes
from .units_panel import draw_units

LEFT, GAP = 34, 50  # for the labels to the left of the first panel, and of the others
TITLE, BELOW = 28, 34  # for the words above and below a panel
LARGEST_SIDE, LOW_CHART, WIDTH_FOR_ONE_ROW = 240, 130, 720


def draw(run: Run, pinned: Pinned | None, width: int) -> str:
    digits = "font-size:14px;font-variant-numeric:tabular-nums"
    heading, y = svg.heading(status(run), describe(run), width, digits)
    columns = 3 if width >= WIDTH_FOR_ONE_ROW else 2
    room = width - LEFT - 2 - GAP * (columns - 1)
    side = min(LARGEST_SIDE, room // columns)
    chart_width, chart_left = (room - side) // (columns - 1), LEFT + side + GAP

    y += TITLE
    costs = draw_costs(run.history, pinned.curve_for(run) if pinned else [], chart_width, side)
    parts = [heading, svg.moved(LEFT, y, draw_answers(run, side)), svg.moved(chart_left, y, costs)]
    if columns == 3:
        sizes = draw_sizes(run.snapshot, chart_width, side)
        parts.append(svg.moved(chart_left + chart_width + GAP, y, sizes))
        y += side + BELOW
    else:
        y += side + BELOW + TITLE
        parts.append(svg.moved(GAP, y, draw_sizes(run.snapshot, width - GAP - 2, LOW_CHART)))
        y += LOW_CHART + BELOW

    units, height = draw_units(run, width)
    description = f"A network of {describe(run)}, at {status(run)}."
    return svg.document(y + height, description, *parts, svg.moved(0, y, units), width=width)
