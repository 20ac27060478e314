import copy
import json
import shutil
from types import SimpleNamespace

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell

from dlhelpers.cli import main
from dlhelpers.documents.document import checksum
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import add_missing_lessons, build_lesson
from dlhelpers.workspace.updating import Survey, survey, update_lessons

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


def test_a_current_folder_is_not_touched(path):
    edit(path, relu=solution("relu"), written_forward="Mine.")
    before = contents(path.parent)
    assert survey(path.parent) == Survey()
    said = update(path)
    assert "Every saved lesson is up to date" in said and "save it and update again" in said
    assert contents(path.parent) == before


def test_work_stays_in_place_while_the_lesson_is_renewed(path):
    notebook, cells = older(**{PROSE: "Old words.", "sigmoid": "def sigmoid(z): ..."})
    cells["relu"].source, cells["written_forward"].source = solution("relu"), "Parce que…"
    cells["relu"].metadata.tags = ["mine"]
    own = new_code_cell("print(1)", outputs=[nbformat.v4.new_output("stream", text="1\n")])
    notebook.cells.insert(IDS.index("relu") + 1, own)
    notebook.cells.remove(cells["check_sigmoid"])
    expected = copy.deepcopy(CURRENT.cells)
    for name in ("relu", "written_forward"):
        expected[IDS.index(name)].source = cells[name].source
    expected[IDS.index("relu")].metadata.tags = ["mine"]
    expected.insert(IDS.index("relu") + 1, own)
    assert updated(path, notebook)[0] == expected


def test_a_notebook_that_lost_its_metadata_gets_it_back(path):
    notebook = build_lesson(LESSON, "solved")
    for part in (notebook, *notebook.cells):
        part.metadata = {}
        part.pop("id", None)
    assert updated(path, notebook)[0] == build_lesson(LESSON, "solved").cells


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


def test_a_notebook_that_windows_holds_open_leaves_no_backup_and_gets_advice(path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    nbformat.write(older()[0], path)
    before = contents(path.parent)
    monkeypatch.setattr("pathlib.Path.replace", refuse)
    monkeypatch.setattr("dlhelpers.files.sys", SimpleNamespace(platform="win32"))
    said = update(path, status=1)
    assert "Nothing was changed" in said and "close it and run this again" in said
    assert contents(path.parent) == before and not (path.parent / "backups").exists()


def test_so_does_one_that_it_wont_let_be_read(path, monkeypatch):
    real = type(path).open

    def open_any_other(file, *args, **kwargs):
        if file == path:
            raise PermissionError(13, "Permission denied")
        return real(file, *args, **kwargs)

    monkeypatch.setattr("pathlib.Path.open", open_any_other)
    monkeypatch.setattr("dlhelpers.files.sys", SimpleNamespace(platform="win32"))
    assert "can't be read: Permission denied. If it is open" in update(path, status=1)


@pytest.mark.parametrize("command", ["start", "update"])
def test_a_full_disk_leaves_no_half_of_a_new_lesson(path, monkeypatch, command):
    def fsync(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("dlhelpers.folder.starting.open_jupyterlab", lambda *_: None)
    whole = contents(path.parent)
    path.unlink()
    with monkeypatch.context() as full:
        full.setattr("os.fsync", fsync)
        result = CliRunner().invoke(main, [command, str(path.parent)], catch_exceptions=False)
    assert result.exit_code == 1 and "No space left" in result.output and not path.exists()
    CliRunner().invoke(main, [command, str(path.parent)], catch_exceptions=False)
    assert contents(path.parent) == whole


def test_a_save_during_the_update_is_not_written_over(path, monkeypatch):
    def save_meanwhile(_):
        edit(path, relu="# typed a moment ago")

    nbformat.write(older()[0], path)
    monkeypatch.setattr("os.fsync", save_meanwhile)
    assert "was saved just now" in update(path, status=1)
    assert "typed a moment ago" in path.read_text("utf-8")


def test_a_survey_writes_nothing_and_agrees_with_the_update(path):
    missing, damaged, unreadable = [name for name in lesson_names() if name != LESSON][1:4]
    nbformat.write(older()[0], path)
    path.with_stem(missing).unlink()
    edit(path.with_stem(damaged), setup="import nump")
    path.with_stem(unreadable).write_text("")
    before = contents(path.parent)
    problems = [f"{path.with_stem(unreadable)} is empty."]
    assert survey(path.parent) == Survey([missing], [LESSON], [damaged], problems)
    assert contents(path.parent) == before
    done = update_lessons(path.parent)
    actions = {missing: "added", LESSON: "updated", damaged: "repaired"}
    assert {each.lesson: each.action for each in done.lessons} == actions
    assert done.problems == problems and "Reload Notebook from Disk" in done.summary
    assert survey(path.parent) == Survey(problems=problems)


@pytest.mark.parametrize("arguments", [[], ["mon cours d'été"]])
def test_the_folder_is_found_from_within(path, monkeypatch, arguments):
    path.unlink()
    monkeypatch.chdir(path.parent)
    assert CliRunner().invoke(main, ["update", *arguments]).exit_code == 0 and path.exists()


def test_a_path_that_is_no_folder_is_refused(path):
    assert "is a file" in update(path / "within", status=2)
    assert "does not exist" in update(path.with_name("absent") / "within", status=2)


def test_start_announces_an_update_until_it_is_made(path, monkeypatch):
    def start():
        return CliRunner().invoke(main, ["start", str(path.parent)], catch_exceptions=False).output

    monkeypatch.setattr("dlhelpers.folder.starting.open_jupyterlab", lambda *_: None)
    nbformat.write(older()[0], path)
    shutil.copy(path, path.with_stem("a copy"))
    assert f"An update is available for {LESSON}." in start()
    update(path)
    assert "An update" not in start()
