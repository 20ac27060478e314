"""Exercises on the whole forward pass, where the mistakes are in the loop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.evidence import Evidence, Test, either, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.reference import forward, mixed
from dlhelpers.reference.activations import activate
from dlhelpers.reference.arrays import Array, Parameters

from .advice import (
    TEACH_ACTIVATIONS,
    TEACH_BIASES,
    TEACH_FORWARD_LOOP,
    TEACH_LAYER_LOOP,
    TEACH_PRODUCTS,
)
from .forward import WHY_BIAS
from .samples import networks
from .shared_mistakes import PRODUCTS, WHY_ACTIVATION, WHY_ELEMENTWISE, WHY_SKIPS

Layers = Callable[[int], Sequence[int]]  # from L, the layers that are run
Feed = Callable[[list[Array], bool], Array]  # from the outputs so far, and "is this the last?"


def _standard(L: int) -> list[str]:
    return ["relu"] * (L - 1) + ["sigmoid"]


def _pass(
    layers: Layers = lambda L: range(1, L + 1),
    feed: Feed = lambda outputs, last: outputs[-1],
    names: Callable[[list[str]], list[str]] = lambda names: names,
    linear: Callable[[Array, Array, Array], Any] = lambda A, W, b: W @ A + b,
) -> Callable[..., Array]:
    """A forward pass with one of its parts exchanged for a wrong one."""

    def run(X: Array, parameters: Parameters, activations: list[str] | None = None) -> Array:
        visited, outputs = layers(len(parameters) // 2), [X]
        chosen = [activations[l - 1] for l in visited] if activations else _standard(len(visited))
        for position, (l, name) in enumerate(zip(visited, names(chosen), strict=True), start=1):
            A_prev = feed(outputs, position == len(visited))
            outputs.append(activate(linear(A_prev, parameters[f"W{l}"], parameters[f"b{l}"]), name))
        return outputs[-1]

    return run


def _slip(e: Evidence) -> str:
    """Follow the calls to the layer helpers, and name the first that is out of line."""
    X, parameters = e.trial.case.args[:2]
    L = len(parameters) // 2
    names = e.argument("activations") or _standard(L)
    AL, caches = mixed.mixed_forward(X, parameters, names)
    right_inputs = [*(cache[0][0] for cache in caches), AL]
    steps = [c for c in e.calls("linear_activation_forward", "linear_forward") if len(c.args) > 2]
    previous = 0
    for step in steps:
        l = next((k for k in range(1, L + 1) if same(step.args[1], parameters[f"W{k}"])), None)
        source = next((k for k, A in enumerate(right_inputs) if same(step.args[0], A)), None)
        last = step is steps[-1]
        if l is None or source is None:
            return ""
        if l == previous:
            return "skip" if l < L else "twice"
        if source != l - 1:
            if source == previous < l:
                return "skip"
            return "stale" if source < l else ""
        if step.args[3:] and step.args[3] != names[l - 1]:
            if l == L and (e.crash or not last):  # the loop ran on, into the output layer
                return "" if last else "twice"
            return "skip" if l < L and last and not e.crash else "activation"
        previous = l
    return ""


def _slips(name: str) -> Test:
    return lambda e: e.group != "caches" and _slip(e) == name


def _kept_every_cache(e: Evidence) -> bool:
    caches = next((f for f in e.witness.findings if f.name == "caches"), None)
    return bool(caches and isinstance(caches.got, list) and len(caches.got) == len(caches.want))


_WHY_STALE = (
    "A layer is given X, or an older layer's output, so the layers between play no part. Each "
    "layer's input must be the output of the one just before: look at which variable the loop "
    "reads, and which it assigns."
)
_STALE = gives(
    "AL",
    _pass(feed=lambda outputs, last: outputs[0]),
    _pass(feed=lambda outputs, last: outputs[-1 if last else 0]),
    _pass(feed=lambda outputs, last: outputs[0 if last else -1]),
    _pass(feed=lambda outputs, last: outputs[:2][-1]),
)
_OUTPUT_TOO_EARLY = gives("AL", _pass(feed=lambda outputs, last: outputs[-2 if last else -1]))


def _loop_mistakes(wrong_activation: Test, why_activation: str) -> tuple[Mistake, ...]:
    skipped = gives(
        "AL",
        _pass(layers=lambda L: range(2, L + 1)),
        _pass(layers=lambda L: range(1, L)),
        _pass(layers=lambda L: [*range(1, L - 1), L]),
        _pass(layers=lambda L: [*range(1, L), L - 1]),
        _pass(layers=lambda L: range(1, L), names=lambda names: ["relu"] * len(names)),
    )
    return (
        Mistake("wrong-activation", _slips("activation"), why_activation, teach=TEACH_ACTIVATIONS),
        Mistake("stale-activation", _slips("stale"), _WHY_STALE, teach=TEACH_FORWARD_LOOP),
        Mistake("skips-layer", _slips("skip"), WHY_SKIPS, teach=TEACH_LAYER_LOOP),
        Mistake(
            "layer-twice",
            _slips("twice"),
            "Layer L is run twice, in the loop and again after it. Look at where the loop ends.",
            teach=TEACH_LAYER_LOOP,
        ),
        Mistake("wrong-activation", wrong_activation, why_activation, teach=TEACH_ACTIVATIONS),
        Mistake(
            "stale-activation",
            lambda e: _STALE(e) or (_OUTPUT_TOO_EARLY(e) and _kept_every_cache(e)),
            _WHY_STALE,
            teach=TEACH_FORWARD_LOOP,
        ),
        Mistake("skips-layer", skipped, WHY_SKIPS, teach=TEACH_LAYER_LOOP),
        Mistake(
            "bias-missing",
            gives("AL", _pass(linear=lambda A, W, b: W @ A)),
            WHY_BIAS,
            teach=TEACH_BIASES,
        ),
        Mistake(
            "elementwise-product",
            gives("AL", _pass(linear=lambda A, W, b: W * A + b)),
            WHY_ELEMENTWISE,
            teach=TEACH_PRODUCTS,
        ),
        *PRODUCTS,
    )


register(
    Exercise(
        forward.L_model_forward,
        lambda rng: [net.case(net.X, net.parameters) for net in networks(rng)],
        returns=("AL", "caches"),
        hints=(
            "parameters has two entries for each layer, which gives you L.",
            "Keep one variable A, which starts as X. Each layer reads it and replaces it.",
            'Loop l from 1 to L. Call linear_activation_forward with parameters[f"W{l}"], '
            'parameters[f"b{l}"] and "relu", or "sigmoid" when l is L. Collect the caches.',
        ),
        mistakes=_loop_mistakes(
            gives(
                "AL",
                _pass(names=lambda names: ["relu"] * len(names)),
                _pass(names=lambda names: ["sigmoid"] * len(names)),
                _pass(names=lambda names: ["sigmoid"] * (len(names) - 1) + ["relu"]),
                _pass(names=lambda names: ["relu", *names[2:], "sigmoid"]),
            ),
            WHY_ACTIVATION,
        ),
        teach=(
            "Step through the forward loop for three layers, with a table of l, the input, and "
            "the activation."
        ),
        explanation=(
            "One variable `A` carries the data: it starts as $X$, and each layer reads it and "
            "replaces it. If the loop reads one name and assigns another, every layer sees the "
            "same old input. `parameters` has two entries for each layer, so $L$ is half its "
            "length, and `range(1, L + 1)` is what it takes to reach layer $L$, the only one with "
            "a sigmoid."
        ),
    )
)


def _mixed_cases(rng: Generator) -> list[Case]:
    cases = []
    for net in networks(rng):
        hidden = rng.permutation(["tanh", "leaky_relu", "sigmoid", "relu"])[: len(net.dims) - 2]
        names = [*map(str, hidden), "linear" if len(hidden) % 2 else "sigmoid"]
        case = net.case(net.X, net.parameters, names)
        cases.append(replace(case, about=f"{case.about}, activations {names}"))
    return cases


register(
    Exercise(
        mixed.mixed_forward,
        _mixed_cases,
        returns=("AL", "caches"),
        hints=(
            "This is the loop of L_model_forward, with no special case for the last layer.",
            "Layers count from 1 and lists from 0, so layer l's name is activations[l - 1].",
            "In each pass, call linear_forward and then activate. The layer's cache is the pair "
            "of the linear cache and Z.",
        ),
        mistakes=_loop_mistakes(
            either(
                gives(
                    "AL",
                    _pass(names=lambda names: _standard(len(names))),
                    _pass(names=lambda names: list(np.roll(names, 1))),
                    _pass(names=lambda names: [names[0]] * len(names)),
                ),
                lambda e: e.raised("IndexError") and e.crash and "activations" in e.crash.names,
            ),
            "The layers don't get their own activations. Layers count from 1, and the list from 0.",
        ),
        teach="Line up the list of activations, counted from 0, with the layers, counted from 1.",
        explanation=(
            "This is the loop of `L_model_forward` with the special case gone, since the list now "
            "says what every layer does. Layers count from 1 and lists from 0, and "
            "`enumerate(activations, start=1)` pairs them without any subtracting. `activate` "
            "returns no cache, so you build the layer's own from the linear cache and $Z$."
        ),
    )
)
