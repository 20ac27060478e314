"""The training loop has no single right output, because its start is random.

So the checker finds out where the learner's loop started, and replays gradient descent from there.
The start shows in the calls to helpers or, failing that, in a run with a rate of almost 0.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Fault, Finding, compare
from dlhelpers.checking.evidence import Evidence
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import is_numeric, same
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import training
from dlhelpers.reference.arrays import Parameters
from dlhelpers.reference.backward import L_model_backward
from dlhelpers.reference.dimensions import parameter_shapes
from dlhelpers.reference.forward import L_model_forward, compute_cost

from .advice import TEACH_AVERAGING, TEACH_BIASES, TEACH_SIGNS, TEACH_SYMMETRY, TEACH_TRAINING_LOOP
from .properties import Problem, found
from .samples import labels
from .training import LABELS_FIRST, WHY_DISCARDED, WHY_FIXED_RATE, WHY_SKIPS_BIAS, WHY_UPHILL

LONG_RUN = 1000  # long enough for costs that are recorded only now and then
LEARNT = 0.3  # a cost that guessing, at 0.69, is far from
MOVEMENT_TOLERANCE = 0.02  # one iteration too few changes the movement several times as much


def _cases(rng: Generator) -> list[Case]:
    def case(dims: list[int], m: int, rate: float, iterations: int) -> Case:
        Y = labels(rng, m)
        noise = 0.5 * rng.normal(size=(dims[0], m))
        X = noise + (2 * Y - 1) * rng.choice([-0.7, 0.7], (dims[0], 1))
        about = f"layer sizes {dims}, m = {m}, learning_rate = {rate}, {iterations} iterations"
        sizes = {f"n[{l}]": n for l, n in enumerate(dims[:-1])} | {"m": m}
        return Case((X, Y, dims, rate, iterations), sizes, about)

    short = [
        case([5, 9, 8, 1], 22, 0.13, 6),
        case([3, 10, 1], 17, 0.21, 4),
        case([6, 1], 9, 0.17, 5),
    ]
    standing_still = [
        replace(c, args=(*c.args[:3], 1e-12, c.args[4]), probe=f"{name} {c.args[2]}")
        for c in short
        for name in ("start", "again")
    ]
    return [*short, *standing_still, case([4, 12, 1], 14, 0.1, LONG_RUN)]


def _network_in(value: Any, dims: list[int]) -> Parameters | None:
    """The parameters for these layer sizes, if a plain value is them or holds them."""
    for item in value if isinstance(value, list | tuple) else [value]:
        if isinstance(item, dict) and all(map(is_numeric, item.values())):
            shapes = {name: np.shape(array) for name, array in item.items()}
            if shapes == parameter_shapes(dims):
                return item
    return None


def _start(case: Case, seen: Observation, probes: Mapping[str, Observation]) -> Parameters | None:
    dims = case.args[2]
    for call in seen.calls:
        if call.helper in ("L_model_forward", "training_step"):
            return _network_in(call.args, dims)
    first, second = (
        _network_in(probes[name].value, dims) if name in probes else None
        for name in (f"start {dims}", f"again {dims}")
    )
    return first if first and same(first, second) else None


def _descend(
    case: Case, start: Parameters, times_rate: float = 1, steps: int | None = None, nudge: float = 0
) -> tuple[Parameters, list[float]]:
    """Replay. Returns the end, and the cost before each step and after the last.

    A tiny nudge gives ReLU the slope 1 at exactly 0, where zero biases can put it.
    """
    X, Y, _, rate, iterations = case.args
    parameters, costs = start, []
    with np.errstate(all="ignore"):
        for _ in range(iterations if steps is None else steps):
            AL, caches = L_model_forward(X, parameters)
            costs.append(compute_cost(AL, Y))
            grads = L_model_backward(AL, Y, [(linear, Z + nudge) for linear, Z in caches])
            parameters = training.update_parameters(parameters, grads, rate * times_rate)
        return parameters, [*costs, compute_cost(L_model_forward(X, parameters)[0], Y)]


def _strayed(got: Parameters, want: Parameters, start: Parameters) -> list[str]:
    """The parameters that did not move as they should have. Rounding is allowed for."""
    return [
        name
        for name in want
        if not np.abs(got[name] - want[name]).max()
        <= MOVEMENT_TOLERANCE * np.abs(want[name] - start[name]).max()
        + 1e-6 * (np.abs(start[name]).max() + 1e-3)
    ]


def _costs_problem(costs: Any, path: list[float], long_run: bool) -> Problem | None:
    """Costs may be recorded at any interval, so they must lie along the path, in order."""
    listed = isinstance(costs, list | tuple) or (is_numeric(costs) and np.ndim(costs) == 1)
    if not listed or not all(is_numeric(cost) and np.size(cost) == 1 for cost in costs):
        return Problem("costs should be a list of numbers.")
    if long_run and not len(costs):
        return Problem("costs is empty.")
    if long_run and len(costs) > 1 and not costs[0] > costs[-1]:
        return Problem("costs does not fall.")
    stage = 0
    for position, cost in enumerate(costs if path else []):
        while not same(np.ravel(cost)[0], path[stage], 2e-3):
            stage += 1
            if stage == len(path):
                return Problem(f"costs[{position}] is not the cost at that stage of training.")
    return None


def _only_the_last_cost(runs: list[Observation]) -> bool:
    """Every run, long or short, kept one cost, and the long run's is from its end."""
    costs = [run.value[1] if isinstance(run.value, tuple) and run.value[1:] else 0 for run in runs]
    if not all(isinstance(kept, list) and len(kept) == 1 for kept in costs):
        return False
    return same(costs[0], [0.0], tolerance=LEARNT, scale=1)


