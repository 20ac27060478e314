"""Change the reference in one place at a time, and see what the checker makes of each mutant.

Whether a mutant behaves differently is decided here, on inputs that owe nothing to the checker's.
"""

import ast
import copy
import inspect
import linecache
import os
import random
import warnings
from collections import Counter
from dataclasses import dataclass

import numpy as np

from dlhelpers import check, reference
from dlhelpers.checking import EXERCISES, Result
from dlhelpers.lessons.stubs import head_and_body

NETWORK_FUNCTIONS = [
    "sigmoid", "relu", "sigmoid_backward", "relu_backward", "initialize_parameters_deep",
    "linear_forward", "linear_activation_forward", "L_model_forward", "compute_cost",
    "linear_backward", "linear_activation_backward", "L_model_backward", "update_parameters",
    "L_layer_model", "predict",
]  # fmt: skip
MUTATED = [
    *NETWORK_FUNCTIONS,
    "count_layers", "count_parameters", "parameter_shapes", "activation_shapes", "repaired_layer",
    "fraction_correct", "activate", "mixed_forward", "numerical_gradient", "gradient_check",
    "training_step", "initialize_parameters_he",
]  # fmt: skip
SEED, RENAMINGS, TRIALS = 0, 25, 25

SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.Eq: [ast.NotEq],
}
WORDS = {"maximum": ["minimum", "max"], "minimum": ["maximum"], "sum": ["mean"], "mean": ["sum"]}
WORDS |= {"zeros": ["ones"], "standard_normal": ["random"], "exp": ["log"], "log": ["log2"]}
WORDS |= {"sqrt": ["abs"], "relu": ["sigmoid"], "sigmoid": ["relu"], "W": ["b", "w"], "b": ["W"]}


def replacements(node):
    """Yield the nodes that one slip could turn this one into."""

    def changed(**fields):
        return type(node)(**vars(node) | fields)

    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(op=other()) for other in SWAPS.get(type(op), []))
            yield from (changed(left=right, right=left), left, right)
        case ast.Compare(ops=[op]):
            yield from (changed(ops=[other()]) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=word):
            yield from (changed(attr=other) for other in WORDS.get(word, []))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, (value + 1, value - 1, *[value * 2] * (0 < value < 1)))
        case ast.Constant(str(word)):
            yield from map(ast.Constant, WORDS.get(word, []))
        case ast.Tuple(elts=[first, second, *rest]):
            yield changed(elts=[second, first, *rest])
        case ast.Call(args=[first, second, *rest]):
            yield changed(args=[second, first, *rest])
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Return():
            yield ast.Pass()


def mutants(name):
    """Every single slip, and a seeded sample of the ways to use the wrong variable."""
    function = ast.parse("\n".join(head_and_body(EXERCISES[name].solution))).body[0]
    del function.body[0]
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {n.id for n in names if isinstance(n.ctx, ast.Store)} | {
        a.arg for a in function.args.args
    }
    renamings = [
        (node, ast.Name(other, ast.Load()))
        for node in names
        if node.id in local and isinstance(node.ctx, ast.Load)
        for other in sorted(local - {node.id, "_"})
    ]
    slips = [(node, new) for node in nodes for new in replacements(node)]
    slips += random.Random(SEED).sample(renamings, min(RENAMINGS, len(renamings)))
    trees = (copy.deepcopy(function, {id(node): new}) for node, new in slips)
    return sorted({ast.unparse(ast.fix_missing_locations(tree)) for tree in trees})


