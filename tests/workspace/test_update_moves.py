"""Answers follow their exercises, from the first release's folder to whatever lessons we have."""

import copy
import itertools
import os
import tarfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from dlhelpers.documents.alignment import is_answer
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import add_missing_lessons, build_lesson
from dlhelpers.workspace import update_plan
from dlhelpers.workspace.updating import Survey, survey, update_lessons

from helpers.learner import edit
from helpers.students import contents

with tarfile.open(Path(__file__).with_name("lessons-0.1.0.tar.xz")) as archive:
    RELEASED = {
        Path(member.name).stem: nbformat.reads(archive.extractfile(member).read().decode(), 4)
        for member in archive
    }
EARLY, LATE, NEW = "02_dimensions", "03_forward", "99_new"


def marked(cell):
    if cell.cell_type == "code":
        return cell.source.replace("raise NotImplementedError()", f"return 'my {cell.id}'")
    return f"My réponse to {cell.id}."


ANSWERS = {c.id: marked(c) for book in RELEASED.values() for c in book.cells if is_answer(c)}


def worked_folder(folder, lessons):
    for lesson in lessons:
        notebook = copy.deepcopy(RELEASED[lesson])
        for cell in notebook.cells:
            cell.source = ANSWERS.get(cell.id, cell.source)
            if cell.id.startswith("check_"):
                cell.outputs = [new_output("stream", text="✓")]
        nbformat.write(notebook, folder / f"{lesson}.ipynb")
    return folder


def cells_of(folder, lesson):
    return {cell.id: cell for cell in nbformat.read(folder / f"{lesson}.ipynb", 4).cells}


def require_all_in_place(folder, courses, answered):
    """Each lesson is the course's with their answers, then only dropped answers and our notes."""
    dropped, extra = dict(answered), []
    for lesson, course in courses.items():
        nbformat.validate(nbformat.read(folder / f"{lesson}.ipynb", 4))
        cells, ids = cells_of(folder, lesson), [cell.id for cell in course.cells]
        assert [name for name in cells if name in ids] == ids
        for ours in course.cells:
            source = dropped.pop(ours.id, ours.source) if is_answer(ours) else ours.source
            assert (cells[ours.id].cell_type, cells[ours.id].source) == (ours.cell_type, source)
        extra += [cell.source for name, cell in cells.items() if name not in ids]
    notes = [text for text in extra if text.startswith("**Note from the update.**")]
    assert sorted(text for text in extra if text not in notes) == sorted(dropped.values())
    for book in RELEASED.values():
        for text, cell in itertools.pairwise(book.cells):
            if cell.id in dropped and text.cell_type == "markdown":
                assert any(text.source.splitlines()[-1].lstrip("# ") in note for note in notes)
    before = contents(folder)
    assert survey(folder) == Survey() and not update_lessons(folder).lessons
    assert contents(folder) == before


@pytest.mark.slow
@pytest.mark.parametrize("started", [False, True])
def test_the_first_releases_folder_comes_whole_to_the_current_lessons(tmp_path, started):
    assert sum(text.startswith("def ") for text in ANSWERS.values()) == 54 == len(ANSWERS) - 8
    worked_folder(tmp_path, RELEASED)
    if started:
        add_missing_lessons(tmp_path, "learner")
    assert not update_lessons(tmp_path).problems
    courses = {lesson: build_lesson(lesson, "learner") for lesson in lesson_names()}
    require_all_in_place(tmp_path, courses, ANSWERS)


@pytest.fixture
def courses(monkeypatch):
    """A later version, in which two lessons trade answers, feed a new lesson, and drop one."""
    books = {name: copy.deepcopy(RELEASED[name]) for name in (EARLY, LATE)}
    books[NEW] = copy.deepcopy(RELEASED[LATE])
    books[NEW].cells = books[NEW].cells[:2]
    moves = [("relu", LATE, EARLY), ("written_dimensions", EARLY, LATE), ("sigmoid", LATE, NEW)]
    moves += [("written_forward", LATE, NEW), ("linear_forward", LATE, None)]
    for name, origin, home in moves:
        moving = [cell for cell in books[origin].cells if cell.id in (name, f"check_{name}")]
        books[origin].cells = [cell for cell in books[origin].cells if cell not in moving]
        if home:
            books[home].cells += moving
    for name, book in books.items():
        book.metadata.dlhelpers |= {"lesson": name, "digest": "later"}
    monkeypatch.setattr(update_plan, "lesson_names", lambda: list(books))
    monkeypatch.setattr(update_plan, "plain_lesson", lambda name, _: books[name])
    return books


@pytest.fixture
def folder(tmp_path, courses):
    return worked_folder(tmp_path, [EARLY, LATE])


def require_done(folder, courses):
    assert not update_lessons(folder).problems
    names = [c.id for lesson in (EARLY, LATE) for c in RELEASED[lesson].cells if is_answer(c)]
    require_all_in_place(folder, courses, {name: ANSWERS[name] for name in names})


