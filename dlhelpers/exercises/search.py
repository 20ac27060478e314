"""Exercises on hyperparameters and on searching them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Finding
from dlhelpers.checking.evidence import Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.numbers import same
from dlhelpers.checking.observation import Observation
from dlhelpers.checking.wording import listing, sketch
from dlhelpers.reference import search
from dlhelpers.reference.arrays import Array

from .initialization import SURPRISE
from .notation import no_arguments
from .shared_mistakes import ignores_the_seed, says, verdict, with_another_seed


def _is_really(kind: str) -> Test:
    return lambda e: e.faulty("value") and e.fault and e.fault.want == kind


register(
    Exercise(
        search.sort_quantities,
        no_arguments,
        returns=("kinds",),
        hints=(
            "Ask of each: did somebody choose it before training, or did training find it?",
            "Some are neither chosen nor kept. They are worked out afresh in every iteration.",
        ),
        mistakes=(
            Mistake(None, _is_really("parameter"), "Look at what update_parameters changes."),
            Mistake(
                None,
                _is_really("hyperparameter"),
                "Could gradient descent change this? Who decides it, and when?",
            ),
            Mistake(
                None,
                _is_really("neither"),
                "Does anybody choose this? Would you save it, to use the network tomorrow?",
            ),
            Mistake(None, lambda e: e.faulty("absent", "stray"), "Use the lesson's eight names."),
        ),
    )
)

register(
    Exercise(
        search.count_epochs,
        lambda _: [Case(args) for args in ((1000, 32, 1504), (70, 400, 400), (3, 10, 120))],
        returns=("the number of epochs",),
        hints=(
            "How many examples are looked at in all, counting repeats?",
            "An epoch is m of those. With the whole set as the batch, each iteration is one epoch.",
        ),
        mistakes=(
            Mistake(
                "iteration-as-epoch",
                gives("", lambda iterations, size, m: iterations),
                "An iteration is an epoch only if its batch is the whole set.",
            ),
            Mistake(
                "inverted",
                gives(
                    "",
                    lambda iterations, size, m: iterations * m / size,
                    lambda iterations, size, m: m / (iterations * size),
                ),
                "Larger batches should get through the data sooner, and more data later.",
            ),
            Mistake(
                None,
                gives("", lambda iterations, size, m: iterations * size // m),
                "Part of an epoch counts too, so don't round.",
            ),
        ),
    )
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
                gives("", *(lambda o, k=k: k + sum(map(len, o.values())) for k in (0, 1))),
                "That is the number of runs if you vary one thing at a time. Here every value of "
                "one goes with every value of the others.",
            ),
            Mistake(
                None,
                gives("", lambda options: np.prod([len(name) for name in options])),
                "That counts the letters of the names. A loop over a dictionary gives its keys.",
            ),
        ),
    )
)


def _form_problem(got: Any, names: Mapping[str, Any], count: int) -> str:
    if not isinstance(got, list | tuple) or not all(isinstance(setting, dict) for setting in got):
        return "it should return a list of dictionaries."
    if any(setting.keys() != names.keys() for setting in got):
        odd = next(setting for setting in got if setting.keys() != names.keys())
        had = f"has the keys {listing(list(odd))}" if odd else "is empty"
        return f"a setting {had}, and should have exactly the keys {', '.join(names)}."
    return "" if len(got) == count else f"it lists {len(got)} settings, and should list {count}."


def _compare_grid(case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
    got, wanted = seen.value, search.grid_search(*case.args)
    problem = _form_problem(got, case.args[0], len(wanted))
    missing = [] if problem else [w for w in wanted if not any(same(s, w) for s in got)]
    return verdict("settings", got, f"{missing[0]} is missing." if missing else problem)


def _all_the_same(got: Any) -> bool:
    return isinstance(got, list) and len(got) > 1 and all(same(item, got[0]) for item in got)


_ONE_DICTIONARY = Mistake(
    "same-setting",
    lambda e: _all_the_same(e.trial.observation.value),
    "All the settings are the same. Appending one dictionary many times stores it only once, so "
    "each setting needs a new one. If you draw values, make the generator before the loop.",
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
            ),
            Mistake(
                "wrong-key",
                says("exactly the keys"),
                "A setting needs one entry for every name in options. Check that each step keeps "
                "the entries that are already there, and that the new key is not "
                "in quotes.",
            ),
        ),
    )
)


def _unevenness(shares: Array) -> float:
    """How far a sample is from uniform on 0 to 1: Kolmogorov's distance."""
    return float(np.abs(np.sort(shares) - (np.arange(len(shares)) + 0.5) / len(shares)).max())


