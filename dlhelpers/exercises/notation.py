"""Exercises on reading and counting a network."""

from itertools import pairwise

from numpy.random import Generator

from dlhelpers.checking.evidence import Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import notation

from .advice import (
    TEACH_ACTIVATIONS,
    TEACH_BIASES,
    TEACH_FORWARD_LOOP,
    TEACH_LAYER_LOOP,
    TEACH_NUMBERING,
    TEACH_ROWS_RECEIVE,
)
from .samples import architectures, no_arguments


def _sizes(rng: Generator) -> list[Case]:
    return [Case((dims,)) for dims in architectures(rng)]


def _weights(dims: list[int]) -> int:
    return sum(a * b for a, b in pairwise(dims))


def _wrong(name: str) -> Test:
    return lambda e: e.faulty("value") and e.fault and e.fault.name == name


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
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "omits-output",
                gives("L", lambda dims: len(dims) - 2),
                "That is the number of hidden layers. L counts every layer that has parameters, "
                "and the output layer has them too.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "output-as-hidden",
                gives("hidden_layers", lambda dims: len(dims) - 1),
                "The output layer is not hidden: the labels say what it should produce.",
                teach=TEACH_NUMBERING,
            ),
        ),
        teach=(
            "Number the layers of a diagram aloud, from the input as layer 0, and mark those that "
            "have parameters."
        ),
        explanation=(
            r"The list has a size for each of the layers $0, 1, \dots, L$, so it is one longer "
            "than $L$. The input is where people slip: it is drawn like a layer, but it computes "
            "nothing and has no parameters, so it is not counted. Of the $L$ layers that remain, "
            "the last is the output, which leaves $L - 1$ hidden ones."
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
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "indices-swapped",
                gives("weight", lambda: (2, 4, 1)),
                "i and j have changed places. The row, i, is the unit that receives.",
                teach=TEACH_ROWS_RECEIVE,
            ),
            Mistake(
                "misread-depth",
                _wrong("L"),
                "L counts the hidden layers and the output layer.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "misread-sizes",
                _wrong("layer_dims"),
                "List the units of every column, starting with the input.",
            ),
            Mistake(
                "misread-activation",
                _wrong("g2"),
                "The input is layer 0 and has no activation, so count on from there.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "misread-weight",
                _wrong("weight"),
                "A weight belongs to the layer that it leads into. Count from 1.",
                teach=TEACH_ROWS_RECEIVE,
            ),
        ),
        teach=(
            "Take one diagram, number its columns from 0, and name a few of its arrows as (l, i, "
            "j) together."
        ),
        explanation=(
            "Number the columns from 0, and everything else can be read off: $L$ is the last "
            "number, and $g^{[2]}$ is the activation of column 2. A weight belongs to the layer "
            "that it leads *into*, and in $W^{[l]}_{ij}$ the row $i$ is the unit that receives "
            "while the column $j$ is the one that sends. That is the reverse of the order in "
            "which your eye follows the arrow, which is why the two are so often swapped."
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
                teach=TEACH_ROWS_RECEIVE,
            ),
            Mistake(
                "bias-missing",
                gives("z", lambda: {"z1": [-1, 7], "z2": [-8]}),
                "The weighted sum is right, but each unit then adds its bias.",
                teach=TEACH_BIASES,
            ),
            Mistake(
                "stale-activation",
                gives("z", lambda: {"z2": [-10]}),
                "Layer 2 was given z1. What a layer passes on is its activation, a1.",
                teach=TEACH_FORWARD_LOOP,
            ),
            Mistake(
                "weighted-sum",
                _wrong("z1"),
                "Each entry is one row of W[1] times x, plus that unit's bias.",
            ),
            Mistake(
                "relu-by-hand",
                _wrong("a1"),
                "ReLU keeps positive entries and turns negative ones into 0.",
            ),
            Mistake("weighted-sum", _wrong("z2"), "Multiply the row W[2] by a1, and add the bias."),
            Mistake(
                "wrong-activation",
                _wrong("a2"),
                "Look at g[2]: this layer does not use ReLU.",
                teach=TEACH_ACTIVATIONS,
            ),
        ),
        teach=(
            "Work one input through a two-layer network on the board, writing z and a separately "
            "for each layer."
        ),
        explanation=(
            "Each unit takes its own *row* of $W$, multiplies it by the layer's input entry by "
            "entry, adds up, and adds its bias. ReLU then turns $z^{[1]} = (-1, 4)$ into "
            "$a^{[1]} = (0, 4)$, and it is $a^{[1]}$, not $z^{[1]}$, that layer 2 reads. The "
            "output is linear, so $-7$ stays $-7$: don't apply ReLU there out of habit."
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
                teach=TEACH_BIASES,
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
                teach=TEACH_BIASES,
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
                teach=TEACH_LAYER_LOOP,
            ),
            Mistake(
                "counts-input",
                gives("", lambda dims: notation.count_parameters([dims[-1], *dims])),
                "The loop starts at layer 0, where layer_dims[l - 1] wraps round to the last "
                "entry. The input has no parameters.",
                teach=TEACH_NUMBERING,
            ),
        ),
        teach=(
            "Count one unit's weights and bias, then one layer's, and only then add up the layers."
        ),
        explanation=(
            "A unit of layer $l$ has one weight for each of its $n^{[l-1]}$ inputs, and one bias, "
            "so the layer has $n^{[l]} n^{[l-1]} + n^{[l]}$ parameters. The loop starts at 1 "
            "because the input has none. Starting at 0 raises no error, since `layer_dims[-1]` "
            "quietly gives the last size, and the total is simply wrong."
        ),
    )
)
