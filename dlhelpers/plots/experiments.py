"""The outcomes of many runs: their spread, their boundaries, and where a search looked."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from dlhelpers.engine import Network, Table
from dlhelpers.reference.arrays import Array

from .picture import BLUE, GREEN, INK, ORANGE, PURPLE, RED, Picture, panels

_AXIS = np.linspace(-1.2, 1.2, 90)
_PLANE = np.array(np.meshgrid(_AXIS, _AXIS)).reshape(2, -1)
_SURENESS = ["#a9d2ee", "#e6f2fa", "#fdf2da", "#f8d283"]  # from surely 0 to surely 1


def spread(results: Mapping[str, Sequence[float]], measure: str) -> Picture:
    """A dot for each run, and a bar at each row's median."""
    figure, (ax,) = panels(width=7.5, height=0.8 + 0.55 * len(results))
    words = []
    for row, (name, values) in enumerate(results.items()):
        sound = np.array([value for value in values if np.isfinite(value)])
        lost = f" ({len(values) - len(sound)} diverged)" if len(sound) < len(values) else ""
        if not len(sound):
            words.append(f"{name}: every run diverged.")
            continue
        heights = row + np.linspace(-0.15, 0.15, len(sound) + 2)[1:-1]
        ax.scatter(sound, heights, color=BLUE, alpha=0.75, zorder=2)
        ax.vlines(np.median(sound), row - 0.3, row + 0.3, color=RED)
        extent = f", from {sound.min():.3f} to {sound.max():.3f}" if len(sound) > 1 else ""
        words.append(f"{name}: {np.median(sound):.3f}{extent}{lost}.")
    ax.set_yticks(range(len(results)), list(results))
    ax.set(xlabel=measure, ylim=(len(results) - 0.5, -0.5))
    ax.set_xlim(0, 1.05 * ax.get_xlim()[1])
    return Picture(figure, f"Each dot is a run, and each bar a median. {' '.join(words)}")


def _plane(ax: Axes, title: str, X: Array, Y: Array, size: int = 11) -> None:
    for wanted, colour, marker in ((0, BLUE, "o"), (1, ORANGE, "^")):
        x1, x2 = X[:, Y[0] == wanted]
        ax.scatter(x1, x2, s=size, c=colour, marker=marker, ec=INK, lw=0.2, zorder=3)
    ax.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    ax.set_title(title, size=10)
    ax.label_outer()


def _probabilities(network: Network) -> Array:
    return network.outputs(_PLANE).reshape(len(_AXIS), -1)


def boundaries(runs: Table, titles: Sequence[str], X: Array, Y: Array) -> Picture:
    """What each run of a sweep predicts across the plane, with its validation accuracy."""
    figure, axes = panels(len(runs), height=2.65)
    scores = [f"{run['validation_accuracy']:.0%}" for run in runs]
    for ax, run, title, score in zip(axes, runs, titles, scores, strict=True):
        shades = ["#cfe6f5", "#fbe3b0"]
        ax.contourf(_AXIS, _AXIS, _probabilities(run.network), [-1, 0.5, 2], colors=shades)
        _plane(ax, f"{title}\n{score} right", X, Y)
    listed = "; ".join(f"{title}, {score}" for title, score in zip(titles, scores, strict=True))
    return Picture(
        figure,
        "Circles have label 0 and triangles label 1. The shading is the network's answer. "
        f"Accuracy on new points: {listed}.",
    )


def hypotheses(
    sampled: Mapping[str, Table], trained: Mapping[str, Network], X: Array, Y: Array
) -> Picture:
    """For each architecture, the boundaries of random parameters and of trained ones."""
    figure, axes = panels(len(sampled), height=3.4)
    for ax, (title, runs) in zip(axes, sampled.items(), strict=True):
        lines = [(run.network, "#b4b4b4", 0.7) for run in runs] + [(trained[title], INK, 2.4)]
        for network, colour, width in lines:
            field = _probabilities(network)
            if field.min() < 0.5 < field.max():
                ax.contour(_AXIS, _AXIS, field, [0.5], colors=colour, linewidths=width)
        _plane(ax, title, X, Y)
    return Picture(
        figure,
        "Each thin grey line is the boundary that one random choice of parameters draws. The "
        "thick black one is the boundary that training chose, to part circles from triangles.",
    )


