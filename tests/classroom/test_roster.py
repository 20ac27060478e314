import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.lms import SYSTEMS, Person, as_csv, enrol, rows_of, write
from helpers.students import gradebook, run, scores, solutions, submit

pytestmark = pytest.mark.slow
PEOPLE = [Person(n) for n in range(0, 36, 5)]
CLEAN = (
    "id,first_name,last_name,email\n007,José,Ejemplo,j@example.org\n010,Zoë,Test,z@example.org\n"
)
STUDENTS = {"007": ("José", "Ejemplo", "j@example.org"), "010": ("Zoë", "Test", "z@example.org")}


def students(course):
    with gradebook(course) as book:
        return {s.id: (s.first_name, s.last_name, s.email) for s in book.students}


def import_text(course, text, *options, status=0):
    path = write(course.parent / "class.csv", text)
    return run("roster", course, path, *options, status=status).output


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_systems_own_list(system, new_course):
    course, lms = new_course(), SYSTEMS[system]
    assert "8 added" in enrol(course, lms, PEOPLE).output
    found = {id_: f"{first} {last}" for id_, (first, last, _) in students(course).items()}
    assert found == {lms.id(p): f"{p.first} {p.last}" for p in PEOPLE}


def test_canvass_points_possible_are_passed_over_in_any_column(new_course):
    rows = rows_of(SYSTEMS["Canvas"].roster(PEOPLE))
    assert "8 added" in import_text(new_course(), as_csv(row[::-1] for row in rows))


@settings(max_examples=25)
@given(
    separator=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([0, 1]),
    mark=st.sampled_from(["", "\ufeff"]),
    title=st.sampled_from([[], [["Deep learning, spring"]], [["Class", "A"], []]]),
    header=st.sampled_from(
        ["id,first_name,last_name,email", " Student ID ,FIRST NAME,Surname,E-mail"]
    ),
    gap=st.sampled_from([[], [[]], [[""] * 4]]),
    order=st.permutations(range(4)),
)
def test_however_it_was_saved(
    new_course, separator, ending, quoting, mark, title, header, gap, order
):
    rows = [line.split(",") for line in (header, *CLEAN.splitlines()[1:])]
    head, one, two = ([row[i] for i in order] for row in rows)
    dialect = {"delimiter": separator, "lineterminator": ending, "quoting": quoting}
    import_text(
        course := new_course(), mark + as_csv([*title, head, one, *gap, two, *gap], **dialect)
    )
    assert students(course) == STUDENTS


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN + "007,A,B,c@example.org", "Row 4 has the id 007, and so has row 2"),
        ("username\nada\nADA", "Row 3 has the id ADA, and so has row 2"),
        ("id,Student ID\n1,2", "row 1, 'id' (column 1) and 'Student ID' (column 2)"),
        (CLEAN + ",A,B,", "Row 4, column 'id': the id is missing"),
        (CLEAN + "../up,A,B,", "Row 4, column 'id': '../up' can't be an id"),
        (CLEAN + "1.23E+11,A,B,", "taken the id 1.23E+11 for a number"),
        (CLEAN + "Total,2,,", "this row is a summary"),
        (CLEAN + "Mean,2.5,,", "this row is a summary"),
        ("name,id\nAda,1\nTotal,1", "this row is a summary"),
        ("last,first,id\nA,B,1\nMean,Sok,", "the id is missing"),
        ("colour,size\nred,4", "--id-column"),
        ("id,name\n", "no students"),
        ("", "empty"),
        ("id\n" + "\n".join(map(str, range(20_001))), "limit of 20,000"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_and_nothing_is_imported(text, said, new_course):
    assert said in import_text(course := new_course(), text, status=1)
    assert students(course) == {}


def test_students_who_look_like_other_rows_are_imported(new_course):
    text = "last,first,id,note\nMean,Sok,1,\nCount,,2,\nTotal,Al,3,Points possible\n"
    said = import_text(course := new_course(), text + "Points Possible,,,5\n")
    assert [last for _, last, _ in students(course).values()] == ["Count", "Mean", "Total"]
    assert "passed over: 5." in said


def test_the_id_column_and_the_encoding_can_be_named(new_course):
    course = new_course()
    (path := course.parent / "class.csv").write_bytes("Nr;Name\n01;Zoë Test\n".encode("cp1252"))
    assert "cp1252" in run("roster", course, path, "--id-column", "nr", status=1).output
    run("roster", course, path, "--id-column", "nr", "--encoding", "cp1252")
    assert students(course) == {"01": ("Zoë", "Test", None)}


def test_importing_again_updates_and_keeps_every_grade(new_course):
    import_text(course := new_course(), CLEAN)
    for student in STUDENTS:
        submit(course, student, "03_forward", solutions("03_forward"))
    run("grade", course, "03_forward")
    before = scores(course, "03_forward")
    said = import_text(course, "id,last name\n007,Nuevo\n011,Late")
    assert "1 added, 1 updated" in said and "kept with their grades: 010" in said
    changes = {"007": ("José", "Nuevo", "j@example.org"), "011": (None, "Late", None)}
    assert students(course) == STUDENTS | changes
    import_text(course, "username,email\nzoe,Z@example.org")  # the same person, by another id
    assert students(course).keys() == {"007", "010", "011"}
    assert scores(course, "03_forward") == before


def test_lost_leading_zeros_make_no_second_student(new_course):
    import_text(course := new_course(), "id\n007")
    assert "leading zeros" in import_text(course, "id\n7", status=1)
    assert students(course).keys() == {"007"}
