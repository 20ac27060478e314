"""A real hub on loopback, with one instructor and two learners."""

import os
import shutil
import stat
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
@pytest.mark.thorough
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
    from helpers.hub import GRADE, RELEASE, running_hub

    with running_hub() as log_in:
        teacher, *learners = map(log_in, ["teacher", *ANSWERS])
        teacher.shell(RELEASE)
        exchange = Path("/srv/exchange").stat()
        assert exchange.st_mode & stat.S_ISVTX and exchange.st_uid == 0
        for learner in learners:
            learner.press("Fetch", then="Submit")
            edit(learner.home / LESSON / f"{LESSON}.ipynb", relu=ANSWERS[learner.name])
        validate(learners[1])
        renamed = learners[1].home / LESSON / "my answers.ipynb"
        renamed.with_stem(LESSON).rename(renamed)
        for learner in learners:
            learner.press("Submit", then="Fetch Feedback")
        graded = teacher.shell(GRADE)
        assert "2 graded" in graded and "Not sandboxed" not in graded, graded

        for learner, other in (learners, reversed(learners)):
            read_feedback(learner)
            see_only_their_own(learner, other)

        teacher.restart_server()
        teacher.menu("Nbgrader", "Formgrader")
        formgrader = teacher.page.frame_locator("iframe[src*=formgrader]")
        expect(formgrader.locator("#main-table")).to_contain_text(LESSON)


def validate(learner):
    """Opening it needs a kernel, and this learner's home has a long path."""
    learner.page.goto(learner.address(f"lab/tree/{LESSON}/{LESSON}.ipynb") + "reset")
    learner.wait_until_idle()
    kernels = [path.read_text() for path in Path("/run/dlhelpers").glob("*/kernel-*.json")]
    assert kernels and all('"transport": "ipc"' in kernel for kernel in kernels)
    learner.notebook.get_by_text("Validate", exact=True).click()
    expect(learner.page.locator(".jp-Dialog")).to_contain_text("✗ relu: ")
    learner.launcher()


def read_feedback(learner):
    learner.press("Fetch Feedback", then="(view feedback)")
    (page,) = (learner.home / LESSON / "feedback").glob("*/*.html")
    learner.page.goto(learner.address(f"lab/tree/{page.relative_to(learner.home)}") + "reset")
    shown = learner.page.frame_locator(".jp-HTMLViewer iframe")
    shown.get_by_role("link", name="relu", exact=True).click()
    expect(shown.get_by_text(f"by {learner.name}").first).to_be_in_viewport()
    assert ("not right yet" in shown.locator("body").inner_text()) == (learner.name == "learner2")


def see_only_their_own(learner, other):
    from helpers.hub import HUB

    # The patterns are spelt so that they don't match this command itself.
    words = "-e 'by learne[r]' -e 'BEGIN SOLUTIO[N]' -e 'signature_schem[e]'"
    places = f"/home/teacher {learner.home} {other.home} /srv/exchange /run/dlhelpers"
    files = learner.shell(f"grep -rlsI {words} {places} || true").splitlines()
    assert files and {Path(file).owner() for file in files} == {learner.name}, files
    theirs = f"{HUB}/user/{other.name}/api/contents/{LESSON}"
    assert learner.page.request.get(theirs).status == 403


if __name__ == "__main__":
    a_week_of_class()