def _compare(case: Case, seen: Observation, probes: Mapping[str, Observation]) -> list[Finding]:
    X, Y, dims, _, iterations = case.args
    end, long_run = _network_in(seen.value, dims), iterations == LONG_RUN
    problems: dict[str, Problem] = {}
    path: list[float] = []
    if end and long_run:
        with np.errstate(all="ignore"):
            final = compute_cost(L_model_forward(X, end)[0], Y)
        if not final < LEARNT:  # which is true of nan too
            text = f"the network does not learn an easy task: its cost ends at {final:.3f}."
            problems = dict.fromkeys(end, Problem(text))
        if _only_the_last_cost([seen, *probes.values()]):
            problems["costs"] = Problem("costs holds only the last cost.", "last-cost")
    elif end and (start := _start(case, seen, probes)):
        replays = [_descend(case, start, nudge=nudge) for nudge in (0, 1e-300)]
        want, path = min(replays, key=lambda replay: len(_strayed(end, replay[0], start)))
        text = f"is not where {iterations} steps of gradient descent lead from your start."
        problems = {name: Problem(f"{name} {text}") for name in _strayed(end, want, start)}

    def rejudge(finding: Finding) -> Finding:
        """Keep what the zeros showed about keys and shapes, and replace the verdict on values."""
        is_costs = finding.name == "costs"
        if not is_costs and finding.fault and finding.fault.kind != "value":
            return finding
        problem, fault = problems.get(finding.name), None
        if is_costs and not problem:
            problem = _costs_problem(finding.got, path, long_run)
        if problem:
            fault = Fault("value", finding.name, text=problem.text, code=problem.code)
        return replace(finding, fault=fault, passive=is_costs)

    zeros = {name: np.zeros(shape) for name, shape in parameter_shapes(dims).items()}
    return compare(EXERCISES["L_layer_model"], case, seen.value, (zeros, []), rejudge)


def _ends(e: Evidence) -> tuple[Parameters, Parameters] | None:
    """Where the reported run started and ended, if the end is what is wrong."""
    start = _start(e.trial.case, e.trial.observation, e.probes)
    end = _network_in(e.trial.observation.value, e.argument("layer_dims"))
    return (start, end) if start and end and e.group in ("W", "b") else None


def _as_if(e: Evidence, times_rate: float = 1, steps: int | None = None) -> bool:
    ends = _ends(e)
    return bool(
        ends
        and not _strayed(ends[1], _descend(e.trial.case, ends[0], times_rate, steps)[0], ends[0])
    )


def _reinitialises(e: Evidence) -> bool:
    if starts_made := len(e.calls("initialize_parameters_deep", "initialize_parameters_he")):
        return starts_made > 1
    steps = e.calls("L_model_forward", "training_step")
    if not steps:
        return _as_if(e, steps=1)
    dims, ends = e.argument("layer_dims"), _ends(e)
    starts = [_network_in(step.args, dims) for step in steps]
    fresh = all(start and not start["b1"].any() for start in starts)
    return bool(ends and len(steps) > 2 and fresh and ends[1]["b1"].any())


