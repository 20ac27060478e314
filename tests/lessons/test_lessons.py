import ast
import re
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

from dlhelpers.checking import EXERCISES
from dlhelpers.cli import main
from dlhelpers.lessons import exercises_of, graded_lessons, lesson_names, publishing
from dlhelpers.lessons.building import add_missing_lessons, build_lesson
from dlhelpers.lessons.catalog import optional_exercises

from helpers.learner import edit, solution

LONG_RUNS = lesson_names()[5:]
each_graded_lesson = pytest.mark.parametrize("lesson", graded_lessons())


def execute(folder, lesson, last=None):
    """Run a lesson in a kernel, up to a cell. Returns the text that each code cell showed."""
    notebook = nbformat.read(folder / f"{lesson}.ipynb", 4)
    if last:
        del notebook.cells[[cell.id for cell in notebook.cells].index(last) + 1 :]
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    shown = {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}
    assert [
        o.text for outputs in shown.values() for o in outputs if o.get("name") == "stderr"
    ] == []
    return {
        cell_id: "\n".join(o.get("text") or o.data.get("text/plain", "") for o in outputs)
        for cell_id, outputs in shown.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "lesson",
    [pytest.param(n, marks=[pytest.mark.thorough] * (n in LONG_RUNS)) for n in lesson_names()],
)
def test_a_blank_lesson_runs_to_its_end(tmp_path, lesson):
    add_missing_lessons(tmp_path, "learner")
    shown = execute(tmp_path, lesson)
    for name in exercises_of(lesson):
        assert shown[f"check_{name}"].startswith(f"○ {name}: not written yet")


@pytest.mark.slow
@each_graded_lesson
def test_a_solved_lesson_passes_on_the_learners_own_code(tmp_path, lesson):
    add_missing_lessons(tmp_path, "solved")
    shown = execute(tmp_path, lesson)
    for name in exercises_of(lesson):
        assert shown[f"check_{name}"].startswith(f"✓ {name}")
    assert "stands in" not in "".join(shown.values())
    count = len(exercises_of(lesson)) - len(optional_exercises(lesson))
    assert f"{count} of {count} exercises passed" in shown["summary"]
    if lesson == "08_capstone":
        assert float(re.search(r"test accuracy +([\d.]+)%", shown["final"])[1]) >= 96
    if lesson == "05_training":
        assert float(re.search(r"held-out accuracy +([\d.]+)%", shown["accuracy"])[1]) >= 95


@pytest.mark.slow
def test_later_lessons_use_saved_answers_that_pass_and_replace_the_others(tmp_path):
    add_missing_lessons(tmp_path, "solved")
    marked = solution("sigmoid").replace("return", "print('my own sigmoid'); return")
    edit(tmp_path / "03_forward.ipynb", sigmoid=marked, relu="def relu(Z): return Z, Z")
    probe = "L_model_forward(-np.ones((1, 1)), dict(W1=np.eye(1), b1=0, W2=np.eye(1), b2=0))[0]"
    edit(tmp_path / "04_backward.ipynb", flow=probe)
    shown = execute(tmp_path, "04_backward", last="flow")
    assert "The reference stands in for your relu" in shown["setup"]
    assert shown["flow"].split() == ["my", "own", "sigmoid", "array([[0.5]])"]


@each_graded_lesson
def test_the_editions_agree_and_the_learners_gives_nothing_away(lesson):
    learner, solved, course = (build_lesson(lesson, e) for e in ("learner", "solved", "course"))
    nbformat.validate(learner)
    ids = [cell.id for cell in learner.cells]
    assert ids == [c.id for c in solved.cells]
    assert len(set(ids)) == len(ids)
    without_self_checks = [name for name in ids if not name.startswith("ask_written")]
    assert without_self_checks == [c.id for c in course.cells]
    assert ids == [cell.metadata.dlhelpers.id for cell in learner.cells]
    assert learner.metadata.dlhelpers.lesson == lesson
    assert len(exercises_of(lesson)) >= 3
    for cell in learner.cells:
        if cell.id in EXERCISES:
            (function,) = ast.parse(cell.source).body
            assert function.name == cell.id == cell.metadata.nbgrader.grade_id
            assert [ast.unparse(s) for s in function.body[1:]] == ["raise NotImplementedError()"]
    for words, counts in (("**Model answer.**", [0, 1, 1]), ("**Rubric.**", [0, 0, 1])):
        editions = (learner, solved, course)
        assert [sum(words in cell.source for cell in e.cells) for e in editions] == counts


def test_every_exercise_is_in_one_lesson_or_retired():
    retired = ["count_combinations", "count_epochs"]  # released notebooks still set these
    in_lessons = [name for lesson in lesson_names() for name in exercises_of(lesson)]
    assert sorted([*in_lessons, *retired]) == sorted(EXERCISES)


def test_each_lesson_links_to_the_next():
    for lesson, following in zip(lesson_names(), lesson_names()[1:], strict=False):
        texts = [c.source for c in build_lesson(lesson, "learner").cells if c.cell_type != "code"]
        assert f"({following}.ipynb)" in texts[-1]


def test_build_notices_stale_notebooks_and_spares_ones_that_were_worked_in(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "CHECKOUT", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    path, runner = tmp_path / "notebooks" / "01_notation.ipynb", CliRunner()
    assert runner.invoke(main, ["build"]).exit_code == 0
    assert runner.invoke(main, ["build", "--check"]).exit_code == 0
    worked = path.read_text("utf-8").replace('"execution_count": null', '"execution_count": 1')
    path.write_text(worked, "utf-8")
    for arguments in (["build", "--check"], ["build"]):
        result = runner.invoke(main, arguments)
        assert result.exit_code == 1
        assert "01_notation.ipynb" in result.stderr
    result = runner.invoke(main, ["build", "--solutions", str(path.parent)])
    assert (result.exit_code, "Choose a new folder" in result.stderr) == (1, True)
    assert path.read_text("utf-8") == worked


def test_start_adds_missing_lessons_and_overwrites_nothing(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("dlhelpers.folder.starting.open_jupyterlab", lambda *a: opened.append(a))
    monkeypatch.chdir(tmp_path)
    Path("my-course").mkdir()
    Path("my-course/01_notation.ipynb").write_text("my work")
    CliRunner().invoke(main, ["start", "--", "--no-browser"], catch_exceptions=False)
    assert opened == [(Path("my-course"), ("--no-browser",))]
    assert sorted(path.stem for path in Path("my-course").iterdir()) == lesson_names()
    assert Path("my-course/01_notation.ipynb").read_text() == "my work"
