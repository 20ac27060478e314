"""Unmodified nbgrader on a course made by `dlhelpers course init`, and our grader beside it."""

import csv
import shutil
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from dlhelpers.lessons import exercises_of, graded_lessons
from dlhelpers.lessons.building import DEMO_TAG

from helpers.lab import CHROMIUM, NO_CHROMIUM, browser_page, jupyter_server
from helpers.learner import solution
from helpers.students import gradebook, nbgrader, run, scores, solutions, submit, varied_answers

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("nbgrader")]  # one course for all
LESSON = "04_backward"
COMPARED = [LESSON, "05_training"]  # with varied answers too: nbgrader starts a kernel for each
PARTLY_WRONG = {
    "linear_backward": solution("linear_backward").replace(", keepdims=True", ""),
    "relu_backward": "def relu_backward(dA, Z): print(np.log(-Z * Z)); return dA * (Z > 0)",
    "gradient_check": "def gradient_check(:",
}


def add_own_cells(course):
    """What an instructor might add with nbgrader's toolbar."""

    def cell(new, name, source, **kind):
        marks = {"grade": False, "solution": False, "locked": False, "task": False} | kind
        marks |= {"grade_id": name, "schema_version": 3}
        return new(source, id=name, metadata={"nbgrader": marks})

    code, text = nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell
    answer = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    hidden = "### BEGIN HIDDEN TESTS\nassert double(-3) == -6\n### END HIDDEN TESTS"
    test = {"grade": True, "locked": True, "points": 2}
    path = course / "source" / LESSON / f"{LESSON}.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells += [
        cell(code, "double", answer, solution=True),
        cell(code, "shown", "assert double(2) == 4", **test),
        cell(code, "hidden", hidden, **test),
        cell(code, "partial", "0.5 * (double(0) == 0) + 1.5 * (double(-1) == -2)", **test),
        cell(code, "uses", "assert relu_backward(np.ones((1, 1)), -np.ones((1, 1))) == 0", **test),
        cell(text, "why", "Because.", solution=True, grade=True, points=3),
        cell(text, "tidy", "Keep it tidy.", task=True, locked=True, points=1),
    ]
    nbformat.write(notebook, path)
    run("release", course, LESSON)
    run("points", course, LESSON, "sigmoid_backward", 0)  # optional, whatever the lessons say


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    made, course = tmp_path_factory.mktemp("made"), tmp_path_factory.mktemp("moved") / "a course"
    run("init", made)
    shutil.move(made, course)
    add_own_cells(course)
    for lesson in graded_lessons():
        submit(course, "right", lesson, solutions(lesson))
    for lesson in COMPARED:
        submit(course, "varied", lesson, varied_answers(lesson, 0))
    own = {"double": "def double(x): return x + x", "why": "So.", "written_backward": "An answer."}
    submit(course, "right", LESSON, solutions(LESSON) | own)
    submit(course, "blank", LESSON, {})
    half_right = {"double": "def double(x): return x * x"}
    submit(course, "partly", LESSON, solutions(LESSON) | PARTLY_WRONG | half_right)
    return course


@pytest.fixture(scope="module")
def course(handed_in, tmp_path_factory):
    course = shutil.copytree(handed_in, tmp_path_factory.mktemp("stock") / "a course")
    nbgrader(course, "autograde", "--assignment=*")
    return course


@pytest.fixture(scope="module")
def ours(handed_in, tmp_path_factory):
    course = shutil.copytree(handed_in, tmp_path_factory.mktemp("ours") / "a course")
    for lesson in graded_lessons():
        assert "0 repaired, 0 flagged, 0 failed" in run("grade", course, lesson).stdout
    return course


@pytest.mark.parametrize("lesson", graded_lessons())
def test_our_grader_gives_the_same_scores(course, ours, lesson):
    expected = scores(course, lesson)
    if lesson == LESSON:  # a plain test that only provokes a warning loses its points in nbgrader
        assert expected["partly"]["uses"] == (0, False)
        expected["partly"]["uses"] = (2, False)
    assert scores(ours, lesson) == expected


