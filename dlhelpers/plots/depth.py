"""Figures on depth: parity, the sawtooth, and the hierarchy from sounds to words."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.patches import Circle

from dlhelpers.data.synthetic import SAMPLES, bit_patterns
from dlhelpers.reference.arrays import Array

from .picture import BLUE, GREY, INK, LINE_STYLES, ORANGE, RED, Picture, as_canvas, label, panels


def xor_points() -> Picture:
    X = bit_patterns(2)
    s = X.sum(axis=0)
    figure, (plane, by_sum) = panels(2, width=6.4, height=2.6)
    for wanted, colour, marker in ((0, BLUE, "o"), (1, ORANGE, "^")):
        chosen = s % 2 == wanted
        style: dict[str, Any] = {"s": 150, "c": colour, "marker": marker, "ec": INK, "zorder": 2}
        plane.scatter(*X[:, chosen], **style)
        by_sum.scatter(s[chosen], s[chosen] % 2, **style)
    for x1, x2 in X.T:
        label(plane, x1, x2 + 0.22, f"XOR = {x1 ^ x2}", size=10)
    plane.set(xlabel="$x_1$", ylabel="$x_2$", xticks=[0, 1], xlim=(-0.45, 1.45), aspect="equal")
    by_sum.plot([0, 1, 2], [0, 1, 0], color=GREY, linestyle=":", zorder=1)
    by_sum.set(xlabel="the sum $s = x_1 + x_2$", ylabel="XOR", xticks=[0, 1, 2], xlim=(-0.3, 2.3))
    for ax in (plane, by_sum):
        ax.set(yticks=[0, 1], ylim=(-0.3, 1.45))
    return Picture(
        figure,
        "Left: the four inputs are the corners of a square. XOR is 0 (circles) at two opposite "
        "corners, and 1 (triangles) at the other two. Right: against the sum, it goes 0, 1, 0.",
    )


def xor_tree() -> Picture:
    bits = np.array([1, 0, 1, 1, 0, 0, 1, 1])
    figure, (ax,) = panels(width=7, height=2.7)
    places = np.arange(8.0) * 1.3
    for level in range(4):
        for x, bit in zip(places, bits, strict=True):
            ax.add_patch(Circle((x, level), 0.3, fc="#cfe6f5" if level else "w", ec=INK, zorder=2))
            label(ax, x, level, str(bit))
        label(ax, -0.7, level, f"{len(bits)} XOR" if level else "8 bits", ha="right")
        if level < 3:
            above = places.reshape(-1, 2).mean(axis=1)
            ax.plot([places, above.repeat(2)], [level, level + 1], color=GREY, zorder=1)
            places, bits = above, bits[::2] ^ bits[1::2]
    as_canvas(ax, (-2.2, 9.7), (-0.4, 3.4))
    return Picture(
        figure,
        "Eight bits, of which five are 1, pass through three levels of XOR gates. Each circle "
        "shows the parity of all the bits below it, so the top one shows 1.",
    )


def zigzag() -> Picture:
    s = np.arange(6)
    figure, (left, right) = panels(2, width=7, height=2.6)
    for j in range(5):
        left.plot(s, np.maximum(0, s - j), color=BLUE)
        label(left, 5.1, 5 - j, f"ReLU(s − {j})" if j else "ReLU(s)", ha="left", size=9)
    left.set(xlabel="s, the number of ones", ylabel="hidden units", xlim=(-0.2, 7), xticks=s)
    right.plot(s, s % 2, color=RED, marker="o")
    right.set(xlabel="s, the number of ones", ylabel="output wanted", yticks=[0, 1])
    return Picture(
        figure,
        "Left: five ramps, each starting one step later than the last. Right: parity as a "
        "function of s is a zigzag, which changes direction wherever a new ramp starts.",
    )


def best_fits(x: Array, y: Array, fits: Mapping[str, Array]) -> Picture:
    """One panel for each network: its output, over the target that it was trained on."""
    figure, axes = panels(1, len(fits), width=7, height=0.6 + 1.5 * len(fits), sharex=True)
    words = []
    for ax, (name, output) in zip(axes, fits.items(), strict=True):
        ax.plot(x[0], y[0], color=GREY, linewidth=1)
        ax.plot(x[0], output[0], color=RED, linewidth=2.5)
        ax.set(ylabel="output", yticks=[0, 1])
        ax.set_title(name, size=11)
        words.append(f"{name}, it is {np.mean((output - y) ** 2) / np.var(y):.0%}")
    axes[-1].set_xlabel("input x")
    return Picture(
        figure,
        "The thin grey line is the target, and the thick one the best run. The error is the mean "
        f"squared miss, where a flat line at the mean scores 100%. With {'; with '.join(words)}.",
    )


def painting(colours: Array, painted: Array, error: float) -> Picture:
    """A square photograph beside a network's copy. Each is (3, pixels), row by row."""
    side = math.isqrt(colours.shape[1])
    figure, axes = panels(2, width=5.5, height=2.9)
    for ax, title, pixels in zip(
        axes, ("the photograph", "one hidden layer, solved"), (colours, painted), strict=True
    ):
        ax.imshow(np.clip(pixels, 0, 1).T.reshape(side, side, 3))
        ax.set_title(title, size=11)
        ax.set_axis_off()
    return Picture(
        figure,
        f"A portrait, and the network's copy of it. The error on held-out pixels is {error:.0%}, "
        "where 0% is perfect and 100% is no better than one flat colour.",
    )


