"""A framed pair of axes in SVG, for the sliders that draw curves and points."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dlhelpers.reference.arrays import Array

from . import svg

LEFT, TOP, RIGHT, BOTTOM = 52, 22, 8, 36  # the room round the frame, for its labels
DASHED = "stroke-dasharray:6 4"


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, values: ArrayLike) -> Array:
        shares: Array = (np.asarray(values) - self.low) / (self.high - self.low)
        return shares


def ticks(*values: float) -> dict[float, str]:
    return {value: f"{value:g}".replace("-", "−") for value in values}


@dataclass(frozen=True)
class Chart:
    """Its width and height include the labels. Whatever leaves the frame is cut off."""

    title: str
    x: Axis
    y: Axis
    width: float
    height: float

    @property
    def _frame(self) -> tuple[float, float]:
        return self.width - LEFT - RIGHT, self.height - TOP - BOTTOM

    def _pixels(self, xs: ArrayLike, ys: ArrayLike) -> tuple[Array, Array]:
        across, down = self._frame
        return across * self.x.share(xs), down * (1 - self.y.share(ys))

    def line(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, width: float = 2, style: str = ""
    ) -> str:
        corners = (f"{x:.1f} {y:.1f}" for x, y in zip(*self._pixels(xs, ys), strict=True))
        return svg.path(f"M{'L'.join(corners)}", colour, width, style)

    def dots(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, size: float = 6, shape: str = "round"
    ) -> str:
        """The shape is "round" or "square"."""
        return svg.path(svg.dots(*self._pixels(xs, ys)), colour, size, f"stroke-linecap:{shape}")

    def label(self, x: float, y: float, words: str, anchor: str = "middle") -> str:
        across, down = self._pixels(x, y)
        return svg.text(float(across), float(down), words, anchor, "font-size:12px")

    def drawn(self, left: float, top: float, *marks: str) -> str:
        across, down = self._frame
        parts = [
            svg.text(across / 2, -8, self.title),
            f'<svg width="{across:g}" height="{down:g}">{"".join(marks)}</svg>',
            svg.rect(0, 0, across, down, f"fill:none;stroke:{svg.RULE}"),
            svg.text(across / 2, down + 31, self.x.name, style=svg.SMALL),
            svg.upright(12 - LEFT, down / 2, self.y.name),
        ]
        for value, words in self.x.ticks.items():
            x = across * float(self.x.share(value))
            parts.append(svg.text(x, down + 15, words, style=svg.SMALL))
        for value, words in self.y.ticks.items():
            y = down * (1 - float(self.y.share(value)))
            parts.append(svg.text(-5, y + 4, words, "end", svg.SMALL))
        return svg.moved(left + LEFT, top + TOP, parts)
