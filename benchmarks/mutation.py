"""Change each solution in one place at a time, and see what the checker makes of each mutant.

    python benchmarks/mutation.py [EXERCISE ...]

mutation_edits.py makes the mutants, and mutation_judge.py decides which of them are wrong.
"""

import linecache
import os
import sys
import warnings
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import psutil
from mutation_edits import mutants
from mutation_judge import is_wrong

from dlhelpers import check
from dlhelpers.checking import EXERCISES, Result

NETWORK_FUNCTIONS = [
    "sigmoid", "relu", "sigmoid_backward", "relu_backward", "initialize_parameters_deep",
    "linear_forward", "linear_activation_forward", "L_model_forward", "compute_cost",
    "linear_backward", "linear_activation_backward", "L_model_backward", "update_parameters",
    "L_layer_model", "predict",
]  # fmt: skip
# Such a design is right if the checker's own training run succeeds, so there is no second opinion.
JUDGED_BY_TRAINING = ["my_adder", "my_cures", "my_settings", "my_spiral_network"]
MUTATED = [name for name in EXERCISES if name not in JUDGED_BY_TRAINING]
# With < for <=, these go wrong only at an exact tie. The checker passes them, with a remark.
FORGIVEN = {"dead_shares": "(Z < 0)", "simplest_good_enough": "means < means[best] +"}
SPARE_BYTES = 2**30


@dataclass
class Outcome:
    source: str
    wrong: bool
    result: Result

    @property
    def forgiven(self):
        slip = FORGIVEN.get(self.result.exercise)
        return bool(slip and slip in self.source and self.result and self.result.notes)

    @property
    def misjudged(self):
        if self.wrong:
            return bool(self.result) and not self.forgiven
        return not self.result


@contextmanager
def bounded_memory():
    """On Linux, a mutant that allocates without end gets a MemoryError."""
    if sys.platform != "linux":
        yield
        return
    process = psutil.Process()
    soft, hard = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + SPARE_BYTES, hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_AS, (soft, hard))


def define(name, source, filename):
    """Run the source as a notebook's cell, beside the solutions of the other exercises."""
    namespace = {other: exercise.solution for other, exercise in EXERCISES.items()} | {"np": np}
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def outcomes(name):
    solution = EXERCISES[name].solution
    for number, source in enumerate(mutants(solution)):
        with warnings.catch_warnings(action="ignore"), bounded_memory():
            mutant = define(name, source, f"<mutant {number} of {name}>")
            outcome = Outcome(source, is_wrong(mutant, solution), check(mutant))
        yield outcome


def is_located(result):
    """The message quotes the line that failed, or opens with the result that is wrong."""
    names = [name for name, right in result.marks if not right]
    return bool(result.code) or result.headline.startswith(
        (*names, *EXERCISES[result.exercise].returns)
    )


def kind_of(outcome):
    if not outcome.wrong:
        return "right, passed" if outcome.result else "right, FAILED"
    if outcome.result:
        return "wrong at a tie, passed with a remark" if outcome.forgiven else "wrong, PASSED"
    if outcome.result.mistake:
        return "wrong, failed: named"
    return "wrong, failed: located" if is_located(outcome.result) else "wrong, failed: neither"


def print_counts(title, counts):
    total = sum(counts, Counter())
    print(f"{title}: {total.total()} mutants")
    for kind, count in sorted(total.items()):
        print(f"  {count:5}  {kind}")


def main(names):
    counts = {name: Counter() for name in names}
    for name in names:
        for outcome in outcomes(name):
            counts[name][kind_of(outcome)] += 1
            if outcome.misjudged:
                print(f"{kind_of(outcome)}:\n{outcome.source}\n", flush=True)
    if counts.keys() >= set(NETWORK_FUNCTIONS):
        title = f"The {len(NETWORK_FUNCTIONS)} network functions"
        print_counts(title, [counts[name] for name in NETWORK_FUNCTIONS])
    print_counts(f"{len(names)} of the {len(EXERCISES)} exercises", counts.values())
    print("Always left out, as they are judged by training:", ", ".join(JUDGED_BY_TRAINING))


if __name__ == "__main__":
    os.environ["DLHELPERS_FIND_LINES"] = "0"  # lines.py measures the search
    main(sys.argv[1:] or MUTATED)
