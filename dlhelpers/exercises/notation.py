"""Exercises on reading and counting a network."""

from itertools import pairwise

from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import notation

from .samples import architectures


def _sizes(rng: Generator) -> list[Case]:
    return [Case((dims,)) for dims in architectures(rng)]


def no_arguments(_: Generator) -> list[Case]:
    return [Case(())]


def _weights(dims: list[int]) -> int:
    return sum(a * b for a, b in pairwise(dims))


def _wrong(name: str, why: str) -> Mistake:
    def seen(e: Evidence) -> bool:
        return e.faulty("value") and e.fault is not None and e.fault.name == name

    return Mistake(None, seen, why)


register(
    Exercise(
        notation.count_layers,
        _sizes,
        returns=("L", "hidden_layers"),
        hints=(
            "Take [4, 5, 3, 1] and say which entry is the input, which are hidden, and which is "
            "the output.",
            "The list has one entry for each of the layers 0, 1, ..., L. So how long is it?",
            "L is one less than the length of the list, and one of those L layers is not hidden.",
        ),
        mistakes=(
            Mistake(
                "counts-input",
                gives("L", len),
                "The input was counted as a layer. It computes nothing and has no parameters, "
                "so it is layer 0 and L leaves it out.",
            ),
            Mistake(
                "omits-output",
                gives("L", lambda dims: len(dims) - 2),
                "That is the number of hidden layers. L counts every layer that has parameters, "
                "and the output layer has them too.",
            ),
            Mistake(
                "output-as-hidden",
                gives("hidden_layers", lambda dims: len(dims) - 1),
                "The output layer is not hidden: the labels say what it should produce.",
            ),
        ),
    )
)

register(
    Exercise(
        notation.read_diagram,
        no_arguments,
        returns=("description",),
        hints=(
            "Write 0 under the leftmost column, and number the others from there.",
            "The dictionary looks like this one, which describes another network: "
            '{"L": 2, "layer_dims": [3, 4, 1], "g2": "sigmoid", "weight": (1, 2, 3)}.',
            "For the thick connection, l and i describe the unit on its right, and j the unit "
            "on its left. Count units from the top, starting at 1.",
        ),
        mistakes=(
            Mistake(
                "counts-input",
                gives("L", lambda: 4),
                "That counts every column. The input is layer 0, and L leaves it out.",
            ),
            Mistake(
                "indices-swapped",
                gives("weight", lambda: (2, 4, 1)),
                "i and j have changed places. The row, i, is the unit that receives.",
            ),
            _wrong("L", "L counts the hidden layers and the output layer."),
            _wrong("layer_dims", "List the units of every column, starting with the input."),
            _wrong("g2", "The input is layer 0 and has no activation, so count on from there."),
            _wrong("weight", "A weight belongs to the layer that it leads into. Count from 1."),
        ),
    )
)

register(
    Exercise(
        notation.trace_by_hand,
        no_arguments,
        returns=("values",),
        hints=(
            "Follow the worked example line by line, with the new x. Row i of W belongs to unit i.",
            "The first entry of z1 is 2·1 + (-1)·3 + 0. ReLU then replaces negative entries by 0.",
            "z2 is computed from a1, not from z1. The output's activation is linear, so it "
            "changes nothing.",
        ),
        mistakes=(
            Mistake(
                "weights-transposed",
                gives("z", lambda: {"z1": [5, 2]}),
                "That uses the columns of W. A unit's weights are a row.",
            ),
            Mistake(
                "bias-missing",
                gives("z", lambda: {"z1": [-1, 7], "z2": [-8]}),
                "The weighted sum is right, but each unit then adds its bias.",
            ),
            Mistake(
                "stale-activation",
                gives("z", lambda: {"z2": [-10]}),
                "Layer 2 was given z1. What a layer passes on is its activation, a1.",
            ),
            _wrong("z1", "Each entry is one row of W[1] times x, plus that unit's bias."),
            _wrong("a1", "ReLU keeps positive entries and turns negative ones into 0."),
            _wrong("z2", "Multiply the row W[2] by a1, and add the bias."),
            _wrong("a2", "Look at g[2]: this layer does not use ReLU."),
        ),
    )
)

register(
    Exercise(
        notation.count_parameters,
        _sizes,
        returns=("the count",),
        hints=(
            "Count one layer first: how many weights does each unit have, and how many biases?",
            "Layer l has n[l] units, each with n[l-1] weights and one bias.",
            "Loop over l in range(1, len(layer_dims)), and add up that count, using "
            "layer_dims[l] and layer_dims[l - 1].",
        ),
        mistakes=(
            Mistake(
                "bias-missing",
                gives("", _weights),
                "That is the number of weights. Each unit also has a bias.",
            ),
            Mistake(
                "bias-count",
                gives(
                    "",
                    lambda dims: _weights(dims) + len(dims) - 1,
                    lambda dims: _weights(dims) + sum(dims),
                    lambda dims: _weights(dims) + sum(dims[:-1]),
                ),
                "The weights are right and the biases are not. There is one bias for each unit "
                "that computes something, so the input has none.",
            ),
            Mistake(
                "skips-layer",
                gives(
                    "",
                    lambda dims: notation.count_parameters(dims[:-1]),
                    lambda dims: notation.count_parameters(dims[1:]),
                    lambda dims: notation.count_parameters(dims[:2]),
                    lambda dims: notation.count_parameters(dims[-2:]),
                ),
                "Some layers are left out. Check that the loop covers 1 to L, that it adds to "
                "the total, and that return comes after it.",
            ),
            Mistake(
                "counts-input",
                gives("", lambda dims: notation.count_parameters([dims[-1], *dims])),
                "The loop starts at layer 0, where layer_dims[l - 1] wraps round to the last "
                "entry. The input has no parameters.",
            ),
        ),
    )
)
