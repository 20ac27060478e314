"""How often a failed check points to the right line, and what the search for it costs.

    python benchmarks/lines.py FOLDER [--misses]

The folder holds wrong answers with their faulty lines, as slips/README.md describes.
"""

import argparse
import itertools
import linecache
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from dlhelpers import check
from dlhelpers.checking import EXERCISES

_cells = itertools.count()


@dataclass
class Measurement:
    answer: dict
    lines: tuple[str, ...]
    failing: float = 0.0  # seconds of CPU time
    passing: float = 0.0

    @property
    def innocent(self):
        faulty = {line for slip in self.answer["slips"] for line in slip}
        return [line for line in self.lines if line not in faulty]

    @property
    def verdict(self):
        found = [any(line in slip for line in self.lines) for slip in self.answer["slips"]]
        if self.innocent:
            return "innocent"
        return "right" if all(found) else "partly" if any(found) else "silent"


def defined(source, name):
    """The function, as a notebook's cell would define it among the other exercises' solutions."""
    filename = f"<cell {next(_cells)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    helpers = {other: exercise.solution for other, exercise in EXERCISES.items() if other != name}
    namespace = {"np": np, "__name__": "__main__", **helpers}
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def timed_check(source, name):
    function = defined(source, name)
    start = time.process_time()
    result = check(function, name)
    return result, time.process_time() - start


def measure(answer):
    """The passing check is timed when it is warm, which is to the search's disadvantage."""
    name = answer["exercise"]
    passing = min(timed_check(answer["mended"], name)[1] for _ in range(2))
    result, failing = timed_check(answer["code"], name)
    return Measurement(answer, result.lines, failing, passing)


def read_answers(folder):
    paths = sorted(folder.glob("*.toml"))
    return [answer for path in paths for answer in tomllib.loads(path.read_text("utf-8"))["answer"]]


def share(measurements, verdict):
    count = sum(measurement.verdict == verdict for measurement in measurements)
    return f"{count} of {len(measurements)} ({count / max(1, len(measurements)):.1%})"


def report_verdicts(measurements):
    singles = [m for m in measurements if len(m.answer["slips"]) == 1]
    doubles = [m for m in measurements if len(m.answer["slips"]) > 1]
    print(f"One slip, the right line:    {share(singles, 'right')}")
    print(f"Two slips, both right lines: {share(doubles, 'right')}")
    print(f"Two slips, one of the lines: {share(doubles, 'partly')}")
    print(f"No line:                     {share(measurements, 'silent')}")
    print(f"An innocent line:            {share(measurements, 'innocent')}")


def report_times(measurements):
    failing, passing = [m.failing for m in measurements], [m.passing for m in measurements]
    print(
        f"CPU time at the median: {median(failing) * 1e3:.0f} ms to fail and "
        f"{median(passing) * 1e3:.1f} ms to pass, {median(failing) / median(passing):.0f} times. "
        f"The median of the ratios is {median(np.divide(failing, passing)):.0f}, "
        f"and the slowest took {max(failing):.1f} s."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list what was not wholly right")
    options = parser.parse_args()
    if not (answers := read_answers(options.folder)):
        parser.error(f"{options.folder} holds no answers")
    measurements = [measure(answer) for answer in answers]
    for m in measurements if options.misses else ():
        if m.verdict != "right":
            print(f"{m.verdict}: {m.answer['exercise']}, {m.lines} for {m.answer['slips']}")
    report_verdicts(measurements)
    report_times(measurements)


if __name__ == "__main__":
    main()
