"""What the loader runs, what it leaves out, and what it leaves alone."""

import builtins
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dlhelpers.checking import guards
from dlhelpers.documents import Document, load_answers
from dlhelpers.documents.attempts import attempts_in, may_answer
from dlhelpers.documents.planning import Plan
from dlhelpers.documents.statements import statements
from dlhelpers.lessons import exercises_of, lesson_names
from dlhelpers.lessons.building import build_lesson

CHECK = 'check("relu")'
READS_TABLE = ("TABLE = []", "def relu(Z): return TABLE")


def document(*cells, folder=Path()):
    return Document(folder / "lesson.ipynb", cells)


def relu(*cells, folder=Path(), **options):
    return load_answers(document(*cells, folder=folder), **options).namespace["relu"](0)


def test_each_answer_is_taken_where_its_check_stands():
    first = ("N = 1", "def relu(Z): return N", CHECK)
    second = ("N += 1", "def sigmoid(Z): return N", 'check("sigmoid").points(2)', "N = 3")
    namespace = load_answers(document(*first, *second)).namespace
    assert (namespace["relu"](0), namespace["sigmoid"](0)) == (1, 2)


def test_a_check_inside_the_answers_cell_is_not_the_last_word():
    assert relu("N = 1\ndef relu(Z): return N\ncheck(relu)", "N = 2", CHECK, "N = 3") == 2


def test_a_def_below_the_check_is_the_last_attempt():
    answers = load_answers(document("def relu(Z): return 1", CHECK, "def relu(Z): return 2"))
    assert (answers.namespace["relu"](0), answers.unchecked) == (2, {"relu"})


def test_a_name_that_is_only_defined_further_down_is_supplied():
    assert relu("def relu(Z): return helper()", CHECK, "def helper(): return N", "N = 4") == 4


def test_a_helper_that_is_blank_above_and_written_further_down_is_supplied():
    blank = "def sigmoid(Z): raise NotImplementedError()"
    assert relu(blank, "def relu(Z): return sigmoid(Z)", CHECK, "def sigmoid(Z): return 5") == 5


def test_a_table_that_is_kept_on_the_function_itself():
    assert relu("def relu(Z): return relu.table", "relu.table = []", "relu.table.append(1)") == [1]


@pytest.mark.parametrize(
    "cell",
    [
        "N = " + "1 + " * 2000 + "1",
        "%time pass\nN = " + "1 + " * 900 + "1",
        "N = '\0'",
        "%%",
        "%run",
    ],
    ids=["a long sum", "a long sum and a magic", "a null", "no magic", "nothing to run"],
)
def test_an_absurd_cell_spoils_no_answer(cell):
    assert relu("N = 1", cell, "def relu(Z): return bool(N)", CHECK)


def test_a_star_import_below_the_check_changes_nothing():
    assert relu("def relu(Z): return pow(2, 3, 5)", CHECK, "from math import *") == 3


@pytest.mark.parametrize(
    "training",
    [
        "TABLE += [L_layer_model()]",
        "for _ in range(9): TABLE.append(mine.training_step())",
        "def go(): return L_layer_model()\nTABLE.append(go())",
        "%%time\nTABLE.append(train())",
    ],
)
def test_training_is_not_run(training):
    ran = []
    given = dict.fromkeys(["L_layer_model", "training_step", "train"], lambda: ran.append(1))
    given["mine"] = type("Mine", (), given)
    assert relu(*READS_TABLE, training, CHECK, given=given) == []
    assert not ran


@pytest.mark.parametrize("name", ["update_parameters", "train_epoch", "stop_early"])
def test_an_exercise_trains_if_it_says_so_or_its_solution_calls_one_that_does(name):
    cells = [*READS_TABLE, f"TABLE.append({name}())", "TABLE.append(sigmoid())", CHECK]
    assert relu(*cells, given={name: lambda: "trained", "sigmoid": lambda: "ran"}) == ["ran"]


def test_what_no_answer_can_reach_is_not_run():
    ran = []
    relu(
        "def relu(Z): return Z",
        "note()",
        "x = note()",
        CHECK,
        given={"note": lambda: ran.append(1)},
    )
    assert not ran


@pytest.mark.parametrize("threads", [True, False])
def test_an_endless_loop_is_cut_short(monkeypatch, threads):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(guards, "SECONDS_PER_CALL", 0.2)
    if not threads:
        monkeypatch.setattr(threading.Thread, "start", refuse)
    assert relu(*READS_TABLE, "while TABLE is not None:\n    n = 1", "TABLE.append(1)") == [1]


