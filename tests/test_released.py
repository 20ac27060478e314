"""What users stored with each release must open whole. Run this file to add the current one."""

import json
import shutil
import tempfile
from pathlib import Path

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner

from dlhelpers import __version__, load_parameters, reference, save_parameters
from dlhelpers.classroom import create_course
from dlhelpers.cli import main
from dlhelpers.lessons.building import lesson_text

from helpers.learner import edit, solution
from helpers.lms import FILE, LATE, LESSON, SYSTEMS, Handin, Person, collect, enrol, rows_of
from helpers.students import gradebook, notebook, run, varied_answers

RELEASED = Path(__file__).with_name("released")
ANSWERS = {
    "relu": "def relu(Z):\n    return np.where(Z > 0, Z, 0.0), Z  # my own way",
    "sigmoid": "def sigmoid(Z):\n    return 1 / (1 + np.exp(Z)), Z",
    "written_forward": "Because the way back needs them. Voilà.",
}
OWN_CELL, COMMENT = "A note to myself.", "Say which of them, too."


@pytest.fixture(params=sorted(RELEASED.glob("[0-9]*")), ids=lambda path: path.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_there_is_one_for_this_version():
    assert (RELEASED / __version__).is_dir()


@pytest.mark.slow
def test_a_learners_folder(stored):
    path, runner = stored / "my-course" / FILE, CliRunner()
    for _ in range(2):  # as it is, and updated
        rows = json.loads(runner.invoke(main, ["check", str(path), "--json"]).stdout)
        statuses = {row["exercise"]: row["status"] for row in rows}
        assert (statuses["relu"], statuses["sigmoid"]) == ("passed", "failed")
        assert {*ANSWERS.values(), OWN_CELL} <= {c.source for c in nbformat.read(path, 4).cells}
        assert runner.invoke(main, ["update", str(path.parent)]).exit_code == 0
    parameters = load_parameters(path.with_name("network.npz"))
    assert parameters["W1"].tolist() == [[1, 2], [3, 4]]
    assert reference.predict(np.ones((2, 1)), parameters).tolist() == [[1]]


@pytest.mark.slow
def test_a_course(stored):
    course, exported = stored / "course", rows_of((stored / "export.csv").read_text("utf-8"))
    for afresh in (False, True):
        if afresh:
            assert "2 graded" in run("grade", course, LESSON, "--force").output
        rows = rows_of(run("export", course, LESSON).stdout)
        assert [row[: len(exported[0])] for row in rows] == exported
        run("feedback", course, LESSON)
        run("report", course, LESSON)
        page = (course / "feedback" / "s_01" / LESSON / f"{LESSON}.html").read_text("utf-8")
        assert COMMENT in page and "sigmoid</b>: " in page and "not right yet" in page


def store(folder):
    (path := folder / "my-course" / FILE).parent.mkdir(parents=True)
    path.write_text(lesson_text(LESSON, "learner"), "utf-8")
    edit(path, **ANSWERS)
    worked = nbformat.read(path, 4)
    worked.cells.insert(5, nbformat.v4.new_markdown_cell(OWN_CELL))
    nbformat.write(worked, path)
    arrays = {"W1": [[1, 2], [3, 4]], "b1": [[0], [0]], "W2": [[1, 1]], "b2": [[0]]}
    save_parameters(
        path.with_name("network.npz"), {k: np.array(v, float) for k, v in arrays.items()}
    )

    with tempfile.TemporaryDirectory() as temporary:
        create_course(course := Path(temporary, "course"), [LESSON], "Europe/Paris")
        lms, people = SYSTEMS["Blackboard"], [Person(1), Person(2), Person(3)]
        answers = ANSWERS, varied_answers(LESSON, 0) | {"relu": solution("relu")}
        texts = [nbformat.writes(notebook(course, LESSON, each)) for each in answers]
        enrol(course, lms, people)
        run("due", course, LESSON, "2027-01-31")
        run("due", course, LESSON, "2027-02-07", "--student", "s_01")
        collect(
            course,
            lms,
            people,
            [Handin(p, t, time=LATE) for p, t in zip(people, texts, strict=False)],
        )
        run("grade", course, LESSON)
        with gradebook(course) as book:
            book.find_grade("written_forward", LESSON, LESSON, "s_01").manual_score = 1.5
            book.find_comment("written_forward", LESSON, LESSON, "s_01").manual_comment = COMMENT
            book.db.commit()
        run("export", course, LESSON, "-o", folder / "export.csv")
        shutil.copytree(course, folder / "course", ignore=shutil.ignore_patterns(".lock"))


if __name__ == "__main__":
    store(RELEASED / __version__)
