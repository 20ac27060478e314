"""Replies are read as people type them, and anything else is refused with the form to use."""

import math
import random

import pytest

from dlhelpers.exercises.replies import (
    LONGEST_REPLY,
    UnreadableReply,
    read_names,
    read_number,
    read_option,
    read_shape,
    readings,
)

OPTIONS = ["A parameter", "A hyperparameter", "$n^{[1]}$"]
NAMES = ["dW1", "db1", "dW2", "db2"]
READERS = [
    read_number,
    read_shape,
    lambda text: read_option(text, OPTIONS),
    lambda text: read_names(text, NAMES),
]
NUMBERS = {
    0.25: ["0.25", "0,25", ".25", "1/4", "1 / 4", "¼", "25 %", "25 percent", "2.5e-1", "0,250"],
    -0.5: ["-.5", "−0.5", "- 0,5", "–1/2", "-5E-1", "dW = -0.5", "$-0.5$"],
    3: ["3", "+3", "3.", " 3\n", "L = 3", "3 layers", "Three", "2 + 1 = 3", "about 3", "３"],
    1024: ["1024", "1 024", "1\u202f024", "1'024", "1_024", "2^10", "2**10", "1,024.0", "1.024,0"],
    0.001: ["1e-3", "10^-3", "1 × 10^-3", "0,001", "0.001", "1/1000"],
    1234567: ["1,234,567", "1.234.567", "1 234 567"],
}


@pytest.mark.parametrize(("value", "text"), [(v, t) for v in NUMBERS for t in NUMBERS[v]])
def test_a_plain_number_has_one_reading(value, text):
    assert readings(text) == (value,)


def test_an_ambiguous_number_has_both_readings():
    assert readings("1,024") == (1024, 1.024)
    assert readings("1.024") == (1.024, 1024)
    assert read_number("1,024") == 1024


def test_a_question_may_ask_for_a_percentage():
    assert readings("92 %", percent=True) == readings("92", percent=True) == (92,)


@pytest.mark.parametrize(
    "text",
    ["", ".", "nan", "inf", "1e999", "1/0", "3 4", "3 or 4", "1,2,3", "3 million", "1½", "10²"],
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(UnreadableReply, match="such as"):
        read_number(text)


@pytest.mark.parametrize(
    "text", ["3,5", "(3, 5)", "3 x 5", "3X5", "3×5", "[3,5]", "3 by 5", "3 5", "W.shape = (3, 5)."]
)
def test_shapes(text):
    assert read_shape(text) == (3, 5)


def test_shapes_with_other_numbers_of_axes():
    assert [read_shape(text) for text in ["(3,)", "3", "()", "2x3x4"]] == [
        (3,),
        (3,),
        (),
        (2, 3, 4),
    ]


@pytest.mark.parametrize("text", ["", "(n, m)", "3.5", "(3, -5)", "3,,5", "(,)"])
def test_what_is_not_a_shape_is_refused(text):
    with pytest.raises(UnreadableReply, match="such as"):
        read_shape(text)


@pytest.mark.parametrize("text", ["b", "B", "(b)", "b.", "a hyperparameter", "b) A hyperparameter"])
def test_options(text):
    assert read_option(text, OPTIONS) == 1


@pytest.mark.parametrize("text", ["", "d", "a, b", "a) A hyperparameter", "2"])
def test_what_is_not_one_option_is_refused(text):
    with pytest.raises(UnreadableReply, match="from a to c"):
        read_option(text, OPTIONS)


@pytest.mark.parametrize("text", ["dW1, db2", "db2 dw1", "dW[1] and db^{[2]}", "only dW 1 & db_2"])
def test_names(text):
    assert read_names(text, NAMES) == {"dW1", "db2"}


def test_all_names_none_and_unknown_ones():
    assert read_names("All", NAMES) == set(NAMES)
    assert read_names("none", NAMES) == set()
    with pytest.raises(UnreadableReply, match="dW1, db1"):
        read_names("dW1, dW3", NAMES)


@pytest.mark.parametrize("read", READERS)
def test_code_and_long_replies_are_refused(read):
    with pytest.raises(UnreadableReply):
        read("len('abc')")
    with pytest.raises(UnreadableReply, match=str(LONGEST_REPLY)):
        read("1" * (LONGEST_REPLY + 1))


def test_any_text_is_read_or_refused():
    rng = random.Random(0)
    pieces = [*"0123456789.,/ -−e^x%()[]=_'a²٣½\n\0", "999", "**", "dW1", "by", "10^"]
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 7)))
        for read in READERS:
            try:
                value = read(text)
            except UnreadableReply:
                continue
            assert not isinstance(value, float) or math.isfinite(value)
