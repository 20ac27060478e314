"""The drills' pictures, as SVG in the colour of the text round them."""

from collections.abc import Sequence
from itertools import product


def network(layer_dims: Sequence[int], thick: tuple[int, int, int]) -> str:
    """A network of up to 5 units a layer, with the weight (l, i, j) drawn thick."""

    def centre(l: int, unit: int) -> tuple[int, int]:
        return 40 + 110 * l, 75 + 30 * unit - 15 * (layer_dims[l] + 1)

    parts = []
    radius = 10
    for l in range(1, len(layer_dims)):
        for i, j in product(range(1, layer_dims[l] + 1), range(1, layer_dims[l - 1] + 1)):
            (x1, y1), (x2, y2) = centre(l - 1, j), centre(l, i)
            style = 'stroke-width="3.5"' if (l, i, j) == thick else 'opacity="0.25"'
            parts.append(_line([(x1 + radius, y1), (x2 - radius, y2)], style))
    for l, width in enumerate(layer_dims):
        for unit in range(1, width + 1):
            x, y = centre(l, unit)
            parts += [f'<circle cx="{x}" cy="{y}" r="{radius}"/>', _text(x, y + 4, unit)]
        parts.append(_text(centre(l, 1)[0], 165, f"layer {l}"))
    l, i, j = thick
    description = f"A thick line joins unit {j} of layer {l - 1} to unit {i} of layer {l}."
    return _svg(parts, description, width=110 * len(layer_dims) - 30, height=172)


def cost_curves(iterations: Sequence[int], training: list[float], validation: list[float]) -> str:
    """The training cost as a solid line, and the validation cost as a dashed one."""
    left, right, top, bottom = 55, 345, 30, 150
    highest = max(training + validation)
    xs = [left + (right - left) * iteration / iterations[-1] for iteration in iterations]

    def y_of(cost: float) -> float:
        return bottom - (bottom - top) * cost / highest

    parts = [_line([(left, top), (left, bottom), (right, bottom)], 'opacity="0.6"')]
    parts += [_text(x, bottom + 16, label) for x, label in zip(xs, iterations, strict=True)]
    parts += [_text(left - 20, y_of(cost) + 4, f"{cost:g}") for cost in (0, highest)]
    parts += [_text((left + right) / 2, bottom + 34, "iteration"), _text(left - 25, 94, "cost")]
    curves = [
        ("training", training, 'stroke-width="2"', 90),
        ("validation", validation, 'stroke-width="2" stroke-dasharray="6 4"', 210),
    ]
    for name, costs, style, key_x in curves:
        parts.append(_line(list(zip(xs, map(y_of, costs), strict=True)), style))
        parts += [_line([(key_x, 10), (key_x + 26, 10)], style), _text(key_x + 62, 14, name)]
    return _svg(parts, "The costs in the table, drawn as two curves.", width=370, height=190)


def _line(points: Sequence[tuple[float, float]], style: str) -> str:
    coordinates = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{coordinates}" {style}/>'


def _text(x: float, y: float, words: object) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="currentColor" stroke="none">{words}</text>'


def _svg(parts: list[str], description: str, *, width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" aria-label="{description}" style="max-width: 100%" fill="none" '
        f'stroke="currentColor" font-size="12" text-anchor="middle">{"".join(parts)}</svg>'
    )
