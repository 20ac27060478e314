"""Grading more than once: changes, manual marks, lateness and interruptions."""

import errno
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from dlhelpers import __version__

from helpers.learner import edit
from helpers.students import (
    configure,
    earned,
    gradebook,
    run,
    scores,
    solutions,
    submit,
    varied_answers,
)

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("runs")]
LESSON, STUDENTS = "03_forward", 12
SOLVED = solutions(LESSON) | {"written_forward": "My own words."}


def counts(course, *options):
    return run("grade", course, LESSON, *options).stdout.splitlines()[-1].rsplit(",", 3)[0]


@pytest.fixture
def course(new_course):
    course = new_course()
    for student in ("ada", "bo", "cy"):
        submit(course, student, LESSON, SOLVED)
    return course


def test_only_what_changed_is_graded_again(course, tmp_path):
    assert counts(course) == "3 graded, 0 unchanged"
    course = shutil.move(course, tmp_path / "moved")
    assert counts(course) == "0 graded, 3 unchanged"
    submit(course, "bo", LESSON, {})
    assert counts(course) == "1 graded, 2 unchanged"
    assert not any(earned(course, LESSON, "bo").values())
    assert counts(course, "--student=ada") == "1 graded, 0 unchanged"
    assert counts(course, "--force") == "3 graded, 0 unchanged"
    run("points", course, LESSON, "relu", 7)
    assert counts(course) == "0 graded, 3 unchanged"
    assert earned(course, LESSON, "ada")["relu"] == 7
    assert "no submission" in run("grade", course, LESSON, "--student=dee", status=1).stderr


def test_manual_grades_and_comments_survive(course):
    run("grade", course, LESSON)
    with gradebook(course) as book:
        grade = book.find_grade("written_forward", LESSON, LESSON, "ada")
        grade.manual_score, grade.needs_manual_grade = 1.5, False
        book.find_grade("check_relu", LESSON, LESSON, "ada").extra_credit = 1
        book.find_comment("relu", LESSON, LESSON, "ada").manual_comment = "Neat."
        book.db.commit()
        total = book.find_submission(LESSON, "ada").score
    run("grade", course, LESSON, "--force")
    assert scores(course, LESSON)["ada"]["written_forward"] == (None, False)
    submit(course, "ada", LESSON, SOLVED | {"written_forward": "Other words."})
    assert "ada: written_forward: 1.5 -> pending" in run("grade", course, LESSON).stdout
    with gradebook(course) as book:
        assert book.find_submission(LESSON, "ada").score == total - 1.5
        assert book.find_comment("relu", LESSON, LESSON, "ada").comment == "Neat."


def test_a_damaged_resubmission_keeps_the_earlier_grade(course):
    run("grade", course, LESSON)
    before = scores(course, LESSON)
    submit(course, "ada", LESSON, {}).write_text("{")
    assert "keeps the earlier grade" in run("grade", course, LESSON).stdout
    assert scores(course, LESSON) == before


def test_late_penalties_and_extensions(course):
    configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    run("due", course, LESSON, "2027-01-31 17:00", "--timezone=America/New_York")
    run("due", course, LESSON, "2027-02-02", "--student=cy")
    for student, hour in (("ada", 21), ("bo", 23), ("cy", 23)):
        stamp = course / "submitted" / student / LESSON / "timestamp.txt"
        stamp.write_text(f"2027-01-31 {hour}:00:00 UTC")

    def penalised():
        run("grade", course, LESSON)
        with gradebook(course) as book:
            late = book.assignment_submissions(LESSON)
            return {s.student.id: s.total_seconds_late for s in late if s.late_submission_penalty}

    assert penalised() == {"bo": 3600}
    run("due", course, LESSON, "2027-02-01")
    assert penalised() == {}


def test_a_source_that_was_changed_and_not_released_is_refused(course):
    source = course / "source" / LESSON / f"{LESSON}.ipynb"
    source.write_text(source.read_text("utf-8").replace('"points": 2', '"points": 5'), "utf-8")
    assert "course release" in run("grade", course, LESSON, status=1).stderr


