"""course quiz: a paper for each student, and a key that is right for it."""

import math
import re

import pytest

from dlhelpers.classroom.pages.typesetting import typeset
from dlhelpers.exercises import drills

from helpers.lms import LESSON, SYSTEMS, Person, enrol
from helpers.students import run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("quiz")]
PEOPLE = [Person(number) for number in range(30)]


@pytest.fixture(scope="module")
def course(new_course):
    enrol(course := new_course(), SYSTEMS["Blackboard"], PEOPLE)
    return course


def quiz(course, *options):
    """The papers, and the rows of the key."""
    run("quiz", course, LESSON, *options)
    papers, key = (course / "reports" / f"{LESSON}_quiz{end}.html" for end in ("", "_key"))
    return papers.read_text("utf-8").split("<section")[1:], key.read_text("utf-8").split("<tr>")[2:]


def test_each_paper_differs_and_is_the_same_when_printed_again(course):
    papers, key = quiz(course, "--spare", 2)
    assert len({"".join(re.findall(r'"prose">(.*?)</div>', p, re.S)) for p in papers}) == 32
    assert [sum(f"({p.login})" in paper for paper in papers) for p in PEOPLE] == [1] * 30
    assert quiz(course, "--spare", 2) == (papers, key)


def test_the_key_answers_each_students_own_paper(course):
    """The cost is worked out here, from the numbers as they are printed."""
    for paper, row in zip(*quiz(course, "--topic", "cost_by_hand", "--questions", 1), strict=True):
        student, code = re.search(r"\((s_\d+)\).*?paper (\w+)", paper, re.S).groups()
        assert student in row and code in row
        question = re.sub(r"<[^>]*>", " ", paper.partition("<ol>")[2].partition("What is")[0])
        outputs = [float(a) for a in re.findall(r"0\.\d+", question)]
        labels = re.findall(r" ([01])(?=[ ,]|\. )", question)
        losses = [-math.log(a if y == "1" else 1 - a) for a, y in zip(outputs, labels, strict=True)]
        (answer,) = re.findall(r"<td><b>(.*?)</b>", row)
        assert float(answer) == pytest.approx(sum(losses) / 2, abs=0.005)


def test_every_drills_formulas_can_be_typeset():
    for topic in drills.TOPICS:
        for seed in range(10):
            shown = typeset(drills.draw(topic, seed).question)
            assert "$" not in shown and "\\" not in shown, topic


@pytest.mark.parametrize(
    ("options", "said"),
    [([LESSON, "--topic", "shape"], "no topic 'shape'"), (["03"], "The course has no 03")],
)
def test_a_slip_is_named(course, options, said):
    assert said in run("quiz", course, *options, status=1).output
