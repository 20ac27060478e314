"""Mistakes that several exercises share: signs, averages, products and the shape of db."""

import re

import numpy as np

from dlhelpers.checking.evidence import Evidence
from dlhelpers.checking.exercise import Case, Mistake
from dlhelpers.checking.numbers import near

from .advice import (
    TEACH_AVERAGING,
    TEACH_DB_AXIS,
    TEACH_FLAT_ARRAYS,
    TEACH_LAYER_LOOP,
    TEACH_PRODUCTS,
    TEACH_SIGNS,
)

WHY_ELEMENTWISE = (
    "* and np.multiply pair entries one by one. Here each entry of the result is a sum of "
    "products, over a whole row and a whole column, which is a matrix product."
)
WHY_PRODUCT_ORDER = (
    "In a matrix product the inner sizes must agree, and the outer ones give the result: "
    "(a, b) @ (b, c) is (a, c). Write the shapes in symbols, then choose the order and the "
    "transposes that give the shape you need."
)
WHY_ACTIVATION = (
    "ReLU and the sigmoid are mixed up. Hidden layers use ReLU, and only the output layer uses "
    "the sigmoid, which makes AL a probability. Look at which one each layer gets."
)
WHY_DB_AXIS = (
    "Each unit has one bias, which all m examples share. So its gradient gathers one unit's "
    "dZ over the examples, and keeps the units apart. Look at which axis you sum along."
)
WHY_SKIPS = (
    "A layer is left out, so its parameters never learn. Print the layer numbers that your code "
    "visits: all of 1 to L should appear, once each. range stops before its end."
)


def _m(case: Case) -> int:
    return case.sizes.get("m", 1)


def _wrong_divisor(e: Evidence) -> bool:
    """The sum was divided by another of the case's sizes, or by one number in every case."""

    def another_size(case: Case, ratio: float) -> bool:
        sizes = list(case.sizes.values())
        products = [a * b for i, a in enumerate(sizes) for b in sizes[:i]]
        return any(near(_m(case) / ratio, size) for size in [*sizes, *products, 1])

    divisors = [_m(case) / ratio for case, ratio in e.factors[:2]]
    fixed = len(divisors) == 2 and near(*divisors) and near(divisors[0], round(divisors[0]))
    fixed = fixed and _m(e.factors[0][0]) != _m(e.factors[1][0])
    return e.group != "dA_prev" and (fixed or e.scaled(another_size))


def _unaveraged(e: Evidence) -> bool:
    return e.group != "dA_prev" and e.scaled(lambda case, ratio: near(ratio, _m(case)))


WRONG_SIGN = Mistake(
    "wrong-sign",
    lambda e: e.scaled(lambda case, f: any(near(f, -k) for k in (1, _m(case), 1 / _m(case)))),
    "With the sign reversed, gradient descent climbs, and the network gets worse at every step. "
    "Count the minus signs against the equation.",
    teach=TEACH_SIGNS,
)
WRONG_M = Mistake(
    "wrong-m",
    _wrong_divisor,
    "The sum is divided by something other than m, so it is not the mean over the examples. "
    "Examples are columns: look at what you divide by, and which axis you read it from.",
    teach=TEACH_AVERAGING,
)
AVERAGING = (
    WRONG_SIGN,
    Mistake(
        "not-averaged",
        _unaveraged,
        "That is the total over the examples, and the mean is wanted. A total grows with the data, "
        "and so would every step of training. Divide by m, once.",
        teach=TEACH_AVERAGING,
    ),
    Mistake(
        "averaged-twice",
        lambda e: e.scaled(lambda case, ratio: near(ratio, 1 / _m(case))),
        "There is one 1/m too many. In dA and dZ each example keeps its own column, so the mean "
        "is taken once, where dW and db add the examples up. Passed down the network, each extra "
        "1/m would starve the layers below.",
        teach=TEACH_AVERAGING,
    ),
    WRONG_M,
)


def _unaligned(e: Evidence) -> bool:
    return e.raised("ValueError", "not aligned|mismatch in its core dimension")


def _multiplied_entries(e: Evidence) -> bool:
    """A * failed on two shapes that some matrix product would have joined."""
    if not e.crash or not e.raised("ValueError", "could not be broadcast"):
        return False
    shapes = re.findall(r"\((\d+),(\d+)\)", e.crash.text)[:2]
    if len(shapes) < 2 or not (e.crash.operator == "*" or "multiply" in e.crash.names):
        return False
    (a, b), (c, d) = shapes
    both_have_a_column_per_example = b == d == str(_m(e.trial.case))
    return bool({a, b} & {c, d}) and not both_have_a_column_per_example


