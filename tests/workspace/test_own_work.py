"""Whose code runs through mine, bring_in and the playground's lineup, and what is said of it."""

import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from dlhelpers import check, reference
from dlhelpers.checking.authorship import Authorship
from dlhelpers.checking.stand_ins import with_all_beneath
from dlhelpers.lessons import exercises_of
from dlhelpers.lessons.first_release import FIRST_EXERCISES
from dlhelpers.lessons.history import ever_set_in
from dlhelpers.workspace import Mine, aside, bring_in
from dlhelpers.workspace.saved import saved_lesson

from helpers.learner import define, solution, write_notebook

X = np.random.default_rng(0).normal(size=(3, 6))
Y = np.array([[0, 1, 1, 0, 1, 0]])
PARAMETERS = reference.initialize_parameters_he([3, 4, 1])
BRING = 'bring_in("03_forward", "04_backward")'
NEVER_CALLED = {"sigmoid_backward"}  # the sweep starts from dZ = AL - Y
UPHILL = solution("linear_backward").replace("dW = ", "dW = -")


def notebook(*cells, **variables):
    names = {"Mine": Mine, "bring_in": bring_in, "check": check, "reference": reference}
    return define("mine = Mine()", *cells, **names, **variables)


def blank(name):
    return f"def {name}(*args):\n    raise NotImplementedError"


def telling(name):
    """A right answer that says when it runs."""
    head, _, last = solution(name).rpartition("\n    return ")
    return f"{head}\n    print('ran:{name}')\n    return {last}"


def ran(capsys):
    return {word[4:] for word in capsys.readouterr().out.split() if word.startswith("ran:")}


def save(lesson, names=None, write=solution, **answers):
    cells = ["import numpy as np"]
    for name in ever_set_in(lesson) if names is None else names:
        cells += [answers.get(name) or write(name), f'check("{name}")']
    return write_notebook(f"{lesson}.ipynb", *cells)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("seed", range(8))
def test_exactly_the_passing_functions_run_and_the_cell_names_each_side(seed, capsys):
    names = sorted(with_all_beneath(["training_step"]))
    kinds = dict(zip(names, random.Random(seed).choices("rrbw", k=len(names)), strict=True))
    kinds["relu"], kinds["compute_cost"] = "r", "b"
    write = {"r": telling, "b": blank, "w": "def {0}(*args): print('ran:{0}')".format}
    mine = notebook(*(write[kind](name) for name, kind in kinds.items()))["mine"]

    step = mine.training_step
    own, _, replaced = capsys.readouterr().out.partition("The reference stands in")
    parameters, cost = step(X, Y, PARAMETERS, 0.1)

    right = {name for name in names if kinds[name] == "r"}
    assert ran(capsys) == right - NEVER_CALLED
    for said, expected in ((own, right), (replaced, set(names) - right)):
        assert set(said.replace(",", " ").replace(".", " ").split()) & set(names) == expected
    np.testing.assert_equal((parameters, cost), reference.training_step(X, Y, PARAMETERS, 0.1))


def test_with_nothing_to_link_mine_gives_the_very_function(capsys):
    namespace = notebook(solution("relu"))
    assert namespace["mine"].relu is namespace["relu"]
    assert capsys.readouterr().out == ""
    assert namespace["mine"].compute_cost is reference.compute_cost


@pytest.mark.parametrize("cells", [[], [blank("compute_cost"), blank("activate")]])
def test_a_stand_in_raises_the_references_errors(cells):
    mine = notebook(*cells, solution("mixed_forward"), solution("relu"))["mine"]
    with pytest.raises(ValueError, match="shape"):
        mine.compute_cost(np.full((6, 1), 0.5), Y)
    with pytest.raises(ValueError, match="ReLU"):
        mine.activate(X, "ReLU")
    with pytest.raises(ValueError, match="ReLU"):
        mine.mixed_forward(X, PARAMETERS, ["ReLU", "sigmoid"])


def test_a_stand_in_never_stops_an_answer_that_passed_with_it():
    flat_bias = """
        def linear_activation_forward(A_prev, W, b, activation):
            Z = linear_forward(A_prev, W, 0)[0] + b
            A, cache = relu(Z) if activation == "relu" else sigmoid(Z)
            return A, ((A_prev, W, b), cache)
    """
    namespace = notebook(flat_bias)
    assert check(namespace["linear_activation_forward"])
    args = X, PARAMETERS["W1"], PARAMETERS["b1"], "relu"
    np.testing.assert_equal(
        namespace["mine"].linear_activation_forward(*args),
        reference.linear_activation_forward(*args),
    )


