"""How long the start page's map takes, for a learner who has solved every lesson."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from dlhelpers.lessons.building import add_missing_lessons

RUNS = 5
TIMED = """
import time
started = time.perf_counter()
from dlhelpers import progress
imported = time.perf_counter()
progress()
print(imported - started, time.perf_counter() - imported)
"""


def in_a_new_process(folder):
    """Seconds to import, and to draw the map."""
    done = subprocess.run(
        [sys.executable, "-c", TIMED], cwd=folder, capture_output=True, check=True
    )
    return [float(seconds) for seconds in done.stdout.split()[-2:]]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        add_missing_lessons(Path(temporary), "solved")
        _, first = in_a_new_process(temporary)
        later = [in_a_new_process(temporary) for _ in range(RUNS)]
    importing, unchanged = (median(times) for times in zip(*later, strict=True))
    print(f"checking every lesson  {first:5.2f} s")
    print(f"nothing has changed    {unchanged:5.2f} s, {unchanged / first:.2f} times that")
    print(f"the import before it   {importing:5.2f} s")
