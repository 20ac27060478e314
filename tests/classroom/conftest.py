import json
import shutil
import threading
from dataclasses import replace
from functools import cache

import nbformat
import pytest

from dlhelpers.classroom.grading import marking, places

from helpers.students import run

LESSON = "03_forward"
KEPT = ("setup", "relu", "check_relu", "question-text", "written_forward", "recap")


@pytest.fixture(scope="session")
def _short_original(new_course):
    course = new_course()
    source = nbformat.read(path := course / "source" / LESSON / f"{LESSON}.ipynb", 4)
    source.cells = [cell for cell in source.cells if cell.id in KEPT]
    nbformat.write(source, path)
    run("release", course, LESSON)
    return course


@pytest.fixture(scope="session")
def _remembering():
    """The real sandbox, asked once about each distinct piece of work."""
    supervise, isolation, reports = marking.supervise, places.isolation, {}

    def supervise_once(job, wanted, place, deadline):
        if (key := json.dumps([job, wanted])) not in reports:
            reports[key] = supervise(job, wanted, place, deadline)
        return reports[key]

    isolation_once = cache(lambda limits, sandboxed: isolation(limits, [], sandboxed))

    def place(limits, _, sandboxed):
        return replace(isolation_once(limits, sandboxed), idle=[], cancelled=threading.Event())

    return supervise_once, place


@pytest.fixture
def short_course(_short_original, _remembering, tmp_path, monkeypatch):
    """Quick to grade again and again: its lesson is relu, for 1 point, and a question, for 2."""
    supervise, isolation = _remembering
    monkeypatch.setattr(marking, "supervise", supervise)
    monkeypatch.setattr(places, "isolation", isolation)
    return shutil.copytree(_short_original, tmp_path / "DL [Fall 2027]")
