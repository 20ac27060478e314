"""What a hidden layer draws: curves from ramps, and fences from creases."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes

from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.forward import L_model_forward

from .picture import BLUE, GREY, INK, ORANGE, Picture, panels

CLASSES = ((1, "yes", BLUE, "o"), (0, "no", ORANGE, "s"))


def curve_fits(x: Array, target: Array, outputs: Mapping[str, Array]) -> Picture:
    """One panel for each network: its output over a row of inputs, on top of the target."""
    figure, axes = panels(len(outputs), width=7.5, height=2.4, sharey=True)
    gaps = []
    for ax, (name, output) in zip(axes, outputs.items(), strict=True):
        ax.plot(x.ravel(), target.ravel(), color=INK, linestyle="--", linewidth=1)
        ax.plot(x.ravel(), output.ravel(), color=BLUE, linewidth=2)
        ax.set(title=name, xlabel="input x")
        gaps.append(f"{np.abs(output - target).max():.2f} with {name}")
    axes[0].set_ylabel("output")
    return Picture(figure, f"The target is dashed. The largest gap is {', '.join(gaps)}.")


def fence(X: Array, Y: Array, network: Callable[[], Parameters] | None) -> Picture:
    """The boundary of the network that a learner's function returns, and its output unit's sums.

    It is drawn right or wrong. Until it can be run, there are only the points.
    """
    steps = np.linspace(-1.1, 1.1, 150)
    grid = np.array(np.meshgrid(steps, steps)).reshape(2, -1)
    if network is None:
        return _unfenced(X, Y)
    try:
        parameters = {name: np.asarray(array, float) for name, array in network().items()}
        Z, Z_grid = _output_sums(X, parameters), _output_sums(grid, parameters)
    except Exception:  # the check above the figure says what is wrong
        return _unfenced(X, Y)

    figure, (plane, sums) = panels(2, width=7, height=3.2)
    _draw_points(plane, X, Y)
    if Z_grid.min() < 0 < Z_grid.max():
        plane.contour(steps, steps, Z_grid.reshape(len(steps), -1), [0], colors=INK)
    bins = np.histogram_bin_edges(Z, 40).tolist()
    for label, _, colour, _ in CLASSES:
        sums.hist(Z[Y[0] == label], bins, color=colour, alpha=0.8)
    sums.axvline(0, color=GREY)
    sums.set(xlabel="the output unit's sum, z", ylabel="points")
    figure.legend(frameon=False, loc="outside right upper")
    return Picture(
        figure,
        "Left: the points, and the line on which your network says 0.5. Right: the same points as "
        "the output unit scores them, with yes above 0. "
        f"It gets {np.sum((Z > 0) == Y[0])} of the {len(Z)} right.",
    )


def _unfenced(X: Array, Y: Array) -> Picture:
    figure, (plane,) = panels(width=4.2, height=3.2)
    _draw_points(plane, X, Y)
    figure.legend(frameon=False, loc="outside right upper")
    return Picture(figure, "The disc and the ring. Your fence appears once your network runs.")


def _draw_points(ax: Axes, X: Array, Y: Array) -> None:
    for label, name, colour, marker in CLASSES:
        chosen = Y[0] == label
        ax.scatter(X[0, chosen], X[1, chosen], s=9, color=colour, marker=marker, label=name)
    ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")


def _output_sums(X: Array, parameters: Parameters) -> Array:
    _, caches = L_model_forward(X, parameters)
    _, Z = caches[-1]
    return np.asarray_chkfinite(Z).reshape(X.shape[1])
