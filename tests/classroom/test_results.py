"""What leaves a graded course: feedback pages, the report and exported grades."""

import re
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dlhelpers.classroom import Course
from dlhelpers.data.tables import read_table, with_cells
from dlhelpers.exercises.advice import teach_again

from helpers.learner import solution
from helpers.lms import LESSON, SYSTEMS, Handin, Person, as_csv, collect, enrol, rows_of, write
from helpers.students import configure, gradebook, notebook, run, solutions, submit

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("results")]
MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"
RIGHT = solutions(LESSON)
MAX = {"relu": "def relu(Z):\n    return np.max(Z, 0), Z"}
HIDDEN = "### BEGIN HIDDEN TESTS\nassert 1 == 2, 'the hidden words'\n### END HIDDEN TESTS"
MARKED, WAITING, ABSENT = PEOPLE = [Person(1), Person(2), Person(3)]


@pytest.fixture(scope="module")
def course(new_course):
    course = new_course()
    source = nbformat.read(path := course / "source" / LESSON / f"{LESSON}.ipynb", 4)
    marks = source.cells[[c.id for c in source.cells].index("check_relu")].metadata.nbgrader
    metadata = {"nbgrader": marks | {"grade_id": "hidden", "points": 1}}
    source.cells.append(nbformat.v4.new_code_cell(HIDDEN, metadata=nbformat.from_dict(metadata)))
    nbformat.write(source, path)
    run("release", course, LESSON)
    roster = [["id", "first", "last"], ["ada", "Ada", "Test"], ["bo", "Bo", "Probe"]]
    roster += [["eve", MARKUP, '=HYPERLINK("x")'], ["away", "+1", "a;@b"]]
    run("roster", course, write(course.parent / "roster.csv", as_csv(roster)))
    submit(course, "ada", LESSON, MAX | {"written_forward": "My own words."})
    submit(course, "bo", LESSON, MAX | {"sigmoid": RIGHT["sigmoid"]})
    hostile = {
        "relu": f"def relu(Z):\n    print('seen:', Z)\n    raise ValueError({MARKUP!r})",
        "sigmoid": f"def sigmoid(Z):\n    return {MARKUP!r}, Z",
        "written_forward": f"{MARKUP} [link](javascript:alert(1))",
    }
    path = submit(course, "eve", LESSON, hostile)
    path.rename(path.with_name("<img src=x>.ipynb"))
    run("grade", course, LESSON)
    with gradebook(course) as book:
        book.find_grade("written_forward", LESSON, LESSON, "ada").manual_score = 1.5
        book.find_comment("written_forward", LESSON, LESSON, "ada").manual_comment = "Why 1 < m?"
        book.db.commit()
    run("feedback", course, LESSON)
    run("report", course, LESSON)
    return course


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_endtag(self, tag):
        self.text += " " * (tag in ("td", "h2"))

    def handle_data(self, text):
        self.text += text


def feedback(course, student):
    return Page(course / "feedback" / student / LESSON / f"{LESSON}.html")


def test_feedback_has_the_code_points_diagnosis_and_comment(course):
    text = feedback(course, "ada").text
    for words in ("return np.max(Z, 0), Z", "1.5 of 2", "✗ relu", "My own words.", "Why 1 < m?"):
        assert words in text


def test_feedback_reveals_no_solution_hidden_test_or_input(course):
    text = feedback(course, "ada").text + feedback(course, "eve").text
    solutions = [solution(name).rstrip(" }\n") for name in RIGHT]  # a lone brace tells nothing
    last_lines = [" ".join(code.splitlines()[-1].split()) for code in solutions]
    secrets = [*last_lines, "hidden words", "1 == 2", "Rubric", "Model answer", "seen: ["]
    assert [s for s in (*secrets, str(Course(course).seed(LESSON))) if s in text] == []
    assert "This test stopped with AssertionError" in text


def test_pages_run_and_load_nothing(course):
    for page in (feedback(course, "eve"), Page(course / "reports" / f"{LESSON}.html")):
        assert MARKUP in page.text
        assert page.tags.isdisjoint({"script", "img", "link", "iframe"})
        for name, value in page.attributes:
            assert not name.startswith("on") and name != "src"
            assert name != "href" or value.startswith("#")


def test_the_report_leads_with_the_commonest_mistake(course):
    text = Page(course / "reports" / f"{LESSON}.html").text
    lessons, attention = text.split("What to teach again")[1].split("For your attention")
    assert lessons.startswith(" 2 students: max-not-maximum in relu")
    assert f"{teach_again('relu', 'max-not-maximum')} Ada Test (ada), Bo Probe (bo)" in lessons
    assert re.search(r"sigmoid 33 % 1 1 1 0", text)
    assert re.search(
        r"Nothing handed in \(1\).*\(away\).*manual grading \(1\).*Repaired", attention
    )


