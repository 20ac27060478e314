"""The memory that a learner takes on the hub of docs/hub.md. Run it as root."""

import os
import shutil
import sys
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from dlhelpers.lessons.building import add_missing_lessons

from helpers.hub import UNSHARE, running_hub


def megabytes(name):
    """What would be freed if this account's processes ended. Shared libraries don't count."""
    theirs = (process for process in psutil.process_iter() if process.username() == name)
    return sum(process.memory_full_info().uss for process in theirs) / 2**20


if __name__ == "__main__":
    if os.getpid() != 1:
        os.execvp(UNSHARE[0], [*UNSHARE, sys.executable, __file__])
    with running_hub() as log_in:
        log_in("learner2")  # so that libraries are shared, as in a class
        learner = log_in("learner1")
        for path in add_missing_lessons(learner.home, "solved"):
            shutil.chown(path, learner.name)
        print(f"logged in: {megabytes(learner.name):.0f} MB")
        for lesson in ("05_training", "06_depth_vs_width", "08_capstone"):
            learner.open(lesson)
            learner.run_all()
            print(f"after also running {lesson}: {megabytes(learner.name):.0f} MB")
