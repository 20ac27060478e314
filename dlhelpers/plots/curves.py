"""Functions of one number: activations, their slopes, the loss, and what a network draws."""

from collections.abc import Mapping

import numpy as np

from dlhelpers.reference.activation_table import activation_named
from dlhelpers.reference.arrays import Array

from .picture import BLUE, GREY, LINE_STYLES, Picture, panels


def activations(*names: str) -> Picture:
    z = np.linspace(-5, 5, 401)
    figure, axes = panels(len(names), width=min(8.5, 3.3 * len(names)), height=2.3)
    for ax, name in zip(axes, names, strict=True):
        ax.axhline(0, color=GREY, linewidth=0.6)
        ax.plot(z, activation_named(name).forward(z), color=BLUE, linewidth=2)
        ax.set(title=name, xlabel="z", ylabel="g(z)")
    curves = "; ".join(activation_named(name).curve for name in names)
    return Picture(figure, f"From left to right: {curves}.")


def slopes() -> Picture:
    z = np.r_[np.linspace(-6, -0.01, 300), np.nan, np.linspace(0.01, 6, 300)]  # a gap at the jump
    figure, axes = panels(2, width=7, height=2.4, sharey=True)
    for ax, name in zip(axes, ("sigmoid", "relu"), strict=True):
        slope = activation_named(name).backward(np.ones_like(z), z)
        ax.plot(z, slope, color=BLUE, linewidth=2)
        ax.set(title=f"slope of {name}", xlabel="z", ylabel="g′(z)")
    return Picture(
        figure,
        "The sigmoid's slope peaks at 0.25, at z = 0, and fades on both sides. ReLU's slope is 0 "
        "for negative z and 1 for positive z.",
    )


def losses() -> Picture:
    a = np.linspace(0.005, 0.995, 300)
    figure, (ax,) = panels(width=5.5, height=2.7)
    ax.plot(a, -np.log(a), label="label 1:  −log(a)", **LINE_STYLES[0])
    ax.plot(a, -np.log(1 - a), label="label 0:  −log(1 − a)", **LINE_STYLES[1])
    ax.set(xlabel="a, the predicted probability of label 1", ylabel="loss")
    ax.legend(frameon=False, loc="upper center")
    return Picture(
        figure,
        "The loss is near 0 for a confident right answer, and grows without limit for a confident "
        "wrong one. The two curves cross at a = 0.5.",
    )


def network_outputs(x: Array, outputs: Mapping[str, Array], what: str = "networks") -> Picture:
    """One panel for each network: its output over a row of inputs."""
    figure, axes = panels(len(outputs), height=2.5)
    for ax, (name, output) in zip(axes, outputs.items(), strict=True):
        ax.plot(x.ravel(), output.ravel(), color=BLUE, linewidth=2)
        ax.set(title=name, xlabel="input x", ylabel="output")
    return Picture(figure, f"Output against input, for {what}: {'; '.join(outputs)}.")


def nudge_errors(epsilons: Array, errors: list[float]) -> Picture:
    figure, (ax,) = panels(width=5.5, height=2.8)
    ax.loglog(epsilons, errors, marker="o", color=BLUE)
    ax.set(xlabel="ε, the size of the nudge", ylabel="error of the measured slope")
    ax.invert_xaxis()
    ax.text(0.14, 0.9, "the curve bends", transform=ax.transAxes)
    ax.text(0.84, 0.9, "rounding", transform=ax.transAxes, ha="right")
    best = epsilons[np.argmin(errors)]
    return Picture(
        figure,
        "The error as ε shrinks, from left to right, both on logarithmic scales. It is least near "
        f"ε = {best:.0e}.",
    )
