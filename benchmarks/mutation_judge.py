"""Decide whether an answer is wrong, without the checker's cases or its comparisons."""

import copy
from functools import cache

import numpy as np
from mutation_inputs import arguments
from mutation_requirements import REQUIREMENTS, alike

from dlhelpers.checking.alarm import alarm

SEED, TRIALS, SECONDS_PER_TRIAL = 0, 100, 2


def try_once(answer, solution, given):
    """Raise unless the answer is right on these arguments, and leaves them as they were."""
    copies = copy.deepcopy(given)
    if solution.__name__ in REQUIREMENTS:
        REQUIREMENTS[solution.__name__](answer, *copies)
    else:
        assert alike(answer(*copies), solution(*given))
    assert alike(copies, given)


@cache
def trials(solution):
    """The arguments of each trial. A trial that the solution itself fails is an error."""
    rng = np.random.default_rng(SEED)
    drawn = [arguments(solution, rng) for _ in range(TRIALS)]
    if not drawn[0]:
        drawn = [[]]
    for given in drawn:
        try_once(solution, solution, given)
    return drawn


def is_wrong(answer, solution):
    drawn = trials(solution)
    with alarm(SECONDS_PER_TRIAL, TimeoutError) as clock:
        try:
            for given in drawn:
                clock.call(try_once, (answer, solution, given))
        except Exception:
            return True
    return False