def _fixed_rate(e: Evidence) -> bool:
    """A rate of almost 0 changes nothing about the result, though the biases have moved."""
    ends, dims = _ends(e), e.argument("layer_dims")
    twin = e.probes.get(f"start {dims}")
    if not ends or not twin:
        return False
    moved = any(np.any(value) for name, value in ends[1].items() if "b" in name)
    return moved and same(_network_in(twin.value, dims), ends[1])


def _unmoved(e: Evidence, kinds: str) -> bool:
    ends = _ends(e)
    return bool(ends and all(same(ends[1][k], ends[0][k], 1e-9) for k in ends[0] if k[0] in kinds))


def _starts_alike(e: Evidence) -> bool:
    start = _start(e.trials[0].case, e.trials[0].observation, e.probes)
    return bool(start and len(np.unique(start["W1"])) == 1)


register(
    Exercise(
        training.L_layer_model,
        _cases,
        returns=("parameters", "costs"),
        compare=_compare,
        hints=(
            "There are three parts: make the parameters, repeat one step, and return.",
            "initialize_parameters_deep and an empty list of costs both come before the loop.",
            "In the loop, assign what training_step returns back to parameters and to cost, and "
            "append the cost.",
        ),
        mistakes=(
            LABELS_FIRST,
            Mistake(
                "last-cost-only",
                found("last-cost"),
                "One number draws no curve. Is the append inside the loop?",
                teach=TEACH_TRAINING_LOOP,
            ),
            Mistake(
                "reinitialises",
                _reinitialises,
                "Each iteration starts from new parameters, so all but the last step are thrown "
                "away. Look at what is inside the loop, and what should come before it.",
                teach=TEACH_TRAINING_LOOP,
            ),
            Mistake("ignores-argument", _fixed_rate, WHY_FIXED_RATE),
            Mistake(
                "ignores-argument",
                lambda e: not e.crash and {2, 4} & set(e.record.unread),
                lambda e: (
                    f"It never reads {e.arguments[e.record.unread[-1]]}. Look for a fixed "
                    "value, or a notebook variable, in its place."
                ),
            ),
            Mistake(
                "update-discarded",
                lambda e: _unmoved(e, "Wb"),
                WHY_DISCARDED,
                teach=TEACH_TRAINING_LOOP,
            ),
            Mistake("skips-bias", lambda e: _unmoved(e, "b"), WHY_SKIPS_BIAS, teach=TEACH_BIASES),
            Mistake(
                "zero-weights",
                _starts_alike,
                "The weights all start equal, so the units of a layer can never come to differ.",
                teach=TEACH_SYMMETRY,
            ),
            Mistake(
                "wrong-sign", lambda e: _as_if(e, times_rate=-1), WHY_UPHILL, teach=TEACH_SIGNS
            ),
            Mistake(
                "not-averaged",
                lambda e: _as_if(e, times_rate=e.trial.case.sizes["m"]),
                "The steps are m times too long: the gradients are sums, and should be means.",
                teach=TEACH_AVERAGING,
            ),
            Mistake(
                "update-discarded",
                lambda e: (
                    _as_if(e, steps=1) and len(e.calls("L_model_forward", "training_step")) > 2
                ),
                "Every step starts from the same parameters, so only one takes effect. Each "
                "must start from what the one before returned.",
                teach=TEACH_TRAINING_LOOP,
            ),
            Mistake(
                "returns-early",
                lambda e: _as_if(e, steps=1),
                "Only one step is taken. Check that return comes after the loop.",
                teach=TEACH_TRAINING_LOOP,
            ),
            Mistake(
                "iteration-count",
                lambda e: any(_as_if(e, steps=e.argument("num_iterations") + k) for k in (-1, 1)),
                "The loop takes one step too many or too few. Look at its range.",
            ),
        ),
        teach=(
            "Write the training loop on the board: what happens once, what is repeated, and what "
            "is carried along."
        ),
        explanation=(
            "Training is one start and many steps, so the parameters are made once, before the "
            "loop. The line that matters is `parameters, cost = training_step(...)`: assigning "
            "back to the same name is what lets each step begin where the last one ended. With "
            "any other name on the left the code still runs, and takes the same first step over "
            "and over."
        ),
    )
)
