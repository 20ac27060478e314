"""How each of a term's commands grows with the class: python benchmarks/term.py [SIZE SIZE]"""

import csv
import os
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from grading import measure

from dlhelpers.classroom import create_course

from helpers.marking import QUESTION, read_sheet, written_answer
from helpers.students import run, submit, varied_answers

LESSON = "03_forward"
COMMANDS = [
    f"marks . {LESSON} -o marks --split 2",
    f"marks . {LESSON} --import marked.csv",
    "late . --per-day 10%",
    f"attempt . {LESSON} --on-time",
    "export . -o term.csv",
    f"report . {LESSON}",
    f"quiz . {LESSON}",
    "refresh .",
    "init ../next --from .",
]


def graded_class(course, size):
    create_course(course, [LESSON])
    run("due", course, LESSON, "2027-01-31")
    for number in range(size):
        answers = varied_answers(LESSON, number) | {QUESTION: written_answer(number)[0]}
        path = submit(course, f"s{number:04}", LESSON, answers)
        path.with_name("timestamp.txt").write_text(f"2027-0{1 + number % 2}-15 12:00 UTC")
    run("grade", course, LESSON)


def fill_in(course):
    rows = [row for sheet in course.glob("marks/*.csv") for row in read_sheet(sheet)]
    with (course / "marked.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"points": "1"} for row in rows)


def costs(size):
    with tempfile.TemporaryDirectory() as temporary:
        graded_class(course := Path(temporary, "course"), size)
        for command in COMMANDS:
            if "--import" in command:
                fill_in(course)
            yield measure(["dlhelpers", "course", *command.split()], course)


if __name__ == "__main__":
    os.environ["DLHELPERS_FIND_LINES"] = "0"  # a second for each wrong answer: see lines.py
    small, large = map(int, sys.argv[1:] or (120, 1200))
    measured = zip(COMMANDS, list(costs(small)), list(costs(large)), strict=True)
    print(f"From {small} students to {large}:")
    for command, (seconds, memory), (more_seconds, more_memory) in measured:
        growth = f"{more_seconds / seconds:4.1f} × time, {more_memory / memory:3.1f} × memory"
        print(f"  {command:45} {seconds:5.1f} s to {more_seconds:5.1f} s: {growth}")