@pytest.mark.parametrize(
    "cell",
    [
        "def relu(Z): return mine.relu(Z)",
        "def relu(Z): return reference.relu(Z)",
        "from dlhelpers.reference import relu",
        "from dlhelpers.reference import *",
        "from dlhelpers.reference.activations import relu as theirs\nrelu = lambda Z: theirs(Z)",
        "relu = mine.relu",
    ],
)
def test_an_answer_that_is_the_reference_is_told_that_it_earns_nothing(cell):
    result = notebook(cell, 'result = check("relu")')["result"]
    assert (result.status, result.score, result.mistake) == ("failed", 0.0, "uses-reference")
    assert "earns nothing" in result.message


def test_the_reference_itself_passes_and_may_be_an_answers_helper():
    assert check(reference.relu)
    layer = solution("linear_activation_forward").replace("= relu(", "= mine.relu(")
    assert check(notebook(layer)["linear_activation_forward"])


def test_a_helper_that_the_notebook_imports_from_the_reference_is_no_stand_in(capsys):
    cells = ["from dlhelpers.reference import relu, sigmoid, softmax", solution("activate")]
    assert notebook(*cells)["mine"].activate
    assert capsys.readouterr().out == ""
    write_notebook("03_forward.ipynb", "import numpy as np", *cells, 'check("activate")')
    mine = notebook('bring_in("03_forward")')["mine"]
    capsys.readouterr()
    assert mine.activate
    assert "softmax" not in capsys.readouterr().out


def test_an_earlier_lessons_helper_that_was_not_brought_in_is_a_stand_in(capsys):
    save("05_training", ["predict"])
    assert notebook('bring_in("05_training")')["mine"].predict
    assert "L_model_forward" in capsys.readouterr().out.rpartition("reference stands in")[2]


def test_saved_answers_run_beneath_a_stand_in(capsys):
    save("03_forward", write=telling)
    save("04_backward", write=telling, linear_backward=UPHILL)
    namespace = notebook(BRING, blank("training_step"))
    said = capsys.readouterr().out
    assert "Using your saved answers from 03_forward." in said
    assert "stands in for your linear_backward (not passing yet)" in said
    namespace["mine"].training_step(X, Y, PARAMETERS, 0.1)
    theirs = with_all_beneath(["L_model_forward", "compute_cost", "L_model_backward"])
    assert ran(capsys) == theirs - {"linear_backward"} - NEVER_CALLED
    assert eval('check("linear_backward")', namespace).status == "failed"
    assert "stands in for your linear_backward" in check(namespace["linear_backward"]).message


def test_a_verdict_rests_on_one_notebook_as_it_does_in_grading():
    in_place = """
        def update_parameters(parameters, grads, rate):
            for name in parameters:
                parameters[name] -= rate * grads["d" + name]
            return parameters
    """
    save("05_training", ["update_parameters"], update_parameters=in_place)
    discards = solution("train_epoch").replace("parameters = update_", "update_")
    result = check(notebook('bring_in("05_training")', discards)["train_epoch"])
    assert result.status == "failed"
    assert "it ran on the reference's update_parameters" in result.message


def test_the_playground_gets_wrong_functions_as_written_until_they_are_mended():
    save("04_backward", linear_backward=UPHILL, relu_backward=blank("relu_backward"))
    namespace = notebook(BRING)
    AL, caches = reference.L_model_forward(X, PARAMETERS)
    right = reference.L_model_backward(AL, Y, caches)["dW1"]

    work = Authorship(namespace)
    lineup = work.as_written("L_model_backward")
    np.testing.assert_allclose(lineup.functions["L_model_backward"](AL, Y, caches)["dW1"], -right)
    assert lineup.own["linear_backward"].lesson == "04_backward"
    assert set(lineup.stood_in) == {"relu_backward", "sigmoid"}
    assert [result.exercise for result in work.failing(lineup)] == ["linear_backward"]

    assert work.is_current()
    exec(solution("linear_backward"), namespace)
    assert not work.is_current()
    mended = Authorship(namespace).as_written("L_model_backward").functions["L_model_backward"]
    np.testing.assert_allclose(mended(AL, Y, caches)["dW1"], right)


