"""What each exercise with many right answers asks for, as its docstring and its lesson say.

A requirement is given an answer and its arguments, and raises if the answer falls short. It uses
none of the checker's code.
"""

import itertools
from functools import partial

import numpy as np

ENOUGH_DRAWS = 1000
SHARE_TOLERANCE = 0.08  # five standard errors of a share of that many draws


def alike(a, b):
    if isinstance(b, dict):
        return isinstance(a, dict) and a.keys() == b.keys() and all(alike(a[k], b[k]) for k in b)
    if isinstance(b, list | tuple):
        return isinstance(a, list | tuple) and len(a) == len(b) and all(map(alike, a, b))
    if isinstance(b, str) or callable(b):
        return a == b
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-7, atol=1e-8, equal_nan=True)


def assert_seeded(draw, seed):
    """The same seed gives the same draw, and some other seed another."""
    first = draw(seed)
    assert alike(draw(seed), first)
    assert any(not alike(draw(seed + step), first) for step in range(1, 30))


def assert_even(values, low, high, slack=0.0):
    """At five marks between low and high, the share of values below is what is due."""
    for share in (0.1, 0.3, 0.5, 0.7, 0.9):
        below = np.mean(np.array(values) < low + share * (high - low))
        assert abs(below - share) < SHARE_TOLERANCE + slack


def assert_equally_likely(values, options):
    for option in options:
        assert abs(values.count(option) / len(values) - 1 / len(options)) < SHARE_TOLERANCE


def output(parameters, X, most_units, most_layers=np.inf):
    """Run ReLU layers and then one linear unit, which must have the usual shapes."""
    L = len(parameters) // 2
    hidden = [len(parameters[f"W{l}"]) for l in range(1, L)]
    assert len(parameters) == 2 * L and len(hidden) <= most_layers and sum(hidden) <= most_units
    A = X
    for l in range(1, L + 1):
        W, b = parameters[f"W{l}"], parameters[f"b{l}"]
        assert W.shape == (len(W), len(A)) and b.shape == (len(W), 1)
        Z = W @ A + b
        A = np.maximum(0, Z)
    assert len(Z) == 1
    return Z[0]


def bits(n):
    """Every pattern of n bits or, where there are too many, some with each number of ones."""
    if n <= 10:
        return np.array(list(itertools.product([0, 1], repeat=n))).T
    ones_first = np.arange(n)[:, None] < np.arange(1000) % (n + 1)
    return np.random.default_rng(n).permuted(ones_first, axis=0).astype(int)


def assert_parity(parameters, n, **limits):
    X = bits(n)
    assert alike(output(parameters, X, **limits), X.sum(axis=0) % 2)


def assert_joins(parameters, xs, ys, most_units):
    x = np.union1d(xs, np.linspace(xs[0], xs[-1], 500))
    assert alike(output(parameters, x[None], most_units, most_layers=1), np.interp(x, xs, ys))


def xor_network(answer):
    assert_parity(answer(), 2, most_units=2, most_layers=1)


def parity_tree(answer, n):
    assert_parity(answer(n), n, most_units=2 * (n - 1))


def counting_network(answer, n):
    assert_parity(answer(n), n, most_units=n, most_layers=1)


def folding_network(answer, n):
    assert_parity(answer(n), n, most_units=2 * np.log2(n))


def pattern_network(answer, patterns):
    n, count = patterns.shape
    X = bits(n)
    listed = np.array([column in patterns.T.tolist() for column in X.T.tolist()])
    assert alike(output(answer(patterns), X, most_units=count, most_layers=1), listed)


def sawtooth_network(answer, k):
    x = y = np.linspace(0, 1, 1001)
    for _ in range(k):
        y = 1 - abs(2 * y - 1)
    assert alike(output(answer(k), x[None], most_units=2 * k), y)


def ramp_network(answer):
    assert_joins(answer(), [0, 2, 3, 5], [1, 5, 2, 3], most_units=3)


def join_the_dots(answer, xs, ys):
    assert_joins(answer(xs, ys), xs, ys, most_units=len(xs))


def fence_network(answer):
    angles = np.radians(np.arange(360))
    circle = np.array([np.cos(angles), np.sin(angles)])
    for radius in np.linspace(0, 0.45, 10):
        assert np.all(output(answer(), radius * circle, most_units=4, most_layers=1) > 0)
    for radius in np.linspace(0.7, 0.95, 6):
        assert np.all(output(answer(), radius * circle, most_units=4, most_layers=1) <= 0)


def sums_of_about_one(spread, n_prev):
    """The lesson also allows a fixed scale of 0.01."""
    return 0.6 < spread * np.sqrt(n_prev) < 1.6 or abs(spread - 0.01) < 0.001


def he_scale(spread, n_prev):
    return abs(spread / np.sqrt(2 / n_prev) - 1) < 0.1


