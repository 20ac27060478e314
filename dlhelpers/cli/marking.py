"""The commands under dlhelpers course for what a person marks."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .course import course_command
from .terminal import FILE, FOLDER, encoding_option, say

if TYPE_CHECKING:
    from dlhelpers.classroom import Course


@course_command
@click.argument("lesson")
@click.argument("sheets", metavar="[CSV]...", nargs=-1, type=FILE)
@click.option("-o", "--output", type=FOLDER, help="Write a page and a CSV for each marker here.")
@click.option("--split", type=click.IntRange(1, 200), help="The number of markers. Default: 1.")
@click.option("--all", "again", is_flag=True, help="Also the written answers that have a mark.")
@click.option("--student", "students", multiple=True, help="All this one's work. May be repeated.")
@click.option("--import", "importing", is_flag=True, help="Take in the marks in the CSV files.")
@click.option("--skip-changed", is_flag=True, help="Leave out answers that have changed since.")
@encoding_option
def marks(
    course: "Course",
    lesson: str,
    sheets: tuple[Path, ...],
    output: Path | None,
    split: int | None,
    again: bool,
    students: tuple[str, ...],
    importing: bool,
    skip_changed: bool,
    encoding: str,
) -> None:
    """Hand out answers to mark (-o), or take marks in (--import)."""
    from dlhelpers.classroom.marking import hand_out, import_marks

    if importing and sheets and not (output or split or again or students):
        say(import_marks(course, lesson, sheets, skip_changed, encoding))
    elif output and not (importing or sheets or skip_changed):
        say(hand_out(course, lesson, output, split or 1, again, students))
    else:
        raise click.UsageError(
            "Give either -o DIR [--split N] [--all] [--student ID], "
            "or --import CSV... [--skip-changed]."
        )


@course_command
@click.argument("lesson")
@click.option("--questions", type=click.IntRange(1, 20), help="On each paper. Default: 4.")
@click.option("--topic", "topics", multiple=True, help="Ask on this topic. May be repeated.")
@click.option("--spare", type=click.IntRange(0, 1200), default=0, help="Papers with no name.")
@click.option("-o", "--output", type=FOLDER, help="The folder. Default: the course's reports/.")
def quiz(
    course: "Course",
    lesson: str,
    questions: int | None,
    topics: tuple[str, ...],
    spare: int,
    output: Path | None,
) -> None:
    """Write a different paper quiz for each student, and the key."""
    from dlhelpers.classroom.pages.quiz import write_quiz

    say(write_quiz(course, lesson, questions, topics, spare, output))
