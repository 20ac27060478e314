"""Each drill's answer, worked out again from its facts by another route than the drill's own."""

import re
from itertools import product

import numpy as np
import pytest

from dlhelpers import reference
from dlhelpers.exercises import drills

SEEDS = range(60)


def array(values):
    return np.array(values, dtype=float, ndmin=2)


def slope(function, at):
    return (function(at + 1e-5) - function(at - 1e-5)) / 2e-5


def slope_of_entry(function, point, index):
    nudge = np.zeros_like(point)
    nudge[index] = 1
    return slope(lambda step: function(point + step * nudge), 0)


def layers(ask, layer_dims, l=None):
    parameters = reference.initialize_parameters_deep(layer_dims)
    if ask == "width":
        return len(parameters[f"b{l}"])
    return {"L": len(parameters) // 2, "hidden": len(parameters) // 2 - 1}[ask]


def weight_indices(ask, into, W=None, l=None, **given):
    if ask == "name":
        return f"$W^{{[{l}]}}_{{{into}{given['from']}}}$"
    only_the_source = np.eye(3)[:, [given["from"] - 1]]
    Z, _ = reference.linear_forward(only_the_source, array(W), np.zeros((3, 1)))
    return Z[into - 1, 0]


def parameter_count(layer_dims):
    return sum(P.size for P in reference.initialize_parameters_deep(layer_dims).values())


def forward_by_hand(x, W1, b1, w2, b2):
    return np.dot(w2, np.maximum(0, np.dot(W1, x) + b1)) + b2


def shapes(layer_dims, m, name, l):
    parameters = reference.initialize_parameters_deep(layer_dims)
    A = np.ones((layer_dims[0], m))
    for k in range(1, l + 1):
        W, b = parameters[f"W{k}"], parameters[f"b{k}"]
        A, (linear_cache, Z) = reference.linear_activation_forward(A, W, b, "relu")
    dZ = reference.relu_backward(A, Z)
    _, dW, db = reference.linear_backward(dZ, linear_cache)
    return {"W": W, "b": b, "Z": Z, "A": A, "dW": dW, "db": db, "dZ": dZ, "dA": A}[name].shape


def broadcasting(left, right):
    try:
        return (np.ones(left) + np.ones(right)).shape
    except ValueError:
        return "error"


def cost_by_hand(a, y):
    return reference.multiclass_cost(
        array([1 - np.array(a), a]), reference.one_hot(np.array([y]), 2)
    )


def backward_by_hand(ask, **given):
    """By nudging, with a loss that is linear in the z whose derivative is given."""
    if ask == "chain":
        x, w1, b1, w2, dz2 = (given[name] for name in ("x", "w1", "b1", "w2", "dz2"))
        return slope(lambda w: dz2 * w2 * max(0, w * x + b1), w1)
    if ask == "dA":
        W, dz = array(given["W"]), np.array(given["dz"])
        return slope_of_entry(lambda a: dz @ W @ a, np.ones(2), given["j"])
    dZ = array(given["dZ"])

    def cost(Z):
        return np.sum(dZ * Z, axis=0).mean()

    if ask == "db":
        return slope_of_entry(cost, np.ones((2, 1)), given["i"])
    A = array(given["A"])
    return slope_of_entry(lambda W: cost(W @ A), np.ones((2, 2)), (given["i"], given["j"]))


def planted_bug(L, l, bug):
    """Run the very line that the question shows, and see which gradients change."""
    faulty_line = re.match("`(.*?)`", bug)[1]
    m = 12
    rng = np.random.default_rng(0)
    X, Y = rng.standard_normal((8, m)), rng.integers(0, 2, (1, m))
    AL, caches = reference.L_model_forward(X, reference.initialize_parameters_he([8] * L + [1]))
    right = reference.L_model_backward(AL, Y, caches)
    spoilt = set()
    scope = {"m": m, "dA_prev": None, "AL": AL, "Y": Y}
    for k in range(L, 0, -1):
        (A_prev, W, _), Z = caches[k - 1]
        scope.update(A_prev=A_prev, W=W, Z=Z, dA=scope["dA_prev"])
        for line in [
            "dZ = AL - Y" if k == L else "dZ = dA * (Z > 0)",
            "dW = dZ @ A_prev.T / m",
            "db = dZ.sum(axis=1, keepdims=True) / m",
            "dA_prev = W.T @ dZ",
        ]:
            replaced = k == l and line.split()[0] == faulty_line.split()[0]
            exec(faulty_line if replaced else line, scope)
        spoilt |= {f"{d}{k}" for d in ("dW", "db") if not np.allclose(scope[d], right[f"{d}{k}"])}
    return spoilt


def gradient_step(w, dw, rate):
    return w - rate * dw


def l2_step(w, dw, rate, l2):
    return w - rate * slope(lambda weight: dw * weight + l2 / 2 * weight**2, w)


def measured_factor(n_prev, deviation):
    """What a very wide ReLU layer does to the average square of one input."""
    rng = np.random.default_rng(0)
    W, a = deviation * rng.standard_normal((4000, n_prev)), rng.random((n_prev, 1))
    both_signs = np.vstack([W, -W])
    A, _ = reference.linear_activation_forward(a, both_signs, np.zeros((8000, 1)), "relu")
    return np.mean(A**2) / np.mean(a**2)


def signal_size(ask, n, n_prev=None, deviation=None, depth=None, variance=None):
    if ask == "factor":
        return pytest.approx(measured_factor(n_prev, deviation), rel=0.07)
    if ask == "depth":
        return pytest.approx(measured_factor(n, variance**0.5) ** depth, rel=0.3)
    return pytest.approx(reference.initialize_parameters_he([n_prev, 500])["W1"].std(), rel=0.03)


def count_pieces(y):
    return 1 + np.count_nonzero(np.abs(np.diff(y.ravel(), 2)) > 1e-7)


def pieces(ask, width=None, depth=None, pieces=None):
    """Build the network, and count the corners of its graph."""
    if ask == "units":
        x = array(np.linspace(0, 1, 4097))
        for folds in range(1, 12):
            network = reference.sawtooth_network(folds)
            y, _ = reference.mixed_forward(x, network, ["relu"] * folds + ["linear"])
            if count_pieces(y) == pieces:
                return sum(len(network[f"b{l}"]) for l in range(1, folds + 1))
    layer = {"W1": np.ones((width, 1)), "b1": -array(range(width)).T / width}
    layer |= {"W2": 2 * width * (-1) ** array(range(width)), "b2": np.zeros((1, 1))}
    layer["W2"][0, 0] = width
    if ask == "shallow":
        y, depth = array(np.linspace(-1, 1, 4 * width + 1)), 1
    else:
        y = array(np.linspace(0, 1, 2 * width**depth + 1))
    for _ in range(depth):
        y, _ = reference.mixed_forward(y, layer, ["relu", "linear"])
    return count_pieces(y)


def hyperparameters(quantity):
    """As the reference sorts the quantity, or one that is like it."""
    like = {
        r"\$W|weight from": "W2",
        r"\$b|bias of": "b1",
        r"\$d": "dW1",
        r"\$[AZY]|cost": "A1",
        "rate|scale": "learning rate",
        "iterations|batch": "number of iterations",
        "width|number of hidden": "width of layer 1",
        "activation function": "activation function of layer 2",
    }
    (name,) = (name for pattern, name in like.items() if re.search(pattern, quantity))
    sort = reference.sort_quantities()[name]
    return "Neither" if sort == "neither" else f"A {sort}"


def epochs(ask, m, batch_size, iterations=None, epochs=None):
    batches = reference.mini_batches(np.zeros((1, m)), np.zeros((1, m)), batch_size, 0)
    return iterations / len(batches) if ask == "epochs" else epochs * len(batches)


def grid_size(options):
    return len(list(product(*options.values())))


def cost_curves(training, validation):
    """Exactly one description must fit the numbers."""
    steps = np.diff(training)
    falls, settled = all(steps <= 0), abs(steps[-1]) < 0.011
    fits = {
        "It overfits.": falls and validation[-1] > min(validation) + 0.1,
        "It underfits: the network is too simple.": settled
        and steps[0] < -0.05 < 0.4 < training[-1],
        "The learning rate is too high.": sum(steps > 0.1) >= 2,
        "The learning rate is too low.": all(steps < 0) and np.ptp(steps) < 0.015,
        "It has trained well.": settled and validation[-1] < 0.12,
    }
    (verdict,) = (verdict for verdict, holds in fits.items() if holds)
    return verdict


def softmax_by_hand(powers, k):
    return powers[k] / sum(powers)


def baseline(counts):
    labels = np.repeat(range(len(counts)), counts)
    return max(reference.fraction_correct(np.full_like(labels, k), labels) for k in set(labels))


def recall(confusion):
    counts = np.ravel(confusion)
    labels, predictions = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    assert reference.confusion_matrix(labels[None], predictions[None], 2).tolist() == confusion
    return predictions[labels == 1].mean()


def torch_shapes(ask, n_prev, n, m):
    torch = pytest.importorskip("torch")
    layer, X = torch.nn.Linear(n_prev, n), torch.zeros(m, n_prev)
    tensors = {"X": X, "layer(X)": layer(X), "layer.weight": layer.weight, "layer.bias": layer.bias}
    return tuple(tensors[ask].shape)


SLOW = {"torch_shapes"}


@pytest.mark.parametrize(
    "topic", [pytest.param(t, marks=[pytest.mark.slow] if t in SLOW else []) for t in drills.TOPICS]
)
def test_the_answer_agrees_with_another_computation(topic):
    """A new topic needs a function of its name in this file."""
    for seed in SEEDS:
        drill = drills.draw(topic, seed)
        expected = globals()[topic](**drill.given)
        if isinstance(expected, float):
            expected = pytest.approx(expected, abs=1e-7)
        assert drill.value == expected, drill.question
