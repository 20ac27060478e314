import csv
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_equal
from sklearn.datasets import load_breast_cancer, load_wine

from dlhelpers import data
from dlhelpers.data import TableError, TableWarning, load_csv, tables

pytestmark = pytest.mark.filterwarnings("error")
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
        CLEAN.replace("kind", " Kind ").replace("é", "e\u0301"),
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
        (CLEAN.replace("red", '"red'), "Row 2 opens a quotation mark"),
        (CLEAN.replace("2,cat", '2,"cat'), "Row 4 opens a quotation mark"),
        ('"' + CLEAN, "Row 1 opens a quotation mark"),
        ('a,kind\n1,"x\ny"\n2,"z\n3,z\n', "The row starts on line 4"),
        (CLEAN.replace("blé", "-"), "If '-' is a category, pass missing=[]"),
        ("name,a,kind\nLi,1,x\nBo,2,y\nMean,1.5,\n", "Row 4 is a summary"),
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


def test_the_tumours_are_the_published_ones():
    table, published = load_csv(data.TUMOUR_TABLE, "diagnosis"), load_breast_cancer()
    assert_equal(table[0].T, published.data)
    assert_equal(np.array(table.classes)[table[1][0]], published.target_names[published.target])


def test_the_concrete_table_has_its_published_size_and_range():
    X, Y = load_csv(data.CONCRETE_TABLE, "strength")
    assert X.shape == (8, 1030)
    assert (Y.min(), Y.max(), round(Y.mean(), 2)) == (2.33, 82.6, 35.82)
    assert np.unique(X[:7], axis=1).shape[1] == 427


@given(
    notes=st.lists(st.text('ab ,;"\n', max_size=9), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
)
def test_whatever_is_rightly_quoted_costs_no_row(tmp_path_factory, notes, separator):
    path = tmp_path_factory.getbasetemp() / "notes.csv"
    with path.open("w", newline="") as file:
        rows = [[i, "cat", note] for i, note in enumerate(notes)]
        csv.writer(file, delimiter=separator).writerows([["x", "kind", "note"], *rows])
    assert_equal(load_csv(path, "kind", drop="note")[0], [range(len(notes))])


def test_a_cell_may_be_long_and_the_csv_module_is_left_as_it_was(load):
    limit = csv.field_size_limit()
    assert_equal(load(f"a,kind,note\n1,x,{'z' * (limit + 1)}\n2,y,\n", drop="note")[0], [[1, 2]])
    assert csv.field_size_limit() == limit


def labelled(*labels):
    return "a,kind\n" + "".join(f"{i},{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize("labels", [["AA", "Aa", "aa"], ["AABB", "AaBb", "aabb"], ["A", "a"]])
def test_codes_that_differ_in_case_are_different_classes(load, labels):
    with pytest.warns(TableWarning, match="different categories"):
        assert load(labelled(*labels)).classes == labels
    assert load(labelled(*labels), exact=True).classes == labels


def test_spellings_of_a_word_are_one_class_and_that_is_said(load):
    text = labelled("Red", "Ｒed. ", "blue", "red")
    with pytest.warns(TableWarning, match="'Red', 'Ｒed.', 'red' count as one category"):
        assert_equal(load(text)[1], [[1, 1, 0, 1]])
    assert len(load(text, exact=True).classes) == 4


def test_a_minus_beside_a_plus_is_a_label(load):
    table = load(labelled("+", "-", "-", "") + "-,+\n", skip_incomplete=True)
    assert (table.classes, table.skipped_rows) == (["+", "-"], [5, 6])
    assert_equal(table[1], [[0, 1, 1]])


def test_skipping_says_when_it_may_have_cost_a_class(load):
    text = labelled("EU", "NA", "NA")
    with pytest.warns(TableWarning, match="'NA' is taken for a missing value.* 2 of 3 rows"):
        load(text, skip_incomplete=True)
    assert load(text, skip_incomplete=True, missing=[]).classes == ["EU", "NA"]
    assert load(text, skip_incomplete=True, missing=["NA"]).classes == ["EU"]
    with pytest.warns(TableWarning, match="No row is left in which 'kind' is 'owl'"):
        load(CLEAN + ",red,1,owl\n", skip_incomplete=True)


def test_a_row_that_only_looks_like_another_kind_is_kept(load):
    assert load("name,a,kind\nLi,1,x\nBo,2,y\nMean,9,x\n", drop="name")[0].size == 3
    assert load(",a,spam\n0,5,ham\n1,6,spam\n2,7,ham\n", "spam", drop=[""])[0].size == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,x\na,kind\n2,y\n", "Row 1 is above the header"),
        ("brand,a,kind\nEsso,1,x\nBP,2,y\nTotal,9,x\n", "Row 4 ('Total') is read as an example"),
        (labelled('"', "x", '"', "y"), "Row 2, column 'kind': quotation marks make one value"),
    ],
)
def test_a_doubtful_row_is_pointed_out(load, text, message):
    with pytest.warns(TableWarning, match=re.escape(message)):
        load(text)


@pytest.mark.parametrize(
    ("label", "categorical", "advice"),
    [("{}.5", ["kind"], "regression"), ("{} kg", [], "plain number"), ("n{}", [], "fewer classes")],
)
def test_nobody_is_told_to_drop_the_target(load, label, categorical, advice):
    with pytest.raises(TableError, match=advice) as caught:
        load(labelled(*map(label.format, range(60))), categorical=categorical)
    assert "drop" not in str(caught.value)


def test_a_group_column_numbers_the_rows_that_belong_together_and_is_no_feature(load):
    rows = [f"Owner {n // 2},{n},cat" for n in range(120)]
    rows[2] = "Owner 1,,cat"
    text = "\n".join(["owner,mass,kind", *rows, "owner 0,5,dog"])
    table = load(text, group="Owner", skip_incomplete=True)
    assert table.features == ["mass"] and table.groups.shape == (120,)
    assert list(np.flatnonzero(table.groups == table.groups[0])) == [0, 1, 119]
    assert len(set(table.groups)) == 60
    assert list(load(CLEAN).groups) == [0, 1, 2]
    for group, words in (("kind", "can't be the group"), ("street", "no column 'street'")):
        with pytest.raises(TableError, match=words):
            load(CLEAN, group=group)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"saved_as": "cp1252"}, "as UTF-8.*--encoding cp1252"),
        ({"encoding": "utf8x"}, "no encoding called"),
    ],
)
def test_a_notebook_shows_what_is_wrong_with_a_table_and_no_traceback(load, options, words):
    with pytest.raises(TableError, match=words) as caught:
        load(CLEAN, **options)
    assert caught.value._render_traceback_() == [f"TableError: {caught.value}"]


@pytest.mark.parametrize("name", ["pets.zip", "renamed workbook.csv"])
def test_a_zip_archive_is_called_one_whatever_its_name(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("pets.csv", CLEAN)
    with pytest.raises(TableError, match="zip archive or a workbook"):
        load_csv(tmp_path / name, "kind")
