"""What training did: costs, and the sizes of signals and gradients."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from dlhelpers.reference.arrays import Array, Gradients, root_mean_square

from .picture import LINE_STYLES, Picture, panels

Curves = Mapping[str, Sequence[float]]


def _draw_costs(ax: Axes, curves: Curves) -> str:
    """Returns where the curves end, in words."""
    for (name, costs), style in zip(curves.items(), cycle(LINE_STYLES)):
        ax.plot(costs, label=name, linewidth=1.8, **style)
    ax.set(xlabel="iteration", ylabel="cost")
    ax.set_ylim(0, min(ax.get_ylim()[1], 1.75 * max(c[0] for c in curves.values() if len(c))))
    ends = {name: costs[-1] for name, costs in curves.items() if len(costs)}
    return ", ".join(f"{end:.3f} ({name})" if name else f"{end:.3f}" for name, end in ends.items())


def costs(values: Sequence[float] | Curves, iterations: int | None = None) -> Picture:
    """One cost curve, or several by name.

    A loop may keep only some of its costs. So the axis counts iterations only if you say how
    many there were, and there is a cost for each.
    """
    curves = values if isinstance(values, Mapping) else {"": values}
    if not any(len(curve) for curve in curves.values()):
        raise ValueError("There are no costs to draw.")
    figure, (ax,) = panels(width=7, height=2.9)
    words = _draw_costs(ax, curves)
    if isinstance(values, Mapping):
        figure.legend(frameon=False, loc="outside right upper")
    kept = max(len(curve) for curve in curves.values())
    if kept == iterations:
        return Picture(figure, f"The cost at each iteration. It ends at {words}.")
    ax.set_xlabel("position in the list of costs")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    during = f" in {iterations:,} iterations" if iterations else ""
    return Picture(figure, f"The {kept:,} costs recorded{during}, in order, ending at {words}.")


def learning_curves(
    training: Mapping[int, float], validation: Mapping[int, float], unit: str
) -> Picture:
    """The training and the validation cost, each by the number of iterations or epochs."""
    figure, (ax,) = panels(width=6.2, height=2.9)
    for name, curve, style in zip(
        ("training", "validation"), (training, validation), LINE_STYLES, strict=False
    ):
        ax.plot(list(curve), list(curve.values()), label=name, linewidth=1.8, **style)
    ax.set(xlabel=unit, ylabel="cost")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.set_ylim(bottom=0)
    ax.legend(frameon=False)
    best, last = min(validation, key=lambda when: validation[when]), max(validation)
    words = f"ends at its lowest, {validation[last]:.3f}"
    if best != last:
        words = f"is lowest, {validation[best]:.3f}, at {unit} {best}"
        words += f", and ends at {validation[last]:.3f}"
    return Picture(
        figure,
        f"The training cost ends at {training[max(training)]:.3f}. The validation cost {words}.",
    )


def cost_panels(groups: Mapping[str, Curves]) -> Picture:
    """One panel for each group of cost curves, all on one scale."""
    figure, axes = panels(len(groups), height=3.0)
    words = []
    for ax, (title, curves) in zip(axes, groups.items(), strict=True):
        words.append(f"{title}: it ends at {_draw_costs(ax, curves)}.")
        ax.set_title(title, size=11)
    highest = max(max(costs) for curves in groups.values() for costs in curves.values())
    for ax in axes:
        ax.set_ylim(0, 1.05 * min(highest, 1.2))
    figure.legend(
        *axes[0].get_legend_handles_labels(), frameon=False, loc="outside lower center", ncols=4
    )
    return Picture(figure, f"The cost at each iteration. {' '.join(words)}")


def layer_sizes(activations: Mapping[str, list[Array]], grads: Mapping[str, Gradients]) -> Picture:
    """The typical entry of each layer's Z and dW, for each named network."""
    return sizes_by_start({name: [(activations[name], grads[name])] for name in activations})


def sizes_by_start(passes: Mapping[str, Sequence[tuple[list[Array], Gradients]]]) -> Picture:
    """As layer_sizes, with several passes under each name: a line for each, and their median."""
    figure, axes = panels(2, height=3.0)
    words = []
    for (name, runs), style in zip(passes.items(), cycle(LINE_STYLES)):
        layers = range(1, len(runs[0][0]) + 1)
        forward = np.array([[root_mean_square(Z) for Z in Zs] for Zs, _ in runs])
        backward = np.array(
            [[root_mean_square(grads[f"dW{l}"]) for l in layers] for _, grads in runs]
        )
        for ax, sizes in zip(axes, (forward, backward), strict=True):
            ax.semilogy(layers, sizes.T, color=style["color"], linewidth=0.6, alpha=0.5)
            ax.semilogy(layers, np.median(sizes, axis=0), marker="o", label=name, **style)
        Z, dW = np.median(forward, axis=0), np.median(backward, axis=0)
        words.append(
            f"{name}: Z goes from {Z[0]:.1g} in the first layer to {Z[-1]:.1g} in the last, and "
            f"dW lies between {dW.min():.1g} and {dW.max():.1g}."
        )
    for ax, symbol in zip(axes, ("Z", "dW"), strict=True):
        ax.set(xlabel="layer", ylabel=f"typical entry of {symbol}")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes[0].legend(frameon=False)
    key = "Root mean squares, on logarithmic scales. The dots are the median of the starts."
    return Picture(figure, f"{key} {' '.join(words)}")