@pytest.mark.parametrize("started", [False, True])
def test_answers_move_both_ways_and_the_report_says_so(folder, courses, started):
    if started:
        nbformat.write(courses[NEW], folder / f"{NEW}.ipynb")
    notes = {done.lesson: done.notes for done in update_lessons(folder).lessons}
    assert f"The exercise relu has moved to {EARLY}. Your answer is there." in notes[LATE]
    assert f"Your answer to the exercise sigmoid has come here from {LATE}." in notes[NEW]
    assert "stays here" not in str(notes)
    require_done(folder, courses)


@pytest.mark.parametrize("writes", range(7))
@pytest.mark.parametrize("accident", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_update_may_be_stopped_at_any_write(folder, courses, monkeypatch, writes, accident):
    def fsync(_):
        if next(made) >= writes:
            raise accident

    made = itertools.count()
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", fsync)
        try:
            assert update_lessons(folder).problems
        except KeyboardInterrupt:
            assert next(made) == writes + 1
    visible = {
        c.source for path in folder.glob("*.ipynb") for c in cells_of(folder, path.stem).values()
    }
    moved = ["relu", "sigmoid", "written_dimensions", "written_forward"]
    assert {ANSWERS[name] for name in moved} <= visible
    require_done(folder, courses)


@pytest.mark.parametrize("lesson", [EARLY, LATE, NEW])
def test_an_answer_waits_for_a_notebook_that_is_left_alone(folder, courses, lesson):
    nbformat.write(courses[NEW], folder / f"{NEW}.ipynb")
    whole = (path := folder / f"{lesson}.ipynb").read_bytes()
    path.write_bytes(whole[:100])
    done = update_lessons(folder)
    assert len(done.problems) == 1 and "stays here until" in "".join(done.lines())
    assert not update_lessons(folder).lessons
    path.write_bytes(whole)
    assert lesson in survey(folder).outdated
    require_done(folder, courses)


@pytest.mark.parametrize("lesson", [EARLY, LATE, NEW])
def test_an_open_tab_may_overwrite_any_lesson(folder, courses, lesson):
    nbformat.write(courses[NEW], folder / f"{NEW}.ipynb")
    tab = (path := folder / f"{lesson}.ipynb").read_bytes()
    update_lessons(folder)
    path.write_bytes(tab)
    require_done(folder, courses)


def test_what_was_typed_in_the_old_tab_follows_too(folder):
    tab = (path := folder / f"{LATE}.ipynb").read_bytes()
    update_lessons(folder)
    path.write_bytes(tab)
    edit(path, sigmoid="def sigmoid(Z): return 'better'")
    update_lessons(folder)
    _, _, answer, earlier, *_ = cells_of(folder, NEW).values()
    assert "better" in answer.source and ANSWERS["sigmoid"] in earlier.source


def test_an_answer_written_in_the_new_lesson_keeps_its_place(folder, courses):
    nbformat.write(courses[NEW], path := folder / f"{NEW}.ipynb")
    edit(path, sigmoid="def sigmoid(Z): return 'here'")
    update_lessons(folder)
    _, _, answer, other, *_ = cells_of(folder, NEW).values()
    assert "'here'" in answer.source
    assert other.cell_type == "markdown" and ANSWERS["sigmoid"] in other.source


def test_a_delivered_answer_is_theirs_to_change(folder, courses):
    update_lessons(folder)
    edit(folder / f"{NEW}.ipynb", sigmoid=courses[NEW].cells[2].source, written_forward="Now so.")
    assert not update_lessons(folder).lessons


def test_an_answer_in_a_cell_of_their_own_follows_with_its_helpers(folder):
    notebook = copy.deepcopy(RELEASED[LATE])
    helpers, answer = "from math import e", "def sigmoid(Z):\n    return 1 / (1 + e**-Z), Z"
    notebook.cells += [new_code_cell(f"{helpers}\nZ = 3"), new_code_cell(f"{answer}\nsigmoid(Z)")]
    nbformat.write(notebook, folder / f"{LATE}.ipynb")
    update_lessons(folder)
    assert cells_of(folder, NEW)["sigmoid"].source == f"{helpers}\n\n\n{answer}"


def test_an_answer_that_was_merged_into_its_text_follows(folder):
    notebook = nbformat.read(path := folder / f"{LATE}.ipynb", 4)
    place = [cell.id for cell in notebook.cells].index("sigmoid")
    notebook.cells[place - 1].source += f"\n\n{notebook.cells.pop(place).source}"
    nbformat.write(notebook, path)
    update_lessons(folder)
    assert cells_of(folder, NEW)["sigmoid"].source == ANSWERS["sigmoid"]


def test_an_answer_pasted_from_another_lesson_stays_where_they_put_it(folder):
    notebook = nbformat.read(path := folder / f"{EARLY}.ipynb", 4)
    pasted = cells_of(folder, LATE)["compute_cost"]
    notebook.cells.append(new_code_cell(pasted.source, metadata=pasted.metadata, id="pasted"))
    nbformat.write(notebook, path)
    assert "compute_cost" not in "".join(update_lessons(folder).lines())
    assert cells_of(folder, EARLY)["pasted"].source == pasted.source
