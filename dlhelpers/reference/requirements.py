"""What each kind of argument must look like. Every error names the array and what was expected.

These are the requirements that several modules share. The others are beside their functions.
"""

from collections.abc import Collection, Mapping, Sequence
from numbers import Integral, Real

import numpy as np

from .activation_table import ACTIVATIONS as ACTIVATIONS
from .activation_table import OUTPUT_ACTIVATIONS as OUTPUT_ACTIVATIONS
from .arrays import Array, Cache, Gradients, LinearCache, Parameters, Shape


def require_numbers(name: str, value: object) -> Array:
    if not isinstance(value, np.ndarray):
        raise TypeError(f"{name} should be a NumPy array, and is a {type(value).__name__}.")
    if value.dtype.kind not in "biuf":
        raise TypeError(f"{name} should hold real numbers, and holds {value.dtype}.")
    return value


def require_shape(name: str, value: object, symbols: str, *sizes: int | None) -> Shape:
    """Require a non-empty array of these sizes, where None allows any. Returns its shape."""
    shape = require_numbers(name, value).shape
    if len(shape) == len(sizes) and all(
        have > 0 and want in (None, have) for have, want in zip(shape, sizes, strict=True)
    ):
        return shape
    known = [
        symbol if size is None else str(size)
        for symbol, size in zip(symbols.split(", "), sizes, strict=True)
    ]
    expected = f"({symbols})"
    if ", ".join(known) != symbols:
        expected = f"({', '.join(known)}) = {expected}"
    empty = ", with no size of 0" if 0 in shape else ""
    raise ValueError(f"{name} has shape {shape}, and should be {expected}{empty}.")


def require_same_shape(name: str, value: object, other_name: str, other: object) -> None:
    have, want = require_numbers(name, value).shape, require_numbers(other_name, other).shape
    if have != want:
        raise ValueError(f"{name} has shape {have}, and should be {want}, like {other_name}.")


def require_finite(name: str, value: Array) -> None:
    if not np.isfinite(value).all():
        place = tuple(int(i) for i in np.argwhere(~np.isfinite(value))[0])
        raise ValueError(f"{name} should hold finite numbers, and has {value[place]} at {place}.")


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}, and should be one of: {', '.join(choices)}.")


def require_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}, and should be a whole number, {least} or more.")


def require_amount(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} is {value!r}, and should be a finite number, 0 or more.")


def require_layer_dims(layer_dims: Sequence[int]) -> None:
    if np.ndim(layer_dims) != 1 or len(layer_dims) < 2:
        raise ValueError(
            f"layer_dims is {layer_dims!r}, and should list at least two sizes: [n0, ..., nL]."
        )
    for l, size in enumerate(layer_dims):
        require_count(f"layer_dims[{l}]", size)


