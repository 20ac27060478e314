"""A class, from each kind of archive to the grades that go back."""

import random
import zipfile

import nbformat
import pytest

from dlhelpers.lessons import exercises_of

from helpers.learner import solution
from helpers.lms import (
    FILE,
    LATE,
    LESSON,
    ON_TIME,
    SYSTEMS,
    Handin,
    Person,
    collect,
    enrol,
    rows_of,
)
from helpers.students import notebook, run

pytestmark = pytest.mark.slow
PEOPLE = [Person(n) for n in range(14)]
DAMAGED, ABSENT = PEOPLE[-2:]
NAMES = {3: "Copy of forward (1).ipynb", 11: "my answers.ipynb"}


# Wrong answers, and the share that docs/checker.md promises for each.
WRONG = {
    "relu": ("def relu(Z): return np.maximum(0, Z), -Z", 1 / 2),  # A without the cache
    "sigmoid": ("def sigmoid(Z): return 1 / (1 + np.exp(Z)), Z", 0),  # only the cache
    "linear_forward": ("def linear_forward(A, W, b): return W @ A + b, (b, W, A)", 1 / 2),
    "compute_cost": ("def compute_cost(AL, Y): return np.mean((AL - Y) ** 2)", 0),
}


def work(seed):
    """For each exercise that was not left blank, an answer and the share that it deserves."""
    rng, answers = random.Random(seed), {}
    for name in exercises_of(LESSON):
        (kind,) = rng.choices(["right", "wrong", "blank"], [6, 3, 1])
        if kind == "right":
            answers[name] = solution(name), 1
        elif kind == "wrong":
            answers[name] = WRONG.get(name, (f"def {name}(*args): return 1 / 0", 0))
    return answers


@pytest.mark.parametrize("system", SYSTEMS)
def test_from_the_archive_to_the_grades(system, new_course):
    course, lms = new_course(), SYSTEMS[system]
    answers = {p: work(f"{system} {p.number}") for p in PEOPLE[:-2]}
    handins = [Handin(DAMAGED, '{"cells": [')]
    for p, theirs in answers.items():
        code = {name: source for name, (source, _) in theirs.items()}
        text = nbformat.writes(notebook(course, LESSON, code))
        time = ON_TIME if p.number % 9 else LATE
        handins.append(Handin(p, text, NAMES.get(p.number, FILE), time))

    enrol(course, lms, PEOPLE)
    run("due", course, LESSON, "2027-01-31")
    assert f"{len(handins)} new" in collect(course, lms, PEOPLE, handins).output
    run("grade", course, LESSON)
    run("feedback", course, LESSON)
    run("report", course, LESSON)
    options = ["--out-of", lms.maximum] if system == "plain" else []
    export = run("export", course, LESSON, "--into", sheet := course.parent / "sheet.csv", *options)

    marks = (cell.metadata.get("nbgrader", {}) for cell in notebook(course, LESSON, {}).cells)
    worth = {m["grade_id"]: m["points"] for m in marks if "points" in m}
    before, after = rows_of(sheet.read_text("utf-8")), rows_of(export.stdout)
    for p, old, new in zip(PEOPLE, before[lms.first_row :], after[lms.first_row :], strict=True):
        if p in answers:
            deserved = sum(worth[f"check_{n}"] * part for n, (_, part) in answers[p].items())
            share = deserved / sum(worth.values())
            assert float(new[lms.column]) == pytest.approx(share * lms.maximum, abs=0.01), p
            new[lms.column] = old[lms.column]
    assert after == before
    assert f"{lms.id(DAMAGED)}: " in export.stderr

    header, *rows = rows_of(run("export", course, LESSON).stdout)
    table = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert len({row["score"] for row in table.values()}) > 5
    for p, status in ((DAMAGED, "not graded"), (ABSENT, "missing")):
        assert (table[lms.id(p)]["score"], table[lms.id(p)]["status"]) == ("", status)
    late = {lms.id(h.who) for h in handins if h.late and system != "plain"}
    assert {student for student, row in table.items() if row["late"]} == late

    pages = zipfile.ZipFile(course / "reports" / f"{LESSON}_feedback.zip").namelist()
    assert len(pages) == len(answers)
    if system in ("Canvas", "Moodle"):  # they take a file back by the start of its name
        start = next(iter(lms.files([handins[2]]))).removesuffix(FILE).replace("/", "_")
        assert f"{start}{LESSON}_feedback.html" in pages
