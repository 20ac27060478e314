"""A value in brief: enough to tell whether two runs have computed the same thing."""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

DEEPEST, WIDEST = 4, 24
LARGEST_COMMON = 16  # whole number

Kind = Literal["array", "int", "float", "flag", "text", "sequence", "dict", "other"]

_KINDS: dict[Kind, tuple[type, ...]] = {
    "array": (np.ndarray,),
    "flag": (bool, np.bool_),
    "int": (int, np.integer),
    "float": (float, np.floating),
    "text": (str,),
    "sequence": (tuple, list),
    "dict": (dict,),
}
_WEIGHTS = np.random.default_rng(0).uniform(0.5, 1.5, 4096)


class Gist(NamedTuple):
    kind: Kind
    content: Any = None  # numbers are rounded, so that an epsilon makes no difference
    shape: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()


def gist(value: Any, depth: int = 0) -> Gist:
    cls: type = type(value)
    match _kind_of(cls):
        case "array" if value.dtype.kind in "biuf":
            if not value.ndim:
                return gist(value.item())
            entries = value.ravel()[: len(_WEIGHTS)]
            total = float(entries.dot(_WEIGHTS[: len(entries)]))
            return Gist("array", f"{total:.4g}", value.shape)
        case "int":
            return Gist("int", int(value))
        case "float":
            return Gist("float", f"{float(value):.4g}")
        case "flag":
            return Gist("flag", bool(value))
        case "text":
            return Gist("text", value[:40])
        case "sequence" if depth < DEEPEST:
            items = tuple([gist(item, depth + 1) for item in value[:WIDEST]])
            return Gist("sequence", items, (len(value),))
        case "dict" if depth < DEEPEST:
            first = dict(itertools.islice(value.items(), WIDEST))
            items = tuple([gist(item, depth + 1) for item in first.values()])
            return Gist("dict", items, (len(value),), tuple(map(str, first)))
    return Gist("other", type(value).__name__)


@lru_cache(maxsize=256)
def _kind_of(cls: type) -> Kind:
    return next((kind for kind, bases in _KINDS.items() if issubclass(cls, bases)), "other")


def leaves(whole: Gist) -> Iterator[Gist]:
    """The numbers, arrays and texts in it."""
    if whole.kind in ("sequence", "dict"):
        for item in whole.content:
            yield from leaves(item)
    elif whole.kind not in ("other", "flag"):
        yield whole


def is_telling(leaf: Gist) -> bool:
    """Two runs would hardly share this value by chance, as they might a small whole number."""
    if leaf.kind == "int":
        return bool(abs(leaf.content) > LARGEST_COMMON)
    return leaf.kind in ("array", "float") and leaf.content not in ("0", "1", "nan", "inf", "-inf")


def is_uniform(value: Gist) -> bool:
    """It is an array of flags that are all true, or all false."""
    return value.kind == "array" and value in (
        gist(np.ones(value.shape)),
        gist(np.zeros(value.shape)),
    )


def in_words(value: Gist) -> str:
    match value.kind:
        case "array":
            return f"an array {value.shape}"
        case "text":
            return repr(value.content)
        case "dict":
            keys = ", ".join(value.keys[:4]) + ", …" * (len(value.keys) > 4)
            return f"a dictionary with the keys {keys}" if keys else "an empty dictionary"
        case "sequence":
            if len(value.content) <= 6 and all(x.kind in ("int", "float") for x in value.content):
                return f"[{', '.join(map(in_words, value.content))}]"
            return f"a tuple or list of {value.shape[0]}"
        case "other":
            return "None" if value.content == "NoneType" else ""
    return str(value.content)


def as_literal(value: Gist) -> str:
    """A number or a list of numbers, as it would be typed. Empty for anything else."""
    if value.kind in ("int", "float"):
        return str(value.content)
    if value.kind == "sequence" and all(item.kind in ("int", "float") for item in value.content):
        return f"[{', '.join(map(as_literal, value.content))}]"
    return ""