def test_cells_that_an_instructor_added_are_graded(ours):
    partly, right = (scores(ours, LESSON)[student] for student in ("partly", "right"))
    assert [partly[name][0] for name in ("shown", "hidden", "partial", "why")] == [2, 0, 0.5, 0]
    assert right["why"] == right["tidy"] == (None, True)


def test_nbgrader_goes_on_from_our_grades(ours):
    nbgrader(ours, "generate_feedback", LESSON, "--student=partly")
    page = ours / "feedback" / "partly" / LESSON / f"{LESSON}.html"
    assert "Summing dropped an axis" in page.read_text("utf-8")
    nbgrader(ours, "export")
    with (ours / "grades.csv").open(newline="") as file, gradebook(ours) as book:
        rows = {(row["assignment"], row["student_id"]): row for row in csv.DictReader(file)}
        score = book.find_submission(LESSON, "partly").score
    assert float(rows[LESSON, "partly"]["score"]) == score > 0


def points(course, student, lesson):
    """Each exercise's points and its maximum, as nbgrader's gradebook has them."""
    with gradebook(course) as book:
        grades = book.find_submission_notebook(lesson, lesson, student).grades
        code = [grade for grade in grades if grade.name.startswith("check_")]
        return {grade.name[len("check_") :]: (grade.score, grade.max_score) for grade in code}


@pytest.mark.parametrize("lesson", graded_lessons())
def test_right_answers_get_every_code_point(ours, lesson):
    earned = points(ours, "right", lesson)
    assert set(earned) == set(exercises_of(lesson))
    assert all(score == most for score, most in earned.values())
    assert sum(most for _, most in earned.values()) > 0


def test_blank_answers_get_none(course):
    assert {score for score, _ in points(course, "blank", LESSON).values()} == {0}


def test_a_mistake_costs_only_its_own_exercise_and_noise_costs_nothing(course):
    lost = {
        k: score for k, (score, most) in points(course, "partly", LESSON).items() if score < most
    }
    most = points(course, "partly", LESSON)["linear_backward"][1]
    assert lost == {"linear_backward": pytest.approx(most * 2 / 3), "gradient_check": 0}


def test_grading_skips_the_demonstrations(course):
    graded = nbformat.read(course / "autograded/right/05_training/05_training.ipynb", 4)
    assert all(cell.outputs for cell in graded.cells if cell.id.startswith("check_"))
    demonstrations = [c for c in graded.cells if DEMO_TAG in c.metadata.get("tags", ())]
    assert demonstrations and not any(cell.outputs for cell in demonstrations)


def test_the_release_holds_no_solution_or_rubric(course):
    for path in course.glob("release/*/*.ipynb"):
        text = path.read_text("utf-8")
        assert "YOUR ANSWER HERE" in text
        assert not any(words in text for words in ("SOLUTION", "Rubric", "Model answer"))


def test_validate_and_feedback_show_the_diagnosis(course):
    right, partly = (
        course / "submitted" / s / LESSON / f"{LESSON}.ipynb" for s in ("right", "partly")
    )
    assert "Success" in nbgrader(course, "validate", right)
    assert "VALIDATION FAILED" in nbgrader(course, "validate", partly)
    nbgrader(course, "generate_feedback", LESSON, "--student=partly")
    page = course / "feedback" / "partly" / LESSON / f"{LESSON}.html"
    assert "Summing dropped an axis" in page.read_text("utf-8")


def test_init_refuses_an_existing_course(course):
    before = (course / "gradebook.db").read_bytes()
    assert "already exists" in run("init", course, status=1).stderr
    assert (course / "gradebook.db").read_bytes() == before


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_the_formgrader_lists_the_lessons_and_shows_what_we_graded(ours, tmp_path, monkeypatch):
    monkeypatch.chdir(ours)
    command = [sys.executable, "-m", "jupyterlab"]
    with jupyter_server(command, tmp_path) as address, browser_page() as page:
        page.goto(address("formgrader/manage_assignments"))
        for lesson in graded_lessons():
            expect(page.locator("#main-table")).to_contain_text(lesson)
        page.goto(address(f"formgrader/gradebook/{LESSON}/{LESSON}"))
        page.get_by_text("Submission #1").click()
        expect(page.locator("#written_backward")).to_be_editable()
