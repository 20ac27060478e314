"""Exercises on shapes."""

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import dimensions

from .advice import (
    TEACH_AVERAGING,
    TEACH_BIASES,
    TEACH_BRACKETS,
    TEACH_FLAT_ARRAYS,
    TEACH_NUMBERING,
    TEACH_PRODUCTS,
    TEACH_ROW_MEETS_COLUMN,
    TEACH_ROWS_AND_COLUMNS,
    TEACH_ROWS_RECEIVE,
)
from .samples import architectures, layer, layers, no_arguments
from .shared_mistakes import LAYER_MISSING, PRODUCTS, WHY_PRODUCT_ORDER


def _reversed(e: Evidence) -> bool:
    return e.faulty("value") and e.fault is not None and same(e.fault.got, e.fault.want[::-1])


def _numbers_the_input(e: Evidence) -> bool:
    """Z0 is one too many. If another key is missing too, they are all misnumbered."""
    is_complete = not any(f.fault and f.fault.kind == "absent" for f in e.trial.findings)
    return is_complete and e.faulty("stray") and e.fault is not None and e.fault.got == ["Z0"]


def _why_flat_bias(e: Evidence) -> str:
    text = (
        "The product is right now, and one bug is left. A flat array is broadcast as a row, so "
        "each example gets a bias, where each unit should."
    )
    if e.mentions("reshape"):
        return f"{text} reshape leaves an array as it is: look at what becomes of its result."
    if e.mentions("T", "transpose"):
        return f"{text} With only one axis, a flat array is not changed by .T either."
    return text


