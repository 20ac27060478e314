"""An instructor's slips, and files that Windows won't let go of. What is said must be true."""

import errno
import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from dlhelpers.cli import main

from helpers.lab import CHROMIUM, NO_CHROMIUM, browser_page
from helpers.learner import solution
from helpers.lms import FILE, LESSON, write, zipped
from helpers.students import contents, exported, hand_in, run, submit, text_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("short course")]
WORK = {"relu": solution("relu"), "written_forward": "Two linear layers are one."}
ROSTER = f"id,email,{LESSON}\nada,ada@example.org,\nbo,bo@example.org,\n"


@pytest.fixture
def course(short_course):
    run("roster", short_course, write(short_course.parent / "sheet.csv", ROSTER))
    return short_course


@contextmanager
def held_open(file):
    """As on Windows: the file can't be replaced, nor its folder moved."""

    def guarded(move):
        def attempt(source, target):
            if target == file or source == file.parent:
                raise PermissionError(errno.EACCES, "Access is denied", str(source))
            return move(source, target)

        return attempt

    with pytest.MonkeyPatch.context() as patch:
        for name in ("rename", "replace"):
            patch.setattr(Path, name, guarded(getattr(Path, name)))
        yield


def test_commands_before_anything_is_collected_claim_nothing(course, tmp_path):
    assert "Run course collect first" in run("grade", course, LESSON).stdout
    assert "No feedback or report was written" in run("refresh", course).stdout
    options = ["--into", tmp_path / "sheet.csv", "--out-of", 10, "-o", tmp_path / "upload.csv"]
    assert "Nothing is graded yet" in run("export", course, LESSON, *options, status=1).stderr
    assert not (tmp_path / "upload.csv").exists()


def test_another_weeks_archive_is_refused_and_one_students_wrong_file_is_not(course, tmp_path):
    right = (course / "release" / LESSON / FILE).read_text("utf-8")
    wrong = json.dumps(json.loads(right) | {"metadata": {"dlhelpers": {"lesson": "04_backward"}}})
    archive = zipped(tmp_path / "week 4.zip", {"ada.ipynb": wrong, "bo.ipynb": wrong})
    assert "are of 04_backward" in run("collect", course, LESSON, archive, status=1).stderr
    assert not contents(course / "submitted")
    assert "1 new" in run("collect", course, LESSON, zipped(archive, {"ada.ipynb": wrong})).stdout


def test_an_address_names_a_student_and_an_early_extension_is_none(course):
    submit(course, "ada", LESSON, WORK)
    assert "1 graded" in run("grade", course, LESSON, "--student", "Ada@example.org").stdout
    assert "counts" in run("attempt", course, LESSON, "ada@example.org").stdout
    run("due", course, LESSON, "2027-01-31")
    said = run("due", course, LESSON, "2027-01-07", "--student", "ada@example.org")
    assert "due for ada at 2027-01-31" in said.stdout and "before the lesson's" in said.stderr


def test_a_blank_notebook_is_pointed_out_and_a_failure_is_told_once(course):
    submit(course, "ada", LESSON, {})
    write(submit(course, "bo", LESSON, {}), "%PDF")
    said = run("refresh", course).stdout
    assert "or the notebook was not saved: ada." in said and said.count("bo: ") == 1
    assert "or not saved (1)ada" in text_of(course / "reports" / f"{LESSON}.html")
    page = text_of(course / "feedback" / "ada" / LESSON / f"{LESSON}.html")
    assert page.count("not attempted") == 2 and "comment" not in page.lower()


@pytest.mark.thorough
@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_the_report_and_the_feedback_fit_a_narrow_window(course):
    submit(course, "ada", LESSON, WORK)
    run("refresh", course)
    with browser_page() as page:
        page.set_viewport_size({"width": 390, "height": 800})
        for folder in ("reports", f"feedback/ada/{LESSON}"):
            page.goto((course / folder / f"{LESSON}.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_points_stay_if_the_released_notebook_is_held_open(course):
    with held_open(course / "release" / LESSON / FILE):
        run("points", course, LESSON, "relu", 5, status=1)
    assert exported(course, LESSON)["ada"]["max_score"] == "3"


def test_no_scores_are_said_to_be_in_a_sheet_that_is_held_open(course, tmp_path):
    submit(course, "ada", LESSON, WORK)
    run("grade", course, LESSON)
    sheet = tmp_path / "sheet.csv"
    with held_open(sheet):
        said = run("export", course, LESSON, "--into", sheet, "--out-of", 3, "-o", sheet, status=1)
    assert f"{sheet}: Access is denied." in said.stderr and "in the column" not in said.stderr


def test_a_submission_that_is_held_open_is_replaced_once_it_is_closed(course):
    hand_in(course, "ada", LESSON, {}, "2027-01-30 12:00 UTC")
    run("attempt", course, LESSON, "ada", 1)
    before = contents(course / "submitted")
    archive = zipped(course.parent / "again.zip", {"ada.ipynb": "{}"})
    with held_open(course / "submitted" / "ada" / LESSON / FILE):
        run("collect", course, LESSON, archive, status=1)
    assert contents(course / "submitted") == before
    assert "1 replaced" in run("collect", course, LESSON, archive).stdout


def test_no_commands_summary_is_cut_short():
    for group in (main, main.commands["course"]):
        for command in group.commands.values():
            assert not command.get_short_help_str(64).endswith("...")
