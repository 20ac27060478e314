"""A rubric's lines, written as "1 point: says this. 2 points: shows that."."""

import re
from dataclasses import dataclass

_POINTS = re.compile(
    r"(?:^ *[-*] +)?\**(?<![\w.,])(\d+(?:[.,]\d+)?) (?:points?|marks?)\**:\**", re.MULTILINE
)


@dataclass(frozen=True)
class RubricLine:
    points: float
    text: str


def rubric_lines(rubric: str, maximum: float) -> list[RubricLine]:
    """Their points are scaled so that all of them together give the maximum."""
    _, *parts = _POINTS.split(rubric)
    points = [float(number.replace(",", ".")) for number in parts[::2]]
    if not (total := sum(points)):
        return []
    return [
        RubricLine(worth * maximum / total, text.strip())
        for worth, text in zip(points, parts[1::2], strict=True)
    ]