def initializer(answer, layer_dims, is_scaled):
    parameters = answer(layer_dims)
    assert len(parameters) == 2 * (len(layer_dims) - 1)
    for l, (n_prev, n_l) in enumerate(itertools.pairwise(layer_dims), start=1):
        W = parameters[f"W{l}"]
        assert W.shape == (n_l, n_prev) and alike(parameters[f"b{l}"], np.zeros((n_l, 1)))
        assert abs(W.mean()) < W.std() / 5 and is_scaled(W.std(), n_prev)
    assert_seeded(partial(answer, [4, 3, 2]), seed=1)


def mini_batches(answer, X, Y, batch_size, seed):
    """Each example comes once, with its own label, and only the last batch is short."""
    batches, m = answer(X, Y, batch_size, seed), X.shape[1]
    sizes = [min(batch_size, m - start) for start in range(0, m, batch_size)]
    shapes = [(X_batch.shape, Y_batch.shape) for X_batch, Y_batch in batches]
    assert shapes == [((len(X), size), (len(Y), size)) for size in sizes]
    dealt = np.hstack([np.vstack(batch) for batch in batches])
    assert sorted(dealt.T.tolist()) == sorted(np.vstack([X, Y]).T.tolist())
    assert_seeded(partial(answer, X, Y, batch_size), seed)


def assign_folds(answer, groups, k, seed):
    """No group is cut, and no fold has two groups more than another."""
    folds = answer(groups, k, seed)
    assert folds.shape == groups.shape and set(folds) == set(range(k))
    assert all(len(set(folds[groups == group])) == 1 for group in groups)
    assert np.ptp([len(set(groups[folds == fold])) for fold in range(k)]) <= 1
    assert_seeded(partial(answer, groups, k), seed)


def best_constant(answer, Y, kind):
    constant = answer(Y, kind)
    assert np.ndim(constant) == 0
    if kind == "number":
        assert alike(constant, Y.mean())
    else:
        assert np.sum(constant == Y) == np.bincount(Y[0]).max()


def simplest_good_enough(answer, errors):
    """A standard deviation may divide by k or by k - 1: the lesson calls the second only usual."""
    means, k = errors.mean(axis=1), errors.shape[1]
    best = errors[means.argmin()]
    limits = [means.min() + best.std(ddof=ddof) / np.sqrt(k) for ddof in (0, 1)]
    row = answer(errors)
    assert any(alike(row, np.argmax(means <= limit)) for limit in limits)


def grid_search(answer, options):
    settings = answer(options)
    assert all(setting.keys() == options.keys() for setting in settings)
    picks = [tuple(setting[name] for name in options) for setting in settings]
    assert sorted(picks) == sorted(itertools.product(*options.values()))


def random_search(answer, ranges, count, seed):
    settings = answer(ranges, count, seed)
    assert len(settings) == count
    assert all(setting.keys() == ranges.keys() for setting in settings)
    for name, (low, high) in ranges.items():
        values = [setting[name] for setting in settings]
        assert len(set(values)) == count and low <= min(values) and max(values) <= high
        if count >= ENOUGH_DRAWS:
            assert_even(np.log(values), np.log(low), np.log(high))
    assert_seeded(partial(answer, ranges, 3), seed)


def random_architectures(answer, depths, widths, functions, count, seed):
    networks = answer(depths, widths, functions, count, seed)
    assert len(networks) == count
    drawn_depths = [len(network["layer_dims"]) - 2 for network in networks]
    drawn_widths = [network["layer_dims"][1] for network in networks]
    drawn_functions = [network["activations"][0] for network in networks]
    draws = zip(networks, drawn_depths, drawn_widths, drawn_functions, strict=True)
    for network, depth, width, function in draws:
        assert depths[0] <= depth <= depths[1] and function in functions
        assert width in range(widths[0], widths[1] + 1)
        assert network == {
            "layer_dims": [2, *[width] * depth, 1],
            "activations": [*[function] * depth, "sigmoid"],
        }
    if count >= ENOUGH_DRAWS:
        assert_equally_likely(drawn_depths, range(depths[0], depths[1] + 1))
        assert_equally_likely(drawn_functions, functions)
        low, high = np.log(widths)
        rounding = np.log(1 + 1 / widths[0]) / (high - low)  # the share of the narrowest width
        assert_even(np.log(drawn_widths), low, high, slack=rounding)
    assert_seeded(partial(answer, depths, widths, functions, 5), seed)


REQUIREMENTS = {
    "assign_folds": assign_folds,
    "best_constant": best_constant,
    "counting_network": counting_network,
    "fence_network": fence_network,
    "folding_network": folding_network,
    "grid_search": grid_search,
    "initialize_parameters_deep": partial(initializer, is_scaled=sums_of_about_one),
    "initialize_parameters_he": partial(initializer, is_scaled=he_scale),
    "join_the_dots": join_the_dots,
    "mini_batches": mini_batches,
    "parity_tree": parity_tree,
    "pattern_network": pattern_network,
    "ramp_network": ramp_network,
    "random_architectures": random_architectures,
    "random_search": random_search,
    "sawtooth_network": sawtooth_network,
    "simplest_good_enough": simplest_good_enough,
    "xor_network": xor_network,
}
