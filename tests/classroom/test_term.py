"""Ordinary events of a term, each with the grade that must come of it."""

import json
import os

import nbformat
import pytest

from dlhelpers.classroom import Course
from dlhelpers.classroom.grading import places
from dlhelpers.sandbox.places import isolation

from helpers.learner import solution
from helpers.lms import LESSON, write
from helpers.students import (
    configure,
    contents,
    exported,
    formgrade,
    hand_in,
    notebook,
    run,
    submit,
    text_of,
)

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("short course")]
QUESTION = "written_forward"
WORK = {"relu": solution("relu"), QUESTION: "Two linear layers are one."}
TIMELY, LATE = "2027-01-30 12:00 UTC", "2027-02-05 12:00 UTC"


@pytest.fixture
def course(short_course):
    run("roster", short_course, write(short_course.parent / "roster.csv", "id\nada\n"))
    run("due", short_course, LESSON, "2027-01-31")
    return short_course


def graded(course, time=TIMELY, **changes):
    _, said = hand_in(course, "ada", LESSON, WORK | changes, time)
    return said + run("grade", course, LESSON).stdout


def mark(course, points):
    formgrade(course, LESSON, "ada", QUESTION, manual_score=points)


def standing(course):
    row = exported(course, LESSON)["ada"]
    return f"{row['score']} of {row['max_score']}, {row['status']} {row['late']}".strip()


def test_a_penalty_covers_a_mark_that_is_given_later(course):
    configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    graded(course, LATE)
    mark(course, 2)
    assert standing(course) == "0 of 3, graded late"


def test_a_mark_belongs_to_its_text(course):
    graded(course)
    mark(course, 2)
    graded(course, written_forward="Something else.")
    assert standing(course) == "1 of 3, pending"
    graded(course, written_forward="")
    assert standing(course) == "1 of 3, pending"
    graded(course)
    assert standing(course) == "3 of 3, graded"


def test_new_points_rescale_what_was_given_and_repair_nobody(course):
    graded(course)
    mark(course, 2)
    run("points", course, LESSON, QUESTION, 1)
    run("points", course, LESSON, "relu", 4)
    assert standing(course) == "5 of 5, graded"
    assert "0 repaired" in run("grade", course, LESSON, "--force").stdout


def test_an_extension_never_brings_the_date_forward(course):
    graded(course, LATE)
    run("due", course, LESSON, "2027-02-02", "--student", "ada")
    assert standing(course).endswith("late")
    run("due", course, LESSON, "2027-02-07")
    assert not standing(course).endswith("late")


def test_a_time_with_no_zone_is_in_the_courses(course):
    configure(course, "c.DLHelpers.timezone = 'Europe/Paris'")
    graded(course, "2027-01-30 12:00")
    assert exported(course, LESSON)["ada"]["submitted_utc"] == "2027-01-30 11:00:00"


@pytest.mark.parametrize(
    ("time", "score"),
    [("02-01 00:14", "3"), ("02-01 00:16", "2.7"), ("02-02 00:16", "2.4"), ("03-01 12:00", "0")],
)
def test_each_day_begun_costs_its_share_after_the_grace(course, time, score):
    graded(course, f"2027-{time} UTC")
    mark(course, 2)
    run("late", course, "--per-day", "10%", "--grace", "15m")
    assert exported(course)["ada"]["total"] == score


def test_a_timely_attempt_can_be_taken_back_with_its_mark(course):
    run("late", course, "--per-day", "100%")
    graded(course)
    mark(course, 2)
    assert "replaced one that was on time: ada" in graded(course, LATE, written_forward="More.")
    run("attempt", course, LESSON, "ada", 1)
    assert standing(course) == "0 of 3, pending late"
    run("refresh", course)
    assert standing(course) == "3 of 3, graded"
    assert "3 of 3 points" in text_of(course / "feedback" / "ada" / LESSON / f"{LESSON}.html")
    assert "ada,3,3,," in (course / "reports" / "term.csv").read_text("utf-8")


