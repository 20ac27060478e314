import copy

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from dlhelpers.documents.document import checksum
from dlhelpers.documents.merging import carry_over


def course_cell(kind, name, source, solution=False):
    metadata = {"dlhelpers": {"id": name, "checksum": checksum(source)}}
    if solution:
        metadata["nbgrader"] = {"grade_id": name, "solution": True}
    new = new_code_cell if kind == "code" else new_markdown_cell
    return new(source, id=name, metadata=metadata)


def exercise(name, wording="Write it."):
    head = f'def {name}(x):\n    """{wording}"""'
    stub = f"{head}\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    return [
        course_cell("markdown", f"{name}-text", f"Lead-in.\n\n### Exercise: {name}\n\n{wording}"),
        course_cell("code", name, stub, solution=True),
        course_cell("code", f"check_{name}", f'check("{name}")'),
    ]


def lesson(wording="Write it."):
    return [
        course_cell("code", "setup", "import numpy as np\nfrom dlhelpers import check"),
        *exercise("double", wording),
        *exercise("halve", wording),
        course_cell("code", "demo", "rate = 1\nprint(rate)"),
        course_cell("markdown", "question-text", f"## Think\n\nWhy is that? {wording}"),
        course_cell("markdown", "why", "YOUR ANSWER HERE", solution=True),
        course_cell("markdown", "recap", f"## Recap\n\nThat was all. {wording}"),
    ]


COURSE = lesson()
IDS = [cell.id for cell in COURSE]
ANSWERS = {
    "double": "import math\n\ndef double(x):\n    y = 2 * x\n\n# at the margin\n    return y",
    "halve": "def halve(x):\n    return x / 2",
    "why": "Because.\n\nAnd so.",
}


def worked(course=COURSE):
    """Answered and run: the cells by id."""
    cells = {cell.id: cell for cell in copy.deepcopy(course)}
    for name, cell in cells.items():
        cell.source = ANSWERS.get(name, cell.source)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [new_output("stream", text="✓")], 1
    return cells


def merge(cells, active):
    """As JupyterLab does: the active cell's kind and metadata, a new id, and no outputs."""
    source = "\n\n".join(cell.source for cell in cells)
    new = new_code_cell if cells[active].cell_type == "code" else new_markdown_cell
    return new(source, metadata=cells[active].metadata, id=f"merged-{cells[active].id}"[:60])


