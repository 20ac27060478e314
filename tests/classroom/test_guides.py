"""The guides' commands, followed to the letter in an empty folder."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

import nbformat
import pytest

from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import add_missing_lessons

from helpers.learner import edit
from helpers.lms import LATE, LESSON, SYSTEMS, Handin, Person, as_csv, rows_of, write, zipped
from helpers.students import earned, gradebook, solutions, submit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="The guides are written for sh"),
]
DOCS = Path(__file__).parents[2] / "docs"
OWN = "02_dimensions"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def shell(commands, folder, status=0):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "capture_output": True}
    done = subprocess.run(["sh", "-ec", commands], text=True, **options)
    assert done.returncode == status, done.stderr
    return done.stdout


def test_the_learners_guide(tmp_path):
    check, update, solve = blocks("learners.md", "sh")
    add_missing_lessons(tmp_path / "my-course", "learner")
    assert "Next: write" in shell(check, tmp_path, status=1)
    assert "up to date" in shell(update, tmp_path)
    shell(solve, tmp_path)
    assert len(list(tmp_path.glob("solutions/*.ipynb"))) == len(lesson_names())


def graded_cell(source, name, **marks):
    marks = {"grade": False, "solution": False, "locked": False, "task": False} | marks
    metadata = {"nbgrader": marks | {"grade_id": name, "schema_version": 3}}
    return nbformat.v4.new_code_cell(source, id=name, metadata=nbformat.from_dict(metadata))


@pytest.mark.thorough
def test_the_instructors_guide(tmp_path):
    grade, finish, set_up, term, adjust = blocks("instructors.md", "sh")
    own_file, release = blocks("writing.md", "sh")
    canvas, people, course = SYSTEMS["Canvas"], [Person(1), Person(2)], tmp_path / "dl"
    for name in ("roster.csv", "sheet.csv"):
        write(tmp_path / name, canvas.sheet(people))
    shell(set_up, tmp_path)
    assert sorted(p.name for p in (course / "release").iterdir()) == [OWN, LESSON]

    released = course / "release" / LESSON / f"{LESSON}.ipynb"
    work = write(tmp_path / "work.ipynb", released.read_text("utf-8"))
    edit(work, written_forward="Two linear layers are one.", **solutions(LESSON))
    handins = [Handin(p, work.read_text("utf-8"), time=LATE) for p in people]
    zipped(tmp_path / "submissions.zip", canvas.files(handins))
    shell(grade, tmp_path)
    (tmp_path / "marked").mkdir()
    for sheet in tmp_path.glob("marking/*.csv"):
        header, *rows = rows_of(sheet.read_text("utf-8"))
        for row in rows:
            row[header.index("points")] = row[header.index("out_of")]
        write(tmp_path / "marked" / sheet.name, as_csv([header, *rows]))
    shell(finish, tmp_path)
    uploaded = rows_of((tmp_path / "upload.csv").read_text("utf-8"))
    assert [float(row[canvas.column]) for row in uploaded[2:]] == [canvas.maximum] * 2

    shell(term + adjust, tmp_path)
    assert (tmp_path / "next-term" / "release" / "04_backward").exists()
    assert earned(course, LESSON, "501")["relu"] == 3
    assert (course / "release" / "04_backward").exists()
    with gradebook(course) as book:
        assert str(book.find_assignment(LESSON).duedate) == "2027-01-31 16:00:00"
        assert str(book.find_submission(LESSON, "501").duedate) == "2027-02-07 22:59:59"

    answer, test = blocks("writing.md", "py")
    source = nbformat.read(path := course / "source" / OWN / f"{OWN}.ipynb", 4)
    source.cells.append(graded_cell(answer, "centre", solution=True))
    source.cells.append(graded_cell(test, "check_centre", grade=True, locked=True, points=2))
    nbformat.write(source, path)
    shell(own_file + release, tmp_path)
    assert (course / "release" / OWN / "extra.py").exists()
    for student, axis in (("501", "1, keepdims=True"), ("502", "0")):
        code = f"import extra\n\ndef centre(X):\n    return X - X.mean({axis})"
        submit(course, student, OWN, {"centre": code})
    shell(f"dlhelpers course grade dl {OWN}; dlhelpers course report dl {OWN}", tmp_path)
    assert [earned(course, OWN, student)["centre"] for student in ("501", "502")] == [2, 0]
    assert "That centres each example" in (course / "reports" / f"{OWN}.html").read_text("utf-8")
