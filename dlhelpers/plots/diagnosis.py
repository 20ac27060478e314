"""The charts from which a run is diagnosed."""

import numpy as np
from matplotlib.axes import Axes

from dlhelpers.exercises.mystery_runs import History

from .picture import GREY, INK, LINE_STYLES, SKY, Picture, panels

HIGHEST_COST = 1.5  # every run is drawn on the same scales, so that runs can be compared
SIGNAL_RANGE = (1e-6, 1e4)


def _number(value: float) -> str:
    return f"{value:.0f}" if 100 <= value < 1e5 else f"{value:.3g}"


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
    ax.legend(frameon=False, loc="upper right", fontsize=9)
    first, peak, last = history.costs[0], max(history.costs), history.costs[-1]
    words = f"The training cost starts at {_number(first)}"
    if peak > 1.1 * first:
        words += f", peaks at {_number(peak)},"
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
    ax.set(ylim=(0, 128), yticks=[0, 50, 100])
    ax.legend(frameon=False, ncols=2, loc="upper center", fontsize=9, handlelength=0.8)
    return (
        f"Dead units in the worst layer: {max(history.dead_at_start):.0%} at the start, "
        f"{max(history.dead_at_end):.0%} at the end."
    )


def vital_signs(history: History) -> Picture:
    """A run's costs, the size of its signal in each layer, and its dead units."""
    figure, axes = panels(3, width=7.2, height=2.5, width_ratios=[1.4, 1, 1])
    figure.suptitle(history.title, x=0.01, ha="left", weight="bold", size=11)
    words = [
        draw(ax, history)
        for draw, ax in zip((_draw_costs, _draw_signal, _draw_dead_units), axes, strict=True)
    ]
    return Picture(figure, f"{history.title}. {' '.join(words)}")
