"""The charts from which a run is diagnosed."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from dlhelpers.exercises.mystery_runs import History

from .picture import GREY, INK, LINE_STYLES, SKY, Picture, panels

HIGHEST_COST = 1.5  # every run is drawn on the same scales, so that runs can be compared
SIGNAL_RANGE = (1e-6, 1e4)


def _number(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e7 else f"{value:.3g}"


def _legend_above(ax: Axes, handlelength: float = 1.8) -> None:
    ax.legend(
        frameon=False,
        ncols=2,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        borderaxespad=0,
        columnspacing=1,
        fontsize=9,
        handlelength=handlelength,
    )


def _draw_costs(ax: Axes, history: History) -> str:
    if not history.costs:
        return "Even the first cost is too large to compute."
    measured = history.validation_costs
    for name, iterations, costs, style in (
        ("training", range(len(history.costs)), history.costs, LINE_STYLES[0]),
        ("validation", list(measured), list(measured.values()), LINE_STYLES[1]),
    ):
        ax.plot(iterations, np.fmin(costs, 2 * HIGHEST_COST), label=name, linewidth=1.6, **style)
    ax.set(xlabel="iteration", ylabel="cost", ylim=(0, HIGHEST_COST))
    _legend_above(ax)
    first, peak, last = history.costs[0], max(history.costs), history.costs[-1]
    words = f"The training cost starts at {_number(first)}"
    if peak > 1.1 * first:
        beyond = ", off the top of the chart" if peak > HIGHEST_COST else ""
        words += f", peaks at {_number(peak)}{beyond},"
    if history.diverged:
        return f"{words} and overflows at iteration {len(history.costs)}."
    return (
        f"{words} and ends at {_number(last)}. The validation cost is lowest at "
        f"{_number(min(measured.values()))}, and ends at {_number(measured[max(measured)])}. "
        f"Accuracy: {history.accuracy:.0%} in training, {history.validation_accuracy:.0%} in "
        "validation."
    )


def _draw_signal(ax: Axes, history: History) -> str:
    ax.axhline(1, color=GREY, linewidth=0.6)
    ax.semilogy(np.clip(history.signals, *SIGNAL_RANGE), marker="o", color=INK, clip_on=False)
    ax.set(xlabel="layer", ylabel="signal at the start", ylim=SIGNAL_RANGE)
    ax.set(xticks=range(len(history.signals)), yticks=[1e-6, 1e-4, 1e-2, 1, 1e2, 1e4])
    sizes = ", ".join(_number(float(f"{size:.2g}")) for size in history.signals)
    return f"Signal, from layer 0: {sizes}."


def _draw_dead_units(ax: Axes, history: History) -> str:
    layers = np.arange(1, len(history.dead_at_start) + 1)
    ax.bar(layers - 0.2, 100 * np.array(history.dead_at_start), 0.4, color=SKY, label="start")
    ax.bar(layers + 0.2, 100 * np.array(history.dead_at_end), 0.4, color=INK, label="end")
    ax.set(xlabel="hidden layer", ylabel="dead units, %", xticks=layers)
    ax.set(ylim=(0, 100), yticks=[0, 50, 100])
    _legend_above(ax, handlelength=0.8)
    return (
        f"Dead units in the worst layer: {max(history.dead_at_start):.0%} at the start, "
        f"{max(history.dead_at_end):.0%} at the end."
    )


def vital_signs(history: History) -> Picture:
    """A run's costs, the size of its signal in each layer, and its dead units."""
    figure, axes = panels(3, width=7.8, height=2.6, width_ratios=[1.4, 1, 1])
    figure.set_layout_engine("constrained", wspace=0.07)
    figure.suptitle(history.title, x=0.01, ha="left", weight="bold", size=11)
    words = [
        draw(ax, history)
        for draw, ax in zip((_draw_costs, _draw_signal, _draw_dead_units), axes, strict=True)
    ]
    return Picture(figure, f"{history.title}. {' '.join(words)}")


def validation_costs(curves: Mapping[str, Sequence[float]]) -> Picture:
    """The validation cost after each step, for each named run."""
    figure, (ax,) = panels(width=7, height=2.7)
    words = []
    for (name, costs), style in zip(curves.items(), LINE_STYLES, strict=False):
        ax.plot(range(1, len(costs) + 1), costs, label=name, linewidth=1.4, **style)
        words.append(f"With {name} it is lowest at {min(costs):.2f}, and ends at {costs[-1]:.2f}.")
    ax.set(xlabel="step", ylabel="validation cost")
    ax.set_ylim(bottom=0)
    figure.legend(frameon=False, loc="outside right upper")
    return Picture(figure, f"The validation cost after each step. {' '.join(words)}")


def early_stops(costs: Sequence[float], stops: Mapping[int, tuple[int, float]]) -> Picture:
    """The validation cost after each step, and for each patience its steps and the cost kept."""
    figure, (ax,) = panels(width=7, height=2.7)
    shown = costs[: round(1.5 * max(steps for steps, _ in stops.values())) + 1]
    ax.plot(range(1, len(shown) + 1), shown, color=INK, linewidth=1.4)
    words = []
    for (patience, (steps, kept)), style in zip(stops.items(), LINE_STYLES, strict=False):
        ax.axvline(steps, label=f"patience {patience}", linewidth=1.4, **style)
        words.append(f"Patience {patience} stops at step {steps}, and keeps a cost of {kept:.2f}.")
    ax.set(xlabel="step", ylabel="validation cost")
    figure.legend(frameon=False, loc="outside right upper")
    return Picture(figure, f"The start of the run without a penalty. {' '.join(words)}")