def in_the_questions_cell(cells, place):
    cells[place - 1].source += "\n\nFirst half. Second half."


def in_a_code_cell(cells, place):
    cells.insert(place + 1, nbformat.v4.new_code_cell("# First half. Second half."))


def split_in_two(cells, place):
    cells[place].source = "First half."
    cells.insert(place + 1, nbformat.v4.new_markdown_cell("Second half."))


@pytest.mark.parametrize("misplace", [in_the_questions_cell, in_a_code_cell, split_in_two])
def test_a_written_answer_is_gathered_from_where_it_was_typed(course, misplace):
    work = notebook(course, LESSON, {})
    misplace(work.cells, [cell.id for cell in work.cells].index(QUESTION))
    nbformat.write(work, submit(course, "ada", LESSON, {}))
    run("grade", course, LESSON)
    assert standing(course) == "0 of 3, pending"
    run("marks", course, LESSON, "-o", course / "marks")
    sheet = next(course.glob("marks/*.csv")).read_text("utf-8")
    assert "First half." in sheet and "Second half." in sheet


def test_an_exercise_can_be_dropped_and_put_back_after_grading(course):
    graded(course)
    mark(course, 2)
    whole = (path := course / "source" / LESSON / f"{LESSON}.ipynb").read_text("utf-8")
    source = nbformat.reads(whole, 4)
    source.cells = [cell for cell in source.cells if cell.id not in ("relu", "check_relu")]
    nbformat.write(source, path)
    run("refresh", course)
    assert standing(course) == "2 of 2, graded"
    write(path, whole)
    run("refresh", course)
    assert standing(course) == "3 of 3, graded"


def test_a_penalty_plugin_in_the_courses_folder(course):
    plugin = """
from nbgrader.plugins import BasePlugin

class Half(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return score / 2
"""
    write(course / "halving.py", plugin)
    configure(course, "c.AssignLatePenalties.plugin_class = 'halving.Half'")
    graded(course, LATE)
    mark(course, 2)
    assert standing(course) == "1.5 of 3, graded late"


def test_export_and_report_write_nothing_in_the_course(course, tmp_path):
    graded(course)
    mark(course, 1)
    (course / "grading" / ".lock").unlink(missing_ok=True)
    before = contents(course)
    run("export", course, LESSON)
    run("export", course)
    run("report", course, LESSON, "-o", tmp_path / "report.html")
    assert contents(course) == before


@pytest.mark.skipif(os.name != "posix", reason="The stand-in for bwrap is a shell script")
def test_a_course_can_require_the_sandbox(course, tmp_path, monkeypatch):
    write(tmp_path / "bwrap", "#!/bin/sh\necho 'uid map: Permission denied' >&2; exit 1").chmod(
        0o755
    )
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(places, "isolation", isolation)
    configure(course, "c.DLHelpers.sandbox = 'required'")
    submit(course, "ada", LESSON, WORK)
    assert "AppArmor" in run("grade", course, LESSON, status=1).stderr
    assert standing(course) == "of 3, not graded"


def test_next_term_has_the_edits_and_the_policy_and_nothing_of_the_students(course, tmp_path):
    graded(course)
    run("points", course, LESSON, "relu", 4)
    run("late", course, "--per-day", "10%")
    run("init", new := tmp_path / "next", "--from", course)
    assert contents(new / "source") == contents(course / "source")
    assert ".points(4)" in json.dumps(notebook(new, LESSON, {}))
    assert "10%" in run("late", new).stdout
    assert Course(new).seed(LESSON) != Course(course).seed(LESSON)
    assert exported(new) == {} and not contents(new / "submitted")
    run("roster", new, course.parent / "roster.csv")
    graded(new, LATE)
    assert standing(new) == "4 of 6, pending"  # and not late, since the old date has gone
