"""Near matches, and the order that puts similar answers together."""

import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dlhelpers.classroom.answers import questions_in
from dlhelpers.classroom.likeness import near_groups, nearly_match, phrases_of, similar_together
from dlhelpers.classroom.marking.rubric import rubric_lines
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import plain_lesson

from helpers.marking import written_answer

WORDS = [a + b + c for a in "bdgklmnprst" for b in "aeiou" for c in "lmnrs"]


def disguised(text, rng):
    """One word in eight is changed, as are the case and the punctuation."""
    words = text.split()
    for place in range(rng.randrange(8), len(words), 8):
        words[place] = words[place] if "$" in words[place] else rng.choice(WORDS)
    return "In my view: " + " ".join(words).upper().replace(",", ";")


@pytest.fixture(scope="module")
def questions():
    found = []
    for lesson in lesson_names():
        cells = plain_lesson(lesson, "course")["cells"]
        found += questions_in(cells, {c["id"]: 2 for c in cells if c["id"].startswith("written")})
    assert len(found) >= 12
    return found


def test_each_model_answer_matches_its_disguise_and_no_other(questions):
    rng = random.Random(0)
    for question in questions:
        assert nearly_match(phrases_of(question.model), phrases_of(disguised(question.model, rng)))
    assert near_groups({q.name: phrases_of(q.model) for q in questions}) == []


def test_each_rubric_has_a_line_for_each_point(questions):
    for question in questions:
        lines = rubric_lines(question.rubric, 6)
        assert [line.points for line in lines] == [3, 3] and all(line.text for line in lines)


def test_an_instructors_rubric_may_be_a_list():
    lines = rubric_lines("**Rubric.**\n- 0.5 points: this\n- **1,5 marks:** that", 2)
    assert [(line.points, line.text) for line in lines] == [(0.5, "this"), (1.5, "that")]


def test_short_answers_and_formulas_match_nothing():
    texts = ["Because it is linear.", "$" + r" \alpha + \beta = \gamma" * 20 + "$"] * 2
    assert near_groups({str(n): phrases_of(text) for n, text in enumerate(texts)}) == []


def test_copies_are_found_as_by_comparing_every_pair():
    rng = random.Random(0)
    texts = {f"s{n}": " ".join(rng.choices(WORDS, k=rng.randint(30, 90))) for n in range(150)}
    texts |= {f"t{n}": disguised(texts[f"s{n}"], rng) for n in range(0, 150, 10)}
    phrases = {name: phrases_of(f"so the two layers {text}") for name, text in texts.items()}
    pairs = [[a, b] for a, b in combinations(phrases, 2) if nearly_match(phrases[a], phrases[b])]
    assert near_groups(phrases) == sorted(pairs) and len(pairs) == 15


def test_a_whole_class_that_copies_is_one_group():
    phrases = phrases_of(" ".join(WORDS[:30]))
    assert list(map(len, near_groups({str(n): phrases for n in range(300)}))) == [300]


def test_neighbours_mostly_deserve_the_same_mark():
    texts, earned = zip(*map(written_answer, range(120)), strict=True)

    def changes(order):
        return sum(earned[a] != earned[b] for a, b in pairwise(order))

    assert changes(similar_together(texts)) < changes(range(120)) / 3


@given(st.lists(st.text("ab ", max_size=6), max_size=12))
def test_the_order_loses_no_answer(texts):
    assert sorted(similar_together(texts)) == list(range(len(texts)))
