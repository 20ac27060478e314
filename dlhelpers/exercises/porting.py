"""Exercises on moving a network to PyTorch's layout, and back."""

import re
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import porting
from dlhelpers.reference.arrays import Array
from dlhelpers.reference.porting import State

from .advice import TEACH_FLAT_ARRAYS, TEACH_ROWS_AND_COLUMNS, TEACH_ROWS_RECEIVE
from .samples import architectures, different_sizes, random_parameters
from .shared_mistakes import LAYER_MISSING

_TEACH_POSITIONS = (
    "Print an nn.Sequential, and write our layer numbers beside its positions (lesson 12, The "
    "same network)."
)
_WHY_POSITIONS = (
    "PyTorch numbers the parts of a Sequential from 0, and each ReLU takes up a position too, "
    "though it has no parameters. Write down the positions of layers 1, 2 and 3, and find the rule."
)


def _parameter_cases(rng: Generator) -> list[Case]:
    return [
        Case((random_parameters(rng, dims),), about=f"layer sizes {dims}")
        for dims in [*architectures(rng), [*different_sizes(rng, 2), 1]]
    ]


def _state_cases(rng: Generator) -> list[Case]:
    return [
        Case((porting.to_torch_layout(*case.args),), about=case.about)
        for case in _parameter_cases(rng)
    ]


def _misshapen(*parts: str) -> Test:
    """An array with one of these in its name has the wrong shape."""
    return lambda e: e.faulty("shape") and e.fault and any(p in e.fault.name for p in parts)


def _misnumbered(e: Evidence) -> bool:
    """The keys have the right form, and the wrong numbers."""
    if e.fault and e.faulty("stray"):
        return not any(re.search(r"{|\d\.0\b", key) for key in e.fault.got)
    return e.raised("KeyError", r"^'-?\d+\.(weight|bias)")


_TRANSPOSED = Mistake(
    "weights-transposed",
    lambda e: (
        _misshapen("weight", "W")(e)
        and e.fault
        and np.shape(e.fault.got) == np.shape(e.fault.want)[::-1]
    ),
    "The data are transposed in PyTorch, but the weights are not: there too, each unit has a row.",
    teach=TEACH_ROWS_RECEIVE,
)


