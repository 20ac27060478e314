"""course marks: what markers are given, and what is taken back from them."""

import shutil

import pytest
from playwright.sync_api import expect

from dlhelpers.classroom import Course

from helpers.lab import CHROMIUM, NO_CHROMIUM, browser_page
from helpers.lms import LESSON, as_csv, rows_of, write
from helpers.marking import QUESTION, Marker, read_sheet, write_sheet
from helpers.students import contents, run, solutions, submit

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("marking")]
SHEET, PAGE = f"{LESSON}-marker-1.csv", f"{LESSON}-marker-1.html"
WRITTEN = {
    "ada": "It is $W X + b$ again.",
    "007": "It is  $W X + b$\nagain. ",
    "eve": '=1+1 </template></script><script>alert(1)</script> "é"; <img src=x onerror=alert(1)>',
}


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    roster = [["id", "first", "last"], *([s, "Given", "Surname"] for s in (*WRITTEN, "away"))]
    run("roster", course, write(course.parent / "roster.csv", as_csv(roster)))
    for student, text in WRITTEN.items():
        submit(course, student, LESSON, {QUESTION: text, "relu": solutions(LESSON)["relu"]})
    run("grade", course, LESSON)
    run("marks", course, LESSON, "-o", course / "out")
    return course


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


def filled(course, name="filled.csv", comment="", dialect=None, **points):
    """The sheet, with these students' points."""
    rows = read_sheet(course / "out" / SHEET)
    for row in rows:
        if row["id"] in points:
            row |= {"points": points[row["id"]], "comment": comment}
    return write_sheet(course / name, rows, **dialect or {})


def take_in(course, *arguments, status=0):
    return run("marks", course, LESSON, "--import", *arguments, status=status).output


def marks(course, question=QUESTION, student=None):
    """The points and the comments that the course has."""
    options = ["--student", student] if student else ["--all"]
    run("marks", course, LESSON, "-o", folder := course / "now", *options)
    rows = read_sheet(next(folder.glob("*.csv")))
    shutil.rmtree(folder)
    return {
        row["id"]: (row["points_so_far"], row["comment_so_far"])
        for row in rows
        if row["question"] == question
    }


def score(course, student):
    row = next(row for row in rows_of(run("export", course, LESSON).stdout) if row[0] == student)
    return float(row[4]), row[6]


def test_a_page_has_no_name_id_or_seed_and_a_sheet_no_formula(graded):
    page = (graded / "out" / PAGE).read_text("utf-8")
    ours = Course(graded)
    for secret in ("Surname", '"ada"', '"007"', str(ours.seed(LESSON)), ours._secret):
        assert secret not in page
    answers = {row["id"]: row["answer"] for row in read_sheet(graded / "out" / SHEET)}
    assert answers["eve"] == f"'{WRITTEN['eve']}" and len(answers) == 3


def test_identical_answers_go_to_one_marker(course):
    run("marks", course, LESSON, "-o", course / "split", "--split", 3)
    piles = [sorted(r["id"] for r in read_sheet(p)) for p in (course / "split").glob("*.csv")]
    assert sorted(piles) == [[], ["007", "ada"], ["eve"]]


def test_a_sheet_as_a_european_spreadsheet_saves_it(course):
    sheet = filled(course, comment="Très; bien", dialect={"delimiter": ";"}, **{"007": "1,5"})
    write(sheet, sheet.read_text("utf-8").replace("\n007;", "\n7;"))
    assert "Imported: 1. Already in the course: 0. Still to mark: 2." in take_in(course, sheet)
    assert marks(course)["007"] == ("1.5", "Très; bien")
    assert score(course, "007") == (2.5, "graded") and score(course, "ada") == (1, "pending")
    assert "Imported: 0. Already in the course: 1." in take_in(course, sheet)


@pytest.mark.parametrize("points", ["2.5", "-1", "nan", "1/2", "1e0"])
def test_one_bad_mark_stops_them_all(course, points):
    before = (course / "gradebook.db").read_bytes()
    said = take_in(course, filled(course, ada=1, eve=points), status=1)
    assert f"The points are {points!r}, and should be a number from 0 to 2" in said
    assert "filled.csv, row " in said and (course / "gradebook.db").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,question,points\nnobody,relu,1", "No student has the id 'nobody'"),
        ("id,question,points\naway,relu,1", "away has no graded work"),
        ("id,question,points\nada,rely,1", "'rely' is not in this lesson"),
        ("id,question,mark\nada,relu,1", "no column called points"),
        (f"id,question,points\nada,{QUESTION},auto", "no automatic points"),
        (f"id,question,answer,points\nada,{QUESTION},Other words,1", "has changed"),
        ("id,question,points,comment\nada,relu,1,#NAME?", "took its comment for a formula"),
        ("id,question,points,version\nada,relu,1,k0-t0", "another course or lesson"),
    ],
)
def test_a_doubtful_row_is_named(graded, tmp_path, text, said):
    assert said in take_in(graded, write(tmp_path / "doubtful.csv", text), status=1)