def sounds(X: Array, phonemes: Array, words: Array) -> Picture:
    """The first three synthetic words."""
    figure, axes = panels(3, width=7.5, height=2.1, sharey=True)
    for k, ax in enumerate(axes):
        ax.plot(X[:, k], color=BLUE, marker=".")
        ax.axvline(SAMPLES - 0.5, color=GREY, linestyle=":")
        ax.set_title(f"phonemes {phonemes[0, k]}, {phonemes[1, k]}: word {words[0, k]}", size=11)
        ax.set_xlabel("sample")
    axes[0].set_ylabel("signal")
    return Picture(
        figure,
        "Three words, as the network gets them: 32 noisy numbers. The dotted line, which it is "
        "not shown, parts the two phonemes. A higher phoneme oscillates faster.",
    )


def listen(phonemes: Array) -> object:
    """A player for words, (2, m): their pitches in the same ratios, held long enough to hear."""
    from IPython.display import Audio

    rate = 8000
    time = np.arange(int(0.3 * rate)) / rate
    swell, pause = np.sin(np.pi * time / 0.3) ** 0.5, np.zeros(rate // 3)
    pieces = []
    for word in phonemes.T:
        pieces += [*(swell * np.sin(2 * np.pi * 220 * (p + 1) * time) for p in word), pause]
    return Audio(0.3 * np.concatenate(pieces), rate=rate, normalize=False)


def probes(accuracies: Mapping[str, Mapping[str, Sequence[float]]], classes: int = 4) -> Picture:
    """One panel for each thing that is probed for, with a line for each network."""
    figure, axes = panels(len(accuracies), width=7, height=2.9, sharey=True)
    words = []
    for ax, (subject, lines) in zip(axes, accuracies.items(), strict=True):
        for (name, values), style in zip(lines.items(), LINE_STYLES, strict=False):
            ax.plot(100 * np.array(values), marker="o", label=name, **style)
            ax.set_xticks(range(len(values)), ["input", *map(str, range(1, len(values)))])
            words.append(f"{subject}, {name}: {', '.join(f'{100 * v:.0f}' for v in values)} %")
        ax.axhline(100 / classes, color=GREY, linestyle=":", label="guessing")
        ax.set(title=f"Reading off the {subject}", xlabel="layer", ylim=(0, 104))
    axes[0].set_ylabel("probe's accuracy (%)")
    axes[-1].legend(frameon=False, loc="upper left")
    return Picture(figure, f"From the input to the last hidden layer. For the {'; '.join(words)}.")
