import re

import pytest
from numpy.testing import assert_equal

from dlhelpers.data import TableError, TableWarning, load_csv

pytestmark = pytest.mark.filterwarnings("error")
POINTS = "mass,colour,age,kind\n1.5,red,3,cat\n2,blue,10,dog\n"
COMMAS = POINTS.replace(",", ";").replace(".", ",")
WHOLE = COMMAS.replace("1,5", "1")


@pytest.fixture
def read_new(tmp_path):
    def read_new(text, training=POINTS, **options):
        (tmp_path / "old.csv").write_text(training, "utf-8")
        (tmp_path / "new.csv").write_text(text, "utf-8")
        return load_csv(tmp_path / "old.csv", "kind").read_new(tmp_path / "new.csv", **options)

    return read_new


@pytest.mark.parametrize(
    "text",
    [
        "mass,colour,age\n0.5,red,4\n",
        "Age,note,kind,colour,note,MASS\n4,hello,,red,,0.5\n",
        "New pets\n\ncolour;age;mass\nred;4;0,5\n",
    ],
)
def test_columns_are_matched_by_name(read_new, text):
    assert_equal(read_new(text), [[0.5], [0], [1], [4]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colour,size\nred,1\n", "no column 'mass' or 'age'"),
        (
            "mass,colour,age\n1,red,1\n1,pink,1\n",
            "Row 3, column 'colour': the training table has no category 'pink'",
        ),
        ("mass,colour,age\n1,red,\n", "Row 2, column 'age': the value is missing"),
        ("mass,colour,age\n1,red,NA\n", "Row 2, column 'age': 'NA' is not a number"),
        ("mass,colour,age,age\n1,red,1,2\n", "2 columns with the name 'age'"),
        ("mass,colour,age\n", "no examples"),
    ],
)
def test_what_cannot_be_read_is_named(read_new, text, message):
    with pytest.raises(TableError, match=r"^new\.csv: .*" + re.escape(message)):
        read_new(text)


def test_another_spelling_of_a_category_is_pointed_out(read_new):
    with pytest.warns(TableWarning, match="'red', 'RED' count as one"):
        assert_equal(read_new("mass,colour,age\n1,RED,4\n"), [[1], [0], [1], [4]])


def one_row(separator, mass):
    return f'mass|colour|age\n"{mass}"|red|4\n'.replace("|", separator)


@pytest.mark.parametrize(
    ("training", "separator", "mass"),
    [(POINTS, ",", "1.250"), (POINTS, ";", "1,25"), (COMMAS, ";", "1,250"), (COMMAS, ",", "1.25")],
)
def test_a_short_file_takes_its_mark_from_itself_or_its_like(read_new, training, separator, mass):
    assert read_new(one_row(separator, mass), training)[0, 0] == 1.25


@pytest.mark.parametrize(
    ("training", "separator", "mass"),
    [
        (POINTS, ",", "1,250"),
        (POINTS, ";", "1.250"),
        (COMMAS, ";", "1.250"),
        (COMMAS, "\t", "1.250"),
        (COMMAS, ",", "1,250"),
        (WHOLE, ";", "1.250"),
    ],
)
def test_a_mark_that_nothing_shows_is_asked_for(read_new, training, separator, mass):
    with pytest.raises(TableError, match="can be read in two ways"):
        read_new(one_row(separator, mass), training)
    assert read_new(one_row(separator, mass), training, decimal=mass[1])[0, 0] == 1.25