register(
    Exercise(
        dimensions.parameter_shapes,
        lambda rng: [Case((dims,)) for dims in architectures(rng)],
        returns=("shapes",),
        hints=(
            "W[l] has a row for each unit of layer l, and a column for each number that comes in.",
            'Start from an empty dictionary and loop over l from 1 to L. f"W{l}" makes a key.',
            "In the loop, n[l] is layer_dims[l] and n[l-1] is layer_dims[l - 1]. b[l] is a column.",
        ),
        mistakes=(
            Mistake(
                "weights-transposed",
                lambda e: e.group == "W" and _reversed(e),
                "Rows and columns have changed places. In W @ a, the columns of W must match "
                "the entries of a, the layer's input.",
                teach=TEACH_ROWS_RECEIVE,
            ),
            Mistake(
                "bias-shape",
                lambda e: e.group == "b" and e.faulty("value"),
                "b has one entry for each unit of its own layer, and stands as a column, like z.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            LAYER_MISSING,
        ),
        teach=(
            "Derive the shape of W from z = W a + b: what must its columns match, and what do its "
            "rows give?"
        ),
        explanation=(
            "In $z = Wa + b$, the matrix must take in the $n^{[l-1]}$ numbers of $a$ and give out "
            "$n^{[l]}$, so it has $n^{[l]}$ rows and $n^{[l-1]}$ columns. The layer's own size "
            "comes first, although the data flow the other way. $b$ is added to $z$, so it is a "
            "column like $z$: `(n, 1)`, and not `(n,)`."
        ),
    )
)

register(
    Exercise(
        dimensions.activation_shapes,
        lambda rng: [Case((dims, 20 + len(dims))) for dims in architectures(rng)],
        returns=("shapes",),
        hints=(
            "Each of these arrays has a row for each unit and a column for each example.",
            "An activation function changes no shape. Layer 0 has an A, but no Z.",
            'Put "A0" in first. Then loop over l from 1 to L, and add f"Z{l}" and f"A{l}".',
        ),
        mistakes=(
            Mistake(
                "examples-as-rows",
                _reversed,
                "Many libraries do put one example in each row. In this course examples are "
                "columns, so that W @ A treats each as it would a single vector.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "counts-input",
                _numbers_the_input,
                "The input is not computed from anything, so there is an A0 and no Z0.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "ignores-argument",
                gives("", lambda dims, m: dimensions.activation_shapes(dims, 1)),
                "That is the shape for one example. With m of them, each has its own column.",
            ),
            Mistake(
                "previous-layer",
                gives("", lambda dims, m: dimensions.activation_shapes([dims[0], *dims], m)),
                "That is the shape of what goes into the layer. Z and A are what comes out, with "
                "a row for each of the layer's own units.",
                teach=TEACH_NUMBERING,
            ),
            LAYER_MISSING,
            Mistake(
                "input-missing",
                lambda e: e.faulty("absent") and e.fault and e.fault.name == "A0",
                "The input X also has the name A0.",
            ),
        ),
        teach=(
            "Stack three examples side by side as columns, and follow the matrix through two "
            "layers."
        ),
        explanation=(
            "Every one of these arrays has a row for each unit and a column for each example, so "
            "only the number of rows changes from layer to layer. An activation function changes "
            "values and never shapes, which gives $Z^{[l]}$ and $A^{[l]}$ the same one. The input "
            "is the odd one out: it is $A^{[0]}$, and there is no $Z^{[0]}$, because nothing "
            "computed it."
        ),
    )
)

register(
    Exercise(
        dimensions.predict_shapes,
        no_arguments,
        returns=("shapes",),
        hints=(
            "Cover the d with your finger: dW has the shape of W, and so on.",
            "Here n[0] = 64, n[1] = 20, n[2] = 7 and n[3] = 1. Only Z and A depend on m.",
            "W[l] is (n[l], n[l-1]), b[l] is (n[l], 1), and Z[l] and A[l] are (n[l], m).",
        ),
        mistakes=(
            Mistake(
                "transposed",
                _reversed,
                "The sizes are right, and their order is not.",
                teach=TEACH_ROWS_AND_COLUMNS,
            ),
            Mistake(
                "bias-shape",
                lambda e: e.group == "db" and e.faulty("value"),
                "db has the shape of b: a column, whatever m is. Broadcasting doesn't change b.",
                teach=TEACH_FLAT_ARRAYS,
            ),
            Mistake(
                "gradient-shape",
                lambda e: e.faulty("value"),
                "Find the shape of the same name without its d. The input is layer 0.",
            ),
        ),
        teach=(
            "Show that a gradient has one entry for each entry of what it differentiates, and so "
            "the same shape."
        ),
        explanation=(
            "A gradient holds one slope for each entry of the array that it belongs to, so it has "
            "that array's shape: cover the d, and the question is one that you have already "
            "answered. Parameters are shared by all the examples, so $m$ appears in `dZ2` and "
            "`dA0` and in no `dW` or `db`. `db2` is the tempting one, since broadcasting "
            "stretches $b$ across 300 columns, but $b$ itself stays one column."
        ),
    )
)


def _flat_bias_cases(rng: Generator) -> list[Case]:
    square = layer(rng, 4, 4, 4)
    return [x.case(x.A_prev, x.W, x.b.ravel()) for x in [*layers(rng), square]]


register(
    Exercise(
        dimensions.repaired_layer,
        _flat_bias_cases,
        returns=("Z",),
        hints=(
            "There are two bugs, one in each term. Try suspect_layer on a W that isn't square.",
            "Broadcasting treats a flat array as a row. Should the biases run along a row of Z, "
            "or down a column?",
            "W needs no transpose, and reshape(-1, 1) makes a column of any flat array.",
        ),
        mistakes=(
            Mistake(
                "bias-shape",
                gives("Z", lambda A, W, b: W @ A + b),
                _why_flat_bias,
                teach=TEACH_FLAT_ARRAYS,
            ),
            Mistake(
                "bias-missing",
                gives("Z", lambda A, W, b: W @ A),
                "The biases are not added.",
                teach=TEACH_BIASES,
            ),
            Mistake(
                "product-order",
                gives("Z", lambda A, W, b: W.T @ A + b, lambda A, W, b: W.T @ A + b[:, None]),
                WHY_PRODUCT_ORDER,
                teach=TEACH_PRODUCTS,
            ),
            *PRODUCTS,
        ),
        teach=(
            "Run the faulty layer on square arrays and then on arrays whose sizes all differ, and "
            "compare."
        ),
        explanation=(
            "$W$ is already $(n^{[l]}, n^{[l-1]})$, so it needs no transpose. The second bug is "
            "quieter: NumPy lines shapes up from the right, so a flat array of biases acts as a "
            "*row*, and gives a bias to each example where each unit should get one. `.T` does "
            "nothing to an array with one axis, so it takes `reshape(-1, 1)` to stand it up as a "
            "column."
        ),
    )
)


def _label_cases(rng: Generator) -> list[Case]:
    cases = []
    row, column, flat = (1, -1), (-1, 1), (-1,)
    for m, (ours, theirs) in enumerate(
        [(row, column), (column, flat), (flat, column), (row, row), (flat, row), (column, row)], 11
    ):
        labels = rng.permutation(np.arange(m) % 2)
        predictions = labels ^ rng.permutation(np.arange(m) < 2 + m % 2)
        cases.append(Case((predictions.reshape(ours), labels.reshape(theirs)), {"m": m}))
    return cases


register(
    Exercise(
        dimensions.fraction_correct,
        _label_cases,
        returns=("the fraction",),
        hints=(
            "Print the shape of predictions == labels. It should have m entries.",
            "Give both arrays the same shape before you compare them.",
            "ravel() makes any array flat, and the mean of booleans is the share that are True.",
        ),
        mistakes=(
            Mistake(
                "outer-comparison",
                gives(
                    "",
                    lambda p, y: np.mean(p == y),
                    lambda p, y: np.mean(p.ravel() == y),
                    lambda p, y: np.mean(p == y.ravel()),
                    lambda p, y: np.mean(p == y.T),
                    loosely=True,
                ),
                "A row met a column, and broadcasting compared every prediction with every "
                "label, m × m pairs in all. Either array can arrive in any of the three shapes.",
                teach=TEACH_ROW_MEETS_COLUMN,
            ),
            Mistake(
                "not-averaged",
                gives("", lambda p, y: np.sum(p.ravel() == y.ravel())),
                "That is how many are correct. The share is wanted; take care that len() of a "
                "row is 1.",
                teach=TEACH_AVERAGING,
            ),
            Mistake(
                "percentage",
                gives("", lambda p, y: 100 * np.mean(p.ravel() == y.ravel())),
                "That is a percentage. A number from 0 to 1 is wanted.",
            ),
            Mistake(
                "never-equal",
                lambda e: all(same(trial.observation.value, 0) for trial in e.trials),
                "It gives 0 whatever the labels. Print the two things that you compare: without "
                "its brackets, ravel is a method and not an array. If you divide, note "
                "that // rounds a share down to 0.",
                teach=TEACH_BRACKETS,
            ),
        ),
        teach=(
            "Compare a row with a column, and print the shape of the result before taking its mean."
        ),
        explanation=(
            "When a row is compared with a column, broadcasting pairs every prediction with every "
            r"label, and the mean of those $m \times m$ answers still looks like an accuracy. "
            "Flattening *both* arrays leaves only one way to pair them, whichever shapes they "
            "came in. True counts as 1 and False as 0, so the mean of the comparison is the share "
            "that is right."
        ),
    )
)
