"""Exercises on searching for good hyperparameters."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Finding, compare
from dlhelpers.checking.evidence import gives
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation
from dlhelpers.checking.wording import listing, sketch
from dlhelpers.reference import search
from dlhelpers.reference.arrays import Array

from .advice import TEACH_HELD_OUT
from .properties import SURPRISE, UNSEEDED, Problem, found, ignores_the_seed, seed_probes, verdict

_TEACH_FRESH_DRAWS = (
    "Each setting needs a new dictionary, and each value a new draw. Plot the settings (lesson 7, "
    "Searching)."
)
_TEACH_GRID = (
    "Grow a grid as a tree from one empty setting: each hyperparameter multiplies it (lesson 7, "
    "Searching)."
)
_TEACH_WINNER = (
    "The winner has the lowest validation cost that is a number. Show how nan compares (lesson 7)."
)


def _option_cases(_: Generator) -> list[Case]:
    rates, depths, widths = [0.01, 0.1, 1.0], [1, 2, 4, 8], [4, 8, 16, 32, 64]
    grids: list[dict[str, list[Any]]] = [
        {"rate": rates, "depth": depths},
        {"activation": ["relu", "tanh"], "width": widths, "rate": rates},
        {"layer_dims": [[2, 1], [2, 4, 1]]},
        {"a": [1, 2], "b": [3], "c": [4, 5, 6], "d": [7, 8]},
    ]
    return [Case((options,), about=f"options = {options}") for options in grids]


def _count_of_values(options: dict[str, list[Any]]) -> int:
    return sum(len(values) for values in options.values())


register(
    Exercise(
        search.count_combinations,
        _option_cases,
        returns=("the count",),
        hints=(
            "With 3 rates and 4 depths, each rate can go with each depth.",
            "Start from 1, and loop over options.values().",
        ),
        mistakes=(
            Mistake(
                "added",
                gives("", _count_of_values, lambda options: 1 + _count_of_values(options)),
                "That is the number of runs if you vary one thing at a time. Here every value of "
                "one goes with every value of the others.",
                teach=_TEACH_GRID,
            ),
            Mistake(
                "counts-letters",
                gives("", lambda options: np.prod([len(name) for name in options])),
                "That counts the letters of the names. A loop over a dictionary gives its keys.",
            ),
        ),
        teach="Draw the choices for two hyperparameters as a table, and then add a third.",
        explanation=(
            "Each value of one hyperparameter can go with every combination of the others, so the "
            "counts multiply, and the running total starts from 1. Adding them would count the "
            "runs of a different plan, in which you vary one thing at a time. Loop over "
            "`options.values()`, since a loop over the dictionary itself gives its names."
        ),
    )
)


def _form_problem(got: Any, names: Mapping[str, Any], count: int) -> Problem | None:
    if not isinstance(got, list | tuple) or not all(isinstance(setting, dict) for setting in got):
        return Problem("it should return a list of dictionaries.")
    for setting in got:
        if setting.keys() != names.keys():
            had = f"has the keys {listing(list(setting))}" if setting else "is empty"
            text = f"a setting {had}, and should have exactly the keys {', '.join(names)}."
            return Problem(text, "keys")
    if len(got) != count:
        return Problem(f"it lists {len(got)} settings, and should list {count}.")
    return None


def _gap_problem(got: list[search.Setting], grid: list[search.Setting]) -> Problem | None:
    for wanted in grid:
        if not any(same(setting, wanted) for setting in got):
            return Problem(f"{wanted} is missing.")
    return None


def _compare_grid(case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
    (options,) = case.args
    grid = search.grid_search(options)
    problem = _form_problem(seen.value, options, len(grid)) or _gap_problem(seen.value, grid)
    return verdict("settings", seen.value, problem)


def _all_the_same(got: Any) -> bool:
    return isinstance(got, list) and len(got) > 1 and all(same(item, got[0]) for item in got)


_ONE_DICTIONARY = Mistake(
    "same-setting",
    lambda e: _all_the_same(e.trial.observation.value),
    "All the settings are the same. Appending one dictionary many times stores it only once, so "
    "each setting needs a new one. If you draw values, make the generator before the loop.",
    teach=_TEACH_FRESH_DRAWS,
)

register(
    Exercise(
        search.grid_search,
        _option_cases,
        returns=("settings",),
        compare=_compare_grid,
        hints=(
            "You can't nest one loop for each name, since you don't know how many there are. "
            "Deal with one name at a time.",
            "Start from [{}]. For each name, replace the list by a longer one, in which each old "
            "setting appears once with each of that name's values.",
            "{**old, name: value} is a new dictionary: a copy of old, with one more entry.",
        ),
        mistakes=(
            _ONE_DICTIONARY,
            Mistake(
                "empty-start",
                lambda e: same(e.trial.observation.value, []),
                "Extending every setting of an empty list gives an empty list. Start with one "
                "setting that has nothing in it yet.",
                teach=_TEACH_GRID,
            ),
            Mistake(
                "wrong-key",
                found("keys"),
                "A setting needs one entry for every name in options. Print a setting just as it "
                "is made, with the names and values that go into it.",
                teach=_TEACH_GRID,
            ),
        ),
        teach="Grow a grid as a tree from one empty setting, one hyperparameter at a time.",
        explanation=(
            "You can't write one loop for each name when you don't know how many there are, so "
            "the grid is grown one name at a time: each setting so far is replaced by a copy for "
            "each of the new name's values. The start is `[{}]`, one setting with nothing in it, "
            "because an empty list would have nothing to extend. `{**old, name: value}` makes a "
            "new dictionary, where changing `old` would change every setting that shares it."
        ),
    )
)


def _unevenness(shares: Array) -> float:
    """How far a sample is from uniform on 0 to 1: Kolmogorov's distance."""
    return float(np.abs(np.sort(shares) - (np.arange(len(shares)) + 0.5) / len(shares)).max())


