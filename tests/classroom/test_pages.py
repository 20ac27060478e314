"""What feedback explains, and what the report lists for a person to judge."""

import re
import shutil

import nbformat
import pytest

from dlhelpers.lessons.building import build_lesson

from helpers.lms import LESSON, write
from helpers.marking import QUESTION
from helpers.students import gradebook, run, solutions, submit

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("pages")]
OWN = (
    "Composing affine maps gives another affine map, since multiplication distributes over "
    "addition and the leftover terms gather into a fresh bias vector."
)
QUOTED = (
    "Earlier, five linear layers drew nothing but a straight line. Explain why. What does the "
    "result say about a network of 100 linear layers?"
)
TASK = "Draw it.\n=== BEGIN MARK SCHEME ===\nA secret scheme.\n=== END MARK SCHEME ==="


def graded_cell(kind, name, source, **marks):
    marks = {"grade": False, "solution": False, "locked": False, "task": False} | marks
    metadata = {"nbgrader": marks | {"grade_id": name, "schema_version": 3}}
    make = nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell
    return make(source, id=name, metadata=nbformat.from_dict(metadata))


@pytest.fixture(scope="module")
def course(new_course):
    course = new_course()
    source = nbformat.read(path := course / "source" / LESSON / f"{LESSON}.ipynb", 4)
    double = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    source.cells += [
        graded_cell("code", "cell-1", double, solution=True),
        graded_cell("code", "cell-2", "assert double(2) == 4", grade=True, locked=True, points=1),
        graded_cell("markdown", "cell-3", TASK, task=True, locked=True, points=1),
        graded_cell("markdown", "cell-4", "A secret model.", solution=True, grade=True, points=1),
    ]
    nbformat.write(source, path)
    run("release", course, LESSON)
    solved = build_lesson(LESSON, "solved")
    answer = next(cell for cell in solved.cells if cell.id == QUESTION)
    wrong = "def relu(Z):\n    return np.max(Z, 0), Z"
    work = {
        "ada": {QUESTION: f"{QUOTED} It is **still** $W^2 X$.", "relu": wrong},
        "right": {QUESTION: f"{QUOTED} Nothing new."} | solutions(LESSON),
        "twin1": {QUESTION: OWN},
        "twin2": {QUESTION: OWN.replace("fresh", "<b>new</b>")},
        "near": {QUESTION: answer.source[20:].replace("repeated", "done again")},
        "unmarked": {c.id: c.source for c in solved.cells if c.id in solutions(LESSON)},
    }
    work["unmarked"][QUESTION] = answer.source
    for student, answers in work.items():
        submit(course, student, LESSON, answers)
    answer.source = "Reworded."
    nbformat.write(solved, submit(course, "reworded", LESSON, {}))
    run("grade", course, LESSON)
    sheet = f"id,question,points,comment\nada,{QUESTION},1,Why *is* $b_1$ gone?\nada,cell-2,1,Fair."
    run("marks", course, LESSON, "--import", write(course / "marks.csv", sheet))
    with gradebook(course) as book:
        book.find_grade(QUESTION, LESSON, LESSON, "ada").extra_credit = 0.5
        book.db.commit()
    return course


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html.partition("<body>")[2]).split())


def feedback(course):
    run("feedback", course, LESSON)
    return (course / "feedback" / "ada" / LESSON / f"{LESSON}.html").read_text("utf-8")


def report(course):
    run("report", course, LESSON)
    return (course / "reports" / f"{LESSON}.html").read_text("utf-8")


def test_feedback_is_typeset_and_explains_every_number(course):
    text = words(page := feedback(course))
    for typeset in ("<strong>still</strong>", "<mn>2</mn></msup>", "<em>is</em>", "</msub>"):
        assert typeset in page
    assert "Written answer (1) 1 of 2, and 0.5 of extra credit Earlier, five linear" in text
    assert "Written answer (2) not marked yet Draw it." in text
    assert "Test of double 1 of 1" in text and "the test's, which was 0. Comment Fair." in text
    assert "cell-" not in text and "secret" not in page


def test_an_unreadable_resubmission_leaves_the_diagnoses(course, tmp_path):
    course = shutil.copytree(course, tmp_path / "course")
    submit(course, "ada", LESSON, {}).write_text("{")
    run("grade", course, LESSON)
    text = words(feedback(course))
    assert "latest file has not been graded" in text and "✗ relu" in text
    assert "max-not-maximum" in report(course)


def test_the_report_lists_what_is_alike_and_nobody_else(course):
    text = words(page := report(course)).partition("For you to judge")[2]
    assert "reworded : 03_forward.ipynb began as the solved edition" in text
    assert "The solved edition (2)" in text
    assert "nearly the model answer (2) near , unmarked" in text
    assert "nearly the same as each other (2) twin1 , twin2" in text
    assert "ada" not in text and "right" not in text
    assert "gather into</mark> a &lt;b&gt;new&lt;/b&gt;" in page
