import json
import re
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner

from dlhelpers.cli import main
from dlhelpers.documents import document as documents
from dlhelpers.lessons import exercises_of, lesson_names
from dlhelpers.lessons.building import answer_text, lesson_text
from dlhelpers.sandbox import verdicts
from dlhelpers.sandbox.limits import Limits

from helpers.learner import edit, solution, write_notebook

pytestmark = pytest.mark.slow

NUMPY = "import numpy as np\n"


def run(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], catch_exceptions=False)


def rows(path):
    return {row["exercise"]: row for row in json.loads(run(path, "--json").stdout)}


def statuses(path):
    return {name: row["status"] for name, row in rows(path).items()}


def test_a_folder_gets_a_table_and_the_next_thing_to_do(tmp_path):
    (tmp_path / "01_notation.ipynb").write_text(lesson_text("01_notation", "solved"), "utf-8")
    lesson = tmp_path / "03_forward.ipynb"
    lesson.write_text(lesson_text("03_forward", "learner"), "utf-8")
    edit(lesson, sigmoid=solution("sigmoid"), relu="def relu(Z): return np.max(Z, 0), Z")
    result = run(tmp_path)
    assert result.exit_code == 1
    assert re.search(r"01_notation.ipynb: (\d+) of \1 passed", result.stdout)
    assert "03_forward.ipynb: 1 of " in result.stdout
    assert "Next: mend relu" in result.stdout
    assert run(tmp_path / "01_notation.ipynb").exit_code == 0
    row = rows(lesson)["relu"]
    assert list(row) == ["file", "exercise", "status", "mistake", "lines", "message"]
    assert (row["file"], row["mistake"]) == (str(lesson), "max-not-maximum")


def test_another_courses_notebook_is_checked_without_running_its_training(tmp_path):
    path = write_notebook(
        tmp_path / "other.ipynb",
        "%matplotlib inline\nimport missing_library, numpy as np\nfrom their_utils import *",
        "!echo ran > shell.txt\nHALF = 0.5\nLIMIT = HALF\nopen('statement.txt', 'w')",
        "def predict(X, p):\n    return L_model_forward(X, p)[0] > LIMIT\n\nprint 'Python 2'",
        "X = open('assignment.txt', 'w')\np, costs = L_layer_model(X, Y, dims, 0.1, 10**9)",
        "while True: pass",
    )
    assert statuses(path) == {"predict": "passed"}
    assert [file.name for file in tmp_path.iterdir()] == ["other.ipynb"]


def test_one_broken_function_spoils_no_other_and_the_last_attempt_counts(tmp_path):
    path = tmp_path / "answers.py"
    parts = [
        "def relu(Z): return 0",
        solution("relu"),
        "def relu(Z):\n    raise NotImplementedError",
        "def sigmoid(Z):\n    return 1 / (1 + np.exp(-Z), Z",
        solution("linear_activation_forward"),
    ]
    path.write_text(NUMPY + "\n".join(parts))
    found = rows(path)
    assert [row["status"] for row in found.values()] == ["passed", "failed", "passed"]
    assert "was never closed" in found["sigmoid"]["message"]
    caller = found["linear_activation_forward"]["message"]
    assert "sigmoid (Python can't run its definition)" in caller
    assert "linear_forward (not yet defined)" in caller


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("import os; os._exit(0)", "brought Python down"),
        ("import time; time.sleep(999)", "still running"),
    ],
)
def test_a_function_that_takes_the_process_down_fails_alone(tmp_path, monkeypatch, body, words):
    if "sleep" in body:
        monkeypatch.setattr(verdicts, "OWN_LIMITS", Limits(seconds_per_exercise=5))
    path = tmp_path / "answers.py"
    source = [solution("linear_activation_forward"), f"def relu(Z): {body}", solution("sigmoid")]
    path.write_text(NUMPY + "\n".join(source))
    found = rows(path)
    assert [row["status"] for row in found.values()] == ["passed", "failed", "passed"]
    assert words in found["relu"]["message"]


