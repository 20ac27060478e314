"""The course's network in PyTorch's layout, where examples are rows. None of it needs PyTorch."""

from collections.abc import Mapping

import numpy as np

from . import requirements as must
from .arrays import Array, Parameters
from .exporting import requires

State = dict[str, Array]


@requires(must.require_parameters)
def to_torch_layout(parameters: Parameters) -> State:
    """Give "W1", "b1" ... "WL", "bL" the names and shapes that PyTorch uses.

    The model is an nn.Sequential of L nn.Linear layers, with an nn.ReLU between
    each two. Returns a dictionary of NumPy arrays, with keys like "0.weight".
    """
    state = {}
    for l in range(1, len(parameters) // 2 + 1):
        position = 2 * (l - 1)
        state[f"{position}.weight"] = parameters[f"W{l}"]
        state[f"{position}.bias"] = parameters[f"b{l}"].ravel()
    return state


def _state(state: State) -> list[int]:
    """Require the weights and biases of layers that chain. Returns the layer sizes."""
    if not isinstance(state, Mapping):
        raise TypeError(f"state should be a dict, and is a {type(state).__name__}.")
    positions = range(0, max(1, len(state)), 2)
    keys = [f"{position}.{kind}" for position in positions for kind in ("weight", "bias")]
    if set(state) != set(keys):
        raise ValueError(f"state has the keys {list(state)}, and should have {keys}.")
    sizes = [must.require_shape("0.weight", state["0.weight"], "n[1], n[0]", None, None)[1]]
    for position in positions:
        weight, bias = f"{position}.weight", f"{position}.bias"
        n, _ = must.require_shape(weight, state[weight], "n[l], n[l-1]", None, sizes[-1])
        must.require_shape(bias, state[bias], "n[l]", n)
        sizes.append(n)
    return sizes


@requires(_state)
def from_torch_layout(state: State) -> Parameters:
    """Undo to_torch_layout. Returns a dictionary with "W1", "b1" ... "WL", "bL"."""
    parameters = {}
    for l in range(1, len(state) // 2 + 1):
        position = 2 * (l - 1)
        parameters[f"W{l}"] = state[f"{position}.weight"]
        parameters[f"b{l}"] = state[f"{position}.bias"].reshape(-1, 1)
    return parameters


def _inputs(X: Array, state: State) -> None:
    must.require_shape("X", X, "n[0], m", _state(state)[0], None)


@requires(_inputs)
def repaired_port(X: Array, state: State) -> Array:
    """Compute what the PyTorch model computes, with examples as rows.

    X is in this course's layout, (n0, m), and state is in PyTorch's. Returns
    the logits, (m, nL).
    """
    A = X.T
    for position in range(0, len(state), 2):
        Z: Array = A @ state[f"{position}.weight"].T + state[f"{position}.bias"]
        A = np.maximum(0, Z)
    return Z
