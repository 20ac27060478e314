"""Exercises on one layer's backward step."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Test, gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import backward
from dlhelpers.reference.activations import activate_backward
from dlhelpers.reference.arrays import Array, Cache

from .activations import WHY_DERIVATIVE_OF_Z, WHY_MASK
from .advice import (
    TEACH_ACTIVATIONS,
    TEACH_CHAIN_RULE,
    TEACH_DB_AXIS,
    TEACH_PRODUCTS,
    TEACH_SIGMOID_SLOPE,
)
from .samples import layers
from .shared_mistakes import (
    AVERAGING,
    CACHE_PART,
    DB_SHAPE,
    PRODUCTS,
    WHY_DB_AXIS,
    WHY_ELEMENTWISE,
    WHY_PRODUCT_ORDER,
)

RESULTS = ("dA_prev", "dW", "db")
COMPUTED = ("dW", "db", "dA_prev")


def _linear(result: str, *variants: Callable[[Array, Array, Array], Any]) -> Test:
    """This result is one of these functions of dZ, A_prev and W, in either exercise."""

    def adapt(variant: Callable[[Array, Array, Array], Any]) -> Callable[..., Any]:
        def run(gradient: Array, cache: Any, activation: str = "") -> Any:
            if activation:
                gradient, cache = activate_backward(gradient, cache[1], activation), cache[0]
            return variant(gradient, cache[0], cache[1])

        return run

    return gives(result, *map(adapt, variants), loosely=True)


_LINEAR_MISTAKES = (
    Mistake(
        "cache-content",
        raised("TypeError", "indices must be integers or slices, not str"),
        "A dictionary would do as well, but here a cache is a tuple, unpacked by position.",
    ),
    *DB_SHAPE,
    *AVERAGING,
    Mistake(
        "elementwise-product",
        _linear("dW", lambda dZ, A, W: dZ * A.T, lambda dZ, A, W: dZ * A),
        WHY_ELEMENTWISE,
        teach=TEACH_PRODUCTS,
    ),
    Mistake(
        "elementwise-product",
        _linear("dA_prev", lambda dZ, A, W: W.T * dZ, lambda dZ, A, W: W * dZ),
        WHY_ELEMENTWISE,
        teach=TEACH_PRODUCTS,
    ),
    Mistake(
        "db-axis",
        _linear("db", lambda dZ, A, W: np.full((len(dZ), 1), dZ.sum())),
        WHY_DB_AXIS,
        teach=TEACH_DB_AXIS,
    ),
    Mistake(
        "weights-for-input",
        _linear("dW", lambda dZ, A, W: dZ @ W.T),
        "W is used where A_prev belongs. The cache is (A_prev, W, b), in that order, and a "
        "weight's gradient depends on the input that it multiplied.",
    ),
    Mistake(
        "input-for-weights",
        _linear("dA_prev", lambda dZ, A, W: A @ dZ.T @ dZ, lambda dZ, A, W: A.T @ dZ),
        "The gradient reaches the layer below through the weights, so this product needs W.",
    ),
    *PRODUCTS,
    Mistake(
        "product-order",
        _linear("dW", lambda dZ, A, W: A @ dZ.T),
        WHY_PRODUCT_ORDER,
        teach=TEACH_PRODUCTS,
    ),
)

register(
    Exercise(
        backward.linear_backward,
        lambda rng: [x.case(x.dA, (x.A_prev, x.W, x.b)) for x in layers(rng)],
        returns=RESULTS,
        computed=COMPUTED,
        hints=(
            "Unpack the cache, and write the shape of each array beside it. m is the number of "
            "columns of dZ.",
            "A bias is a weight whose input is always 1, so for one example its gradient is its "
            "unit's dz. An input's gradient adds up weight times dz over the units that read it.",
            "dW must be (n_l, n_prev), and dA_prev must be (n_prev, m). For each, only one "
            "product with one transpose has that shape.",
            "For db, sum dZ with axis=1 and keepdims=True. dW and db are divided by m, and "
            "dA_prev is not.",
        ),
        mistakes=_LINEAR_MISTAKES,
        teach=(
            "Derive dW for one weight and one example, and then let the shapes dictate the three "
            "products."
        ),
        explanation=(
            "A weight's effect on $z$ is the input that it multiplied, so $dW$ pairs $dZ$ with "
            "$A_{prev}$; an input's effect is the weight, so $dA_{prev}$ pairs $dZ$ with $W$. In "
            "each case the shape that you need settles the order and the transpose. All the "
            "examples share $W$ and $b$, so their gradients are averaged over the $m$ columns, "
            "while $dA_{prev}$ keeps a column for each example and is not divided. Without "
            "`keepdims=True`, $db$ comes out flat, and the update would broadcast it to a square."
        ),
    )
)


def _layer_cases(rng: Generator) -> list[Case]:
    names = ("relu", "sigmoid")
    return [x.case(x.dA, ((x.A_prev, x.W, x.b), x.Z), name) for x in layers(rng) for name in names]


def _activation_step(step: Callable[[Array, Array, str], Any]) -> Test:
    """dZ came from this function of dA, Z and the activation's name."""

    def run(dA: Array, cache: Cache, activation: str) -> Array:
        return backward.linear_backward(step(dA, cache[1], activation), cache[0])[1]

    return gives("dW", run, loosely=True)


_SWAPPED = _activation_step(
    lambda dA, Z, name: activate_backward(dA, Z, "relu" if name == "sigmoid" else "sigmoid")
)

register(
    Exercise(
        backward.linear_activation_backward,
        _layer_cases,
        returns=RESULTS,
        computed=COMPUTED,
        hints=(
            "Undo the forward step in reverse order: first the activation, then the linear part.",
            "The cache is a pair. One part is for relu_backward or sigmoid_backward, and the "
            "other is for linear_backward.",
            "Unpack with linear_cache, Z = cache. Turn dA into dZ, and return what "
            "linear_backward makes of dZ.",
        ),
        mistakes=(
            Mistake(
                "ignores-argument",
                lambda e: e.record.unread == (2,) and _SWAPPED(e),
                "It never reads activation, so every layer would get the same slope.",
            ),
            Mistake(
                "wrong-activation",
                _SWAPPED,
                "That is the other activation's slope. The backward step must undo the very "
                "function that the forward step applied: look at what each branch calls.",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "activation-skipped",
                _activation_step(lambda dA, Z, name: dA),
                "dA goes into the linear step as it is. It has to pass back through the "
                "activation first, which turns it into dZ.",
            ),
            Mistake(
                "chain-rule-missing",
                _activation_step(lambda dA, Z, name: activate_backward(np.ones_like(Z), Z, name)),
                "dZ is the activation's slope alone. The chain rule multiplies it by dA.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "derivative-of-z",
                _activation_step(lambda dA, Z, name: dA * Z * (1 - Z)),
                WHY_DERIVATIVE_OF_Z,
                teach=TEACH_SIGMOID_SLOPE,
            ),
            Mistake(
                "mask-from-gradient",
                _activation_step(lambda dA, Z, name: dA * (dA > 0)),
                WHY_MASK,
                teach=TEACH_CHAIN_RULE,
            ),
            CACHE_PART,
            *_LINEAR_MISTAKES,
        ),
        teach=(
            "Draw a layer's two boxes, and walk back through them with the part of the cache that "
            "each needs."
        ),
        explanation=(
            "Going forward, the linear step came first and the activation second, so going back "
            "they come in the other order. The activation turns $dA$ into $dZ$, and "
            "`linear_backward` turns $dZ$ into the three results. Each needs only its own half of "
            "the cache, so unpack the pair before you call either."
        ),
    )
)