def _spread_problem(
    got: list[dict[str, Any]], ranges: Mapping[str, tuple[float, float]]
) -> Problem | None:
    """Each bound rejects a right answer with a probability of about exp(-SURPRISE)."""
    chance, shares = np.sqrt(SURPRISE / (2 * len(got))), []
    for name, (low, high) in ranges.items():
        values = [setting[name] for setting in got]
        for value in values:
            if not (isinstance(value, float | int) and low * 0.999 <= value <= high * 1.001):
                wanted = f"one number from {low:g} to {high:g}"
                text = f"a setting's {name} is {sketch(value)}, and should be {wanted}."
                return Problem(text, "range")
        shares.append(np.log(np.array(values) / low) / np.log(high / low))
        if _unevenness(shares[-1]) > chance:
            below = f"{np.mean(shares[-1] < 0.5):.0%} are below {np.sqrt(low * high):.2g}"
            text = f"the values of {name} are not spread evenly: {below}, where half should be."
            is_linear = _unevenness((np.array(values) - low) / (high - low)) <= chance
            return Problem(text, "linear" if is_linear else "")
        if len(set(values)) < 0.9 * len(values):
            return Problem(f"many values of {name} are repeated.")
    if len(shares) > 1 and abs(np.mean((shares[0] < 0.5) == (shares[1] < 0.5)) - 0.5) > chance:
        return Problem("the values in a setting rise and fall together.", "together")
    return None


def _compare_random(
    case: Case, seen: Observation, probes: Mapping[str, Observation]
) -> list[Finding]:
    ranges, count, _ = case.args
    problem = _form_problem(seen.value, ranges, count) or _spread_problem(seen.value, ranges)
    if not problem and ignores_the_seed(seen, probes):
        problem = Problem("another seed gives the same settings. Make the generator from seed.")
    return verdict("settings", seen.value, problem)


def _range_cases(_: Generator) -> list[Case]:
    searches: list[tuple[dict[str, tuple[float, float]], int]] = [
        ({"learning_rate": (1e-3, 10), "l2": (1e-6, 1e-2)}, 1000),
        ({"scale": (0.02, 5)}, 700),
        ({"a": (1, 100), "b": (0.1, 1), "c": (1e-4, 1)}, 3),
    ]
    cases = [Case((r, count, 1), about=f"ranges = {r}, count = {count}") for r, count in searches]
    return [*cases, *seed_probes(cases[-1])]


