"""Find the lines at fault in a wrong answer, by experiment. docs/checker.md says how.

It is imported only when a check has failed.
"""

import gc
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

import numpy as np

from .. import guards
from ..evidence import Evidence
from ..exercise import EXERCISES, Case, Exercise, Function
from ..harness import observing
from ..namespaces import Namespace, bindings, namespace_of
from ..observation import Record
from ..result import Suspect
from ..side_effects import EVERYTHING, refusing
from ..stand_ins import with_all_beneath
from .bench import Bench, GiveUp
from .program import Program, read_program
from .restraints import OutOfSteps
from .right_answer import RightAnswer
from .running import surroundings
from .search import Search
from .sightings import seen_at

MOST_TRACED = 6
SLOW_CASE = 20  # times the steps of the quickest
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def find_suspects(
    function: Function,
    exercise: Exercise,
    cases: Sequence[Case],
    record: Record,
    helpers: Mapping[str, Function],
) -> tuple[Suspect, ...]:
    """`record` is of the failed check, which ran the function with these helpers.

    Any code at all may come here, and a search that trips over it must not cost its verdict.
    """
    with (
        suppress(Exception, GiveUp, OutOfSteps),
        guards.quiet(),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        guards.repeatable_randomness() as rewind,
        observing(),
        _collecting_seldom(),
    ):
        program = read_program(function)
        bench = _bench(function, program, exercise, cases, helpers, rewind)
        with refusing(EVERYTHING):
            return _search(program, bench, Evidence(exercise, cases, record), rewind)
    return ()


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A search holds thousands of small trees, which the garbage collector would scan in vain."""
    before = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _bench(
    function: Function,
    program: Program,
    exercise: Exercise,
    cases: Sequence[Case],
    helpers: Mapping[str, Function],
    rewind: Callable[[int], None],
) -> Bench:
    """An edit may bring in any helper that the solution calls."""
    beneath = sorted(with_all_beneath([exercise.name]) - {exercise.name})

    def around(counted: Mapping[str, Function]) -> Namespace:
        namespace = namespace_of(function) | bindings(function, counted)
        return surroundings(program, namespace) | dict(counted)

    solutions = {name: EXERCISES[name].solution for name in beneath}
    return Bench(exercise, cases, around, solutions | dict(helpers), rewind)


def _search(
    program: Program, bench: Bench, evidence: Evidence, rewind: Callable[[int], None]
) -> tuple[Suspect, ...]:
    reported = evidence.trial.case
    runs = {}
    for trial in evidence.trials:
        outcome = bench.attempt(program, trial.case)
        crashes_alike = bool(outcome.run.error) == bool(trial.observation.crash)
        if outcome.passed == trial.failed or not crashes_alike:
            return ()  # run from its source, it is not the function that was checked
        runs[trial.case] = outcome.run
    steps = {case: bench.calibrate(case, runs.get(case)) for case in bench.cases}
    bench.steps = 0  # the budget is the search's, and an endless loop has used up much already
    quick = [case for case in bench.cases if steps[case] <= SLOW_CASE * min(steps.values())]
    failing = [trial.case for trial in evidence.failures if trial.case in quick] or [reported]
    traced = list(dict.fromkeys([*failing[:2], *quick]))[:MOST_TRACED]
    search = Search(bench, RightAnswer(bench.exercise, traced, rewind), program)
    missing = {line: edit.adds for line, edit in search.faults().items()}
    trace = bench.trace(program, [reported])
    return tuple(
        Suspect(
            program.lines[line].text,
            program.lines[line].place,
            seen_at(line, trace, reported),
            missing[line],
        )
        for line in sorted(missing)
    )