register(
    Exercise(
        porting.to_torch_layout,
        _parameter_cases,
        returns=("state",),
        hints=(
            "Layers 1, 2 and 3 sit at the positions 0, 2 and 4. Where does layer l sit?",
            "An nn.Linear's weight has the shape of our W. Its bias is flat.",
            'Loop over l, and make the keys with f"{position}.weight" and f"{position}.bias". '
            "ravel() makes an array flat.",
        ),
        mistakes=(
            Mistake(
                "wrong-key",
                _misnumbered,
                f'A key is a position and then ".weight" or ".bias". {_WHY_POSITIONS}',
                teach=_TEACH_POSITIONS,
            ),
            _TRANSPOSED,
            Mistake(
                "squeezed-away",
                lambda e: e.faulty("shape") and e.fault and np.ndim(e.fault.got) == 0,
                "A layer of one unit still needs a flat array. squeeze drops every axis of size 1, "
                "which leaves that bias with none.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            Mistake(
                "bias-shape",
                _misshapen("bias"),
                "PyTorch keeps a bias flat, with one axis, so that it is added to each row.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            LAYER_MISSING,
        ),
        teach="Print a model's state_dict beside the course's parameters, and pair them up.",
        explanation=(
            "Positions count from 0, and every other one is a ReLU, so layer $l$ sits at "
            "$2(l - 1)$. It is tempting to transpose the weights along with the data, but PyTorch "
            "stores them just as we do, and transposes them when it multiplies. Only the biases "
            "change shape: a flat array is broadcast as a row, which is right when each example "
            "is a row."
        ),
    )
)

register(
    Exercise(
        porting.from_torch_layout,
        _state_cases,
        returns=("parameters",),
        hints=(
            "This is the loop of to_torch_layout, with the two sides of each assignment exchanged.",
            "state holds two entries for each layer. reshape(-1, 1) makes a flat array a column.",
        ),
        mistakes=(
            Mistake("wrong-key", _misnumbered, _WHY_POSITIONS, teach=_TEACH_POSITIONS),
            _TRANSPOSED,
            Mistake(
                "bias-shape",
                _misshapen("b"),
                "Our examples are columns, so b must be a column too. .T does nothing to a flat "
                "array.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            LAYER_MISSING,
        ),
        teach="Send one layer's parameters to PyTorch's layout and back, printing each shape.",
        explanation=(
            "The same pairs of names serve in both directions, and the weights again need no "
            "change. The bias must be stood up as a column. Left flat, it would be broadcast as "
            "a row, which is the silent bug of lesson 2."
        ),
    )
)


def _port_cases(rng: Generator) -> list[Case]:
    """In each, some logits are positive and some negative."""
    cases = []
    for depth in (3, 1, 2, 4):
        *dims, m = different_sizes(rng, depth + 2)
        while True:
            X = rng.normal(size=(dims[0], m))
            state = porting.to_torch_layout(random_parameters(rng, dims))
            logits = porting.repaired_port(X, state)
            if logits.min() < -0.1 and logits.max() > 0.1 and logits.std(axis=0).min() > 0.01:
                break
        sizes = {f"n[{l}]": n for l, n in enumerate(dims)} | {"m": m}
        cases.append(Case((X, state), sizes, f"layer sizes {dims}, m = {m}"))
    return cases


def _relu(Z: Array) -> Array:
    return np.maximum(0, Z)


def _reshaped(X: Array, state: State) -> Array:
    """The logits when X is reshaped, and not transposed."""
    return porting.repaired_port(X.reshape(X.shape[::-1]).T, state)


def _then(last: Callable[[Array], Array]) -> Test:
    return gives("logits", lambda X, state: last(porting.repaired_port(X, state)))


def _without_relu(X: Array, state: State) -> Array:
    A = X.T
    for position in range(0, len(state), 2):
        A = A @ state[f"{position}.weight"].T + state[f"{position}.bias"]
    return A


register(
    Exercise(
        porting.repaired_port,
        _port_cases,
        returns=("logits",),
        hints=(
            "One bug is before the loop, and one is at its end. The line that computes Z is right.",
            "Make a 2 × 3 array of six different numbers, and try the first line on it. Is each "
            "row of the result one of its columns?",
            "A logit below 0 means that 'no' is the likelier answer. Can the suspect ever return "
            "one? Compare its last step with the last part of the model.",
        ),
        mistakes=(
            Mistake(
                "reshape-for-transpose",
                gives("logits", _reshaped, lambda X, state: _relu(_reshaped(X, state))),
                "reshape gives the right shape, but it only cuts the same run of numbers into "
                "new lengths. Each row then mixes the pixels of several examples.",
                teach="Reshape a 2 × 3 array to 3 × 2, and show it beside its transpose.",
            ),
            Mistake(
                "relu-on-output",
                _then(_relu),
                "The examples are in order now, and one bug is left: no logit is ever negative. "
                "The model has a ReLU between each two layers. Count how many you apply.",
            ),
            Mistake(
                "probabilities-for-logits",
                _then(lambda Z: 1 / (1 + np.exp(-Z))),
                "Those are the probabilities. The PyTorch model stops at the logits, and leaves "
                "the sigmoid to its loss.",
            ),
            Mistake(
                "activation-skipped",
                gives("logits", _without_relu),
                "Now no layer has a ReLU, and the network is linear. The hidden layers need it.",
            ),
            Mistake(
                "examples-as-columns",
                _then(np.transpose),
                "The numbers are right, in this course's layout. PyTorch's has a row for each "
                "example.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "product-order",
                raised("ValueError", "mismatch in its core dimension|not aligned"),
                "The sizes in a product don't fit. X arrives as (n[0], m), each A should be "
                "(m, n[l]), and each weight is (n[l], n[l-1]).",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
        ),
        teach=(
            "Run a port and its original on the same few examples, and compare them layer by layer."
        ),
        explanation=(
            "`reshape` keeps the numbers in their order and only cuts them into new rows, so it "
            "scrambles the examples, while a transpose keeps each one whole. The second bug "
            "applies ReLU after the last layer too, which wipes out every negative logit, so the "
            "network could never say no. Both give the right shape, and that is why a port is "
            "tested on its numbers."
        ),
    )
)
