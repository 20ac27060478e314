"""How other courses and libraries name and arrange the same things."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dlhelpers.checking.exercise import Function, OtherConvention
from dlhelpers.reference.activations import sigmoid

# Exercises that other courses set too, under these names.
SHARED_EXERCISES = {
    "initialize_parameters_deep", "initialize_parameters_he", "sigmoid", "relu", "linear_forward",
    "linear_activation_forward", "L_model_forward", "compute_cost", "linear_backward",
    "relu_backward", "sigmoid_backward", "linear_activation_backward", "L_model_backward",
    "update_parameters", "L_layer_model", "predict",
}  # fmt: skip

# Exercises whose names people give to functions that have nothing to do with them.
EVERYDAY_NAMES = {
    "activate", "confusion_matrix", "count_parameters", "cross_validate", "gradient_check",
    "grid_search", "mini_batches", "numerical_gradient", "one_hot", "random_search", "softmax",
    "standardize", "train_epoch", "training_step",
}  # fmt: skip

# For an argument of ours, a pattern for the other names that it goes by. Case is ignored.
SYNONYMS = {
    "A": "a_?prev|x|inputs?",
    "A_prev": "a|x|inputs?",
    "AL": r"a\d?|y_?hat|y_?pred|p|probs|pred\w*|outputs?",
    "W": "weights?",
    "X": "inputs?|data|features",
    "Y": "labels|targets?|y_?true",
    "b": "bias(es)?",
    "cache": r"z|\w+_cache",
    "dA": r"dout|grad\w*|upstream",
    "dZ": r"dout|grad\w*|upstream",
    "grads": "gradients?|grad",
    "layer_dims": r"\w*dims|\w*sizes|layers",
    "learning_rate": "lr|alpha|eta|rate",
    "num_iterations": r"\w*iter\w*|\w*epochs|steps",
    "parameters": "params?|theta|weights|net|model",
}


def extras(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """What else a function may ask for, by name, given this course's arguments."""
    offered: dict[str, Any] = {"self": None, "print_cost": False, "verbose": False, "seed": 0}
    offered |= {"lambd": 0.0, "keep_prob": 1.0}
    offered |= _parts(arguments.get("cache"))
    columns = [arguments.get(name) for name in ("X", "Y", "A", "A_prev", "dZ", "dA")]
    if sizes := [array.shape[-1] for array in columns if isinstance(array, np.ndarray)]:
        offered["m"] = sizes[0]
        offered |= dict.fromkeys(("y", "Y", "labels"), np.zeros((1, sizes[0])))
    if isinstance(parameters := arguments.get("parameters"), dict):
        offered["L"] = len(parameters) // 2
    elif "AL" in arguments and "caches" not in arguments:
        offered["parameters"] = {}  # for a penalty on the weights, which is then 0
    return offered


def _parts(cache: Any) -> dict[str, Any]:
    match cache:
        case (A_prev, W, b):
            return {"A_prev": A_prev, "A": A_prev, "W": W, "b": b}
        case (linear, Z):
            return _parts(linear) | {"Z": Z, "linear_cache": linear, "activation_cache": Z}
    return {}


def _transposed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _transposed(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_transposed, value))
    return value.T if isinstance(value, np.ndarray) else value


def _on_rows(function: Function) -> Function:
    return lambda *args: _transposed(function(*_transposed(args)))


def _on_the_output(function: Function) -> Function:
    return lambda dA, Z: function(dA, sigmoid(Z)[0])


def _on_flat_caches(function: Function) -> Function:
    def flat(value: Any) -> Any:
        if isinstance(value, list):
            return [flat(cache) for cache in value]
        return (*value[0], value[1]) if isinstance(value, tuple) else value

    return lambda *args: function(*map(flat, args))


OTHERS = {
    "rows": OtherConvention(
        (
            "linear_forward",
            "linear_activation_forward",
            "L_model_forward",
            "compute_cost",
            "linear_backward",
            "linear_activation_backward",
            "L_model_backward",
            "predict",
            "softmax",
            "multiclass_cost",
            "standardize",
        ),
        _on_rows,
        "It would be right if each example were a row, as in many libraries and courses. In this "
        "course each example is a column.",
    ),
    "output in the cache": OtherConvention(
        ("sigmoid_backward",),
        _on_the_output,
        "It would be right if the cache held the sigmoid's output, as in some courses. In this "
        "course it holds the input, Z.",
    ),
    "flat cache": OtherConvention(
        ("linear_activation_backward", "L_model_backward"),
        _on_flat_caches,
        "It would be right if a layer's cache were (A_prev, W, b, Z), as in some courses. In this "
        "course it is the pair ((A_prev, W, b), Z).",
    ),
}