@pytest.mark.parametrize(
    "line",
    [
        "open('notes.txt', 'w').write(str(TABLE))",
        "Path('notes.txt').write_text(str(TABLE))",
        "np.savetxt('notes.txt', TABLE)",
        "TABLE or os.remove('notes.txt')",
        "TABLE or os.rename('notes.txt', 'other.txt')",
        "TABLE or os.system('echo > other.txt')",
        "TABLE += !echo > other.txt",
        "TABLE or os.chdir('..')",
        "TABLE or exit()",
        "TABLE or input()",
        "sys.path.insert(0, 'elsewhere')",
        "print(TABLE); display(TABLE)",
        "%%writefile notes.txt\nnew",
        "%%bash\necho > other.txt",
    ],
)
def test_loading_has_no_side_effects(tmp_path, monkeypatch, capsys, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    path = list(sys.path)
    imports = "import os, sys, numpy as np\nfrom pathlib import Path"
    assert relu(imports, *READS_TABLE, "TABLE or open('notes.txt').close()", line, CHECK) == []
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"notes.txt": "mine"}
    assert (Path.cwd(), sys.path, capsys.readouterr().out) == (tmp_path, path, "")
    (tmp_path / "afterwards.txt").write_text("allowed again")


def test_a_written_module_comes_from_its_cell_and_the_file_is_left_alone(tmp_path):
    (tmp_path / "my_tools.py").write_text("N = 'edited since'")
    cells = ("%%writefile my_tools.py\nN = 1", "from my_tools import N", "def relu(Z): return N")
    assert relu(*cells, folder=tmp_path) == 1
    assert (tmp_path / "my_tools.py").read_text() == "N = 'edited since'"
    assert "my_tools" not in sys.modules


def test_a_module_that_is_written_again_and_reloaded(tmp_path):
    first = ("%%writefile my_tools.py\nN = 1", "import importlib, my_tools")
    second = ("%%writefile my_tools.py\nN = 2", "importlib.reload(my_tools)")
    assert relu(*first, *second, "def relu(Z): return my_tools.N", folder=tmp_path) == 2


def test_the_courses_questions_and_pictures_do_nothing(capsys):
    imports = "from dlhelpers import ask, check, plots, progress, review, widgets"
    shown = (
        "TABLE += [ask('rates'), progress(), review(), plots.costs(TABLE), widgets.playground()]"
    )
    table = relu(imports, *READS_TABLE, shown, CHECK)
    assert [type(item).__name__ for item in table] == ["Silent"] * 5
    assert capsys.readouterr().out == ""


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [name for name in lesson_names() if exercises_of(name)])
def test_a_solved_lesson_takes_one_run_and_none_of_its_demonstrations(lesson):
    cells = [cell for cell in build_lesson(lesson, "solved").cells if cell.cell_type == "code"]
    whole = document(*(cell.source for cell in cells))
    plan = Plan(statements(whole), {"mine", *vars(builtins)})
    (run,) = plan.runs()
    assert set(run.exercises) >= set(exercises_of(lesson))
    demos = [f"code cell {n}>" for n, cell in enumerate(cells, 1) if cell.metadata.get("tags")]
    assert not [p for p in run.positions if plan.items[p].filename.endswith(tuple(demos))]


def test_an_answer_that_is_no_def_is_still_looked_for():
    made = document(
        "relu = make()", "from tools import sigmoid", "def predict(): raise NotImplementedError"
    )
    assert (attempts_in(made), may_answer(made)) == (set(), {"relu", "sigmoid"})
    assert "relu" in may_answer(document("%run answers.py"))


LINES = [
    "a = [1]",
    "b = [2]",
    "b = a",
    "c = [a, b]",
    "a.append(3)",
    "b += [4]",
    "c[0].append(5)",
    "c[1] = a",
    "n = len(a)",
    "n += 1",
    "del n\nn = 5",
    "a, b = b, a",
    "for a in c: a.append(n)",
    "[item.append(6) for item in c]",
    "def f(): b.append(n)",
    "def f():\n    global a\n    a = [7]",
    "def f(into=a): into.append(8)",
    "f()",
    "g = f",
    "g()",
    "g = lambda: c[0].append(9)",
    "class K:\n    held = b",
    "K.held.append(10)",
    "c.append(b)",
    "c[-1].append(11)",
    "if (n := len(b)) > 1: a = [n]",
]
PROGRAMS = st.lists(st.sampled_from(LINES), max_size=14)


@pytest.mark.slow
@given(PROGRAMS, PROGRAMS, st.sampled_from("abcn"))
def test_an_answer_sees_what_it_would_if_every_statement_were_run(above, below, name):
    start = ["a = []", "b = []", "c = [[], []]", "n = 0", "f = g = list", "class K: held = []"]
    cells = [*start, *above, f"def relu(Z): return repr({name})"]
    namespace = {}
    exec("\n".join(cells), namespace)
    assert relu(*cells, CHECK, *below) == namespace["relu"](0)
