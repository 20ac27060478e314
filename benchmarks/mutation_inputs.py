"""Random arguments for each exercise, which owe nothing to the checker's cases.

Each function here returns values by the names of the parameters that they suit. Sizes go down to
1, and may be equal. There are ties and exact zeros wherever an exercise says what they mean.
"""

import inspect
from functools import partial

import numpy as np

from dlhelpers import reference

ACTIVATIONS = ["relu", "sigmoid", "tanh", "leaky_relu", "linear", "softmax"]


def whole(rng, least, most):
    return int(rng.integers(least, most + 1))


def pick(rng, options):
    return options[rng.integers(len(options))]


def network(rng, outputs=1):
    """One to six layers of one to six units, on one to six examples."""
    dims, m = [*rng.integers(1, 7, whole(rng, 1, 6)).tolist(), outputs], whole(rng, 1, 6)
    shapes = reference.parameter_shapes(dims)
    parameters = {key: 0.7 * rng.normal(size=shape) for key, shape in shapes.items()}
    X, Y = rng.normal(size=(dims[0], m)), rng.integers(2, size=(outputs, m)).astype(float)
    AL, caches = reference.L_model_forward(X, parameters)
    (_, W, b), Z = caches[0]
    return {
        **dict.fromkeys(["X", "A", "A_prev"], X),
        **dict.fromkeys(["dA", "dZ"], rng.normal(size=Z.shape)),
        **{"Y": Y, "labels": Y.T, "predictions": AL[0].round(), "AL": AL, "caches": caches},
        **{"W": W, "b": b, "biases": b.ravel(), "Z": Z, "cache": Z, "parameters": parameters},
        **{"layer_dims": dims, "m": m, "learning_rate": rng.uniform(), "num_iterations": 3},
        "activation": pick(rng, ["relu", "sigmoid"]),
        "activations": rng.choice(ACTIVATIONS, len(caches)).tolist(),
        "grads": {f"d{key}": rng.normal(size=shape) for key, shape in shapes.items()},
        "velocity": {key: rng.normal(size=shape) for key, shape in shapes.items()},
        **{"momentum": rng.uniform(), "cost": rng.uniform(), "l2": rng.uniform()},
        "cost_of": lambda p: float(sum(np.sum(np.sin(value)) for value in p.values())),
        "name": "W1",
    }


def linear_layer(rng):
    values = network(rng)
    linear_cache, _ = values["caches"][0]
    return values | {"cache": linear_cache}


def whole_layer(rng):
    values = network(rng)
    return values | {"cache": values["caches"][0]}


def activated_layer(rng, names):
    values = network(rng)
    return values | {"activation": pick(rng, names), "ZL": values["Z"], "Y": values["dA"]}


def mixed_network(rng):
    values = network(rng, outputs=whole(rng, 2, 4))
    last = pick(rng, ["sigmoid", "softmax", "linear"])
    activations = [*rng.choice(ACTIVATIONS[:-1], len(values["caches"]) - 1).tolist(), last]
    AL, caches = reference.mixed_forward(values["X"], values["parameters"], activations)
    Y = np.eye(len(AL))[:, rng.integers(len(AL), size=values["m"])]
    return {"AL": AL, "Y": Y, "caches": caches, "activations": activations}


def classifier(rng):
    classes = whole(rng, 2, 6)
    values = network(rng, outputs=classes)
    labels, predictions = rng.integers(classes, size=(2, 1, values["m"]))
    AL, caches = reference.multiclass_forward(values["X"], values["parameters"])
    return values | {
        **{"labels": labels, "predictions": predictions, "classes": classes},
        **{"AL": AL, "caches": caches, "Y": np.eye(classes)[:, labels[0]]},
        **{"batch_size": whole(rng, 1, 7), "seed": whole(rng, 0, 99)},
    }


def network_with_a_zero_unit(rng):
    values = network(rng)
    values["parameters"]["W1"][0] = values["parameters"]["b1"][0] = 0
    return values


def ported_network(rng):
    values = network(rng, outputs=whole(rng, 1, 4))
    return values | {"state": reference.to_torch_layout(values["parameters"])}


