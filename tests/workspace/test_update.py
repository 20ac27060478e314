import copy
import json
import shutil

import nbformat
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from dlhelpers.cli import main
from dlhelpers.documents.document import checksum
from dlhelpers.documents.merging import carry_over
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import add_missing_lessons, build_lesson

from helpers.learner import edit, solution
from helpers.students import contents

LESSON = "03_forward"
CURRENT = build_lesson(LESSON, "learner")
IDS = [cell.id for cell in CURRENT.cells]
PROSE = CURRENT.cells[0].id


@pytest.fixture
def path(tmp_path):
    add_missing_lessons(folder := tmp_path / "mon cours d'été", "learner")
    return folder / f"{LESSON}.ipynb"


def update(path, status=0):
    result = CliRunner().invoke(main, ["update", str(path.parent)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def updated(path, notebook):
    """Save this and update it, twice. Returns its cells, and what was said."""
    path.write_text(json.dumps(notebook), "utf-8")
    before = path.read_bytes()
    said = update(path)
    assert (path.parent / "backups" / f"{LESSON}.1.ipynb").read_bytes() == before
    after = contents(path.parent)
    assert "up to date" in update(path) and contents(path.parent) == after
    nbformat.validate(json.loads(path.read_bytes()))
    return nbformat.read(path, 4).cells, said


def older(**sources):
    """The lesson as an earlier version might have had it, and its cells by id."""
    notebook = copy.deepcopy(CURRENT)
    notebook.metadata.dlhelpers |= {"version": "0.0.1", "digest": "older"}
    cells = {cell.id: cell for cell in notebook.cells}
    for name, source in sources.items():
        cells[name].source, cells[name].metadata.dlhelpers.checksum = source, checksum(source)
    return notebook, cells


def renamed(cell, name):
    cell.id = cell.metadata.dlhelpers.id = cell.metadata.nbgrader.grade_id = name


def test_a_current_folder_is_not_touched(path):
    edit(path, relu=solution("relu"), written_forward="Mine.")
    before = contents(path.parent)
    assert "up to date" in update(path)
    assert contents(path.parent) == before


def test_work_stays_in_place_while_the_lesson_is_renewed(path):
    notebook, cells = older(**{PROSE: "Old words.", "sigmoid": "def sigmoid(z): ..."})
    cells["relu"].source, cells["written_forward"].source = solution("relu"), "Parce que…"
    own = new_code_cell("print(1)", outputs=[nbformat.v4.new_output("stream", text="1\n")])
    notebook.cells.insert(IDS.index("relu") + 1, own)
    notebook.cells.remove(cells["check_sigmoid"])
    expected = copy.deepcopy(CURRENT.cells)
    for name in ("relu", "written_forward"):
        expected[IDS.index(name)].source = cells[name].source
    expected.insert(IDS.index("relu") + 1, own)
    assert updated(path, notebook)[0] == expected


@pytest.mark.parametrize(
    ("name", "typed", "kind"),
    [
        ("check_relu", "print(relu(1))", "code"),
        ("check_relu", "chec(", "raw"),
        (PROSE, "Ask why.", "markdown"),
    ],
)
def test_a_changed_course_cell_comes_back_and_the_change_follows_it(path, name, typed, kind):
    notebook, cells = older()
    cells[name].source += f"\n{typed}"
    after, said = updated(path, notebook)
    kept = after.pop(IDS.index(name) + 1)
    assert after == CURRENT.cells and name in said
    assert kept.cell_type == kind and kept.source.endswith(typed)


@pytest.mark.parametrize(
    ("name", "answer"), [("relu", "def old(Z): return 7"), ("written_forward", "So.")]
)
def test_an_answer_whose_exercise_is_gone_is_kept_and_pointed_out(path, name, answer):
    notebook, cells = older()
    renamed(cells[name], "gone")
    cells[name].source = answer
    renamed(cells["sigmoid"], "gone_and_blank")
    after, said = updated(path, notebook)
    note, kept = (cell for cell in after if cell.id not in IDS)
    assert "no longer has" in note.source and (kept.source, kept.metadata) == (answer, {})
    assert [cell for cell in after if cell.id in IDS] == CURRENT.cells
    assert "no longer has gone." in said


def test_an_answer_to_a_reworded_exercise_is_followed_by_the_new_wording(path):
    notebook, cells = older(relu="def relu(Z): ...")
    cells["relu"].source = "def relu(Z): return Z"
    after, said = updated(path, notebook)
    answer, note = after[IDS.index("relu") :][:2]
    assert answer.source == "def relu(Z): return Z" and "relu has changed" in said
    assert CURRENT.cells[IDS.index("relu")].source.splitlines()[1] in note.source


def test_a_notebook_that_lost_its_metadata_gets_it_back(path):
    notebook = build_lesson(LESSON, "solved")
    for part in (notebook, *notebook.cells):
        part.metadata = {}
        part.pop("id", None)
    assert updated(path, notebook)[0] == build_lesson(LESSON, "solved").cells


ACCIDENTS = ["delete", "copy", "move", "type in", "add", "strip", "retype"]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(ACCIDENTS), st.integers(0, 99), st.integers(0, 99))))
def test_whatever_befell_it_no_word_is_lost_and_once_is_enough(accidents):
    cells = copy.deepcopy(CURRENT.cells)
    for number, (accident, one, other) in enumerate(accidents[:20]):
        cell, place = cells[one % len(cells)], other % len(cells)
        if accident in ("delete", "move"):
            del cells[one % len(cells)]
        if accident in ("copy", "move"):
            cells.insert(place, copy.deepcopy(cell))
        elif accident == "type in":
            cell.source += f"\nmine_{number}_"
        elif accident == "add":
            cells.insert(place, (new_code_cell, new_markdown_cell)[one % 2](f"mine_{number}_"))
        elif accident == "strip":
            cell.metadata = nbformat.from_dict({})
        elif accident == "retype":
            cell.cell_type = ("code", "markdown", "raw")[other % 3]
    merged, _ = carry_over(CURRENT.cells, cells)
    words = [
        {w for c in each for w in c["source"].split() if "mine_" in w} for each in (cells, merged)
    ]
    assert words[0] == words[1]
    assert [cell["id"] for cell in merged if cell["id"] in IDS] == IDS
    assert len({cell["id"] for cell in merged}) == len(merged)
    nbformat.validate({**CURRENT, "cells": merged})
    assert carry_over(CURRENT.cells, merged) == (merged, [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[:500], "cut short"),
        (lambda text: text.replace('"version": "', '"version": "99'), "newer"),
        (lambda text: text.replace('"format": 1', '"format": 99'), "newer"),
        (lambda text: text.replace(f'"lesson": "{LESSON}"', '"lesson": "other"'), "copy of other"),
        (lambda text: text.replace('"grade_id"', '"checksum": "0", "grade_id"'), "instructor"),
        (lambda _: nbformat.writes(nbformat.v4.new_notebook()), "none of this lesson's cells"),
    ],
)
def test_a_notebook_that_cant_be_updated_is_named_and_the_others_go_on(path, change, words):
    path.write_text(text := change(path.read_text("utf-8")), "utf-8")
    (missing := path.with_stem(lesson_names()[-1])).unlink()
    said = update(path, status=1)
    assert f"Left alone: {path}" in said and words in said
    assert path.read_text("utf-8") == text and missing.exists()


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_leaves_the_notebook_whole(path, monkeypatch, writes):
    def fsync(_):
        if next(allowed, None) is None:
            raise OSError(28, "No space left on device")

    allowed = iter(range(writes))
    nbformat.write(older()[0], path)
    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", fsync)
    assert "No space left" in update(path, status=1)
    assert path.read_bytes() == before and not list(path.parent.rglob("*.partial"))


def test_start_announces_an_update_until_it_is_made(path, monkeypatch):
    def start():
        return CliRunner().invoke(main, ["start", str(path.parent)], catch_exceptions=False).output

    monkeypatch.setattr("dlhelpers.folder.starting.open_jupyterlab", lambda *_: None)
    nbformat.write(older()[0], path)
    shutil.copy(path, path.with_stem("a copy"))
    assert f"An update is available for {LESSON}." in start()
    update(path)
    assert "An update" not in start()
