"""Counting, listing and choosing among settings of the hyperparameters."""

from typing import Any

import numpy as np

from .exporting import requires

Setting = dict[str, Any]


def count_combinations(options: dict[str, list[Any]]) -> int:
    """Count the ways to pick one value from each list in the dictionary options."""
    total = 1
    for values in options.values():
        total *= len(values)
    return total


def grid_search(options: dict[str, list[Any]]) -> list[Setting]:
    """List every way to pick one value from each list in the dictionary options.

    Returns a list, in any order, of dictionaries with the same keys as options.
    """
    settings: list[Setting] = [{}]
    for name, values in options.items():
        settings = [{**old, name: value} for old in settings for value in values]
    return settings


def _positive_ranges(ranges: dict[str, tuple[float, float]]) -> None:
    for name, (low, high) in ranges.items():
        if not 0 < low <= high:
            raise ValueError(f"{name} has the range {(low, high)}, and needs 0 < low <= high.")


@requires(_positive_ranges)
def random_search(ranges: dict[str, tuple[float, float]], count: int, seed: int) -> list[Setting]:
    """Draw count settings. ranges maps each name to a pair (low, high).

    Returns a list of dictionaries with the same keys as ranges. Each value is
    drawn afresh, and evenly on a logarithmic scale. The same seed gives the same
    values, and another seed gives others.
    """
    rng = np.random.default_rng(seed)
    settings = []
    for _ in range(count):
        setting = {}
        for name, (low, high) in ranges.items():
            setting[name] = 10 ** rng.uniform(np.log10(low), np.log10(high))
        settings.append(setting)
    return settings


def choose_best(results: list[Setting]) -> Setting:
    """Return the dictionary in results that describes the run to keep.

    Each has a "cost", on the training set, and a "validation_cost". Both are
    nan if the run diverged.
    """
    finished = [run for run in results if not np.isnan(run["validation_cost"])]
    return min(finished, key=lambda run: run["validation_cost"])
