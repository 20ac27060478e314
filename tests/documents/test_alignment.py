import pytest

from dlhelpers.documents.alignment import align


def cell(kind, source, name=None, solution=False):
    marks = {"nbgrader": {"grade_id": name, "solution": solution}} if name else {}
    return {"cell_type": kind, "source": source, "metadata": marks, "id": name}


COURSE = [
    cell("code", "def relu(Z):\n    raise NotImplementedError()", "relu", solution=True),
    cell("code", 'check("relu").points(2)', "check_relu"),
    cell("markdown", "Why?", "question"),
    cell("markdown", "YOUR ANSWER HERE", "why", solution=True),
    cell("markdown", "The end.", "end"),
]
ATTEMPT = cell("code", "def relu(Z):\n    return Z")


def test_the_original_is_preferred_to_a_copy_above_it():
    alignment = align(COURSE, [COURSE[0] | {"id": "copy"}, *COURSE])
    assert alignment.found[0] == 1 and alignment.named[0] == [0, 1]


def test_nameless_cells_are_found_by_text_function_and_position():
    texts = [cell("markdown", text) for text in ("Why?", "Because.", "The end.")]
    alignment = align(COURSE, [cell("code", "1"), ATTEMPT, cell("code", 'check("relu")'), *texts])
    assert alignment.found == {0: 1, 1: 2, 2: 3, 3: 4, 4: 5}


@pytest.mark.parametrize(("last_attempt", "position"), [(False, 0), (True, 5)])
def test_a_later_attempt_takes_the_place_only_if_asked(last_attempt, position):
    alignment = align(COURSE, [*COURSE, ATTEMPT], last_attempt)
    assert alignment.found[0] == position and alignment.attempts[0] == [5]


def test_a_reply_to_another_question_is_not_taken():
    other = cell("markdown", "Because.", "other", solution=True)
    assert 3 not in align(COURSE, [*COURSE[:3], other, COURSE[4]]).found


def test_their_own_cells_follow_what_they_followed():
    first, note = cell("code", "1"), cell("code", "2")
    pairs = list(align(COURSE[:2], [first, COURSE[1], note, COURSE[0]]).merged())
    assert pairs == [(None, first), (COURSE[0],) * 2, (COURSE[1],) * 2, (None, note)]