def wide_layers(rng):
    return {"layer_dims": rng.choice([30, 100, 300], whole(rng, 2, 4)).tolist()}


def both_labels(rng):
    return {"Y": np.array([[0, 1, *rng.integers(2, size=whole(rng, 0, 9))]])}


def numbers(rng):
    return {
        **{"n": whole(rng, 1, 9), "r": whole(rng, 1, 4), "epsilon": rng.uniform(0.01, 0.9)},
        **{"num_iterations": whole(rng, 1, 500), "batch_size": whole(rng, 1, 30)},
        **{"m": whole(rng, 30, 200), "n_prev": whole(rng, 1, 200), "leak": rng.uniform()},
        "k": whole(rng, 1, 7),
    }


def power_of_two(rng):
    return {"n": 2 ** whole(rng, 1, 5)}


def bit_patterns(rng):
    bits = rng.integers(2, size=(whole(rng, 1, 6), whole(rng, 1, 8)))
    return {"patterns": rng.permutation(np.unique(bits, axis=1), axis=1)}


def dots(rng):
    n = whole(rng, 2, 8)
    return {"xs": rng.normal(0, 3) + rng.uniform(0.1, 2, n).cumsum(), "ys": rng.normal(size=n)}


def budgets(rng):
    """A budget is often exactly a network's size, or one more or less."""
    n_inputs, hidden_layers, n_outputs = rng.integers(1, 6, 3).tolist()
    width = whole(rng, 1, 12)
    size = reference.count_parameters([n_inputs, *[width] * hidden_layers, n_outputs])
    spare = whole(rng, 0 if width == 1 else -1, 2)
    return {
        **{"n_inputs": n_inputs, "hidden_layers": hidden_layers, "n_outputs": n_outputs},
        "budget": size + spare,
    }


def digit_pairs(rng):
    pairs = rng.permutation(np.repeat(np.arange(100), rng.integers(1, 4, 100)))
    return {"a": rng.normal(size=(1, len(pairs))), "digits": np.array(np.divmod(pairs, 10))}


def probe_data(rng):
    units, classes = whole(rng, 1, 6), whole(rng, 2, 5)
    centres = rng.normal(rng.normal(0, 2), 1, (units, classes))
    Y_train, Y_test = (rng.integers(classes, size=(1, whole(rng, 20, 60))) for _ in range(2))
    A_train, A_test = rng.normal(centres[:, Y_train[0]]), rng.normal(centres[:, Y_test[0]])
    return {"A_train": A_train, "Y_train": Y_train, "A_test": A_test, "Y_test": Y_test}


def bumpy_run(rng):
    """The parameters count the steps, and the cost is a random walk with ties."""
    costs = 10 + rng.integers(-2, 3, 100).cumsum() / 10
    return {
        "step": lambda parameters: {"W1": parameters["W1"] + 1},
        "cost_of": lambda parameters: float(costs[parameters["W1"].item()]),
        "parameters": {"W1": np.array([[0]])},
        **{"patience": whole(rng, 1, 5), "most_steps": whole(rng, 1, 15)},
    }


def searches(rng):
    names = ["rate", "width", "l2", "depth"][: whole(rng, 1, 4)]
    lows = 10 ** rng.uniform(-4, 1, len(names))
    fewest_layers, fewest_units = whole(rng, 1, 3), whole(rng, 1, 8)
    return {
        "options": {name: rng.permutation(9)[: whole(rng, 1, 4)].tolist() for name in names},
        "ranges": {
            name: (low, low * 10 ** rng.uniform(0.5, 4))
            for name, low in zip(names, lows.tolist(), strict=True)
        },
        "depths": (fewest_layers, fewest_layers + whole(rng, 0, 4)),
        "widths": (fewest_units, fewest_units * whole(rng, 2, 40)),
        "functions": rng.permutation(ACTIVATIONS[:4])[: whole(rng, 1, 4)].tolist(),
        **{"count": pick(rng, [1, 2, 5, 20, 1000]), "seed": whole(rng, 0, 99)},
    }


def finished_runs(rng):
    costs = rng.uniform(size=(whole(rng, 1, 7), 2))
    costs[1:][rng.uniform(size=len(costs) - 1) < 0.3] = np.nan
    rows = rng.permutation(costs).tolist()
    return {"results": [{"cost": cost, "validation_cost": held} for cost, held in rows]}


