import subprocess
import sys

import nbclient
import nbformat
import pytest

from dlhelpers import data, train
from dlhelpers.engine import progress

LONG_RUN = """
from dlhelpers import data, sweep, train
from dlhelpers.engine import progress

progress.PATIENCE = 0
train(*data.moons(), [2, 1])
table = sweep(*data.circles(), seeds=40, layer_dims=[2, 8, 8, 8, 1], num_iterations=5)
"""


def test_only_a_long_run_shows_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 3600)
    train(*data.moons(60), [2, 1])
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "PATIENCE", 0)
    train(*data.moons(60), [2, 1])
    assert "/1000" in capsys.readouterr().err


@pytest.mark.slow
def test_a_long_run_needs_no_thread_and_no_process():
    restrictions = """
import sys, threading

def refuse(thread):
    raise RuntimeError("can't start new thread")

threading.Thread.start = refuse
sys.modules.update(subprocess=None, multiprocessing=None)
"""
    command = [sys.executable, "-W", "error", "-c", restrictions + LONG_RUN]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.slow
def test_a_finished_bar_leaves_nothing_in_a_saved_notebook():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(LONG_RUN)])
    nbclient.execute(notebook)
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{"text/plain": ""}] * 2
    assert "widgets" not in notebook.metadata
