"""A class of 30, from each kind of archive to the grades that go back."""

import zipfile

import nbformat
import numpy as np
import pytest

from dlhelpers import check, reference
from dlhelpers.lessons import exercises_of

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
from helpers.students import gradebook, notebook, run, varied_answers

PEOPLE = [Person(n) for n in range(31)]
DAMAGED, ABSENT = PEOPLE[29:]
NAMES = {3: "Copy of forward (1).ipynb", 11: "my answers.ipynb"}


def deserved(answers, worth):
    """Each answer is checked here, on its own, with the reference for its helpers."""
    total = 0
    for name, code in answers.items():
        exec(code, namespace := {"np": np} | vars(reference))
        total += worth[f"check_{name}"] * check(namespace[name], name).score
    return total


@pytest.mark.parametrize("system", SYSTEMS)
def test_from_the_archive_to_the_grades(system, new_course):
    course, lms = new_course(), SYSTEMS[system]
    answers = {p: varied_answers(LESSON, f"{system} {p.number}") for p in PEOPLE[:29]}
    handins = [Handin(DAMAGED, '{"cells": [')]
    for p, code in answers.items():
        text = nbformat.writes(notebook(course, LESSON, code))
        time = ON_TIME if p.number % 9 else LATE
        handins.append(Handin(p, text, NAMES.get(p.number, FILE), time))

    enrol(course, lms, PEOPLE)
    run("due", course, LESSON, "2027-01-31")
    assert "30 new" in collect(course, lms, PEOPLE, handins).output
    run("grade", course, LESSON)
    run("feedback", course, LESSON)
    run("report", course, LESSON)
    options = ["--out-of", lms.maximum] if system == "plain" else []
    export = run("export", course, LESSON, "--into", sheet := course.parent / "sheet.csv", *options)

    with gradebook(course) as book:
        worth = {c.name: c.max_score for c in book.find_notebook(LESSON, LESSON).grade_cells}
    assert len(worth) == len(exercises_of(LESSON)) + 1
    before, after = rows_of(sheet.read_text("utf-8")), rows_of(export.stdout)
    for p, old, new in zip(PEOPLE, before[lms.first_row :], after[lms.first_row :], strict=True):
        if p in answers:
            share = deserved(answers[p], worth) / sum(worth.values())
            assert float(new[lms.column]) == pytest.approx(share * lms.maximum, abs=0.1), p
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
    assert len(pages) == 29
    if system in ("Canvas", "Moodle"):  # they take a file back by the start of its name
        start = next(iter(lms.files([handins[2]]))).removesuffix(FILE).replace("/", "_")
        assert f"{start}{LESSON}_feedback.html" in pages
