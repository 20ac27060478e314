"""What a wrong construction computes, as lines of text for its feedback."""

import numpy as np

from dlhelpers.reference.arrays import Array, Parameters

MOST_INPUTS = 8
MOST_VALUES = 8  # of one layer
MOST_BITS = 12


def beside_target(X: Array, got: Array, want: Array, right: Array) -> str:
    """A table of a few inputs, among them the first on which the network is wrong."""
    rows = [("input", "yours", "wanted", "")]
    for k in _telling_inputs(X, first_wrong=int(np.argmin(right))):
        mark = "✓" if right[k] else "✗"
        rows.append((_listed(X[:, k], MOST_BITS), _number(got[k]), _number(want[k]), mark))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.rjust, row, widths)).rstrip() for row in rows)


def trace(parameters: Parameters, x: Array) -> str:
    """Each layer's values for the one input x, (n0, 1)."""
    lines = [f"Layer by layer, on the input {_listed(x, MOST_BITS)}:"]
    L, a = len(parameters) // 2, x
    for l in range(1, L + 1):
        with np.errstate(all="ignore"):
            z = parameters[f"W{l}"] @ a + parameters[f"b{l}"]
        a = np.maximum(0, z)
        if l < L:
            lines.append(f"z{l} = {_listed(z, MOST_VALUES)}   a{l} = {_listed(a, MOST_VALUES)}")
        else:
            lines.append(f"z{l} = {_listed(z, MOST_VALUES)}, the output")
    return "\n".join(lines)


def _telling_inputs(X: Array, first_wrong: int) -> list[int]:
    """The failure and its neighbours. Of many patterns of bits, one for each number of ones."""
    inputs = list(range(X.shape[1]))
    if len(X) > 1 and len(inputs) > MOST_INPUTS:
        ones = X.sum(axis=0)
        inputs = [int(k) for k in np.unique(ones, return_index=True)[1]]
        inputs = [first_wrong if ones[k] == ones[first_wrong] else k for k in inputs]
    start = max(0, min(inputs.index(first_wrong) - 2, len(inputs) - MOST_INPUTS))
    return inputs[start : start + MOST_INPUTS]


def _number(value: float) -> str:
    return f"{round(float(value), 6) + 0.0:.5g}"  # adding 0 turns -0 into 0


def _listed(values: Array, most: int) -> str:
    shown = [_number(value) for value in values.ravel()[:most]]
    if values.size > most:
        shown.append("...")
    return shown[0] if values.size == 1 else f"({', '.join(shown)})"
