"""A course outlives the version that made it, and its grades change only when asked to."""

import json
import lzma
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from dlhelpers.checking import EXERCISES
from dlhelpers.classroom import Course
from dlhelpers.classroom.assignment import read_assignment
from dlhelpers.classroom.grading import batch
from dlhelpers.files import write_json

from helpers.learner import edit, solution
from helpers.students import configure, earned, gradebook, run, scores, submit

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("upgrades")]
LESSON = "03_forward"
RELU = {"relu": solution("relu")}
# The course edition of each lesson, as the first release built it.
FIRST = json.loads(lzma.decompress(Path(__file__).with_name("first_release.json.xz").read_bytes()))


def enter(course, student, points):
    """What an earlier checker, with other cases, made of the student's relu."""
    with gradebook(course) as book:
        book.find_grade("check_relu", LESSON, LESSON, student).auto_score = points
        book.db.commit()


def automatic(course):
    return {student: earned(course, LESSON, student) for student in scores(course, LESSON)}


@pytest.fixture(params=["first release", "this release"])
def upgraded(request, tmp_path, monkeypatch):
    """s_01 has a right relu, worth 1, for which an earlier checker gave 0.25."""
    released = Path(__file__).parents[1] / "released" / "0.1.0" / "course"
    course = shutil.copytree(released, tmp_path / "course")
    if request.param == "this release":
        run("grade", course, LESSON, "--force")
        monkeypatch.setattr(batch, "checker_digest", lambda: "a later one")
    enter(course, "s_01", 0.25)
    return course


def test_finished_grades_stay_until_the_instructor_asks(upgraded):
    before = automatic(upgraded)
    submit(upgraded, "late", LESSON, RELU)
    said = run("grade", upgraded, LESSON).stdout
    assert "1 graded, 2 unchanged" in said and "Changed points" not in said
    assert "earlier checker, and left as they were: s_01, s_02." in said
    assert before.items() <= automatic(upgraded).items()
    assert earned(upgraded, LESSON, "late")["relu"] == 1

    said = run("grade", upgraded, LESSON, "--student=s_01").stdout
    assert "Changed points:\n  s_01: relu: 0.25 -> 1\nGraded by" in said
    assert "left as they were: s_02." in said
    assert "earlier checker" not in run("grade", upgraded, LESSON, "--force").stdout


def test_a_changed_submission_or_lesson_is_regraded_and_the_changes_listed(upgraded):
    edit(upgraded / "submitted" / "s_02" / LESSON / f"{LESSON}.ipynb", relu="")
    said = run("grade", upgraded, LESSON).stdout
    assert "  s_02: relu: 1 -> 0\n" in said and "1 graded, 1 unchanged" in said
    run("points", upgraded, LESSON, "relu", 4)
    assert "0 graded, 2 unchanged" in run("grade", upgraded, LESSON).stdout
    assert earned(upgraded, LESSON, "s_01")["relu"] == 1  # the same quarter
    (upgraded / "source" / LESSON / "data.txt").write_text("1 2 3")
    assert "  s_01: relu: 1 -> 4\n" in run("grade", upgraded, LESSON).stdout


def test_a_new_deadline_moves_the_penalty_and_no_points(upgraded):
    before = automatic(upgraded)
    configure(upgraded, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    said = run("due", upgraded, LESSON, "2027-02-01", "--student=s_01").stdout
    assert "  s_01: late penalty: 0 -> " in said
    assert "0 graded" in run("grade", upgraded, LESSON).stdout
    assert automatic(upgraded) == before


def test_a_dropped_exercise_is_refused_by_name_in_the_same_version(new_course, monkeypatch):
    submit(course := new_course(), "ada", LESSON, RELU)
    monkeypatch.delitem(EXERCISES, "relu")
    assert "no exercise relu. Nothing was graded" in run("grade", course, LESSON, status=1).stderr
    assert not scores(course, LESSON)


def test_a_pull_that_fails_the_courses_own_solution_is_refused(new_course, monkeypatch):
    def relu(Z):
        return Z * (Z > 0), Z > 0

    submit(course := new_course(), "ada", LESSON, RELU)
    relu.__module__ = EXERCISES["relu"].solution.__module__
    monkeypatch.setitem(EXERCISES, "relu", replace(EXERCISES["relu"], solution=relu))
    said = run("grade", course, LESSON, status=1).stderr
    assert "another revision" in said and "What is asked in relu has changed" in said
    assert not scores(course, LESSON)


@pytest.mark.parametrize("body", ["return np.maximum(Z, 0), Z", "raise NotImplementedError"])
def test_an_instructor_may_rewrite_or_blank_a_solution(new_course, body):
    submit(course := new_course(), "ada", LESSON, RELU)
    edit(course / "source" / LESSON / f"{LESSON}.ipynb", relu=f"def relu(Z):\n    {body}")
    run("grade", course, LESSON)
    assert earned(course, LESSON, "ada")["relu"] > 0


def points_in(notebook):
    marks = (cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"])
    checks = (m for m in marks if m.get("grade_id", "").startswith("check_"))
    return {m["grade_id"].removeprefix("check_"): m["points"] for m in checks}


@pytest.mark.parametrize("lesson", FIRST)
def test_the_first_releases_own_solutions_keep_full_marks(lesson, new_course):
    course = new_course()
    for folder in ("source", "submitted/ada"):
        write_json(course / folder / lesson / f"{lesson}.ipynb", FIRST[lesson])
    run("release", course, lesson)
    run("grade", course, lesson)
    assert earned(course, lesson, "ada") == points_in(FIRST[lesson])

    earlier = {name for other in FIRST if other < lesson for name in points_in(FIRST[other])}
    with gradebook(course) as book:
        assert set(read_assignment(Course(course), lesson, book).given) >= earlier