def arguments(name, rng):
    """Inputs of any size from 1 to 6, equal or not, at depths 1 to 6."""
    dims, m = [*rng.integers(1, 7, rng.integers(1, 7)).tolist(), 1], int(rng.integers(1, 7))
    shapes = reference.parameter_shapes(dims)
    parameters = {key: 0.7 * rng.normal(size=shape) for key, shape in shapes.items()}
    X, Y = rng.normal(size=(dims[0], m)), rng.integers(2, size=(1, m)).astype(float)
    AL, caches = reference.L_model_forward(X, parameters)
    (_, W, b), Z = caches[0]
    every = ["relu", "sigmoid", "tanh", "leaky_relu", "linear", "softmax"]
    values = {
        **dict.fromkeys(["X", "A", "A_prev"], X),
        **dict.fromkeys(["dA", "dZ"], rng.normal(size=Z.shape)),
        **{"Y": Y, "labels": Y.T, "predictions": AL[0].round(), "AL": AL, "caches": caches},
        **{"W": W, "b": b, "biases": b.ravel(), "Z": Z, "parameters": parameters},
        **{"layer_dims": dims, "m": m, "learning_rate": rng.uniform(), "num_iterations": 3},
        "cache": {"linear_backward": caches[0][0], "linear_activation_backward": caches[0]}.get(
            name, Z
        ),
        "activation": str(rng.choice(every if name == "activate" else every[:2])),
        "activations": rng.choice(every, len(caches)).tolist(),
        "grads": {f"d{key}": rng.normal(size=shape) for key, shape in shapes.items()},
        "cost_of": lambda p: float(sum(np.sum(np.sin(value)) for value in p.values())),
        "name": "W1",
    }
    wanted = inspect.signature(EXERCISES[name].solution).parameters.values()
    return [values[p.name] for p in wanted if p.default is p.empty]


def alike(a, b):
    if isinstance(b, dict):
        return isinstance(a, dict) and a.keys() == b.keys() and all(alike(a[k], b[k]) for k in b)
    if isinstance(b, list | tuple):
        return isinstance(a, list | tuple) and len(a) == len(b) and all(map(alike, a, b))
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-7, atol=1e-8)


def behaves_differently(function, name):
    rng = np.random.default_rng(SEED)
    for _ in range(TRIALS):
        given = arguments(name, rng)
        try:
            if not alike(function(*copy.deepcopy(given)), EXERCISES[name].solution(*given)):
                return True
        except Exception:
            return True
    return False


def excuse(function, name):
    """Why a mutant that behaves differently is still a right answer, if it is."""
    if name.startswith("initialize"):
        W = function([300, 200, 100, 1])["W2"]
        least = 0.01 if name.endswith("deep") else 0.097
        if abs(W.mean()) < W.std() / 20 and least <= W.std() <= 0.103:
            return "other random weights, at an accepted scale"
    return ""


@dataclass
class Outcome:
    source: str
    changed: bool
    result: Result
    excuse: str


def outcomes(name):
    helpers = {other: exercise.solution for other, exercise in EXERCISES.items() if other != name}
    for number, source in enumerate(mutants(name)):
        filename, namespace = (
            f"<mutant {number} of {name}>",
            {"np": np, **helpers},
        )
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        with warnings.catch_warnings(action="ignore"):
            exec(compile(source, filename, "exec"), namespace)
            changed, result = behaves_differently(namespace[name], name), check(namespace[name])
        yield Outcome(source, changed, result, changed and result and excuse(namespace[name], name))


def is_located(result):
    """The message quotes the line that failed, or opens with the result that is wrong."""
    names = [name for name, right in result.marks if not right]
    return bool(result.code) or result.headline.startswith(
        (*names, *EXERCISES[result.exercise].returns)
    )


def main():
    for title, names in (("The 15 network functions", NETWORK_FUNCTIONS), ("All", MUTATED)):
        counts = Counter()
        for outcome in (outcome for name in names for outcome in outcomes(name)):
            result = outcome.result
            if not outcome.changed:
                counts["unchanged, " + result.status] += 1
            elif result:
                counts["changed, passed: " + (outcome.excuse or "WRONGLY")] += 1
            else:
                how = "named" if result.mistake else "located" if is_located(result) else "neither"
                counts["changed, failed: " + how] += 1
        print(f"{title}: {counts.total()} mutants")
        for kind, count in sorted(counts.items()):
            print(f"  {count:5}  {kind}")


if __name__ == "__main__":
    os.environ["DLHELPERS_FIND_LINES"] = "0"  # lines.py measures the search
    main()
