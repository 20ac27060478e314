"""How long a check takes, and what importing the package costs beside importing NumPy."""

import os
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from statistics import median

import numpy as np

from dlhelpers import check
from dlhelpers.checking import EXERCISES
from dlhelpers.checking.exercise import draw_cases, expected
from dlhelpers.lessons.stubs import head_and_body

ANSWERS = Path(__file__).parents[1] / "tests" / "exercises" / "answers"


def check_times():
    """Every test answer and every solution, among all the other solutions, from cold caches."""
    solutions = {name: "\n".join(head_and_body(x.solution)) for name, x in EXERCISES.items()}
    answers = list(solutions.items())
    for path in sorted(ANSWERS.glob("*.toml")):
        for answer in tomllib.loads(path.read_text("utf-8"))["answer"]:
            if answer.get("mistake") != "endless-loop":  # it takes as long as it is allowed
                answers.append((answer["exercise"], answer["code"]))
    for name, source in answers:
        namespace = {"np": np}
        exec("\n".join([*solutions.values(), source]), namespace)
        draw_cases.cache_clear()
        expected.cache_clear()
        start = time.perf_counter()
        check(namespace[name], name)
        yield time.perf_counter() - start


def process_time(statement, cache):
    """With compiled modules cached, as they are in an installed package."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", statement], check=True, env=environment)
    return time.perf_counter() - start


def main():
    times = list(check_times())
    print(
        f"{len(times)} checks: median {median(times) * 1e3:.0f} ms, worst {max(times) * 1e3:.0f} ms"
    )
    statements = ("import numpy", "import dlhelpers", "from dlhelpers import check")
    with tempfile.TemporaryDirectory() as cache:
        rounds = [[process_time(statement, cache) for statement in statements] for _ in range(21)]
    medians = np.median(rounds, axis=0)
    for statement, seconds in zip(statements, medians, strict=True):
        print(f"{statement:28}{seconds * 1e3:4.0f} ms, {seconds / medians[0]:.2f} times NumPy")


if __name__ == "__main__":
    main()