def test_a_column_that_was_sorted_alone_is_noticed(course):
    rows = read_sheet(filled(course, ada=2, eve=0))
    rows[0]["id"], rows[-1]["id"] = rows[-1]["id"], rows[0]["id"]
    assert "sorted on its own" in take_in(course, write_sheet(course / "s.csv", rows), status=1)


def test_markers_who_disagree_are_named(course):
    one, two = filled(course, "a.csv", "A.", ada=1, eve=0), filled(course, "b.csv", "B.", ada=2)
    said = take_in(course, one, two, status=1)
    assert f"disagree on ada, {QUESTION}: a.csv, row" in said and "b.csv, row" in said
    assert set(marks(course).values()) == {("", "")}
    take_in(course, one, filled(course, "b.csv", "B.", ada=1))
    assert marks(course)["ada"] == ("1", "A.\nB.")
    assert f"ada, {QUESTION}: 1 becomes 2" in take_in(course, filled(course, ada=2))


def test_an_answer_that_has_changed_is_named_and_handed_out_again(course):
    sheet = filled(course, ada=2, eve=1)
    submit(course, "ada", LESSON, {QUESTION: "Second thoughts."})
    assert "ada's work must be graded again" in take_in(course, sheet, status=1)
    run("grade", course, LESSON)
    assert f"ada's answer to {QUESTION} has changed" in take_in(course, sheet, status=1)
    assert "Imported: 1." in take_in(course, sheet, "--skip-changed")
    run("marks", course, LESSON, "-o", course / "out")
    rows = {row["id"]: row["answer"] for row in read_sheet(course / "out" / SHEET)}
    assert rows.keys() == {"ada", "007"} and rows["ada"] == "Second thoughts."


def test_marks_out_of_the_old_points_are_rescaled(course):
    run("points", course, LESSON, QUESTION, 6)
    take_in(course, filled(course, ada=1))
    assert score(course, "ada") == (4, "graded")


def test_a_regrade_outlasts_grading_and_can_be_taken_back(course):
    sheet = write(course / "r.csv", "id,question,points,comment\nada,sigmoid,0.5,Near enough.")
    assert "ada, check_sigmoid: 0 becomes 0.5" in take_in(course, sheet)
    run("grade", course, LESSON, "--force", "--student", "ada")
    assert marks(course, "check_sigmoid", "ada") == {"ada": ("0.5", "Near enough.")}
    assert score(course, "ada")[0] == 1.5
    take_in(course, write(sheet, "id,question,points,comment\nada,sigmoid,auto,(none)"))
    assert marks(course, "check_sigmoid", "ada") == {"ada": ("0", "No response.")}


def test_a_sheet_with_marks_in_it_is_never_written_over(course):
    sheet = filled(course, f"out/{SHEET}", ada=1)
    before = contents(course / "out")
    assert "holds marks" in run("marks", course, LESSON, "-o", sheet.parent, status=1).output
    assert contents(course / "out") == before
    take_in(course, sheet)
    run("marks", course, LESSON, "-o", sheet.parent)
    assert len(read_sheet(sheet)) == 2


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_a_marker_changes_their_mind(course):
    with browser_page() as page:
        events = []
        for kind in ("dialog", "pageerror", "console"):
            page.on(kind, lambda event: events.append(event))
        marker = Marker(page, course / "out" / PAGE)
        if marker.answer != WRITTEN["eve"]:
            marker.press("Enter")  # with no points, it is put off until later
        expect(page.locator("#answer")).to_have_text(WRITTEN["eve"])
        marker.press("p", "7", "Enter")
        expect(page.get_by_role("alert")).to_have_text("Give a number from 0 to 2.")
        marker.press("Backspace", "0", ",", "5", "Escape")
        marker.comment("=Say why.")
        marker.press("Enter")
        expect(page.locator("#place")).to_contain_text("the same from 2 students")
        expect(page.locator("#answer math")).to_be_visible()
        marker.press("r", "1", "2", "1", "Enter")
        assert marker.answer is None
        take_in(course, marker.save(course))
        ours = ("1", "'=Say why.")
        assert marks(course) == {"eve": ("0.5", ours[1]), "ada": ours, "007": ours}

        run("marks", course, LESSON, "-o", course / "out", "--student", "eve")
        marker = Marker(page, course / "out" / f"{LESSON}-regrade-1.html")
        expect(page.locator("#answer")).to_contain_text("not written yet")
        marker.press("1", "Enter", "Enter", "Enter", "ArrowLeft", "ArrowRight")
        page.locator("#strip span").last.click()
        page.locator("#note").fill("")
        marker.press("Escape")
        assert "Imported: 2." in take_in(course, marker.save(course), *course.glob("out/*reg*.csv"))
        assert events == []
    assert score(course, "eve") == (2.5, "graded") and marks(course)["eve"] == ("0.5", "")