def searches(results: Mapping[str, Table]) -> Picture:
    """Above, the settings that each search tried. Below, their costs against the learning rate."""
    figure, axes = panels(len(results), 2, height=4.2, sharex=True, sharey="row")
    words = []
    for column, (name, runs) in enumerate(results.items()):
        above, below = axes[column], axes[column + len(results)]
        rates, costs = runs.column("learning_rate"), np.array(runs.column("validation_cost"))
        above.scatter(rates, runs.column("l2"), color=BLUE)
        above.set(title=name, xscale="log", yscale="log", ylabel="L2 penalty")
        below.scatter(rates, np.fmin(costs, 1), color=RED, marker="D", s=22)
        below.set(xlabel="learning rate", ylabel="validation cost", ylim=(0, 1.06))
        for ax in (above, below):
            ax.label_outer()
        words.append(f"{name} tries {len(set(rates))} rates, and reaches {np.nanmin(costs):.3f}.")
    return Picture(figure, f"{' '.join(words)} Costs above 1 are drawn at 1.")


def fitted_boundaries(
    networks: Mapping[str, Network], X: Array, Y: Array, validation: tuple[Array, Array]
) -> Picture:
    """How sure each network is across the plane, with the points that it was trained on."""
    figure, axes = panels(len(networks), width=1.2 + 2.6 * len(networks), height=3.2)
    words = []
    for ax, (name, network) in zip(axes, networks.items(), strict=True):
        field = _probabilities(network)
        shading = ax.contourf(_AXIS, _AXIS, field, [0, 0.05, 0.5, 0.95, 1], colors=_SURENESS)
        if field.min() < 0.5 < field.max():
            ax.contour(_AXIS, _AXIS, field, [0.5], colors=INK, linewidths=1.2)
        new, labels = validation
        ax.scatter(new[0], new[1], s=2, c=np.where(labels[0] == 1, ORANGE, BLUE), lw=0, zorder=2)
        _plane(ax, name, X, Y, size=24)
        words.append(
            f"{name}: {network.accuracy(X, Y):.0%} of these points right, and "
            f"{network.accuracy(*validation):.0%} of new ones, at a validation cost of "
            f"{network.cost(*validation):.2f}."
        )
    figure.colorbar(shading, ax=axes, label="probability of a triangle", shrink=0.8)
    return Picture(
        figure,
        "The large marks are training points, and the specks new ones. The boundary is black, and "
        f"in the darker shades the network is at least 95% sure. {' '.join(words)}",
    )


def search_results(runs: Table) -> Picture:
    """Each run's validation accuracy against its rate, its depth and its width."""
    sound = Table(run for run in runs if not run["diverged"])
    if not sound:
        raise ValueError("Every run diverged. Try smaller learning rates.")
    figure, axes = panels(3, width=7.5, height=3.0, sharey=True)
    names = sorted({run["activations"][0] for run in sound})
    for name, colour, marker in zip(names, (BLUE, RED, GREEN, PURPLE, INK), "o^sDv", strict=False):
        chosen = Table(run for run in sound if run["activations"][0] == name)
        scores = 100 * np.array(chosen.column("validation_accuracy"))
        depths = [len(dims) - 2 for dims in chosen.column("layer_dims")]
        widths = [dims[1] for dims in chosen.column("layer_dims")]
        for ax, values in zip(axes, (chosen.column("learning_rate"), depths, widths), strict=True):
            ax.scatter(values, scores, color=colour, marker=marker, alpha=0.75, label=name)
    axes[0].set(xlabel="learning rate", xscale="log", ylabel="validation accuracy, %")
    axes[1].set(xlabel="hidden layers")
    axes[1].xaxis.set_major_locator(MaxNLocator(integer=True))
    axes[2].set_xscale("log", base=2)
    axes[2].set(xlabel="width")
    for ax in (axes[0], axes[2]):
        ax.xaxis.set_major_formatter("{x:g}")
    figure.legend(
        *axes[0].get_legend_handles_labels(), frameon=False, loc="outside upper center", ncols=5
    )
    best = min(sound, key=lambda run: run["validation_cost"])
    words = (
        f"Each of {len(sound)} runs appears once in each panel. The lowest validation cost is that "
        f"of {best['layer_dims']} with {best['activations'][0]}, at a rate of "
        f"{best['learning_rate']:.2g}: it gets {best['validation_accuracy']:.1%} right."
    )
    if len(sound) < len(runs):
        words += f" {len(runs) - len(sound)} more diverged."
    return Picture(figure, words)
