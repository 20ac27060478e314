"""`dlhelpers course grade` beside `nbgrader autograde`, on the same distinct submissions.

python benchmarks/grading.py [LESSON] [CLASS SIZE...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from dlhelpers.classroom import create_course

from helpers.students import scores, submit, varied_answers


def measure(arguments, course):
    """Seconds from start to exit, and the peak memory of all of its processes together in MB."""
    peak, finished = 0, threading.Event()

    def sample():
        nonlocal peak
        while not finished.wait(0.25):
            with suppress(psutil.Error):  # shared pages count once, in proportion
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))

    start = time.perf_counter()
    process = psutil.Popen(
        [sys.executable, "-m", *arguments],
        cwd=course,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    threading.Thread(target=sample).start()
    status = process.wait()
    finished.set()
    assert status == 0, arguments
    return time.perf_counter() - start, peak / 2**20


def race(lesson, size, folder):
    ours, stock = folder / "ours", folder / "stock"
    create_course(ours, [lesson])
    for number in range(size):
        submit(ours, f"s{number:03}", lesson, varied_answers(lesson, number))
    shutil.copytree(ours, stock)
    fast, our_peak = measure(["dlhelpers", "course", "grade", ".", lesson], ours)
    again, _ = measure(["dlhelpers", "course", "grade", ".", lesson], ours)
    slow, their_peak = measure(["nbgrader", "autograde", lesson], stock)
    mine, theirs = scores(ours, lesson), scores(stock, lesson)
    same = sum(mine[student] == theirs[student] for student in theirs)
    print(f"{size} submissions of {lesson}; {same} have the same scores")
    print(f"  nbgrader  {slow:6.1f} s  {their_peak:4.0f} MB")
    print(f"  dlhelpers {fast:6.1f} s  {our_peak:4.0f} MB  (unchanged, again: {again:.1f} s)")
    print(f"  {slow / fast:.1f} × as fast, in {our_peak / their_peak:.2f} × the memory", flush=True)


if __name__ == "__main__":
    lesson, *sizes = sys.argv[1:] or ["04_backward"]
    for size in map(int, sizes or [40, 400]):
        with tempfile.TemporaryDirectory() as temporary:
            race(lesson, size, Path(temporary))
