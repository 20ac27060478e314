"""Stand in for a class: make varied notebooks, hand them in, and read the gradebook."""

import csv
import html
import io
import random
import re
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path

import nbformat
from click.testing import CliRunner

from dlhelpers.cli import main
from dlhelpers.lessons import exercises_of

from helpers.learner import solution


@cache
def known_answers():
    files = sorted((Path(__file__).parents[1] / "exercises" / "answers").glob("*.toml"))
    return [a for path in files for a in tomllib.loads(path.read_text("utf-8"))["answer"]]


def solutions(lesson):
    return {name: solution(name) for name in exercises_of(lesson)}


def varied_answers(lesson, seed):
    """Seven answers in ten are right, two are wrong and one is left blank."""
    rng, answers = random.Random(seed), {}
    for name in exercises_of(lesson):
        (kind,) = rng.choices(["right", "wrong", "blank"], [7, 2, 1])
        ours = [a for a in known_answers() if a["exercise"] == name]
        forms = [a["code"] for a in ours if ("mistake" in a) == (kind == "wrong")]
        if kind != "blank":
            answers[name] = f"{rng.choice(forms or [solution(name)])}\n# attempt {seed}"
    return answers


def notebook(course, lesson, answers):
    """The released notebook, with these cells' sources replaced."""
    filled = nbformat.read(course / "release" / lesson / f"{lesson}.ipynb", 4)
    cells = {cell.id: cell for cell in filled.cells}
    for cell_id, source in answers.items():
        cells[cell_id].source = source
    return filled


def submit(course, student, lesson, answers):
    path = course / "submitted" / student / lesson / f"{lesson}.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook(course, lesson, answers), path)
    return path


def hand_in(course, student, lesson, answers, time):
    """Collect it from a plain folder. Returns that folder, and what the command said."""
    archive = Path(tempfile.mkdtemp(dir=course.parent))
    (archive / student).mkdir()
    nbformat.write(notebook(course, lesson, answers), archive / student / f"{lesson}.ipynb")
    (archive / student / "timestamp.txt").write_text(time)
    return archive, run("collect", course, lesson, archive).stdout


def gradebook(course):
    from nbgrader.api import Gradebook

    return Gradebook(f"sqlite:///{course / 'gradebook.db'}", "dlhelpers")


def formgrade(course, lesson, student, name, **entered):
    """What the Formgrader's server does with a mark."""
    with gradebook(course) as book:
        grade = book.find_grade(name, lesson, lesson, student)
        for column, value in entered.items():
            setattr(grade, column, value)
        grade.needs_manual_grade = grade.manual_score is None and grade.auto_score is None
        book.db.commit()


def exported(course, *lesson):
    """The rows of a lesson's table, or of the term's, by id."""
    rows = csv.DictReader(io.StringIO(run("export", course, *lesson).stdout))
    return {row["id"]: row for row in rows}


def text_of(page):
    words = re.sub(r"(?s)<style.*?</style>|<[^>]+>", "", page.read_text("utf-8"))
    return " ".join(html.unescape(words).split())


def scores(course, lesson):
    """For each student, each cell's automatic score and whether a person must still mark it."""
    with gradebook(course) as book:
        return {
            submission.student.id: {
                grade.name: (grade.auto_score, grade.needs_manual_grade)
                for grade in submission.notebooks[0].grades
            }
            for submission in book.assignment_submissions(lesson)
        }


def earned(course, lesson, student):
    """The automatic points for each exercise."""
    cells = scores(course, lesson)[student]
    return {name[len("check_") :]: s for name, (s, _) in cells.items() if name.startswith("check_")}


def run(command, course, *arguments, status=0):
    """A `dlhelpers course` command."""
    result = CliRunner().invoke(main, ["course", command, *map(str, (course, *arguments))])
    assert result.exit_code == status, (result.output, result.exception)
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


def nbgrader(course, *arguments):
    command = [sys.executable, "-m", "nbgrader", *map(str, arguments)]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def configure(course, *lines):
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        print(*lines, sep="\n", file=file)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