def require_parameters(parameters: Parameters) -> list[int]:
    """Require W1, b1 ... WL, bL with shapes that chain. Returns the layer sizes."""
    if not isinstance(parameters, Mapping):
        raise TypeError(f"parameters should be a dict, and is a {type(parameters).__name__}.")
    L = max(1, (len(parameters) + 1) // 2)
    if set(parameters) != {f"{kind}{l}" for l in range(1, L + 1) for kind in "Wb"}:
        raise ValueError(
            f"parameters has the keys {list(parameters)}, and should have W1, b1 ... WL, bL."
        )
    sizes = [require_shape("W1", parameters["W1"], "n[1], n[0]", None, None)[1]]
    for l in range(1, L + 1):
        n, _ = require_shape(f"W{l}", parameters[f"W{l}"], f"n[{l}], n[{l - 1}]", None, sizes[-1])
        require_shape(f"b{l}", parameters[f"b{l}"], f"n[{l}], 1", n, 1)
        sizes.append(n)
    return sizes


def require_activations(activations: Sequence[str], L: int) -> None:
    if isinstance(activations, str) or len(activations) != L:
        raise ValueError(
            f"activations is {activations!r}, and should list one name for each of the {L} layers."
        )
    for l, activation in enumerate(activations, start=1):
        require_choice(f"The activation of layer {l}", activation, ACTIVATIONS)


def require_classes(name: str, value: Array, classes: int) -> None:
    if (others := value[~np.isin(value, np.arange(classes))]).size:
        raise ValueError(f"{name} should hold the classes 0 to {classes - 1}, and has {others[0]}.")


def require_labels(Y: Array, outputs: int, m: int, activation: str = "sigmoid") -> None:
    """Require the labels that go with this output activation."""
    require_choice("The output layer's activation", activation, OUTPUT_ACTIVATIONS)
    require_shape("Y", Y, "n[L], m", outputs, m)
    require_finite("Y", Y)
    others = Y[(Y != 0) & (Y != 1)]
    if activation != "linear" and others.size:
        raise ValueError(f"Y should hold only the labels 0 and 1, and holds {others[0]}.")
    if activation == "softmax" and (Y.sum(axis=0) != 1).any():
        raise ValueError(f"Y, of shape {Y.shape}, should have a single 1 in each column.")


def require_example_count(m: int) -> None:
    require_count("m", m)


def require_relu_or_sigmoid(activation: str) -> None:
    require_choice("activation", activation, ("relu", "sigmoid"))


def require_network_inputs(X: Array, parameters: Parameters) -> None:
    require_shape("X", X, "n[0], m", require_parameters(parameters)[0], None)
    require_finite("X", X)


def require_outputs(AL: Array, Y: Array, activation: str) -> None:
    n, m = require_shape("AL", AL, "n[L], m", None, None)
    require_labels(Y, n, m, activation)
    if activation != "linear" and ((AL < 0) | (AL > 1)).any():
        raise ValueError(f"AL should hold probabilities, and runs from {AL.min()} to {AL.max()}.")


def require_binary_outputs(AL: Array, Y: Array) -> None:
    require_outputs(AL, Y, "sigmoid")


def require_caches(AL: Array, caches: list[Cache]) -> None:
    if not isinstance(caches, list | tuple) or not caches:
        raise ValueError("caches should be a list with one cache for each layer.")
    shapes = [require_layer_cache(f"caches[{i}]", cache) for i, cache in enumerate(caches)]
    for l in range(1, len(caches)):
        require_shape(f"A_prev in caches[{l}]", caches[l][0][0], f"n[{l}], m", *shapes[l - 1])
    require_shape("AL", AL, "n[L], m", *shapes[-1])


def require_gradients(parameters: Parameters, grads: Gradients) -> None:
    for name, value in parameters.items():
        if f"d{name}" not in grads:
            raise ValueError(f"grads has no d{name}; its keys are {list(grads)}.")
        require_same_shape(f"d{name}", grads[f"d{name}"], name, value)


def require_learning_rate(learning_rate: float) -> None:
    require_amount("learning_rate", learning_rate)


def require_batch_size(batch_size: int) -> None:
    require_count("batch_size", batch_size)


def require_paired_columns(X: Array, Y: Array) -> None:
    _, m = require_shape("X", X, "n[0], m", None, None)
    require_shape("Y", Y, "n[L], m", None, m)


def require_layer(input_name: str, A: Array, W: Array, b: Array) -> tuple[int, int]:
    """Require a layer's three arrays to fit together. Returns the shape of its Z."""
    n, n_prev = require_shape("W", W, "n[l], n[l-1]", None, None)
    _, m = require_shape(input_name, A, "n[l-1], m", n_prev, None)
    require_shape("b", b, "n[l], 1", n, 1)
    return n, m


def require_linear_cache(name: str, cache: LinearCache) -> tuple[int, int]:
    if not isinstance(cache, list | tuple) or len(cache) != 3:
        raise ValueError(f"{name} should be the three arrays (A_prev, W, b).")
    return require_layer("A_prev", *cache)


def require_layer_cache(name: str, cache: Cache) -> tuple[int, int]:
    if not isinstance(cache, list | tuple) or len(cache) != 2:
        raise ValueError(f"{name} should be the pair ((A_prev, W, b), Z).")
    shape = require_linear_cache(f"{name}[0]", cache[0])
    require_shape(f"Z in {name}", cache[1], "n[l], m", *shape)
    return shape
