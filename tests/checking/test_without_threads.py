"""What a lesson calls works where no thread or process can be started, as in a browser."""

import subprocess
import sys

import pytest

from dlhelpers.lessons.building import add_missing_lessons

LESSON = """
import _thread, builtins, sys, threading

def refuse(*args, **kwargs):
    raise RuntimeError("can't start new thread")

threading.Thread.start = _thread.start_new_thread = refuse
ours, real_import = set(), builtins.__import__

def noting_import(name, globals=None, *args, **kwargs):
    if (globals or {}).get("__name__", "").startswith("dlhelpers"):
        ours.add(name.partition(".")[0])
    return real_import(name, globals, *args, **kwargs)

builtins.__import__ = noting_import

import numpy as np
from dlhelpers import check, data, sweep, train, widgets
from dlhelpers.checking import guards
from dlhelpers.workspace import Mine, bring_in

mine = Mine()
bring_in("03_forward")
assert check("L_model_forward")
X = np.random.default_rng(0).normal(size=(2, 40))
Y = (X[:1] > 0).astype(int)
assert len(mine.L_layer_model(X, Y, [2, 3, 1], 0.1, 5)[1]) == 5
assert train(X, Y, [2, 3, 1], num_iterations=5).parameters["W1"].shape == (3, 2)
assert len(sweep(X, Y, {"learning_rate": [0.1, 1]}, layer_dims=[2, 3, 1], num_iterations=5)) == 2
widgets.network_explorer()

def relu(Z):
    return mine.relu(Z)

assert check("relu").mistake == "uses-reference"

def relu(Z):
    while True:
        pass

guards.SECONDS_PER_CALL = 0.2
assert check("relu").mistake == "endless-loop"
assert "numpy" in ours
assert not ours & {"psutil", "nbgrader", "jupyterlab", "subprocess", "multiprocessing"}, ours
assert not sys.modules.keys() & {"nbgrader", "jupyterlab"}
"""


@pytest.mark.slow
def test_a_lesson_runs_with_no_thread_and_none_of_the_graders_libraries(tmp_path):
    add_missing_lessons(tmp_path, "solved")
    command = [sys.executable, "-c", LESSON]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert run.returncode == 0, run.stderr
    assert "Using your saved answers from 03_forward." in run.stdout