@pytest.mark.parametrize(
    ("version", "changes", "status", "words"),
    [
        ("0.0.1", {}, 0, "All of their solutions pass"),
        ("0.0.1", {"relu": "def relu(Z): return np.maximum(0, Z)"}, 1, "relu has changed"),
        ("99.0", {}, 1, "Install version 99.0"),
    ],
)
def test_lessons_of_another_version(course, version, changes, status, words):
    source = course / "source" / LESSON / f"{LESSON}.ipynb"
    edit(source, **changes)
    source.write_text(source.read_text("utf-8").replace(__version__, version), "utf-8")
    assert words in run("grade", course, LESSON, status=status).stderr
    assert bool(scores(course, LESSON)) == (status == 0)


def test_a_course_of_a_later_format_is_refused(course):
    (course / "dlhelpers.json").write_text(json.dumps({"format": 99, "version": "9.0"}))
    assert "dlhelpers 9.0" in run("grade", course, LESSON, status=1).stderr


@pytest.fixture(scope="module")
def handed_in(new_course):
    """A course, and the scores that it gets from a run that nothing interrupts."""
    course = new_course()
    for number in range(STUDENTS):
        submit(course, f"s{number:02}", LESSON, varied_answers(LESSON, number))
    graded = shutil.copytree(course, course.with_name("graded"))
    run("grade", graded, LESSON)
    return course, scores(graded, LESSON)


@pytest.fixture
def large(handed_in, tmp_path):
    return shutil.copytree(handed_in[0], tmp_path / "large")


@pytest.fixture
def uninterrupted(handed_in):
    return handed_in[1]


def start(course):
    command = [sys.executable, "-m", "dlhelpers", "course", "grade", course, LESSON, "--jobs=1"]
    return psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def require_whole(course, uninterrupted):
    """The next run goes on, and ends with the scores of a run that nothing interrupted."""
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        assert database.execute("pragma integrity_check").fetchall() == [("ok",)]
    so_far = scores(course, LESSON)
    graded, unchanged = (int(part.split()[0]) for part in counts(course).split(","))
    assert graded > 0 < unchanged and graded + unchanged == STUDENTS
    assert scores(course, LESSON) == uninterrupted == uninterrupted | so_far


@pytest.mark.parametrize("sandboxed", [True, pytest.param(False, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_goes_on(large, uninterrupted, name, sandboxed):
    configure(large, f"c.DLHelpers.sandbox = {sandboxed}")
    process = start(large)
    while len(list(large.glob("grading/*/outcomes/*.json"))) < 3:
        assert process.poll() is None
        time.sleep(0.01)
    family = process.children(recursive=True)
    process.send_signal(getattr(signal, name))
    _, errors = process.communicate()
    assert ("Interrupted" in errors) == (name == "SIGINT") and "Traceback" not in errors
    _, left = psutil.wait_procs(family, timeout=20)
    assert family and not [p for p in left if p.status() != psutil.STATUS_ZOMBIE]
    require_whole(large, uninterrupted)


@pytest.mark.parametrize("writes", [8, 9])
def test_a_disk_that_fills_during_a_write(large, uninterrupted, monkeypatch, writes):
    room = iter(range(writes))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert "No space left" in run("grade", large, LESSON, status=1).stderr
    assert not list(large.rglob("*.partial"))
    require_whole(large, uninterrupted)


def test_a_gradebook_that_can_not_grow(large, uninterrupted):
    from sqlalchemy import Engine, event

    with closing(sqlite3.connect(large / "gradebook.db")) as database:
        (pages,) = database.execute("pragma page_count").fetchone()

    def cap(connection, _):
        connection.execute(f"pragma max_page_count = {pages + 10}")

    event.listen(Engine, "connect", cap)
    try:
        assert "disk is full" in run("grade", large, LESSON, status=1).stderr
    finally:
        event.remove(Engine, "connect", cap)
    require_whole(large, uninterrupted)


def test_two_runs_at_once(large, uninterrupted):
    runs = [start(large), start(large)]
    said = sorted(process.communicate()[0].splitlines()[-1].split(",")[0] for process in runs)
    assert said == ["0 graded", f"{STUDENTS} graded"]
    assert scores(large, LESSON) == uninterrupted
