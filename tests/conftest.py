import os
import shutil
import signal

# Tests run side by side, so each keeps to one BLAS thread. NumPy reads this when it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A search for the faulty lines costs dozens of checks, so only its own tests switch it on.
os.environ["DLHELPERS_FIND_LINES"] = "0"

import pytest
from hypothesis import settings

settings.register_profile("course", derandomize=True, deadline=None, database=None)
settings.load_profile("course")

# A shell starts a background job with Ctrl-C ignored, and the tests of interrupts need it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """Gives a copy of a fresh course that has 03_forward."""
    from dlhelpers.classroom import create_course

    create_course(original := tmp_path_factory.mktemp("original"), ["03_forward"])
    return lambda: shutil.copytree(original, tmp_path_factory.mktemp("class") / "cours d'été")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skipped test is a failure."""
    report = yield
    has_run = hasattr(report, "wasxfail")  # pytest files an expected failure as skipped
    if report.skipped and not has_run and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[-1]}"
    return report
