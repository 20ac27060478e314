"""Exercises on one layer's forward step."""

from collections.abc import Callable
from typing import Any

from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.reference import forward
from dlhelpers.reference.activations import activate
from dlhelpers.reference.arrays import Array

from .activations import MAX_NOT_MAXIMUM, NOT_SIGMOIDS, WHY_FORMULA, Curve
from .advice import TEACH_ACTIVATIONS, TEACH_BIASES, TEACH_PRODUCTS, TEACH_SIGMOID
from .samples import layers
from .shared_mistakes import PRODUCTS, WHY_ELEMENTWISE, WHY_PRODUCT_ORDER

Linear = Callable[[Array, Array, Array], Any]

WHY_BIAS = (
    "The bias is not added. Without it, every unit's boundary is pinned to the origin, and b "
    "can never matter."
)


def _sums(*variants: Linear) -> Test:
    """Z is one of these, whether it comes back as it is or after an activation."""

    def layer(variant: Linear) -> Callable[..., Array]:
        return lambda A, W, b, activation="linear": activate(variant(A, W, b), activation)

    return gives("", *map(layer, variants))


def _applied(curve: Curve) -> Callable[..., Any]:
    return lambda A, W, b, _: curve(W @ A + b)


def _activation_swapped(A: Array, W: Array, b: Array, activation: str) -> Array:
    return activate(W @ A + b, "relu" if activation == "sigmoid" else "sigmoid")


def _activation_ignored(e: Evidence) -> bool:
    return e.record.unread == (3,) and bool(gives("A", _activation_swapped)(e))


_LINEAR_MISTAKES = (
    Mistake("bias-missing", _sums(lambda A, W, b: W @ A), WHY_BIAS, teach=TEACH_BIASES),
    Mistake(
        "elementwise-product",
        _sums(lambda A, W, b: W * A + b, lambda A, W, b: W.T * A + b, lambda A, W, b: W * A),
        WHY_ELEMENTWISE,
        teach=TEACH_PRODUCTS,
    ),
    Mistake(
        "product-order",
        _sums(
            lambda A, W, b: A @ W + b,
            lambda A, W, b: W.T @ A + b,
            lambda A, W, b: A.T @ W.T + b,
            lambda A, W, b: W @ A.T + b,
        ),
        WHY_PRODUCT_ORDER,
        teach=TEACH_PRODUCTS,
    ),
    Mistake(
        "bias-misplaced",
        _sums(lambda A, W, b: W @ (A + b), lambda A, W, b: W @ A + b.T, lambda A, W, b: W @ A - b),
        "The product is fine, and the bias is not. Each unit adds its own bias, after the sum.",
    ),
    *PRODUCTS,
)

register(
    Exercise(
        forward.linear_forward,
        lambda rng: [x.case(x.A_prev, x.W, x.b) for x in layers(rng)],
        returns=("Z", "cache"),
        hints=(
            "W is (n_l, n_prev) and A is (n_prev, m). Only one order of the two gives (n_l, m).",
            "The matrix product is @, and broadcasting adds b to every column.",
            "Return two things: Z, and a tuple of the three arguments in the order they came.",
        ),
        mistakes=_LINEAR_MISTAKES,
        teach="Write the shapes of W, A and b in symbols, and let them dictate the product.",
        explanation=(
            "Entry $(i, k)$ of $WA$ is unit $i$'s row of weights times example $k$'s column of "
            "inputs, so one matrix product does every unit and every example at once. The shapes "
            "allow just one order: $(n^{[l]}, n^{[l-1]})$ times $(n^{[l-1]}, m)$, with `@` and "
            "not `*`. Broadcasting adds the column $b$ to each example, and the cache keeps the "
            "three inputs for the way back."
        ),
    )
)


def _layer_cases(rng: Generator) -> list[Case]:
    names = ("relu", "sigmoid")
    return [x.case(x.A_prev, x.W, x.b, name) for x in layers(rng) for name in names]


register(
    Exercise(
        forward.linear_activation_forward,
        _layer_cases,
        returns=("A", "cache"),
        hints=(
            "No new mathematics is needed: call linear_forward, and then relu or sigmoid.",
            "Each of those returns a value and a cache, so put two names on the left of the =.",
            "The cache to return is a pair: the cache from linear_forward, then the activation's.",
        ),
        mistakes=(
            Mistake(
                "ignores-argument",
                _activation_ignored,
                "It never reads activation, so every layer would get the same one.",
            ),
            Mistake(
                "wrong-activation",
                gives("A", _activation_swapped),
                "That is what the other activation gives. Look at which function each branch "
                "calls, and at the condition that picks the branch.",
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "activation-skipped",
                gives("A", lambda A, W, b, _: W @ A + b),
                "That is Z, before the activation. Without activations, any stack of layers is "
                "one linear map.",
            ),
            Mistake(
                "activation-on-input",
                gives("A", lambda A, W, b, name: activate(A, name)),
                "The activation is applied to the layer's input. It belongs on Z.",
            ),
            *_LINEAR_MISTAKES,
            MAX_NOT_MAXIMUM,
            Mistake(
                "sigmoid-formula",
                gives("A", *map(_applied, NOT_SIGMOIDS)),
                WHY_FORMULA,
                teach=TEACH_SIGMOID,
            ),
        ),
        teach="Draw a layer as two boxes, linear and activation, each with a result and a cache.",
        explanation=(
            "A layer is two steps that you have already written: the weighted sums, and then an "
            "activation of those sums. Each returns a *pair*, so each call needs two names on the "
            "left, or a whole tuple is handed on as if it were $Z$. The layer's cache is just the "
            "two caches side by side, in the order in which they were made."
        ),
    )
)