def test_the_plain_export(course):
    result = run("export", course, LESSON)
    rows = {row[0]: row for row in rows_of(result.stdout)}
    assert rows["ada"][:5] == ["ada", "Test", "Ada", "", "1.5"]
    assert [rows[s][6] for s in ("ada", "eve", "away")] == ["graded", "pending", "missing"]
    assert rows["away"][4] == ""
    assert rows["eve"][1] == '\'=HYPERLINK("x")' and rows["away"][1:3] == ["a;'@b", "'+1"]
    assert "pending for 1 of 3" in result.stderr
    run("export", course, LESSON, "--out-of", 3 * float(rows["ada"][5]), "-o", course / "out.csv")
    assert rows_of((course / "out.csv").read_text("utf-8"))[1][4] == "4.5"


@pytest.mark.parametrize(
    ("sheet", "options", "said"),
    [
        ("id,A (1),B (2)\nada,,", [], "--column"),
        ("id,A (1),B (2)\nada,,", ["--column", "B"], "--out-of"),
        (f"id,{LESSON}\nnobody,", ["--out-of", 5], "None of its rows"),
        (f"id,{LESSON}\nada,\nADA,", ["--out-of", 5], "Rows 2, 3"),
    ],
)
def test_a_doubtful_sheet_is_refused(course, sheet, options, said):
    path = write(course.parent / "doubtful.csv", sheet)
    result = run("export", course, LESSON, "--into", path, *options, status=1)
    assert said in result.stderr and not result.stdout


def test_a_row_with_a_name_and_no_id_is_listed(course):
    path = write(course.parent / "gap.csv", f"id,name,{LESSON}\nada,Ada,\n,Bo Probe,\n")
    said = run("export", course, LESSON, "--into", path, "--out-of", 5).stderr
    assert "Rows that match no student, and are left as they were: 3." in said


@pytest.mark.parametrize("system", ["Canvas", "Moodle", "Blackboard"])
def test_what_is_not_graded_wipes_no_grade(system, new_course):
    course, lms = new_course(), SYSTEMS[system]
    enrol(course, lms, PEOPLE)
    written = {MARKED: {}, WAITING: {"written_forward": "Words."}}
    handins = [Handin(p, nbformat.writes(notebook(course, LESSON, w))) for p, w in written.items()]
    collect(course, lms, PEOPLE, handins)
    run("grade", course, LESSON)
    sheet = write(course / "s.csv", lms.sheet(PEOPLE, handins, dict.fromkeys(PEOPLE, "7.25")))
    filled = run("export", course, LESSON, "--into", sheet).stdout_bytes
    assert filled == sheet.read_bytes().replace(b"7.25", b"0", 1)


def test_a_late_penalty_reaches_the_export_unless_there_is_an_extension(new_course):
    configure(course := new_course(), 'c.LateSubmissionPlugin.penalty_method = "zero"')
    for student in ("late", "excused"):
        path = submit(course, student, LESSON, RIGHT)
        path.with_name("timestamp.txt").write_text("2027-01-31 16:30:00 UTC")
    run("due", course, LESSON, "2027-01-31 17:00", "--timezone", "Europe/Paris")
    run("due", course, LESSON, "2027-02-02", "--student", "excused")
    run("grade", course, LESSON)
    _, excused, late = rows_of(run("export", course, LESSON).stdout)
    assert (late[4], late[7], late[8]) == ("0", "late", excused[4]) and float(excused[4]) > 0


CELLS = st.text('ab ,;"\né', max_size=5).map("x{}x".format).filter(lambda c: c.count("\n") < 2)


@given(
    rows=st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=4),
    dialect=st.fixed_dictionaries(
        {
            "delimiter": st.sampled_from(",;\t"),
            "quoting": st.sampled_from([0, 1]),
            "lineterminator": st.sampled_from(["\n", "\r\n"]),
        }
    ),
    column=st.integers(0, 2),
)
def test_filling_a_cell_changes_no_other_byte(tmp_path_factory, rows, dialect, column):
    header = ["id", "b", "c"]
    rows[-1][column] = "old"
    text = "\ufeff" + as_csv([header, *rows], **dialect)
    path = write(Path(tmp_path_factory.getbasetemp(), "cells.csv"), text)
    table = read_table(path, lambda cells: cells == header)
    filled = with_cells(path, table, column, {len(rows) + 1: "9.5"})
    assert filled == text.replace("old", "9.5").encode()