def examples(rng):
    m, k = whole(rng, 4, 40), whole(rng, 2, 4)
    return {
        **{
            "X": rng.normal(size=(whole(rng, 1, 5), m)),
            "Y": rng.normal(size=(whole(rng, 1, 3), m)),
        },
        **{"batch_size": whole(rng, 1, m + 2), "seed": whole(rng, 0, 99)},
        "folds": rng.permutation(m) % k,
        "score": lambda *parts: float(sum(n * part.sum() for n, part in enumerate(parts, 1))),
    }


def grouped_rows(rng):
    k = whole(rng, 2, 5)
    names = rng.choice(100, whole(rng, k, 30), replace=False)
    groups = rng.permutation(np.repeat(names, rng.integers(1, 5, len(names))))
    return {"groups": groups, "k": k, "seed": whole(rng, 0, 99)}


def targets(rng):
    shape = (1, whole(rng, 1, 12))
    if pick(rng, [True, False]):
        return {"Y": rng.normal(0, 5, shape), "kind": "number"}
    return {"Y": rng.integers(5, size=shape), "kind": "class"}


def error_tables(rng):
    """Errors that are counts of mistakes can be the same in every fold."""
    shape = (whole(rng, 1, 6), whole(rng, 2, 6))
    errors = pick(rng, [rng.uniform(size=shape), rng.integers(3, size=shape) / 8])
    classes = whole(rng, 2, 6)
    return {"errors": errors, "counts": rng.integers(1, 20, (classes, classes))}


def table(rng):
    """Features in any units. What to divide a constant one by is left open, so X shares it."""
    n = whole(rng, 1, 6)
    centre, spread = rng.normal(0, 5, (n, 1)), 10 ** rng.uniform(-4, 3, (n, 1))
    spread[rng.uniform(size=n) < 0.2] = 0
    X = rng.normal(centre, spread, (n, whole(rng, 1, 6)))
    return {"X": X, "X_train": rng.normal(centre, spread, (n, whole(rng, 2, 30)))}


# An exercise that isn't listed takes its arguments from `network`.
INPUTS = {
    "activate": partial(activated_layer, names=ACTIVATIONS),
    "activate_backward": partial(activated_layer, names=ACTIVATIONS[:-1]),
    "assign_folds": grouped_rows,
    "best_constant": targets,
    "choose_best": finished_runs,
    "class_recalls": error_tables,
    "confusion_matrix": classifier,
    "constant_cost": both_labels,
    "count_combinations": searches,
    "count_epochs": numbers,
    "counting_network": numbers,
    "cross_validate": examples,
    "dead_shares": network_with_a_zero_unit,
    "folding_network": power_of_two,
    "from_torch_layout": ported_network,
    "grid_search": searches,
    "guaranteed_units": numbers,
    "initialize_parameters_deep": wide_layers,
    "initialize_parameters_he": wide_layers,
    "join_the_dots": dots,
    "linear_activation_backward": whole_layer,
    "linear_backward": linear_layer,
    "mini_batches": examples,
    "mixed_backward": mixed_network,
    "multiclass_backward": classifier,
    "multiclass_cost": classifier,
    "multiclass_forward": classifier,
    "one_hot": classifier,
    "parity_tree": power_of_two,
    "pattern_network": bit_patterns,
    "probe_accuracy": probe_data,
    "random_architectures": searches,
    "random_search": searches,
    "repaired_port": ported_network,
    "response_table": digit_pairs,
    "sawtooth_network": numbers,
    "simplest_good_enough": error_tables,
    "squared_error_backward": partial(activated_layer, names=ACTIVATIONS[:-1]),
    "standardize": table,
    "steady_scale": numbers,
    "stop_early": bumpy_run,
    "to_torch_layout": ported_network,
    "train_epoch": classifier,
    "widest_network": budgets,
}


def arguments(solution, rng):
    values = INPUTS.get(solution.__name__, network)(rng)
    wanted = inspect.signature(solution).parameters.values()
    return [values[p.name] for p in wanted if p.default is p.empty]
