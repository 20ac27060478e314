"""A quick measure of how near an output is to the right one. It guides, and decides nothing."""

from typing import Any

import numpy as np

from ..comparison import flat
from ..exercise import Case

SAME_NUMBERS, IN_PROPORTION, SAME_SHAPE, SAME_KIND = 0.7, 0.6, 0.4, 0.2
ANOTHER_LENGTH, RIGHT_ENTRIES = 0.8, 0.3


def agreement(got: Any, want: Any, case: Case) -> float:
    """From 0 to 1. Whatever the checker would pass gets 1."""
    if isinstance(want, dict):
        if not isinstance(got, dict):
            return 0.0
        shares = [agreement(got[key], want[key], case) if key in got else 0 for key in want]
        return _mean(shares)
    if isinstance(want, list | tuple):
        if all(isinstance(item, int | float) for item in want) and len(flat(got)) == len(want):
            return _mean([_of_numbers(a, b, case, want) for a, b in zip(flat(got), want)])  # noqa: B905
        if not isinstance(got, list | tuple):
            return 0.0
        shares = [agreement(a, b, case) for a, b in zip(got, want, strict=False)]
        shares += [0] * (len(want) - len(got))
        return _mean(shares) * (1 if len(got) == len(want) else ANOTHER_LENGTH)
    if isinstance(want, np.ndarray | int | float):
        return _of_numbers(got, want, case, want)
    return 1.0


def _of_numbers(got: Any, want: Any, case: Case, whole: Any) -> float:
    if not isinstance(got, np.ndarray | np.generic | int | float):
        return 0.0
    got, want = np.asarray(got), np.asarray(want)
    if got.size != want.size or got.dtype.kind not in "biufO":
        return SAME_KIND
    errors = np.abs(got.ravel().astype(float) - want.ravel())
    allowed = case.tolerance * np.abs(np.asarray(whole, float)).max(initial=case.scale) + 1e-14
    if errors.max(initial=0) <= allowed or not np.isfinite(allowed):
        return 1.0 if got.shape == want.shape else SAME_NUMBERS
    if got.shape != want.shape:
        return SAME_KIND
    if _in_proportion(got.astype(float), want):
        return IN_PROPORTION
    filled = np.logical_or(got, want).ravel()  # or a table of zeros would be mostly right
    return SAME_SHAPE + RIGHT_ENTRIES * float(np.mean(errors[filled] <= allowed))


def _in_proportion(got: Any, want: Any) -> bool:
    """A single number is a multiple of any other, so there the factor must be a whole one."""
    if want.size > 1:
        cosine = np.vdot(got, want) / np.sqrt(np.vdot(got, got) * np.vdot(want, want))
        return bool(abs(cosine) > 1 - 1e-9)
    factor = max(abs(got / want), abs(want / got))
    return bool(factor < 1000 and abs(factor - np.round(factor)) < 1e-6)


def _mean(shares: list[float]) -> float:
    return sum(shares) / len(shares) if shares else 1.0
