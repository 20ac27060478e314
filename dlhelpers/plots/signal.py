"""What one layer does to the size of a signal."""

import numpy as np

from dlhelpers.reference.arrays import Array, root_mean_square

from .picture import BLUE, ORANGE, Picture, panels


def one_layer(A_in: Array, Z: Array, A_out: Array) -> Picture:
    """Histograms of a ReLU layer's inputs, sums and activations, on one scale."""
    stages = {"inputs": A_in, "sums": Z, "activations": A_out}
    figure, axes = panels(3, width=8, height=2.5, sharex=True, sharey=True)
    reach = 3.2 * max(root_mean_square(values) for values in stages.values())
    bins = np.linspace(-reach, reach, 33).tolist()  # with an edge at 0
    squares = []
    for ax, (name, values) in zip(axes, stages.items(), strict=True):
        groups = [values[values > 0], values[values <= 0]]
        shares = [np.full(group.size, 1 / values.size) for group in groups]
        ax.hist(groups, bins, weights=shares, stacked=True, color=[ORANGE, BLUE])
        square = f"{np.mean(values**2):.2f}"
        ax.set_title(f"The {name}\naverage square {square}", size=11)
        ax.set_xlabel("value")
        squares.append(f"{square} for the {name}")
    axes[0].set_ylabel("share of the values")
    return Picture(
        figure,
        "How the values are spread, with the positive ones in orange. ReLU piles the negative sums "
        f"up at 0. The average square is {', '.join(squares)}.",
    )
