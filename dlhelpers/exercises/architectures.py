"""The exercise on drawing architectures at random: whole numbers and choices."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from dlhelpers.checking.comparison import Finding
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.observation import Observation, plain
from dlhelpers.checking.wording import sketch
from dlhelpers.reference import architectures

from .advice import TEACH_NUMBERING
from .properties import SURPRISE, UNSEEDED, Problem, found, ignores_the_seed, seed_probes, verdict

_KEYS = {"layer_dims", "activations"}
_ROUNDING = 0.05  # how far making widths whole may move the share that is below the middle

Range = tuple[int, int]


def _cases(_: Generator) -> list[Case]:
    searches = [
        ((1, 4), (4, 256), ["relu", "tanh"], 600),
        ((2, 3), (10, 300), ["leaky_relu", "relu", "tanh"], 500),
        ((3, 5), (8, 64), ["tanh"], 12),
    ]
    cases = [
        Case((*search, 1), about="depths = {}, widths = {}, functions = {}".format(*search))
        for search in searches
    ]
    return [*cases, *seed_probes(cases[-1])]


def _form_problem(got: Any, count: int) -> Problem | None:
    if not isinstance(got, list | tuple) or not all(isinstance(item, dict) for item in got):
        return Problem("it should return a list of dictionaries.")
    if len(got) != count:
        return Problem(f"it lists {len(got)} networks, and should list {count}.")
    for network in got:
        if network.keys() != _KEYS or not all(map(_is_list, network.values())):
            return Problem("each network should hold two lists, layer_dims and activations.")
    return None


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1)


def _network_problem(
    network: dict[str, Any], depths: Range, widths: Range, functions: list[str]
) -> Problem | None:
    dims, names = plain(list(network["layer_dims"])), [str(name) for name in network["activations"]]
    if not all(isinstance(size, int) for size in dims):
        return Problem(f"one layer_dims is {sketch(dims)}, and should list whole numbers.", "whole")
    if dims[:1] != [2] or dims[-1:] != [1]:
        return Problem(f"one layer_dims is {dims}, and should start with 2 and end with 1.", "ends")
    hidden = dims[1:-1]
    if not depths[0] <= len(hidden) <= depths[1]:
        return Problem(f"{dims} has {len(hidden)} hidden layers, which is out of range.", "depth")
    if len(set(hidden)) > 1:
        return Problem(f"the hidden layers of {dims} should have one width.", "mixed")
    if not widths[0] <= hidden[0] <= widths[1]:
        return Problem(f"{dims} has a width of {hidden[0]}, which is out of range.")
    if len(names) != len(hidden) + 1 or names[-1] != "sigmoid":
        return Problem(f"the activations of {dims} are {names}.", "names")
    if not all(name in functions for name in names[:-1]):
        return Problem(f"{names} has a hidden layer whose name is not one of functions.")
    if len(set(names[:-1])) > 1:
        return Problem(f"the hidden layers of {names} should have one function.", "mixed")
    return None


def _spread_problem(
    got: list[dict[str, Any]], depths: Range, widths: Range, functions: list[str]
) -> Problem | None:
    """Each bound rejects a right answer with a probability of about exp(-SURPRISE)."""
    chance = np.sqrt(SURPRISE / (2 * len(got)))
    drawn_depths = np.array([len(network["layer_dims"]) - 2 for network in got])
    drawn_widths = np.array([network["layer_dims"][1] for network in got])
    drawn_names = np.array([network["activations"][0] for network in got])
    if len(set(drawn_widths)) == 1:
        return Problem(f"every network has a width of {drawn_widths[0]}.", "same")
    if chance > 0.5:  # too few to judge by
        return None
    for what, drawn, options in (
        ("depth", drawn_depths, range(depths[0], depths[1] + 1)),
        ("function", drawn_names, functions),
    ):
        for option in reversed(options):
            share = np.mean(drawn == option)
            if share == 0:
                return Problem(f"none of {len(got)} networks has the {what} {option}.", "never")
            if abs(share - 1 / len(options)) > chance:
                return Problem(
                    f"{share:.0%} have the {what} {option}, and all should be as likely."
                )
    middle = np.sqrt(widths[0] * widths[1])
    narrow = (np.mean(drawn_widths < middle) + np.mean(drawn_widths <= middle)) / 2
    if abs(narrow - 0.5) > chance + _ROUNDING:
        text = f"{narrow:.0%} of the widths are below {middle:.0f}, where half should be."
        return Problem(text, "mostly wide" if narrow < 0.5 else "")
    return None


def _problem(case: Case, got: Any) -> Problem | None:
    depths, widths, functions, count, _ = case.args
    if problem := _form_problem(got, count):
        return problem
    for network in got:
        if problem := _network_problem(network, depths, widths, functions):
            return problem
    return _spread_problem(got, depths, widths, functions)


def _compare(case: Case, seen: Observation, probes: Mapping[str, Observation]) -> list[Finding]:
    problem = _problem(case, seen.value)
    if not problem and ignores_the_seed(seen, probes):
        problem = Problem("another seed gives the same networks. Make the generator from seed.")
    return verdict("networks", seen.value, problem)


register(
    Exercise(
        architectures.random_architectures,
        _cases,
        returns=("networks",),
        compare=_compare,
        remarks=(UNSEEDED,),
        is_random=True,
        hints=(
            "For each network draw three things: a depth, a width and a name. Then build its two "
            "lists from them.",
            "Draw the width as you drew a learning rate, and then round it. Read what "
            "rng.integers does with its upper end.",
            "[width] * depth repeats a width, and + joins lists. The output layer needs an entry "
            "in both lists, and the input only in layer_dims.",
        ),
        mistakes=(
            Mistake(
                "not-whole",
                found("whole"),
                "A layer can't have part of a unit, and even 8.0 is no size for an array. Python's "
                "round gives an int, and np.round does not.",
            ),
            Mistake(
                "wrong-ends",
                found("ends"),
                "layer_dims lists the inputs and the output layer too.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "hidden-layer-count",
                found("depth"),
                "depths counts only the hidden layers, and both of its ends are allowed.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "drawn-for-each-layer",
                found("mixed"),
                "Draw once for each network, and repeat what you drew.",
            ),
            Mistake(
                "activation-count",
                found("names"),
                "Each hidden layer needs a name, and then the output layer its sigmoid. The input "
                "has none.",
                teach=TEACH_NUMBERING,
            ),
            Mistake(
                "same-setting",
                found("same"),
                "Make the generator once, before the loop, and draw afresh inside it.",
            ),
            Mistake(
                "end-left-out",
                found("never"),
                "Every value should get its turn. Like range, rng.integers stops one short of its "
                "upper end.",
            ),
            Mistake(
                "linear-scale",
                found("mostly wide"),
                "From 4 units to 8 is as large a change as from 128 to 256. Draw the exponent "
                "evenly, as you did for a rate.",
            ),
        ),
        teach="List a rate, a width, a depth and an activation, and ask how each should be drawn.",
        explanation=(
            "Each kind of hyperparameter has its own kind of draw. A depth is one of a few whole "
            "numbers, a function is one of a few names, and a width matters by its order of "
            "magnitude, so it is drawn like a rate and then rounded. The usual slip is that "
            "`rng.integers` leaves out its upper end, so that the deepest networks are never tried."
        ),
    )
)
