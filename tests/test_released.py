"""What users stored with each release must open whole. Run this file to add the current one."""

import json
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner

from dlhelpers import (
    Predictor,
    __version__,
    data,
    load_model,
    load_parameters,
    reference,
    save_parameters,
    train,
)
from dlhelpers.classroom import create_course
from dlhelpers.cli import main
from dlhelpers.lessons.asking import questions_of
from dlhelpers.lessons.building import lesson_text
from dlhelpers.record import FILE_NAME, Help, Reply, SelfCheck, Standing, changing_record
from dlhelpers.widgets.questions.self_check import digest_of
from dlhelpers.workspace.lesson_state import saved_states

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
TOPIC, STANDING = "shapes", Standing(streak=2, time=1_800_000_000)


def learners_folders_with(name):
    folders = sorted(path.parent for path in RELEASED.glob(f"*/my-course/{name}"))
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.parent.name)


@pytest.fixture(params=sorted(RELEASED.glob("[0-9]*")), ids=lambda path: path.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_there_is_one_for_this_version():
    for name in ("course", f"my-course/{FILE}", f"my-course/{FILE_NAME}", "my-course/model.npz"):
        assert (RELEASED / __version__ / name).exists()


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


@learners_folders_with(FILE_NAME)
def test_a_learners_record(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "my-course"))
    states, record = saved_states()
    state = next(state for state in states if state.lesson == LESSON)
    assert not record.notice and record.topics == {TOPIC: STANDING}
    assert (state.exercises["relu"], state.exercises["sigmoid"]) == ("passed", "failed")
    assert state.predictions.count("failed") == 1
    assert (state.solutions_seen, state.written) == (("sigmoid",), "self-checked")


@learners_folders_with("model.npz")
def test_a_saved_model(folder):
    model, (X, _) = load_model(folder / "model.npz"), data.load_csv(folder / "rows.csv", "kind")
    predicted = json.loads((folder / "predicted.json").read_text("utf-8"))
    assert model.predict_csv(folder / "rows.csv") == predicted["classes"]
    np.testing.assert_allclose(model.probabilities(X), predicted["probabilities"], atol=1e-12)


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


def store_lesson(folder):
    path = folder / FILE
    path.write_text(lesson_text(LESSON, "learner"), "utf-8")
    edit(path, **ANSWERS)
    worked = nbformat.read(path, 4)
    worked.cells.insert(5, nbformat.v4.new_markdown_cell(OWN_CELL))
    nbformat.write(worked, path)
    arrays = {"W1": [[1, 2], [3, 4]], "b1": [[0], [0]], "W2": [[1, 1]], "b2": [[0]]}
    save_parameters(
        path.with_name("network.npz"), {k: np.array(v, float) for k, v in arrays.items()}
    )


def store_record(folder):
    with chdir(folder):
        with changing_record() as record:
            record.predictions[next(questions_of(LESSON)).id] = Reply("0", right=False)
            record.topics[TOPIC] = STANDING
            record.help["sigmoid"] = Help(hints=2, solution=True)
            digest = digest_of(ANSWERS["written_forward"])
            record.written["written_forward"] = SelfCheck(digest, ticked=[0], compared=True)
        saved_states()  # it adds the lesson's verdicts
    (folder / f".{FILE_NAME}.lock").unlink(missing_ok=True)


def store_model(folder):
    """Its table has categories, accents and decimal commas."""
    colours, kinds = ["rosé", "red", "white"], ["light", "full", "très sec"]
    rows = [f"{n // 4},{n % 4};{colours[n % 3]};{kinds[n // 8]}" for n in range(24)]
    (folder / "rows.csv").write_text("\n".join(["sugar;colour;kind", *rows, ""]), "utf-8")
    table = X, Y = data.load_csv(folder / "rows.csv", "kind")
    mean, spread = X.mean(axis=1, keepdims=True), X.std(axis=1, keepdims=True)
    network = train((X - mean) / spread, Y, [len(X), 5, 3], ["relu", "softmax"])
    model = Predictor(network, table, mean=mean, spread=spread)
    model.save(folder / "model.npz")
    predicted = {"classes": model.predict(X), "probabilities": model.probabilities(X).tolist()}
    (folder / "predicted.json").write_text(json.dumps(predicted), "utf-8")


def store_course(folder):
    with tempfile.TemporaryDirectory() as temporary:
        create_course(course := Path(temporary, "course"), [LESSON], "Europe/Paris")
        lms, people = SYSTEMS["Blackboard"], [Person(1), Person(2), Person(3)]
        answers = ANSWERS, varied_answers(LESSON, 0) | {"relu": solution("relu")}
        texts = [nbformat.writes(notebook(course, LESSON, each)) for each in answers]
        enrol(course, lms, people)
        run("due", course, LESSON, "2027-01-31")
        run("late", course, "--per-day", "10%", "--grace", "15m")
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
        sheet = Path(temporary, "marks.csv")
        sheet.write_text("id,question,points\ns_02,written_forward,2\ns_02,relu,0.5\n", "utf-8")
        run("marks", course, LESSON, "--import", sheet)
        run("export", course, LESSON, "-o", folder / "export.csv")
        shutil.copytree(course, folder / "course", ignore=shutil.ignore_patterns(".lock"))


if __name__ == "__main__":
    (own := RELEASED / __version__ / "my-course").mkdir(parents=True)
    store_lesson(own)
    store_record(own)
    store_model(own)
    store_course(own.parent)