def repaired(cells, same_version=True):
    """The course's cells by id, the other cells, and the notes. Once must be enough."""
    merged, notes = carry_over(COURSE, list(cells), same_version=same_version)
    nbformat.validate({"cells": merged, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    assert [cell["id"] for cell in merged if cell["id"] in IDS] == IDS
    assert len({cell["id"] for cell in merged}) == len(merged)
    assert carry_over(COURSE, merged, same_version=True) == (merged, [])
    ours = {cell["id"]: cell for cell in merged if cell["id"] in IDS}
    return ours, [cell for cell in merged if cell["id"] not in IDS], " ".join(notes)


def sources(cells):
    return {name: (cell["cell_type"], cell["source"]) for name, cell in cells.items()}


def test_a_whole_lesson_keeps_its_outputs():
    assert repaired(worked().values()) == (worked(), [], "")


@pytest.mark.parametrize(
    ("start", "size", "active"),
    [(s, n, a) for n in (2, 3) for s in range(len(IDS) - n + 1) for a in range(n)],
)
def test_every_merge_of_neighbours_is_undone(start, size, active):
    cells = list(worked().values())
    cells[start : start + size] = [merge(cells[start : start + size], active)]
    ours, own, notes = repaired(cells)
    assert sources(ours) == sources(worked()) and own == [] and notes


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize("text", ["halve-text", "question-text"])
def test_an_answer_merged_with_an_earlier_versions_text_comes_back(text, active):
    cells, start = list(worked(lesson("The old wording.")).values()), IDS.index(text)
    cells[start : start + 2] = [merge(cells[start : start + 2], active)]
    ours, _, _ = repaired(cells, same_version=False)
    assert ours["halve"]["source"] == ANSWERS["halve"]
    assert ours["why"]["source"].endswith(ANSWERS["why"])


def test_an_answer_with_a_syntax_error_is_taken_out_of_a_note_of_their_own():
    cells = worked()
    cells["halve"] = new_markdown_cell("My plan.\n\ndef halve(x)\n    return x /\n\nTo do.")
    ours, own, notes = repaired(cells.values())
    assert ours["halve"]["source"] == "def halve(x)\n    return x /" and "back in its own" in notes
    assert [cell["source"] for cell in own] == ["My plan.\n\nTo do."]


@pytest.mark.parametrize("heading", ["", "## "])
def test_an_answer_that_became_markdown_is_code_again_with_no_old_tick(heading):
    cells = worked()
    cells["halve"] = new_markdown_cell(heading + ANSWERS["halve"], metadata=cells["halve"].metadata)
    ours, own, _ = repaired(cells.values())
    assert sources(ours) == sources(worked()) and own == []
    assert ours["check_double"]["outputs"] and not ours["check_halve"]["outputs"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("setup", "Restored: the first code cell, with the imports."),
        ("halve", "Restored, blank: the exercise halve."),
        ("check_halve", "Restored: the check of halve."),
        ("demo", 'Restored: the code that begins "rate = 1" under "Exercise: halve".'),
        ("why", 'Restored, blank: the written question under "Think".'),
        ("recap", 'Restored: the text that begins "Recap".'),
    ],
)
def test_a_deleted_cell_is_named_as_the_learner_saw_it(name, words):
    ours, _, notes = repaired(cell for cell in worked().values() if cell.id != name)
    assert notes == words
    assert bool(ours["check_halve"]["outputs"]) == (IDS.index(name) > IDS.index("check_halve"))


@pytest.mark.parametrize("name", ["setup", "check_halve", "demo", "recap"])
@pytest.mark.parametrize("typed", ["chec(", "1 / 0", "import absent", "x = absent()", "```"])
def test_what_was_typed_in_a_course_cell_is_kept_and_never_run(name, typed):
    cells = worked()
    cells[name].source += f"\n{typed}"
    ours, (kept,), notes = repaired(cells.values())
    assert sources(ours) == sources(worked()) and "What you wrote" in notes
    assert kept["cell_type"] == "markdown" and typed in kept["source"]


def test_what_their_answer_needs_from_a_course_cell_still_runs():
    cells = worked()
    cells["setup"].source += "\nimport math\nTWO = math.sqrt(4)\nunused = absent()\n1 / 0"
    cells["halve"].source = "def halve(x):\n    return np.divide(x, TWO)"
    _, (_, live), _ = repaired(cells.values())
    assert live["cell_type"] == "code"
    assert live["source"].endswith("code.\nimport math\n\nTWO = math.sqrt(4)")


def test_an_answer_typed_in_the_check_fills_its_blank():
    cells = worked()
    cells["halve"].source = COURSE[IDS.index("halve")].source
    cells["check_halve"].source = f'{ANSWERS["halve"]}\ncheck("halve")'
    ours, own, _ = repaired(cells.values())
    assert sources(ours) == sources(worked()) and own == []


def test_a_second_attempt_typed_in_a_course_cell_still_counts():
    cells = worked()
    cells["demo"].source += "\ndef halve(x):\n    return 0.5 * x\n1 / 0"
    ours, (_, live), _ = repaired(cells.values())
    assert sources(ours) == sources(worked())
    assert live["cell_type"] == "code" and live["source"].endswith("return 0.5 * x")


def test_a_split_course_cell_is_one_again_and_an_edited_copy_is_theirs():
    cells = list(worked().values())
    demo = cells[place := IDS.index("demo")]
    parts = ["rate = 1", "print(rate)", "rate = 5\nprint(rate)"]
    cells[place : place + 1] = [new_code_cell(part, metadata=demo.metadata) for part in parts]
    ours, own, _ = repaired(cells)
    assert sources(ours) == sources(worked())
    assert [(cell["cell_type"], cell["source"]) for cell in own] == [("code", parts[2])]


@pytest.mark.parametrize(("answer", "kind"), [("def gone(x): return 7", "code"), ("def (", "raw")])
def test_a_dropped_exercises_answer_is_kept_under_its_text(answer, kind):
    gone = exercise("gone", "Count the epochs.")
    gone[1].source = answer
    _, (note, kept), notes = repaired([*worked().values(), *gone, *exercise("blank")], False)
    assert note["source"].endswith("**Exercise: gone**\n\nCount the epochs.")
    assert (kept["cell_type"], kept["source"], kept["metadata"]) == (kind, answer, {})
    assert "no longer has the exercise gone" in notes and "blank" not in notes


def test_an_edited_cell_that_the_lesson_dropped_is_not_run_and_answers_nothing():
    cells = worked()
    cells["why"] = course_cell("markdown", "old-text", "Old words.")
    cells["old"] = course_cell("code", "old", "print(gone)")
    cells["why"].source += "\n\nMy remark."
    cells["old"].source += "\nprint(gone + 1)"
    ours, own, _ = repaired(cells.values(), same_version=False)
    assert ours["why"]["source"] == "YOUR ANSWER HERE"
    assert [cell["cell_type"] for cell in own] == ["markdown", "markdown"]
    assert own[0]["source"].endswith(":\n\nMy remark.") and "gone + 1" in own[1]["source"]


def test_an_answer_to_a_reworded_exercise_is_followed_by_the_new_wording():
    ours, own, notes = repaired(worked(lesson("The old wording.")).values(), same_version=False)
    assert sources(ours) == sources(worked()) and "wording of the exercise halve" in notes
    assert len(own) == 2 and all('"""Write it."""' in cell["source"] for cell in own)
    assert not ours["check_double"]["outputs"]


ACCIDENTS = ["delete", "copy", "move", "type in", "add", "strip", "retype", "merge", "split"]


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.sampled_from(["Write it.", "The old wording."]),
    st.lists(st.tuples(st.sampled_from(ACCIDENTS), st.integers(0, 99), st.integers(0, 99))),
)
def test_whatever_befell_it_no_word_is_lost_and_once_is_enough(wording, accidents):
    cells = list(worked(lesson(wording)).values())
    for name in ANSWERS:
        cells[IDS.index(name)].source += f" # mine_{name}"
    for number, (accident, one, other) in enumerate(accidents[:10]):
        at, to = one % len(cells), other % len(cells)
        cell = cells[at]
        if accident in ("delete", "move"):
            del cells[at]
        if accident in ("copy", "move"):
            cells.insert(to, copy.deepcopy(cell))
        elif accident == "type in":
            cell.source += f"\nmine_{number}_"
        elif accident == "add":
            cells.insert(to, (new_code_cell, new_markdown_cell)[one % 2](f"mine_{number}_"))
        elif accident == "strip":
            cell.metadata = nbformat.from_dict({})
        elif accident == "retype":
            cell.cell_type = ("code", "markdown", "raw")[other % 3]
        elif accident == "merge" and at:
            cells[at - 1 : at + 1] = [merge(cells[at - 1 : at + 1], other % 2)]
        elif accident == "split":
            cells.insert(at, half := copy.deepcopy(cell))
            half.id = f"half-{number}"
            half.source, _, cell.source = cell.source.partition("\n")

    def words(cells):
        return {word for cell in cells for word in cell["source"].split() if "mine_" in word}

    ours, own, _ = repaired(cells, same_version=wording == "Write it.")
    assert words([*ours.values(), *own]) == words(cells)
