"""Digits, the weights that read them, and the mistakes made on them."""

from collections.abc import Sequence

import numpy as np

from dlhelpers.reference.arrays import Array

from .picture import INK, Picture, label, panels

DIGITS_PER_ROW, MOST_DIGITS = 10, 20


def digits(X: Array, captions: Sequence[str], meaning: str = "its caption") -> Picture:
    """The first columns of X, (64, m), as 8 × 8 images. `meaning` says what a caption is."""
    count = min(X.shape[1], len(captions), MOST_DIGITS)
    rows = max(1, -(-count // DIGITS_PER_ROW))
    figure, axes = panels(DIGITS_PER_ROW, rows, height=1.2 * rows)
    for position, ax in enumerate(axes):
        ax.set(xticks=[], yticks=[], visible=position < count)
        if position < count:
            ax.imshow(X[:, position].reshape(8, 8), cmap="gray_r", vmin=0, vmax=1)
            ax.set_title(captions[position], size=9)
            ax.spines[:].set(visible=True, color="#cccccc")
    shown = f"{count} of {X.shape[1]:,}" if count < X.shape[1] else str(count)
    return Picture(figure, f"{shown} handwritten digits. Above each is {meaning}.")


def first_layer(W: Array) -> Picture:
    """The rows of W, (units, 64), that have the largest weights, each as an 8 × 8 image."""
    units = np.argsort(-np.linalg.norm(W, axis=1))[:MOST_DIGITS]
    rows, limit = -(-len(units) // DIGITS_PER_ROW), np.abs(W).max()
    figure, axes = panels(DIGITS_PER_ROW, rows, height=1.05 * rows + 0.1)
    for ax in axes:
        ax.set_axis_off()
    for ax, unit in zip(axes, units, strict=False):
        image = ax.imshow(W[unit].reshape(8, 8), cmap="PuOr_r", vmin=-limit, vmax=limit)
        ax.set_title(f"unit {unit + 1}", size=9)
    figure.colorbar(image, ax=axes, label="weight", pad=0.01)
    return Picture(
        figure,
        f"The {len(units)} units of layer 1 with the largest weights. Ink on an orange pixel "
        "excites the unit, and ink on a purple one holds it back.",
    )


def confusion(counts: Array, names: Sequence[str] = ()) -> Picture:
    names = list(names) or [str(number) for number in range(len(counts))]
    side = min(7.0, 1.8 + 0.27 * len(counts))
    figure, (ax,) = panels(width=side + 0.3, height=side)
    ax.imshow(np.sqrt(counts), cmap="Blues")  # the root lets a single mistake show
    for (i, j), count in np.ndenumerate(counts):
        if count:
            label(
                ax, j, i, f"{count:g}", size=9, color="white" if count > counts.max() / 3 else INK
            )
    ax.set_xticks(
        range(len(names)), names, parse_math=False, rotation=90 * (max(map(len, names)) > 3)
    )
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set(xlabel="predicted class", ylabel="true class")
    mistakes = counts - np.diag(np.diag(counts))
    words = f"{np.trace(counts):g} of {counts.sum():g} examples are on the diagonal, and so right."
    if mistakes.any():
        (true, guess), *ties = np.argwhere(mistakes == mistakes.max())
        if mistakes.max() == 1:
            words += " No mistake is made twice."
        else:
            which = "One of the commonest mistakes" if ties else "The commonest mistake"
            words += f" {which} is taking {names[true]} for {names[guess]}."
    return Picture(figure, words)
