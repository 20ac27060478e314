"""Train many networks at once."""

import math
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import partial
from itertools import pairwise, product
from typing import Any

import numpy as np

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_count

from .network import Network
from .passes import CACHE_FLOATS
from .progress import STRETCH, progress_bar, stretches
from .results import Row, Table
from .settings import Settings, targets
from .stack import Stack
from .threads import share_out

LARGEST_STACK = 64
THREADS = 2  # more would spend their time waiting for each other

Examples = tuple[Array, Array]


def sweep(
    X: Array,
    Y: Array,
    settings: Sequence[Mapping[str, Any]] | Mapping[str, Sequence[Any]] = ({},),
    seeds: Iterable[int] | int = 1,
    *,
    validation: tuple[Array, Array] | None = None,
    progress: bool = True,
    **shared: Any,
) -> Table:
    """Train every setting with every seed. Each run gives what `train` would.

    settings  a list of dictionaries of `train`'s arguments; or one dictionary of lists, which
              stands for all their combinations
    seeds     the seeds, or how many
    shared    further arguments of `train`, for all runs

    Returns a table with a row for each run. One that diverges is marked, and has nan as its scores.
    """
    seeds = _listed_seeds(seeds)
    rows = [Row(setting, seed=seed) for setting in _listed(settings, shared) for seed in seeds]
    if not rows:
        raise ValueError("A sweep needs at least one setting and one seed.")
    runs = [Settings(**shared | row) for row in rows]
    groups = _groups(runs)
    for group in groups:  # fail before any time is spent
        run = runs[group[0]]
        targets(X, Y, run.layer_dims, run.activations[-1])
        if validation:
            targets(*validation, run.layer_dims, run.activations[-1])

    def train_part(part: list[int], stopping: threading.Event) -> None:
        stack, costs = _train_stack(X, Y, [runs[i] for i in part], bar.update, stopping)
        if stopping.is_set():
            return
        for k, index in enumerate(part):
            row = rows[index]
            row.setting = {name: value for name, value in row.items() if name != "seed"}
            row.network = Network(stack.parameters(k), runs[index].activations)
            row.costs = costs[:, k]
            row.update(_scores(row.network, (X, Y), validation, stack.diverged[k]))

    m = X.shape[1]
    with progress_bar(sum(run.num_iterations for run in runs), progress) as bar:
        for group in groups:
            run = runs[group[0]]
            parts = _stacks(group, run, m)
            threaded = len(parts) > 1 and _gains_from_threads(run, len(parts[0]), m)
            share_out([partial(train_part, part) for part in parts], THREADS if threaded else 1)
    return Table(rows)


def _listed_seeds(seeds: Any) -> list[int]:
    if not np.iterable(seeds):
        require_count("seeds", seeds)
        return list(range(seeds))
    listed = list(seeds)
    for seed in listed:
        require_count("seed", seed, least=0)
    return [int(seed) for seed in listed]


def _listed(settings: Any, shared: Mapping[str, Any]) -> list[dict[str, Any]]:
    if isinstance(settings, Mapping):
        for name, values in settings.items():
            if isinstance(values, str) or not np.iterable(values):
                raise ValueError(f"settings[{name!r}] should be a list of the values to try.")
        settings = [dict(zip(settings, v, strict=True)) for v in product(*settings.values())]
    listed = [dict(setting) for setting in settings]
    known = [field.name for field in fields(Settings) if field.name != "seed"]
    for setting in listed:
        names = [*setting, *shared]
        for name in names:
            if name not in known:
                raise ValueError(
                    f"A sweep has no setting {name!r}. It has seeds, {', '.join(known)}."
                )
        if "layer_dims" not in names:
            raise ValueError("A sweep needs layer_dims, for each setting or for all.")
    return listed


def _groups(runs: list[Settings]) -> list[list[int]]:
    """The runs' positions, grouped into those that can share a stack."""
    groups: dict[object, list[int]] = {}
    for index, run in enumerate(runs):
        key = (run.layer_dims, run.activations, run.batch_size, run.num_iterations)
        groups.setdefault(key, []).append(index)
    return list(groups.values())


def _stacks(group: list[int], run: Settings, m: int) -> list[list[int]]:
    """Cut a group into stacks that fit in the processor's cache."""
    floats = 2 * sum(run.layer_dims[1:]) * min(run.batch_size or m, m)
    most = min(LARGEST_STACK, max(1, CACHE_FLOATS // floats))
    return [part.tolist() for part in np.array_split(group, math.ceil(len(group) / most))]


def _train_stack(
    X: Array,
    Y: Array,
    runs: list[Settings],
    report: Callable[[int], object],
    stopping: threading.Event,
) -> tuple[Stack, Array]:
    """Returns the trained stack and its costs, (steps, networks)."""
    stack = Stack(X, targets(X, Y, runs[0].layer_dims, runs[0].activations[-1]), runs)
    costs = [np.empty((0, len(runs)))]
    for stretch in stretches(runs[0].num_iterations, STRETCH):
        if stopping.is_set():
            break
        costs.append(stack.run(stretch))
        report(stretch * len(runs))
    return stack, np.concatenate(costs)


def _gains_from_threads(run: Settings, count: int, m: int) -> bool:
    """Short NumPy calls only queue for Python's lock, and BLAS has threads for large products."""
    size = min(run.batch_size or m, m)
    largest_product = max(a * b for a, b in pairwise(run.layer_dims)) * size
    return count * max(run.layer_dims[1:]) * size >= 25_000 and largest_product <= 250_000


def _scores(
    network: Network, training: Examples, validation: Examples | None, diverged: int | None
) -> dict[str, Any]:
    measures = {"cost": network.cost}
    if network.activations[-1] != "linear":
        measures["accuracy"] = network.accuracy
    sets = {"": training}
    if validation:
        sets["validation_"] = validation
    scores: dict[str, Any] = {}
    for prefix, examples in sets.items():
        for name, measure in measures.items():
            scores[prefix + name] = np.nan if diverged else measure(*examples)
    scores["diverged"] = diverged
    return scores