def _spread_problem(got: list[dict[str, Any]], ranges: Mapping[str, tuple[float, float]]) -> str:
    """Each bound rejects a right answer with a probability of about exp(-SURPRISE)."""
    chance, shares = np.sqrt(SURPRISE / (2 * len(got))), []
    for name, (low, high) in ranges.items():
        values = [setting[name] for setting in got]
        for value in values:
            if not (isinstance(value, float | int) and low * 0.999 <= value <= high * 1.001):
                wanted = f"one number from {low:g} to {high:g}"
                return f"a setting's {name} is {sketch(value)}, and should be {wanted}."
        shares.append(np.log(np.array(values) / low) / np.log(high / low))
        if _unevenness(shares[-1]) > chance:
            below = f"{np.mean(shares[-1] < 0.5):.0%} are below {np.sqrt(low * high):.2g}"
            return f"the values of {name} are not spread evenly: {below}, where half should be."
        if len(set(values)) < 0.9 * len(values):
            return f"many values of {name} are repeated."
    if len(shares) > 1 and abs(np.mean((shares[0] < 0.5) == (shares[1] < 0.5)) - 0.5) > chance:
        return "the values in a setting rise and fall together."
    return ""


def _compare_random(
    case: Case, seen: Observation, probes: Mapping[str, Observation]
) -> list[Finding]:
    ranges, count, _ = case.args
    problem = _form_problem(seen.value, ranges, count) or _spread_problem(seen.value, ranges)
    if not problem and ignores_the_seed(seen, probes):
        problem = "another seed gives the same settings. Make the generator from seed."
    return verdict("settings", seen.value, problem)


def _range_cases(_: Generator) -> list[Case]:
    searches: list[tuple[dict[str, tuple[float, float]], int]] = [
        ({"learning_rate": (1e-3, 10), "l2": (1e-6, 1e-2)}, 1000),
        ({"scale": (0.02, 5)}, 700),
        ({"a": (1, 100), "b": (0.1, 1), "c": (1e-4, 1)}, 3),
    ]
    cases = [Case((r, count, 1), about=f"ranges = {r}, count = {count}") for r, count in searches]
    return [*cases, with_another_seed(cases[-1])]


register(
    Exercise(
        search.random_search,
        _range_cases,
        returns=("settings",),
        compare=_compare_random,
        hints=(
            "Make one generator. Then use two loops: over the settings, and over the names.",
            "Draw the exponent, not the value: rng.uniform between np.log10 of the two ends.",
            "The value is 10 ** that exponent. Start a new dictionary for each setting.",
        ),
        mistakes=(
            _ONE_DICTIONARY,
            Mistake(
                "linear-scale",
                says("not spread evenly"),
                "Drawn evenly between 0.001 and 10, nine values in ten are above 1, and the small "
                "ones are hardly tried. Draw the exponent evenly.",
            ),
            Mistake(
                "shared-draw",
                says("together"),
                "One random number serves all the names, so only a diagonal is searched.",
            ),
            Mistake(
                None,
                says("one number from"),
                "Take logarithms of both ends, draw between them, and undo the logarithm with the "
                "same base.",
            ),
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
        if diverged is not None:
            results[diverged] |= {"cost": np.nan, "validation_cost": np.nan}
        about = f"{count} runs" + ("" if diverged is None else ", of which one diverged")
        cases.append(Case((results,), about=about))
    return cases


register(
    Exercise(
        search.choose_best,
        _result_cases,
        returns=("the run",),
        hints=(
            "Which of the two costs says how a network does on examples that it was not fitted to?",
            "No number is less than nan, so min can get stuck on one. Leave those runs "
            "out first; np.isnan finds them.",
        ),
        mistakes=(
            Mistake(
                "kept-diverged",
                lambda e: (
                    e.faulty("value", "not-finite") and "nan" in repr(e.trial.observation.value)
                ),
                "That run diverged. No number compares as less than nan, so once nan is the best "
                "so far, it stays so. Nor can == or != find it, since nan differs even from "
                "itself.",
            ),
            Mistake(
                "chosen-on-training",
                gives("", lambda results: min(results, key=lambda run: run["cost"])),
                "That run has the lowest training cost, which rewards memorising.",
            ),
            Mistake(
                "highest",
                gives("", lambda results: max(results, key=lambda run: run["validation_cost"])),
                "That run has the highest cost. Lower is better.",
            ),
        ),
    )
)