register(
    Exercise(
        search.random_search,
        _range_cases,
        returns=("settings",),
        compare=_compare_random,
        remarks=(UNSEEDED,),
        is_random=True,
        hints=(
            "Make one generator. Then use two loops: over the settings, and over the names.",
            "Draw the exponent, not the value: rng.uniform between np.log10 of the two ends.",
            "The value is 10 ** that exponent. Start a new dictionary for each setting.",
        ),
        mistakes=(
            _ONE_DICTIONARY,
            Mistake(
                "linear-scale",
                found("linear"),
                "Drawn evenly between 0.001 and 10, nine values in ten are above 1, and the small "
                "ones are hardly tried. Draw the exponent evenly.",
                teach="Plot uniform and log-uniform rates on a log axis (lesson 7, Searching).",
            ),
            Mistake(
                "shared-draw",
                found("together"),
                "One random number serves all the names, so only a diagonal is searched.",
                teach=_TEACH_FRESH_DRAWS,
            ),
            Mistake(
                "out-of-range",
                found("range"),
                "Take logarithms of both ends, draw between them, and undo the logarithm with the "
                "same base.",
            ),
        ),
        teach="Plot uniform and log-uniform draws on a logarithmic axis.",
        explanation=(
            "For a learning rate, going from 0.001 to 0.01 is as large a change as going from 1 "
            "to 10, so it is the *exponent* that should be drawn evenly. Drawing the value evenly "
            "would spend about nine runs in ten on the top decade. Make the generator once, "
            "before the loops, and draw anew for each name in each setting, or the settings will "
            "repeat or lie along a diagonal."
        ),
    )
)


def _result_cases(rng: Generator) -> list[Case]:
    cases = []
    for count, diverged in ((5, None), (6, 0), (4, 2)):
        costs = np.sort(rng.uniform(0.01, 0.3, count))
        validation = np.roll(costs + 0.3, count // 2 + 1)
        results = [
            {"learning_rate": float(i + 1) / 10, "cost": float(a), "validation_cost": float(b)}
            for i, (a, b) in enumerate(zip(costs, validation, strict=True))
        ]
        about = f"{count} runs"
        if diverged is not None:
            results[diverged].update(cost=np.nan, validation_cost=np.nan)
            about += ", of which one diverged"
        cases.append(Case((results,), about=about))
    return cases


def _run_in_words(results: list[search.Setting], run: search.Setting) -> str:
    costs = f"cost {run['cost']:.3g}, validation_cost {run['validation_cost']:.3g}"
    return f"results[{results.index(run)}] ({costs})"


def _compare_choice(case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
    """A wrong run is one wrong choice, and not three wrong entries of a dictionary."""
    (results,), got = case.args, seen.value
    best = search.choose_best(results)
    findings = compare(EXERCISES["choose_best"], case, got, best)
    rate = got.get("learning_rate") if isinstance(got, dict) else None  # each run has its own
    chosen = next((run for run in results if same(rate, run["learning_rate"])), best)
    if chosen is best:
        return findings
    if np.isnan(chosen["validation_cost"]):
        code = "diverged"
    elif chosen["cost"] == np.nanmin([run["cost"] for run in results]):
        code = "lowest-cost"
    elif chosen["validation_cost"] == np.nanmax([run["validation_cost"] for run in results]):
        code = "highest-validation-cost"
    else:
        code = ""
    text = (
        f"it chose {_run_in_words(results, chosen)}, and should choose "
        f"{_run_in_words(results, best)}."
    )
    return verdict("the run", got, Problem(text, code))


register(
    Exercise(
        search.choose_best,
        _result_cases,
        returns=("the run",),
        compare=_compare_choice,
        hints=(
            "Which of the two costs says how a network does on examples that it was not fitted to?",
            "No number is less than nan, so min can get stuck on one. Leave those runs "
            "out first; np.isnan finds them.",
        ),
        mistakes=(
            Mistake(
                "kept-diverged",
                found("diverged"),
                "That run diverged. No number compares as less than nan, so once nan is the best "
                "so far, it stays so. Nor can == or != find it, since nan differs even from "
                "itself.",
                teach=_TEACH_WINNER,
            ),
            Mistake(
                "chosen-on-training",
                found("lowest-cost"),
                "That run has the lowest training cost, which rewards memorising.",
                teach=TEACH_HELD_OUT,
            ),
            Mistake(
                "highest",
                found("highest-validation-cost"),
                "That run has the highest validation cost. Lower is better.",
                teach=_TEACH_WINNER,
            ),
        ),
        teach="Show a table of runs with both costs and one nan, and pick the winner together.",
        explanation=(
            "The training cost rewards memorising, so the choice goes by the validation cost. The "
            "runs that diverged have to be removed first: every `<` with `nan` is false, so if "
            "one comes first, `min` never finds anything smaller and keeps it. `nan` is not even "
            "equal to itself, which is why it takes `np.isnan` to find it."
        ),
    )
)
