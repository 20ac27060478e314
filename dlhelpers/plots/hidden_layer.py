"""What a hidden layer draws: curves from ramps, and fences from creases."""

from collections.abc import Mapping

import numpy as np

from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.forward import L_model_forward

from .picture import BLUE, GREY, INK, ORANGE, Picture, panels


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


def fence(X: Array, Y: Array, parameters: Parameters) -> Picture:
    """A network's boundary among points in the plane, and the sums that its output unit forms."""
    figure, (plane, sums) = panels(2, width=7, height=3.2)
    Z = L_model_forward(X, parameters)[1][-1][1]
    bins = np.histogram_bin_edges(Z, 40).tolist()
    for label, name, colour, marker in ((1, "yes", BLUE, "o"), (0, "no", ORANGE, "s")):
        chosen = Y[0] == label
        plane.scatter(X[0, chosen], X[1, chosen], s=9, color=colour, marker=marker, label=name)
        sums.hist(Z[0, chosen], bins, color=colour)
    steps = np.linspace(-1.1, 1.1, 150)
    grid = np.array(np.meshgrid(steps, steps)).reshape(2, -1)
    Z_grid = L_model_forward(grid, parameters)[1][-1][1].reshape(len(steps), -1)
    plane.contour(steps, steps, Z_grid, [0], colors=INK)
    plane.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    sums.axvline(0, color=GREY)
    sums.set(xlabel="the output unit's sum, z", ylabel="points")
    figure.legend(frameon=False, loc="outside right upper")
    right = np.mean((Z > 0) == Y)
    return Picture(
        figure,
        "Left: the points, and the line on which the network says 0.5. Right: the same points as "
        f"the output unit scores them, with yes above 0. It gets {right:.0%} right.",
    )
