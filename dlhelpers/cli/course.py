"""The commands under dlhelpers course."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .terminal import FILE, FOLDER, explaining, say

if TYPE_CHECKING:
    from dlhelpers.classroom import Course
    from dlhelpers.classroom.standings import Standings

encoding_option = click.option(
    "--encoding", default="utf-8-sig", help="That of the CSV, if not UTF-8."
)


@click.group()
def course() -> None:
    """Run the lessons as an nbgrader course."""


def course_command(function: Callable[..., None]) -> click.Command:
    """A command whose first argument is an existing course."""

    @course.command()
    @click.argument("folder", metavar="COURSE", type=FOLDER)
    @functools.wraps(function)
    def command(folder: Path, **options: Any) -> None:
        from dlhelpers.classroom import Course, CourseError

        with explaining(CourseError):
            function(Course(folder), **options)

    command.params.sort(key=lambda parameter: parameter.name != "folder")
    return command


@course.command()
@click.argument("folder", metavar="COURSE", type=FOLDER)
@click.option("--lesson", "lessons", multiple=True, help="Only this lesson. May be repeated.")
@click.option("--timezone", default="UTC", help="The class's time zone, such as Europe/Paris.")
@click.option("--exchange", type=FOLDER, help="nbgrader's shared folder, on a JupyterHub.")
def init(folder: Path, lessons: tuple[str, ...], timezone: str, exchange: Path | None) -> None:
    """Make an nbgrader course, with source/ and release/ filled."""
    from dlhelpers.classroom import CourseError, create_course

    with explaining(CourseError):
        create_course(folder, lessons, timezone, exchange)
    click.echo(f"The course is ready. Hand out the notebooks in {folder / 'release'}.")


@course_command
@click.argument("lesson")
def release(course: "Course", lesson: str) -> None:
    """Make release/LESSON afresh from source/, adding the lesson if the course lacks it."""
    from dlhelpers.classroom import creating, releasing

    with course.locked():
        if lesson in course.lessons():
            releasing.release(course, lesson)
        else:
            creating.add_lesson(course, lesson)
    say(f"Hand out {course.folder('release', lesson)}.")


@course_command
@click.argument("lesson")
@click.argument("exercise")
@click.argument("points", type=float)
def points(course: "Course", lesson: str, exercise: str, points: float) -> None:
    """Set what an exercise or a written answer is worth."""
    from dlhelpers.classroom.releasing import set_points

    with course.locked():
        set_points(course, lesson, exercise, points)
    say(f"{exercise} is worth {points:g}. Submissions get their new points when next graded.")


@course_command
@click.argument("lesson")
@click.argument("time")
@click.option("--student", help="Give this student an extension until TIME.")
@click.option("--timezone", help="The zone of TIME, if it is not the course's.")
def due(
    course: "Course", lesson: str, time: str, student: str | None, timezone: str | None
) -> None:
    """Set a due date, such as "2027-01-31 17:00". A date alone means the end of that day."""
    from dlhelpers.classroom.course import zone_named
    from dlhelpers.classroom.deadlines import in_zone, read_time, set_due_date

    moment = read_time(time, zone_named(timezone) if timezone else course.timezone)
    set_due_date(course, lesson, moment, student)
    whose = f" for {student}" if student else ""
    say(f"{lesson} is due{whose} at {in_zone(moment, course.timezone)}.")


@course_command
@click.argument("file", type=FILE)
@click.option("--id-column", help="The heading of the column that holds the students' ids.")
@encoding_option
def roster(course: "Course", file: Path, id_column: str | None, encoding: str) -> None:
    """Add or update the students in a CSV file from an LMS or a spreadsheet."""
    from dlhelpers.classroom.class_list import import_roster

    say(import_roster(course, file, id_column, encoding))


@course_command
@click.argument("lesson")
@click.argument("source", metavar="ZIP_OR_DIR", type=click.Path(exists=True, path_type=Path))
@click.option("--worksheet", type=FILE, help="Moodle's grading worksheet for this assignment.")
@encoding_option
def collect(
    course: "Course", lesson: str, source: Path, worksheet: Path | None, encoding: str
) -> None:
    """Take in the submissions from Canvas, Moodle, Blackboard or a plain folder."""
    from dlhelpers.classroom import collecting

    say(collecting.collect(course, lesson, source, worksheet, encoding))


@course_command
@click.argument("lesson")
@click.option("--jobs", type=click.IntRange(1), help="Submissions at a time. Default: one a core.")
@click.option("--force", is_flag=True, help="Regrade everyone, and list what changes.")
@click.option("--student", "students", multiple=True, help="Only this one. May be repeated.")
def grade(
    course: "Course", lesson: str, jobs: int | None, force: bool, students: tuple[str, ...]
) -> None:
    """Grade the submissions that have changed, into nbgrader's gradebook."""
    from dlhelpers.classroom import grading

    try:
        say(grading.grade(course, lesson, jobs, force, students).as_text())
    except KeyboardInterrupt:
        say("Interrupted. What was graded is kept, and the next run goes on from here.", err=True)
        sys.exit(130)


@course_command
@click.argument("lesson")
def feedback(course: "Course", lesson: str) -> None:
    """Write a page for each student, and an archive of the pages for the LMS."""
    from dlhelpers.classroom.pages import write_feedback

    pages, archive = write_feedback(course, warned_standings(course, lesson))
    say(f"{pages} pages are in feedback/STUDENT/{lesson}/, and together in {archive}")


@course_command
@click.argument("lesson")
def report(course: "Course", lesson: str) -> None:
    """Write one page on the class: scores, common mistakes, and what needs your attention."""
    from dlhelpers.classroom.pages import write_report
    from dlhelpers.classroom.standings import read_standings

    say(f"The report is in {write_report(course, read_standings(course, lesson))}")


@course_command
@click.argument("lesson")
@click.option("--into", "sheet", type=FILE, help="Fill in this sheet from the LMS.")
@click.option("--column", help="The sheet's column, if it doesn't bear the lesson's name.")
@click.option("--out-of", type=click.FloatRange(0, 1e6, min_open=True), help="Scale to this.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path))
@encoding_option
def export(
    course: "Course",
    lesson: str,
    sheet: Path | None,
    column: str | None,
    out_of: float | None,
    output: Path | None,
    encoding: str,
) -> None:
    """Write the scores as CSV, to standard output or to a file."""
    from dlhelpers.classroom.export import as_csv, into_sheet
    from dlhelpers.files import write_atomically

    standings = warned_standings(course, lesson)
    if sheet:
        content, notes = into_sheet(standings, sheet, column, out_of, encoding)
        say("\n".join(notes), err=True)
    else:
        content = as_csv(standings, out_of).encode(errors="replace")
    if output:
        write_atomically(output, content)
    else:
        click.echo(content, nl=False)


def warned_standings(course: "Course", lesson: str) -> "Standings":
    from dlhelpers.classroom.standings import read_standings

    standings = read_standings(course, lesson)
    for warning in standings.warnings():
        say(f"Warning: {warning}", err=True)
    return standings
