"""The frame that the playground's charts share. A chart's top left corner is (0, 0)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import svg

DASHED, DOTTED = "stroke-dasharray:6 3", "stroke-dasharray:2 3"
KEY_ROW = 15


@dataclass(frozen=True)
class Key:
    words: str
    colour: str
    style: str = ""


@dataclass(frozen=True)
class Scale:
    """Ticks at equal distances, from the bottom up. On a logarithmic one they are powers of ten."""

    ticks: Sequence[float]
    logarithmic: bool = False

    def share(self, value: float) -> float:
        """How far up a value is, from 0 to 1, or nan if it has no place."""
        if not math.isfinite(value) or (self.logarithmic and value <= 0):
            return math.nan
        position = math.log10(value) if self.logarithmic else value
        return (position - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def labels(self) -> list[str]:
        if not self.logarithmic:
            return [_short(tick) for tick in self.ticks]
        if max(map(abs, self.ticks)) <= 3:
            return [f"{10**tick:g}" for tick in self.ticks]
        return [f"1e{tick}" for tick in self.ticks]


def linear_scale(highest: float) -> Scale:
    power = 10.0 ** math.floor(math.log10(highest))
    top = next(k * power for k in (1, 2, 3, 4, 6, 8, 10, 20) if k * power >= highest)
    return Scale([0, top / 2, top])


def logarithmic_scale(values: Sequence[float]) -> Scale:
    """Four whole powers of ten that take in all these positive values."""
    low, high = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
    gap = max(1, math.ceil((high - low) / 3))
    return Scale([high - gap * k for k in (3, 2, 1, 0)], logarithmic=True)


@dataclass(frozen=True)
class Axes:
    width: float
    top: float
    bottom: float
    scale: Scale

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * self.scale.share(value)

    def grid(self) -> Iterator[str]:
        yield svg.path(f"M0 {self.top}V{self.bottom}h{self.width}")
        labels = self.scale.labels()
        for position, words in enumerate(labels):
            y = self.bottom - (self.bottom - self.top) * position / (len(labels) - 1)
            yield svg.path(f"M0 {y:.0f}h{self.width}", svg.RULE, 0.3)
            yield svg.text(-5, y + 4, words, "end", svg.SMALL)

    def line(self, xs: Sequence[float], values: Sequence[float]) -> str:
        """A path's steps, with a gap for each value that has no place on the scale."""
        steps, joined = [], False
        for x, y in zip(xs, map(self.y, values), strict=True):
            if not math.isnan(y):
                steps.append(f"L{x:.1f} {y:.1f}" if joined else f"M{x:.1f} {y:.1f}h0")
            joined = not math.isnan(y)
        return "".join(steps)


def titles(title: str, across: str, width: float, height: float) -> str:
    above = svg.text(0, -8, title, "start", svg.BOLD)
    return above + svg.text(width / 2, height + 28, across, style=svg.SMALL)


def legend(keys: Sequence[Key], width: float) -> tuple[str, float]:
    """The keys, in as many rows as they need, and the y at which a chart can start below them."""
    parts, x, y = [], 0.0, 6
    for key in keys:
        length = 22 + 6 * len(key.words)
        if x and x + length > width:
            x, y = 0, y + KEY_ROW
        parts.append(svg.path(f"M{x} {y}h18", key.colour, 2, key.style))
        parts.append(svg.text(x + 22, y + 4, key.words, "start", svg.SMALL))
        x += length + 8
    return "".join(parts), y + 16


def _short(value: float) -> str:
    if value == 0 or 0.001 <= value < 10_000:
        return f"{value:g}"
    digits, power = f"{value:.1e}".split("e")
    return f"{float(digits):g}e{int(power)}"
