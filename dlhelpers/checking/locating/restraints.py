"""Refuse what nothing could interrupt once begun, such as a vast array, or what crashes Python."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

MOST_BITS, MOST_ITEMS, MOST_ENTRIES = 256, 100_000, 2_000_000
MOST_NESTING, MOST_AXES = 12, 64

# For each function, the position of the first argument that gives the shape of its result.
_SHAPE_AT = {
    **dict.fromkeys(["zeros", "ones", "empty", "eye", "identity"], 0),
    **dict.fromkeys(["rand", "randn", "random", "standard_normal"], 0),
    "choice": 1,
    **dict.fromkeys(["normal", "uniform", "integers", "randint"], 2),
}
_TAKE_COUNTS = {"full", "tile", "repeat", "linspace", "permutation"}
_TAKE_BOUNDS = {"range", "arange"}
_CALL_LAPACK = {"lstsq", "pinv", "svd"}
_TAKE_AN_OUTPUT = {"random", "standard_normal"}
_STORE = {"append", "insert", "extend", "update", "setdefault"}
_ENDLESS = (itertools.count, itertools.cycle, itertools.repeat)
_HOLDERS = {list, tuple, dict}
_SIZED = (list, tuple, str, dict)
RESTRAINED_CALLS = {*_SHAPE_AT, *_TAKE_COUNTS, *_TAKE_BOUNDS, *_CALL_LAPACK, *_STORE}
RESTRAINED_CALLS |= {kind.__name__ for kind in _ENDLESS}
INDEXERS = {"r_", "c_", "s_", "index_exp", "mgrid", "ogrid"}  # of NumPy


class OutOfSteps(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class Indexer:
    """Stands for one such as `np.r_`, which answers to any index, so that a loop never ends."""

    __iter__ = None

    def __init__(self, indexer: Any) -> None:
        self._indexer = indexer

    def __getitem__(self, index: Any) -> Any:
        parts = index if isinstance(index, tuple) else (index,)
        if _product([[x.start, x.stop] for x in parts if isinstance(x, slice)]) > MOST_ENTRIES:
            raise OutOfSteps
        return self._indexer[index]


def power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and exponent > MOST_BITS:
        raise OutOfSteps
    return modest(base**exponent)


def times(left: Any, right: Any) -> Any:
    for items, count in ((left, right), (right, left)):
        if type(items) in (list, tuple, str) and _product([len(items), count]) > MOST_ITEMS:
            raise OutOfSteps
    return modest(left * right)


def call(name: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    if name in _TAKE_AN_OUTPUT and len(args) > 2:  # NumPy crashes if the third is no array
        raise TypeError
    if name in _CALL_LAPACK:  # it complains of a nan straight to the terminal
        if not all(np.isfinite(arg).all() for arg in args if isinstance(arg, np.ndarray)):
            raise np.linalg.LinAlgError
    elif _size_asked(name, args, kwargs) > MOST_ENTRIES:
        raise OutOfSteps
    result = function(*args, **kwargs)
    if name in _STORE:
        bounded(args)
    return _ending(result) if isinstance(result, _ENDLESS) else result


def _ending(items: Iterator[Any]) -> Iterator[Any]:
    yield from itertools.islice(items, MOST_ITEMS)
    raise OutOfSteps


def bounded(value: Any) -> Any:
    """Refuse a list that holds itself, or another many times over: NumPy would unfold it."""
    level = [value]
    for _ in range(MOST_NESTING):
        if any(map(_is_enormous, level)):
            break
        holders = [x.values() if type(x) is dict else x for x in level if type(x) in _HOLDERS]
        if not holders:
            return value
        if sum(map(len, holders)) > MOST_ITEMS:
            break
        level = [item for holder in holders for item in holder]
    raise OutOfSteps


def modest(value: Any) -> Any:
    if _is_enormous(value):
        raise OutOfSteps
    return value


def _is_enormous(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.size > MOST_ENTRIES
    if isinstance(value, int):
        return value.bit_length() > MOST_BITS
    return isinstance(value, _SIZED) and len(value) > MOST_ITEMS


def _size_asked(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> float:
    given = [*args, *kwargs.values()]
    if name in _TAKE_BOUNDS:
        return max((abs(bound) for bound in given if isinstance(bound, int | float)), default=0)
    if name in _SHAPE_AT:
        shapes = [*args[_SHAPE_AT[name] :], kwargs.get("size"), kwargs.get("shape")]
        return _product([_as_shape(shape) for shape in shapes])
    return _product(given) if name in _TAKE_COUNTS else 0


def _as_shape(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray) and value.size <= MOST_AXES else value


def _product(value: Any) -> int:
    """Of the whole numbers in it."""
    if isinstance(value, list | tuple):
        return math.prod(map(_product, value))
    return max(1, abs(int(value))) if isinstance(value, int | np.integer) else 1