def _transposed(e: Evidence) -> bool:
    fault = e.fault
    matrix = e.group in ("Z", "A", "dW", "dA_prev") and fault and fault.kind == "shape"
    return bool(fault and matrix and np.shape(fault.got) == np.shape(fault.want)[::-1])


def _own_line(e: Evidence) -> bool:
    """The product that failed is the learner's, or they handed a helper W before A."""
    last = e.calls()[-1:]
    if not e.crash or not last or e.crash.inside != last[0].helper:
        return True
    m = _m(e.trial.case)
    arrays = [x for x in last[0].args[:2] if isinstance(x, np.ndarray)]
    has_a_column_per_example = [x.shape[-1:] == (m,) for x in arrays]
    return has_a_column_per_example == [False, True]


PRODUCTS = (
    Mistake("elementwise-product", _multiplied_entries, WHY_ELEMENTWISE, teach=TEACH_PRODUCTS),
    Mistake(
        "product-order",
        lambda e: (_unaligned(e) and _own_line(e)) or _transposed(e),
        WHY_PRODUCT_ORDER,
        teach=TEACH_PRODUCTS,
    ),
)


def _given_another_part(e: Evidence) -> bool:
    """A backward helper crashed on a cache of the wrong kind."""
    last = e.calls()[-1:]
    if not e.crash or not last or e.crash.inside != last[0].helper or len(last[0].args) < 2:
        return False
    cache = last[0].args[1]
    parts = len(cache) if isinstance(cache, tuple | list) else 1
    return parts != {"linear_backward": 3, "linear_activation_backward": 2}.get(last[0].helper, 1)


CACHE_PART = Mistake(
    "cache-part",
    _given_another_part,
    "A layer's cache is the pair ((A_prev, W, b), Z). linear_backward takes only its first part, "
    "relu_backward and sigmoid_backward only its second, and linear_activation_backward the whole.",
    teach="Ask what the way back will need, and draw one layer's cache from that.",
)


def _missing_layers(e: Evidence) -> set[int]:
    """The numbers of the layers that have no entry, if every other layer has all of its own."""
    if not e.fault or not e.faulty("absent"):
        return set()
    numbers = {key: int(re.sub(r"\D", "", key)) for key in e.fault.want if key != "A0"}
    missing = {number for key, number in numbers.items() if key not in e.fault.got}
    present = {number for key, number in numbers.items() if key in e.fault.got}
    return set() if missing & present else missing


def _why_layer_missing(e: Evidence) -> str:
    assert e.fault
    last = int(re.sub(r"\D", "", list(e.fault.want)[-1]))
    if _missing_layers(e) == {last}:
        return "Every layer from 1 to L needs both of its entries. range stops before its end."
    return "Every layer from 1 to L needs both of its entries. Print the layers that you visit."


LAYER_MISSING = Mistake("skips-layer", _missing_layers, _why_layer_missing, teach=TEACH_LAYER_LOOP)


def _db_shapes(e: Evidence) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """What db is and should be, in the widest layer: with one unit, shapes are ambiguous."""
    if e.group != "db" or not e.faulty("shape"):
        return None
    faults = [f.fault for f in e.witness.findings if f.group == "db" and f.fault]
    widest = max((f for f in faults if f.kind == "shape"), key=lambda fault: np.size(fault.want))
    return np.shape(widest.got), np.shape(widest.want)


def _db_flat(e: Evidence) -> bool:
    shapes = _db_shapes(e)
    return shapes is not None and shapes[0] == shapes[1][:1]


def _why_db_flat(e: Evidence) -> str:
    harm = "so b - learning_rate * db would broadcast to a square, with no error."
    if flatteners := e.mentions("squeeze", "ravel", "flatten"):
        return f"db has lost an axis, {harm} Look at what your {flatteners[0]} does to a column."
    if e.mentions('"keepdims"', "reshape") or not e.mentions("sum", "mean"):
        return f"db has lost an axis, {harm} Print its shape after each step."
    return (
        f"Summing dropped an axis, {harm} Look at the options of np.{e.mentions('sum', 'mean')[0]}."
    )


def _db_axis(e: Evidence) -> bool:
    shapes = _db_shapes(e)
    if shapes is None:
        return False
    m = _m(e.witness.case)
    return m in shapes[0] or set(shapes[0]) <= {1}


DB_SHAPE = (
    Mistake(
        "db-flat",
        _db_flat,
        _why_db_flat,
        teach=TEACH_FLAT_ARRAYS,
    ),
    Mistake(
        "db-axis",
        _db_axis,
        WHY_DB_AXIS,
        teach=TEACH_DB_AXIS,
    ),
)
