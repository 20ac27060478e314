"""nbgrader's Validate button tells the truth, also for notebooks that were handed out earlier."""

import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from dlhelpers import check, reference

from helpers.lab import CHROMIUM, NO_CHROMIUM, Lab, browser_page, jupyter_server
from helpers.learner import define, edit, solution

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
EDITIONS = {
    "learners": RELEASED / "my-course" / "03_forward.ipynb",
    "released": RELEASED / "course" / "release" / "03_forward" / "03_forward.ipynb",
}
CELLS = ("setup", "sigmoid", "relu", "compute_cost")
WRONG_RELU = "def relu(Z): return np.max(Z, 0), Z"
BLANK_COST = "def compute_cost(AL, Y): raise NotImplementedError"


@pytest.mark.parametrize("execution", ["validate", "autograde", ""])
def test_only_validate_hears_of_a_failure_on_stderr(execution, monkeypatch, capsys):
    monkeypatch.setenv("NBGRADER_EXECUTION", execution)
    assert check(reference.relu)
    assert capsys.readouterr().err == ""
    result = check(define(WRONG_RELU)["relu"])
    expected = result.message.split() if execution == "validate" else []
    assert capsys.readouterr().err.split() == expected


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_pressing_validate_names_the_failing_exercises_in_each_edition(tmp_path, monkeypatch):
    folder = tmp_path / "lessons"
    folder.mkdir()
    for edition, path in EDITIONS.items():
        notebook, copy = nbformat.read(path, 4), folder / f"{edition}.ipynb"
        notebook.cells = [c for c in notebook.cells if c.id.removeprefix("check_") in CELLS]
        nbformat.write(notebook, copy)
        edit(copy, sigmoid=solution("sigmoid"), relu=WRONG_RELU, compute_cost=BLANK_COST)
    monkeypatch.chdir(folder)
    command = [sys.executable, "-m", "jupyterlab"]
    with jupyter_server(command, tmp_path) as address, browser_page() as page:
        for edition in EDITIONS:
            page.goto(address(f"lab/tree/{edition}.ipynb") + "&reset")
            Lab(page, address).notebook.get_by_text("Validate", exact=True).click()
            dialog = page.locator(".jp-Dialog")
            expect(dialog).to_contain_text("compute_cost: not written yet")
            expect(dialog).to_contain_text("✗ relu: ")
            expect(dialog).to_contain_text("np.max")
            for untrue in ("Success", "Partial credit", 'check("sigmoid")'):
                expect(dialog).not_to_contain_text(untrue)
