"""Exercises on shapes."""

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import dimensions

from .notation import no_arguments
from .samples import architectures, layer, layers
from .shared_mistakes import PRODUCTS, WHY_PRODUCT_ORDER


def _reversed(e: Evidence) -> bool:
    return e.faulty("value") and e.fault is not None and same(e.fault.got, e.fault.want[::-1])


def _layer_missing(e: Evidence) -> bool:
    return e.faulty("absent") and e.fault is not None and e.fault.name != "A0"


_SKIPS = Mistake(
    "skips-layer",
    _layer_missing,
    "Every layer from 1 to L needs both of its entries. range stops before its end.",
)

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
            ),
            Mistake(
                "bias-shape",
                lambda e: e.group == "b" and e.faulty("value"),
                "b has one entry for each unit of its own layer, and stands as a column, like z.",
            ),
            _SKIPS,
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
            ),
            Mistake(
                "counts-input",
                lambda e: e.faulty("stray") and e.fault and e.fault.got == ["Z0"],
                "The input is not computed from anything, so there is an A0 and no Z0.",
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
            ),
            _SKIPS,
            Mistake(None, lambda e: e.faulty("absent"), "The input X also has the name A0."),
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
            Mistake("transposed", _reversed, "The sizes are right, and their order is not."),
            Mistake(
                "bias-shape",
                lambda e: e.group == "db" and e.faulty("value"),
                "db has the shape of b: a column, whatever m is. Broadcasting doesn't change b.",
            ),
            Mistake(
                None,
                lambda e: e.faulty("value"),
                "Find the shape of the same name without its d. The input is layer 0.",
            ),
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
                "The product is right now, and one bug is left. A flat array is broadcast as a "
                "row, so each example gets a bias, where each unit should. With only one "
                "axis, a flat array is not changed by .T either.",
            ),
            Mistake("bias-missing", gives("Z", lambda A, W, b: W @ A), "The biases are not added."),
            Mistake(
                "product-order",
                gives("Z", lambda A, W, b: W.T @ A + b, lambda A, W, b: W.T @ A + b[:, None]),
                WHY_PRODUCT_ORDER,
            ),
            *PRODUCTS,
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
            ),
            Mistake(
                "not-averaged",
                gives("", lambda p, y: np.sum(p.ravel() == y.ravel())),
                "That is how many are correct. The share is wanted; take care that len() of a "
                "row is 1.",
            ),
            Mistake(
                None,
                gives("", lambda p, y: 100 * np.mean(p.ravel() == y.ravel())),
                "That is a percentage. A number from 0 to 1 is wanted.",
            ),
            Mistake(
                "never-equal",
                lambda e: all(same(trial.observation.value, 0) for trial in e.trials),
                "It gives 0 whatever the labels. Print the two things that you compare: without "
                "its brackets, ravel is a method and not an array. If you divide, note "
                "that // rounds a share down to 0.",
            ),
        ),
    )
)