def test_a_line_that_was_passed_over_is_named_where_it_matters(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("import\xa0numpy as np\n" + solution("relu"), "utf-8")
    assert "U+00A0" in rows(path)["relu"]["message"]


def test_an_import_that_takes_the_process_down_is_passed_over(tmp_path):
    (tmp_path / "utils.py").write_text("import os; os.write(1, b'noise'); os._exit(1)")
    (tmp_path / "numpy.py").write_text("raise ImportError")
    path = write_notebook(tmp_path / "a.ipynb", "from utils import *", NUMPY, solution("relu"))
    assert statuses(path) == {"relu": "passed"}


@pytest.mark.parametrize("name", ["a.py", "a.ipynb"])
def test_a_byte_order_mark_and_windows_line_ends_change_nothing(tmp_path, name):
    path = write_notebook(tmp_path / name, NUMPY + solution("relu"))
    text = path.read_text() if name.endswith("nb") else NUMPY + solution("relu")
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert statuses(path) == {"relu": "passed"}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.ipynb", b"", "is empty"),
        ("a.ipynb", b'{"cells": [', "cut short"),
        ("a.ipynb", b"[1]", "not a notebook"),
        ("a.ipynb", b" " * 2000, "is over"),
        ("a.pdf", b"%PDF", "neither a notebook"),
        ("a.py", "def relu(Z): pass".encode("utf-16"), "not UTF-8"),
        ("a.py", b"x = 1", "holds no function"),
    ],
)
def test_a_file_that_cant_be_checked_is_named(tmp_path, monkeypatch, name, content, words):
    monkeypatch.setattr(documents, "LARGEST_FILE", 1000)
    (tmp_path / name).write_bytes(content)
    result = run(tmp_path / name, "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (2, [])
    assert name in result.stderr
    assert words in result.stderr


def test_a_wrong_helper_that_is_imported_is_named(tmp_path):
    (tmp_path / "tools.py").write_text("def relu(Z):\n    return Z, Z")
    path = tmp_path / "answers.py"
    path.write_text(NUMPY + "from tools import *\n" + solution("linear_activation_forward"))
    assert statuses(path) == {"linear_activation_forward": "passed", "relu": "failed"}
    result = run(path)
    assert result.exit_code == 1
    assert "It is imported from tools.py" in result.stdout


def test_a_failed_import_is_named_where_a_definition_needs_it(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("from my_types import Matrix\ndef relu(Z: Matrix): return Z * (Z > 0), Z")
    assert "No module named 'my_types'" in rows(path)["relu"]["message"]


def test_the_reference_earns_nothing_and_a_slip_is_not_taken_for_it(tmp_path):
    path = write_notebook(
        tmp_path / "03_forward.ipynb",
        "from dlhelpers.reference import relu\ncheck('relu')",
        "def sigmoid(Z): return mine.sigmoid(Z)\ncheck('sigmoid')",
        "def linear_forward(A_prev, W, b): return Z, (A_prev, W, b)\ncheck('linear_forward')",
        "from dlhelpers import reference\nWHOLE = reference.predict_shapes()",
        "def predict_shapes(): return WHOLE\ncheck('predict_shapes')",
        NUMPY + "Z, _ = mine.linear_forward(np.eye(2), np.eye(2), np.ones((2, 1)))",
    )
    found = rows(path)
    assert {row["status"] for row in found.values()} == {"failed"}
    copied = [name for name, row in found.items() if row["mistake"] == "uses-reference"]
    assert copied == ["relu", "sigmoid", "predict_shapes"]


def lesson_in(folder, lesson, edition="solved", name=None):
    path = folder / f"{name or lesson}.ipynb"
    path.write_text(lesson_text(lesson, edition), "utf-8")
    return path


def test_a_copy_of_a_lesson_is_shown_and_not_counted(tmp_path):
    lesson_in(tmp_path, "03_forward")
    lesson_in(tmp_path, "03_forward", "learner", name="03_forward-Copy1")
    result = run(tmp_path)
    assert (result.exit_code, "Next" in result.stdout) == (0, False)
    assert "Copy1.ipynb: 0 of" in result.stdout
    assert "It is a copy" in result.stdout


def test_an_exercise_that_is_worth_no_points_is_not_demanded(tmp_path):
    path = lesson_in(tmp_path, "01_notation")
    notebook, name = nbformat.read(path, 4), exercises_of("01_notation")[0]
    next(c for c in notebook.cells if c.id == f"check_{name}").metadata.nbgrader.points = 0
    nbformat.write(notebook, path)
    edit(path, **{name: answer_text(name, "learner")})
    result = run(path)
    assert (result.exit_code, "Next" in result.stdout) == (0, False)
    assert re.search(rf"{name} +\(optional\) not written yet", result.stdout)


def test_a_renamed_lesson_counts_and_its_name_is_given(tmp_path):
    lesson_in(tmp_path, "01_notation", name="first")
    result = run(tmp_path)
    assert result.exit_code == 0
    assert "later lessons look for it as 01_notation.ipynb" in result.stdout


def test_deleted_lessons_are_named_and_the_folder_is_found(tmp_path, monkeypatch):
    (folder := tmp_path / "my-course").mkdir()
    lesson_in(folder, "01_notation")
    monkeypatch.chdir(tmp_path)
    result = run()
    missing = [line for line in result.stdout.splitlines() if line.endswith(": missing")]
    assert len(missing) == sum(bool(exercises_of(name)) for name in lesson_names()) - 1
    assert "03_forward.ipynb: missing" in result.stdout
    assert "Next: run `dlhelpers update`" in result.stdout
    assert result.exit_code == 1


OWN_EXERCISE = """
from dlhelpers.checking import Case, Exercise, register
def double(x): return 2 * x
register(Exercise(double, lambda rng: [Case((3.0,))], ("y",), ["Twice."]))
"""


def test_a_lesson_that_an_instructor_cut_and_extended_sets_its_own_exercises(tmp_path):
    path = lesson_in(tmp_path, "01_notation", "course")
    kept, *dropped = exercises_of("01_notation")
    notebook = nbformat.read(path, 4)
    notebook.cells = [c for c in notebook.cells if c.id.removeprefix("check_") not in dropped]
    for cell_id, source, kind in (
        ("relu", solution("relu"), "solution"),
        ("double", "def double(x): return 3 * x", "solution"),
        ("check_double", 'check("double").points(1)', "grade"),
        ("plain", "assert double(0) == 0", "grade"),
    ):
        marks = {"nbgrader": {"grade_id": cell_id, kind: True, "checksum": "as released"}}
        notebook.cells.append(nbformat.v4.new_code_cell(source, metadata=marks))
    nbformat.write(notebook, path)
    (tmp_path / "extra.py").write_text(OWN_EXERCISE)
    command = [sys.executable, "-m", "dlhelpers", "check", tmp_path]  # it registers an exercise
    printed = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert "01_notation.ipynb: 2 of 3 passed" in printed
    assert all(words in printed for words in (f"✓ {kept}", "✓ relu", "✗ double", "notebook: plain"))
    assert not any(words in printed for words in (*dropped, "extra.py", "update"))


def test_a_lesson_with_no_exercise_is_no_problem(tmp_path):
    notebook = nbformat.v4.new_notebook(metadata={"dlhelpers": {"lesson": "00_start"}})
    nbformat.write(notebook, path := tmp_path / "00_start.ipynb")
    assert (run(path).exit_code, run(path).stdout) == (0, f"{path} has no exercises.\n")
    lesson_in(tmp_path, "01_notation")
    assert (run(tmp_path).exit_code, "00_start" in run(tmp_path).output) == (0, False)


def test_checking_loads_numpy_alone():
    program = (
        "import sys; from dlhelpers import check, reference; assert check(reference.L_layer_model);"
        "print(*{'matplotlib', 'ipywidgets', 'nbgrader', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_the_lines_at_fault_are_in_the_json_and_in_the_message(tmp_path, monkeypatch):
    monkeypatch.delenv("DLHELPERS_FIND_LINES")
    wrong = "def relu(Z):\n    floor = 1\n    return np.maximum(floor, Z), Z"
    row = rows(write_notebook(tmp_path / "mine.ipynb", NUMPY, wrong))["relu"]
    assert row["lines"] == ["floor = 1"]
    assert "Look at line 2 of relu:" in row["message"]
