"""Figures for the lesson on features: pairs of digits, and what a network's units make of them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from dlhelpers.data.digits import MEAN_INK
from dlhelpers.reference.arrays import Array

from .picture import BLUE, INK, ORANGE, Picture, panels

UNITS_SHOWN = 5


def _side_by_side(column: Array) -> Array:
    """The 128 values of an example, as one picture of 8 by 16."""
    return np.hstack(list(column.reshape(2, 8, 8)))


def _frame(ax: Axes) -> None:
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)


def digit_pairs(X: Array, digits: Array, sums: Array) -> Picture:
    """The first four examples of data.digit_sums."""
    figure, axes = panels(4, width=7, height=1.35)
    titles = []
    for k, ax in enumerate(axes):
        titles.append(f"{digits[0, k]} and {digits[1, k]}: label {sums[0, k]}")
        ax.imshow(_side_by_side(X[:, k]) + MEAN_INK, cmap="gray_r", vmin=0, vmax=1)
        ax.set_title(titles[-1], size=11)
        _frame(ax)
    return Picture(figure, f"Four examples, each of two handwritten digits. {'; '.join(titles)}.")


def contest(accuracies: Mapping[str, Sequence[float]]) -> Picture:
    """A bar for each run of each network, as long as the share that it gets right."""
    figure, (ax,) = panels(width=7, height=0.7 + 0.7 * len(accuracies))
    words = []
    for row, (name, runs) in enumerate(accuracies.items()):
        percents, thickness = 100 * np.array(runs), 0.8 / len(runs)
        places = row + thickness * (np.arange(len(runs)) - (len(runs) - 1) / 2)
        ax.barh(places, 100, 0.85 * thickness, color=ORANGE)
        bars = ax.barh(places, percents, 0.85 * thickness, color=BLUE)
        ax.bar_label(bars, fmt="%.1f", padding=-24, color="white", size=8)
        words.append(f"{name}, {100 - percents.mean():.0f}")
    ax.set_yticks(range(len(accuracies)), list(accuracies))
    ax.set(xlabel="test pairs that are right, %", xlim=(0, 100))
    ax.invert_yaxis()
    return Picture(
        figure,
        "Each bar is one run: blue for right, and orange for wrong. Mistakes in every 100 pairs, "
        f"on average: {'; '.join(words)}.",
    )


def unit_tables(layers: Mapping[str, Sequence[Array]], outputs: Sequence[Array] = ()) -> Picture:
    """A row for each hidden layer, with the response tables of the units that vary most.

    `outputs` has a table for each label. The last five make one more row.
    """
    rows = {}
    for name, tables in layers.items():
        units = np.argsort(-np.var(tables, axis=(1, 2)))[:UNITS_SHOWN]
        rows[name] = [(f"unit {unit}", tables[unit]) for unit in units]
    if len(outputs):
        rows["output"] = [(f"label {n}", table) for n, table in enumerate(outputs)][-UNITS_SHOWN:]

    figure, axes = panels(UNITS_SHOWN, len(rows), width=7.6, height=0.4 + 1.6 * len(rows))
    figure.set_layout_engine("constrained", h_pad=0.08)
    for row, (name, shown) in enumerate(rows.items()):
        row_axes = axes[row * UNITS_SHOWN : (row + 1) * UNITS_SHOWN]
        for ax, (title, table) in zip(row_axes, shown, strict=False):
            ax.imshow(table, cmap="Blues", vmin=0)
            ax.set_title(title, size=9, pad=2)
            ax.set(xlabel="right digit", ylabel=f"{name}\nleft digit")
            ax.set(xticks=range(10), yticks=range(10))
            ax.tick_params(labelsize=7.5, length=2)
            ax.spines[:].set_visible(True)
            ax.label_outer(remove_inner_ticks=True)
    return Picture(
        figure,
        "Each square is one unit's table, darker where the unit is more active. Of a hidden layer, "
        f"these are the five units whose tables vary most. From the top: {'; '.join(rows)}.",
    )


def first_weights(networks: Mapping[str, Array]) -> Picture:
    """A row for each network's W1, (units, 128): its units with the largest weights, as images."""
    figure, axes = panels(UNITS_SHOWN, len(networks), width=7.6, height=1.05 * len(networks))
    words = []
    for row, (name, W) in enumerate(networks.items()):
        by_image = np.sum(W.reshape(-1, 2, 64) ** 2, axis=2)
        largest = np.argsort(-by_image.sum(axis=1))[:UNITS_SHOWN]
        row_axes = axes[row * UNITS_SHOWN : (row + 1) * UNITS_SHOWN]
        for ax, unit in zip(row_axes, largest, strict=False):
            most = np.abs(W[unit]).max()
            ax.imshow(_side_by_side(W[unit]), cmap="RdBu", vmin=-most, vmax=most)
            ax.axvline(7.5, color=INK, linewidth=0.8, linestyle=":")
            ax.set_title(f"unit {unit}", size=9, pad=2)
            _frame(ax)
        row_axes[0].set_ylabel(name)
        words.append(f"{name}, {100 * by_image.max(axis=1).sum() / by_image.sum():.0f} %")
    return Picture(
        figure,
        "The five first-layer units with the largest weights, each weight drawn at its pixel: blue "
        "is positive, red negative and white 0. Over all units, this share of the squared weights "
        f"lies on the image that the unit favours (50 % is no favourite): {'; '.join(words)}.",
    )
