"""The playground's network in the course's notation."""

from itertools import pairwise

from .. import svg
from .run import Run

ROW, WIDTH_FOR_ONE_LINE = 24, 700


def draw_equations(run: Run, width: int) -> str:
    settings, examples = run.settings, run.problem.sets[0][0].shape[1]
    m = min(settings.batch_size or examples, examples)
    parts, y = [], -6
    for l, (n_prev, n) in enumerate(pairwise(settings.layer_dims), start=1):
        y += ROW
        shapes = f"{(n, m)} = {(n, n_prev)} @ {(n_prev, m)} + {(n, 1)}"
        parts.append(svg.text(0, y, f"Z^[{l}] = W^[{l}] A^[{l - 1}] + b^[{l}]", "start"))
        parts.append(svg.text(170, y, shapes, "start", f"fill:{svg.FAINT}"))
        x, y = (500, y) if width >= WIDTH_FOR_ONE_LINE else (0, y + ROW)
        parts.append(svg.text(x, y, f"A^[{l}] = {settings.activations[l - 1]}(Z^[{l}])", "start"))
    return svg.document(y + 10, "Each layer's equations and shapes", *parts, width=width)
