"""How good a model is: its cross-validated error, and its predictions beside the truth."""

from collections.abc import Mapping, Sequence

import numpy as np

from dlhelpers.reference.arrays import Array

from .picture import BLUE, GREY, INK, ORANGE, Picture, label, panels


def _decimal_places(largest: float) -> int:
    """Enough to give the largest of some numbers three digits."""
    return max(0, 2 - int(np.floor(np.log10(largest)))) if 0 < largest < np.inf else 0


def _limits_without(table: Array, row: np.intp) -> tuple[float, float] | None:
    """The range of the other rows, if this one lies so far above them that it would crowd them."""
    others = np.delete(table, row, axis=0)
    span = np.ptp(others) if others.size else 0
    if span > 0 and table[row].min() > others.max() + span / 2:
        return others.min() - span / 20, others.max() + span / 20
    return None


def fold_errors(errors: Mapping[str, Sequence[float]], measure: str) -> Picture:
    """For each model, its error on each fold, and their mean with one standard error."""
    table = np.array(list(errors.values()), dtype=float)
    means = table.mean(axis=1)
    bars = table.std(axis=1, ddof=1) / np.sqrt(table.shape[1])
    rows, best = np.arange(len(table)), means.argmin()
    figure, (ax,) = panels(width=6.0, height=1.2 + 0.42 * len(table))
    fold_rows = np.repeat(rows + 0.22, table.shape[1])
    ax.plot(table.ravel(), fold_rows, "|", color=GREY, markersize=6, label="one fold")
    ax.axvline(means[best] + bars[best], color=ORANGE, ls="--", label="end of the best one's bar")
    ax.errorbar(
        means, rows, xerr=bars, fmt=".", color=BLUE, capsize=3, label="mean ± standard error"
    )
    ax.set_yticks(rows, list(errors), parse_math=False)
    ax.set_xlabel(measure, parse_math=False)
    ax.set(ylabel="model", ylim=(len(table) - 0.4, -0.5))
    figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=9)
    places, worst = _decimal_places(means.max()), means.argmax()
    if limits := _limits_without(table, worst):
        ax.set_xlim(limits)
        words = f"{means[worst]:,.{places}f}, off the chart →"
        label(ax, limits[1], float(worst), words, ha="right", color=BLUE, size=10)
    scores = [
        f"{name}, {mean:,.{places}f} ± {bar:,.{places}f}"
        for name, mean, bar in zip(errors, means, bars, strict=True)
    ]
    return Picture(figure, f"Cross-validated {measure}: {'; '.join(scores)}.")


def predicted_against_true(Y: Array, predictions: Array, target: str) -> Picture:
    """One dot for each example of a regression."""
    truth, guesses = np.ravel(Y), np.ravel(predictions)
    ends = [min(truth.min(), guesses.min()), max(truth.max(), guesses.max())]
    figure, (ax,) = panels(width=4.2, height=4.0)
    ax.plot(ends, ends, color=INK, linestyle="--", linewidth=1)
    ax.scatter(truth, guesses, s=14, color=BLUE, alpha=0.6, linewidths=0)
    ax.set_xlabel(f"true {target}", parse_math=False)
    ax.set_ylabel(f"predicted {target}", parse_math=False)
    ax.set_aspect("equal")
    worst = np.abs(guesses - truth).argmax()
    ax.scatter(truth[worst], guesses[worst], s=110, facecolors="none", edgecolors=ORANGE)
    places = _decimal_places(np.abs(ends).max())
    return Picture(
        figure,
        f"Predicted against true {target}, for {len(truth)} examples. A perfect prediction lies "
        f"on the dashed line. The worst miss, which is ringed, predicts "
        f"{guesses[worst]:,.{places}f} for a true {truth[worst]:,.{places}f}.",
    )
