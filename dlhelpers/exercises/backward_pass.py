"""The exercise on the whole backward pass, which goes wrong more often than any other."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, Trial, either, gives, raised
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Call
from dlhelpers.reference import backward
from dlhelpers.reference.activations import relu_backward, sigmoid_backward
from dlhelpers.reference.arrays import Array, Cache, Gradients

from .activations import WHY_DERIVATIVE_OF_Z, WHY_MASK
from .advice import (
    TEACH_ACTIVATIONS,
    TEACH_BOTH_LABELS,
    TEACH_CHAIN_RULE,
    TEACH_LAYER_LOOP,
    TEACH_PREDICTIONS_FIRST,
    TEACH_SIGMOID_SLOPE,
    TEACH_SIGNS,
)
from .samples import EPSILON_TOLERANCE, networks
from .shared_mistakes import AVERAGING, CACHE_PART, DB_SHAPE, PRODUCTS, WHY_ACTIVATION, WHY_SKIPS

_TEACH_BACKWARD_LOOP = (
    "Tabulate the backward loop for three layers: which cache, which dA in, which dA out (lesson "
    "4, the stepper)."
)

SPARE_GRADIENTS = r"(?!d?[WwBb]\d).*"  # any key, such as dA1, that is not a try at dW or db


def _cases(rng: Generator) -> list[Case]:
    # With one layer there is no loop, so the output layer's mistakes show even if the loop crashes.
    return [
        net.case(net.AL, net.Y, net.caches, tolerance=EPSILON_TOLERANCE, leads=len(net.caches) == 1)
        for net in networks(rng)
    ]


def _dAL(AL: Array, Y: Array) -> Any:
    return (1 - Y) / (1 - AL) - Y / AL


def _output(*starts: Callable[[Array, Array, Array], Any]) -> Test:
    """The output layer's dZ is one of these functions of AL, Y and Z."""

    def adapt(start: Callable[[Array, Array, Array], Any]) -> Callable[..., Gradients]:
        def run(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
            linear_cache, Z = caches[-1]
            return {f"dW{len(caches)}": backward.linear_backward(start(AL, Y, Z), linear_cache)[1]}

        return run

    return gives("dW", *map(adapt, starts), loosely=True)


def _hidden(
    slope: Callable[[Array, Array], Any] = relu_backward,
    feed: Callable[[list[Array]], Array] = lambda gradients: gradients[-1],
    cache_of: Callable[[int, int], int] = lambda l, L: l,
    Z_of: Callable[[int, int], int] | None = None,
) -> Test:
    """The hidden layers have one part exchanged. `feed` picks from AL - Y, dAL, dA[L-1] ..."""

    def run(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
        L, grads = len(caches), {}
        gradients = [AL - Y, _dAL(AL, Y), backward.linear_backward(AL - Y, caches[-1][0])[0]]
        for l in range(L - 1, 0, -1):
            dZ = slope(feed(gradients), caches[(Z_of or cache_of)(l, L) - 1][1])
            dA, grads[f"dW{l}"], _ = backward.linear_backward(dZ, caches[cache_of(l, L) - 1][0])
            gradients.append(dA)
        return grads

    return gives("dW", run, loosely=True)


def _layer_of(call: Call, caches: list[Cache]) -> int | None:
    """Whose cache, or part of a cache, a call was given."""
    for l, cache in enumerate(caches, start=1):
        if any(same(call.args[1], part) for part in (cache, *cache)):
            return l
    return None


def _slip(e: Evidence) -> str:
    """Follow the calls to the backward helpers, and name the first that is out of line."""
    AL, Y, caches = e.trial.case.args
    due = L = len(caches)
    top = backward.linear_backward(AL - Y, caches[-1][0])[0]
    spent, latest = [AL - Y, _dAL(AL, Y)], None
    for call in (c for c in e.calls() if c.helper.endswith("_backward") and len(c.args) > 1):
        gradient, l = call.args[0], _layer_of(call, caches)
        if due == L and same(gradient, top, EPSILON_TOLERANCE):  # the output layer is inlined
            due, latest = L - 1, gradient
        if l is None:
            return ""
        if l != due:
            return "cache"
        if latest is not None and any(same(gradient, old, EPSILON_TOLERANCE) for old in spent):
            return "stale"
        spent.append(gradient)
        if call.helper.startswith("linear") and isinstance(call.value, tuple):
            due, latest = due - 1, call.value[0]
        elif same(call.value, gradient):
            spent.pop()
    return ""


def _lacks_a_layer(trial: Trial | None) -> bool:
    """The first thing wrong is that a layer has neither of its gradients."""
    if not trial or not trial.fault or trial.fault.kind != "absent":
        return False
    layer, keys = trial.fault.name[2:], trial.fault.got.keys()
    misnamed = any(key.startswith(("dW", "db")) for key in keys - trial.fault.want.keys())
    return bool(keys) and not misnamed and not {f"dW{layer}", f"db{layer}"} & keys


def skips_a_layer(e: Evidence) -> bool:
    others = [*e.trials, e.probe("equal")] if e.crash else []
    return any(map(_lacks_a_layer, [e.trial, *others]))


_WHY_CACHE = (
    "A layer is given a cache that is not its own, so its gradient is built from another "
    "layer's numbers. Layers count from 1 and the list from 0: layer l's cache is caches[l - 1], "
    "and the pass runs from L down to 1."
)
_WHY_STALE = (
    "A hidden layer is given a gradient that was meant for a layer above it. Each layer needs "
    "the dA that the layer just above has handed down: look at which variable the loop reads, "
    "and which it assigns."
)

LOOP_MISTAKES = (
    CACHE_PART,
    *DB_SHAPE,
    *AVERAGING,
    Mistake("skips-layer", skips_a_layer, WHY_SKIPS, teach=TEACH_LAYER_LOOP),
    Mistake("wrong-cache", lambda e: _slip(e) == "cache", _WHY_CACHE, teach=_TEACH_BACKWARD_LOOP),
    Mistake(
        "stale-gradient", lambda e: _slip(e) == "stale", _WHY_STALE, teach=_TEACH_BACKWARD_LOOP
    ),
    Mistake(
        "stale-gradient",
        either(*(_hidden(feed=itemgetter(i)) for i in range(3))),
        _WHY_STALE,
        teach=_TEACH_BACKWARD_LOOP,
    ),
    Mistake(
        "wrong-cache",
        either(
            _hidden(cache_of=lambda l, L: l + 1),
            _hidden(cache_of=lambda l, L: l - 1),
            _hidden(cache_of=lambda l, L: L),
            _hidden(cache_of=lambda l, L: L - l),
            raised("IndexError", "list index out of range"),
        ),
        _WHY_CACHE,
        teach=_TEACH_BACKWARD_LOOP,
    ),
    Mistake(
        "wrong-cache",
        either(_hidden(Z_of=lambda l, L: l + 1), _hidden(Z_of=lambda l, L: l - 1)),
        "A hidden layer's ReLUs are opened and closed by a neighbouring layer's values. The slope "
        "belongs at the layer's own Z: not at its input, and not at a Z from another cache.",
        teach=_TEACH_BACKWARD_LOOP,
    ),
    Mistake(
        "mask-from-gradient",
        _hidden(slope=lambda dA, Z: dA * (dA > 0)),
        WHY_MASK,
        teach=TEACH_CHAIN_RULE,
    ),
    Mistake(
        "activation-skipped",
        _hidden(slope=lambda dA, Z: dA),
        "In the hidden layers, dA goes into the linear step without passing back through ReLU.",
    ),
    *PRODUCTS,
)

register(
    Exercise(
        backward.L_model_backward,
        _cases,
        returns=("grads",),
        spare_keys=SPARE_GRADIENTS,
        hints=(
            "L is len(caches), and layer l's cache is caches[l - 1]. Do the output layer first, "
            "and then loop over the others.",
            "For the output layer dZ is AL - Y, which is already past the sigmoid. So give it to "
            "linear_backward, with the first part of that layer's cache.",
            "Then, for l in range(L - 1, 0, -1), call linear_activation_backward with the latest "
            'dA, that layer\'s cache and "relu". Store dW and db, and keep the new dA.',
        ),
        mistakes=(
            Mistake(
                "dz-as-da",
                _output(lambda AL, Y, Z: sigmoid_backward(AL - Y, Z)),
                "AL - Y is dZ, not dA: the sigmoid's slope is already in it. Sent through the "
                "sigmoid again, it shrinks most where the network is confidently wrong.",
                teach=(
                    "Derive dAL, multiply by the sigmoid's slope, and watch AL - Y appear: it is "
                    "dZ (lesson 4, Where the sweep starts)."
                ),
            ),
            Mistake(
                "wrong-activation",
                either(
                    _output(lambda AL, Y, Z: relu_backward(_dAL(AL, Y), Z)),
                    _hidden(slope=sigmoid_backward),
                ),
                WHY_ACTIVATION,
                teach=TEACH_ACTIVATIONS,
            ),
            Mistake(
                "cost-one-term",
                _output(lambda AL, Y, Z: sigmoid_backward(-Y / AL, Z)),
                "dAL has only the term for label 1, so examples of label 0 teach nothing.",
                teach=TEACH_BOTH_LABELS,
            ),
            Mistake(
                "arguments-swapped",
                _output(lambda AL, Y, Z: sigmoid_backward(_dAL(Y, AL), Z)),
                "AL and Y have changed roles, which divides by 0. The predictions come first.",
                teach=TEACH_PREDICTIONS_FIRST,
            ),
            Mistake(
                "derivative-of-z",
                _output(lambda AL, Y, Z: _dAL(AL, Y) * Z * (1 - Z)),
                WHY_DERIVATIVE_OF_Z,
                teach=TEACH_SIGMOID_SLOPE,
            ),
            Mistake(
                "wrong-sign",
                _output(lambda AL, Y, Z: sigmoid_backward(Y / AL + (1 - Y) / (1 - AL), Z)),
                "The gradient has the wrong sign for one of the two labels. The two terms of dAL "
                "pull in opposite directions: look at its minus signs and brackets.",
                teach=TEACH_SIGNS,
            ),
            Mistake(
                "activation-skipped",
                _output(lambda AL, Y, Z: _dAL(AL, Y)),
                "dAL goes into the linear step as it is. It must pass back through the sigmoid.",
            ),
            *LOOP_MISTAKES,
        ),
        teach=(
            "Tabulate the backward loop for three layers: which cache, which dA in, which dA out."
        ),
        explanation=(
            "For a sigmoid with cross-entropy, the two slopes multiply out to "
            "$dZ^{[L]} = A^{[L]} - Y$. That is already past the sigmoid, so it goes straight to "
            "`linear_backward`: sending it through the sigmoid again is the classic slip. From "
            "there each hidden layer takes the `dA` that the layer above handed down, and "
            "replaces it with its own. Layers count from 1 and the list from 0, so layer $l$ uses "
            "`caches[l - 1]`."
        ),
    )
)