def test_a_crash_is_placed_in_the_saved_lesson():
    save("03_forward", relu="def relu(Z):\n    return Z.nothing, Z")
    lineup = Authorship(notebook(BRING)).as_written("L_model_forward")
    with pytest.raises(AttributeError) as caught:
        lineup.functions["L_model_forward"](X, PARAMETERS)
    crash = lineup.describe_crash(caught.value)
    assert (crash.place, crash.line) == ("line 2 of relu", "return Z.nothing, Z")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda: save("04_backward", write=blank), "04_backward has no saved answers"),
        (lambda: shutil.move("04_backward.ipynb", "mine.ipynb"), "If you renamed it"),
        (lambda: Path("04_backward.ipynb").write_text(""), "04_backward.ipynb is empty"),
        (
            lambda: save("04_backward", relu_backward="def relu_backward(dA, Z)\n    return dA"),
            "relu_backward (Python can't run its cell: ",
        ),
        (
            lambda: save("04_backward", relu_backward=blank("relu_backward")),
            "relu_backward (blank, or not saved)",
        ),
    ],
)
def test_bring_in_says_what_it_did_not_use_and_why(damage, words, capsys):
    save("03_forward")
    save("04_backward")
    damage()
    namespace = notebook(BRING)
    first, second, advice = capsys.readouterr().out.splitlines()
    assert first == "Using your saved answers from 03_forward."
    assert words in second
    assert "save it" in advice
    assert namespace.keys() >= set(FIRST_EXERCISES["04_backward"])


def test_bring_in_mentions_only_what_this_lesson_runs(capsys):
    save("03_forward", relu=blank("relu"), mixed_forward=blank("mixed_forward"))
    write_notebook("05_training.ipynb", 'bring_in("03_forward")', 'check("predict")')
    assert "mixed_forward" in notebook('bring_in("03_forward")')
    said = capsys.readouterr().out
    assert "relu (blank" in said and "L_model_forward" in said
    assert "mixed_forward" not in said and "compute_cost" not in said


def test_bring_in_does_not_ask_for_an_exercise_that_has_moved_to_this_lesson(capsys):
    save("08_capstone", exercises_of("08_capstone"))
    notebook('bring_in("08_capstone")')
    assert capsys.readouterr().out == "Using your saved answers from 08_capstone.\n"


def test_an_answer_is_found_in_whichever_lesson_sets_it(capsys):
    save("03_forward", ["sigmoid"])
    save("06_depth_vs_width", ["relu"], write=telling)
    write_notebook("07_hyperparameters.ipynb", telling("linear_forward"))  # not set there
    namespace = notebook('bring_in("03_forward")')
    assert "Using your saved answers from 06_depth_vs_width." in capsys.readouterr().out
    namespace["L_model_forward"](X, PARAMETERS)
    assert ran(capsys) == {"relu"}


@pytest.mark.parametrize("lesson", FIRST_EXERCISES)
def test_bring_in_defines_all_that_it_ever_did(lesson):
    namespace = notebook(f'bring_in("{lesson}")')
    assert all(callable(namespace[name]) for name in FIRST_EXERCISES[lesson])


@pytest.mark.parametrize("arguments", ['"3_forward"', '"03_forward.ipynb"', "3", "['a']", ""])
def test_a_wrong_name_gets_the_right_ones(arguments):
    with pytest.raises(ValueError, match=r"The names are: .* 03_forward, "):
        notebook(f"bring_in({arguments})")


def test_under_nbgrader_a_lesson_is_in_a_folder_beside_this_one(folder, monkeypatch):
    for name in ("03_forward", "04_backward"):
        (folder / name).mkdir()
    path = write_notebook(folder / "03_forward" / "03_forward.ipynb")
    monkeypatch.chdir(folder / "04_backward")
    assert saved_lesson("03_forward").samefile(path)
    assert saved_lesson("02_dimensions") is None


def test_in_a_notebook_one_line_of_a_cell_names_the_stand_ins(monkeypatch):
    outputs = {}

    def show(handle, content, raw):
        outputs[handle.display_id] = content

    monkeypatch.setattr(aside, "get_ipython", lambda: SimpleNamespace(kernel=True))
    monkeypatch.setattr(aside.DisplayHandle, "display", show)
    monkeypatch.setattr(aside.DisplayHandle, "update", show)
    mine = notebook(solution("sigmoid"), "def relu(Z): return Z, Z")["mine"]
    assert mine.one_hot and mine.L_model_forward
    (content,) = outputs.values()
    headline = "The reference stands in for relu, one_hot, L_model_forward and 2 more."
    assert f"<summary>{headline}</summary>Running on your sigmoid." in content["text/html"]
    assert "linear_activation_forward" in content["text/plain"]


def test_bring_in_names_the_blank_lessons_together(capsys):
    save("03_forward", write=blank)
    save("04_backward", write=blank)
    notebook(BRING)
    assert capsys.readouterr().out.startswith("03_forward and 04_backward have no saved answers")


def test_an_attempt_is_the_learners_function_or_nothing():
    namespace = notebook("def relu(Z): return Z, Z", blank("sigmoid"))
    attempts = [namespace["mine"].attempt(name) for name in ("relu", "sigmoid", "softmax")]
    assert attempts == [namespace["relu"], None, None]
