import csv
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_equal
from sklearn.datasets import load_wine

from dlhelpers import data
from dlhelpers.data import TableError, load_csv, tables

CLEAN = "mass,colour,age,kind\n1200.5,red,3,cat\n-0.25,blé,10,dog\n7,red,2,cat\n"
X = [[1200.5, -0.25, 7], [0, 1, 0], [1, 0, 1], [3, 10, 2]]


@pytest.fixture
def load(tmp_path):
    def load(text, target="kind", saved_as="utf-8", **options):
        (tmp_path / "pets.csv").write_bytes(text.encode(saved_as))
        return load_csv(tmp_path / "pets.csv", target, **options)

    return load


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace("1200.5", "1.200,5").replace("-0.25", "−0,25"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("1200.5", '"$1,200.50"').replace("-0.25", "-25%"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Pets, by kind; 2024\nkind,,,\n\n" + CLEAN,
        CLEAN.replace("\n", "\n,,,\n\n"),
        "".join(f",{line},,\n" for line in CLEAN.splitlines()),
        CLEAN.replace("kind", " Kind ").replace("7,red", "7,Ｒed. ").replace("é", "e\u0301"),
        CLEAN.replace("7,", "mass,colour,age,kind\n7,").rstrip(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_arrays(load, text):
    table = load(text)
    assert_equal(tuple(table), (X, [[0, 1, 0]]))
    assert table.features == ["mass", "colour = blé", "colour = red", "age"]
    assert table.classes == ["cat", "dog"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("10", ""), "Row 3, column 'age': the value is missing"),
        ("Title\n\n" + CLEAN.replace("blé", "N/A"), "Row 5, column 'colour': the value is missing"),
        (CLEAN.replace("10,dog", "10"), "Row 3, column 'kind': the value is missing"),
        (CLEAN.replace("10", "ten"), "Row 3, column 'age': 'ten' is not a number"),
        (CLEAN.replace("10", "1e999"), "'1e999' is not a number"),
        (CLEAN.replace("-0.25", '"0,25"'), "'0,25' is not a number with the decimal mark '.'"),
        (CLEAN.replace("-0.25", "-0,25"), "Row 3 has 5 cells, and the header has 4"),
        (CLEAN.replace("red,3", '"red,3'), "Row 2 opens a quotation mark"),
        (CLEAN + "Total,x,15,x\n", "Row 5 is a summary"),
        ("a;kind\n1.234;x\n2.500;y\n", "1.234 can be read in two ways"),
        ("when,kind\n2024-01-05,x\n2024-02-06,y\n", "looks like a date"),
        (CLEAN.replace("kind", "sort"), "no column 'kind'. Its first row has ['mass', 'colour'"),
        (CLEAN.replace("age", "Mass"), "2 columns with the name 'mass'"),
        (CLEAN.replace("mass", ""), "Column 1 has no name"),
        ("name,kind\n" + "".join(f"n{i},x\n" for i in range(60)), "pass drop=['name']"),
        ("a,kind\n", "no examples"),
        ("", "It is empty"),
    ],
)
def test_anything_else_gets_a_message_with_the_cause(load, text, message):
    with pytest.raises(TableError, match=r"^pets\.csv: .*" + re.escape(message)):
        load(text)


def test_options(load):
    assert_equal(load(CLEAN + "1,,2,dog\n", skip_incomplete=True)[0], X)
    assert_equal(load("a;kind\n1.234;x\n", decimal=",")[0], [[1234]])
    assert_equal(load(CLEAN, "age", drop=["kind"])[1], [[3, 10, 2]])
    assert load(CLEAN, "age", categorical="age").classes == ["2", "3", "10"]
    with pytest.raises(TableError, match="CSV UTF-8"):
        load(CLEAN, saved_as="cp1252")
    assert_equal(load(CLEAN, saved_as="cp1252", encoding="cp1252")[0], X)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(tables.LARGEST_FILE + 1)
    with pytest.raises(TableError, match="limit of 20 MB"):
        load_csv(tmp_path / "huge.csv", "kind")


@given(
    values=st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=8),
    separator=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
)
def test_numbers_survive_any_convention(tmp_path_factory, values, separator, decimal):
    path, values = tmp_path_factory.getbasetemp() / "numbers.csv", [*values, 0.5]
    with path.open("w", newline="") as file:
        rows = [[repr(value).replace(".", decimal), "a"] for value in values]
        csv.writer(file, delimiter=separator).writerows([["x", "y"], *rows])
    assert_equal(load_csv(path, "y")[0], [values])


def test_the_example_table_is_the_published_one():
    X, Y = load_csv(data.EXAMPLE_TABLE, "cultivar")
    np.testing.assert_allclose(X.T, load_wine().data)
    assert_equal(Y[0], load_wine().target)
