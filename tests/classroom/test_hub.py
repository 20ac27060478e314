"""A real hub on loopback, with one instructor and two learners."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers.lab import CHROMIUM, NO_CHROMIUM
from helpers.learner import edit, solution

LESSON = "03_forward"
ANSWERS = {
    "learner1": f"{solution('relu')}  # by learner1",
    "learner2": "def relu(Z):\n    return np.max(Z, 0), Z  # by learner2",
}


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() or not shutil.which("configurable-http-proxy"),
    reason="Needs Linux, root (for accounts in a namespace) and configurable-http-proxy",
)
def test_from_release_to_feedback():
    from helpers.hub import UNSHARE

    with_helpers = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [*UNSHARE, sys.executable, __file__]
    done = subprocess.run(command, env=with_helpers, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-6000:]


def a_week_of_class():
    from helpers.hub import GRADE, HUB, RELEASE, running_hub

    with running_hub() as log_in:
        teacher, *learners = map(log_in, ["teacher", *ANSWERS])
        teacher.shell(RELEASE)
        for learner in learners:
            learner.press("Fetch", then="Submit")
            edit(learner.home / LESSON / f"{LESSON}.ipynb", relu=ANSWERS[learner.name])
            learner.press("Submit", then="Fetch Feedback")
        graded = teacher.shell(GRADE)
        assert "2 graded" in graded and "unprotected" not in graded, graded

        for learner, other in (learners, reversed(learners)):
            learner.press("Fetch Feedback", then="(view feedback)")
            (page,) = (learner.home / LESSON / "feedback").glob("*/*.html")
            assert f"by {learner.name}" in page.read_text("utf-8")
            assert ("not right yet" in page.read_text("utf-8")) == (learner.name == "learner2")

            # The patterns are spelt so that they don't match this cell itself.
            words = "-e 'by learne[r]' -e 'BEGIN SOLUTIO[N]'"
            found = learner.shell(
                f"grep -rlsI {words} /home/{{teacher,learner?}} /srv/exchange || true"
            )
            files = found.removesuffix("Finished\n").removesuffix("Finished").splitlines()
            assert files and all(file.startswith(f"{learner.home}/") for file in files), files
            theirs = f"{HUB}/user/{other.name}/api/contents/{LESSON}/{LESSON}.ipynb"
            assert learner.page.request.get(theirs).status == 403
            kernels = [p.read_text() for p in learner.home.rglob("runtime/kernel-*.json")]
            assert kernels and all('"transport": "ipc"' in kernel for kernel in kernels)

        teacher.page.goto(teacher.address(f"formgrader/manage_submissions/{LESSON}"))
        expect(teacher.page.locator("#main-table")).to_contain_text("learner2")


if __name__ == "__main__":
    a_week_of_class()
