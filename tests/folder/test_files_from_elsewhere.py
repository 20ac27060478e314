"""Scripts that were written for another course, or for another Python."""

import json

import pytest

from dlhelpers.checking import EXERCISES
from dlhelpers.checking.assessment import Assessor
from dlhelpers.documents import exercises_in, load_answers, read_document
from dlhelpers.exercises.other_courses import EVERYDAY_NAMES, SHARED_EXERCISES
from dlhelpers.folder.namesakes import namesakes
from dlhelpers.folder.progress import measure_progress

RELU = "def relu(Z): return np.maximum(Z, 0), Z\n"
ON_ROWS = "def softmax(x): return np.exp(x) / np.exp(x).sum(axis=-1, keepdims=True)\n"
OF_ONE_NUMBER = "def gradient_check(x, theta, epsilon=1e-7): return abs(x * theta - epsilon)\n"


def script(folder, text):
    path = folder / "mine.py"
    path.write_text(f"import numpy as np\n{text}", encoding="utf-8")
    return path


def test_the_names_are_exercises():
    assert EXERCISES.keys() >= EVERYDAY_NAMES | SHARED_EXERCISES


@pytest.mark.parametrize(
    ("text", "unrelated"),
    [
        (RELU + ON_ROWS + OF_ONE_NUMBER, ["softmax", "gradient_check"]),
        ("def gradient_check(f, x): return 0", ["gradient_check"]),
        (ON_ROWS, []),
        (RELU + ON_ROWS.replace("-1", "0"), []),
        (RELU + "def softmax(Z): return Z", []),
        (RELU + ON_ROWS + "check('softmax')", []),
        (ON_ROWS + "def multiclass_cost(AL, Y): return 0", []),
        (RELU + "def sigmoid(x): return x", []),
    ],
)
def test_a_function_that_only_shares_a_name_is_told_from_an_attempt(tmp_path, text, unrelated):
    document = read_document(script(tmp_path, text))
    namespace = load_answers(document).namespace
    results = [Assessor().assess(namespace[n], EXERCISES[n]).result for n in exercises_in(document)]
    assert namesakes(document, results) == unrelated


@pytest.mark.parametrize(
    "line", ['print "Z is", Z', "if Z.size: print Z", 'raise ValueError, "no"', "ok = Z <> 0"]
)
def test_python_2_is_named(tmp_path, line):
    answers = load_answers(read_document(script(tmp_path, f"def relu(Z):\n    {line}\n")))
    assert "Python 2" in answers.broken["relu"].reason


@pytest.mark.parametrize("line", ["print (Z", 'print("<>"', "return Z +"])
def test_other_syntax_errors_are_not_python_2(tmp_path, line):
    answers = load_answers(read_document(script(tmp_path, f"def relu(Z):\n    {line}\n")))
    assert "Python 2" not in answers.broken["relu"].reason


@pytest.mark.slow
def test_the_command_names_failed_imports_and_sets_namesakes_aside(tmp_path):
    text = """
from absent_types import Grid
import absent_maths as am
def relu(Z: Grid): return np.maximum(Z, 0), Z
def sigmoid(Z): return am.logistic(Z), Z
"""
    progress = measure_progress([script(tmp_path, text + ON_ROWS)])
    messages = {row["exercise"]: row["message"] for row in json.loads(progress.as_json())}
    assert list(messages) == ["relu", "sigmoid"]
    assert "it needs Grid, whose import failed" in messages["relu"]
    assert "from absent_types import Grid" in messages["relu"]
    assert "The import of am failed" in messages["sigmoid"]
    assert "its softmax seems to share only its name" in progress.as_text()
