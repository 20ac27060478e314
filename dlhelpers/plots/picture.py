"""A figure with its description, and the look that all figures share."""

import io
from dataclasses import dataclass
from html import escape
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
)
GREY, INK = "#9a9a9a", "#222222"
LINE_STYLES: list[dict[str, Any]] = [
    {"color": colour, "linestyle": dashes}
    for colour, dashes in zip(
        (BLUE, RED, GREEN, PURPLE, ORANGE, SKY), ("-", "--", "-.", ":", "-", "--"), strict=True
    )
]


@dataclass(frozen=True, repr=False)
class Picture:
    """Shows itself in a notebook, with the description as a caption."""

    figure: Figure
    description: str
    captioned: bool = True  # if not, the description is only for those who can't see the figure

    def __repr__(self) -> str:
        return f"<Picture: {self.description}>"

    def _ipython_display_(self) -> None:
        from IPython.display import HTML, Image, display

        png = io.BytesIO()
        self.figure.savefig(png, format="png", dpi=150)
        width = round(92 * self.figure.get_figwidth())
        display(Image(png.getvalue(), width=width, alt=self.description))
        if self.captioned:
            style = "max-width:52em;font-size:0.95em;opacity:0.8;margin:0 0 0.8em"
            display(HTML(f'<p style="{style}">{escape(self.description)}</p>'))


def panels(
    columns: int = 1, rows: int = 1, width: float = 8.5, height: float = 3.0, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A figure that pyplot knows nothing about, so it leaves the learner's own plots alone."""
    figure = Figure((width, height), layout="constrained", facecolor="white")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
    return figure, axes


def as_canvas(ax: Axes, x: tuple[float, float], y: tuple[float, float]) -> None:
    """Prepare axes for a drawing, which has no scales."""
    ax.set(xlim=x, ylim=y, aspect="equal")
    ax.set_axis_off()


def label(ax: Axes, x: float, y: float, text: str, **options: Any) -> None:
    defaults: dict[str, Any] = {"ha": "center", "va": "center", "color": INK, "size": 11}
    ax.text(x, y, text, **defaults | options)
