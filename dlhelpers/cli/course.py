"""The commands under dlhelpers course."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .terminal import FILE, FOLDER, NEW_FILE, encoding_option, explaining, say

if TYPE_CHECKING:
    from dlhelpers.classroom import Course
    from dlhelpers.classroom.standings import Standings

output_option = click.option("-o", "--output", type=NEW_FILE, help="Write to this file.")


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
@click.option("--timezone", help="The class's time zone, such as Europe/Paris. Default: UTC.")
@click.option("--exchange", type=FOLDER, help="nbgrader's shared folder, on a JupyterHub.")
@click.option("--from", "old", type=FOLDER, help="Take this course's lessons and settings.")
def init(
    folder: Path,
    lessons: tuple[str, ...],
    timezone: str | None,
    exchange: Path | None,
    old: Path | None,
) -> None:
    """Make an nbgrader course, with source/ and release/ filled."""
    from dlhelpers.classroom import Course, CourseError, creating

    with explaining(CourseError):
        if old:
            creating.create_next_term(folder, Course(old), lessons, timezone, exchange)
        else:
            creating.create_course(folder, lessons, timezone or "UTC", exchange)
    click.echo(f"The course is ready. Hand out the notebooks in {folder / 'release'}.")


@course_command
@click.argument("lesson")
def release(course: "Course", lesson: str) -> None:
    """Add a lesson, or make release/LESSON afresh from source/."""
    from dlhelpers.classroom import creating, releasing

    with course.locked():
        if lesson in course.lessons():
            releasing.release(course, lesson)
        else:
            creating.add_lesson(course, lesson)
    say(f"Hand out {course.folder('release', lesson)}.")


@course_command
@click.argument("options", nargs=-1, metavar="[-- JUPYTERLAB OPTIONS]")
def lab(course: "Course", options: tuple[str, ...]) -> None:
    """Open JupyterLab, to edit a lesson or to use the Formgrader."""
    from dlhelpers.folder.starting import run_jupyterlab

    say(
        "The Formgrader's Autograde and Generate Feedback buttons replace the grades and pages of "
        "dlhelpers with nbgrader's own. Use course refresh in their place."
    )
    run_jupyterlab(course.root, options)


@course_command
@click.argument("lesson")
@click.argument("exercise")
@click.argument("points", type=float)
def points(course: "Course", lesson: str, exercise: str, points: float) -> None:
    """Set what an exercise or a written answer is worth."""
    from dlhelpers.classroom.releasing import set_points

    with course.locked():
        set_points(course, lesson, exercise, points)
    say(f"{exercise} is worth {points:g}. Points that were already given are rescaled.")


@course_command
@click.argument("lesson")
@click.argument("time")
@click.option("--student", help="Give this student an extension until TIME.")
@click.option("--timezone", help="The zone of TIME, if it is not the course's.")
def due(
    course: "Course", lesson: str, time: str, student: str | None, timezone: str | None
) -> None:
    """Set a due date, such as "2027-01-31 17:00". A date alone means the end of that day."""
    from dlhelpers.classroom.attempts import read_lateness
    from dlhelpers.classroom.changes import change_lines
    from dlhelpers.classroom.course import zone_named
    from dlhelpers.classroom.deadlines import in_zone, read_time, set_due_date
    from dlhelpers.classroom.roster import id_of

    student = student and id_of(course, student)
    moment = read_time(time, zone_named(timezone) if timezone else course.timezone)
    for line in change_lines(set_due_date(course, lesson, moment, student)):
        say(line)
    if student and (deadline := read_lateness(course, lesson).deadline(student)):
        if deadline > moment:
            say("Warning: That is before the lesson's own date, which still counts.", err=True)
        moment = deadline
    whose = f" for {student}" if student else ""
    say(f"{lesson} is due{whose} at {in_zone(moment, course.timezone)}.")


@course_command
@click.option("--per-day", help="The share of a lesson's maximum for each day begun, such as 10%.")
@click.option("--grace", help="How long after the due date is not late, such as 15m or 2h.")
def late(course: "Course", per_day: str | None, grace: str | None) -> None:
    """Set what lateness costs in every lesson. With no option, show it."""
    from dlhelpers.classroom.changes import change_lines
    from dlhelpers.classroom.lateness import load_policy, read_policy
    from dlhelpers.classroom.term import set_policy

    if per_day is not None:
        for lesson, changes in set_policy(course, read_policy(per_day, grace or "0")).items():
            if changes:
                say("\n".join([f"{lesson}:", *change_lines(changes)]))
    elif grace is not None:
        raise click.UsageError("Give --per-day too. It may be 0%.")
    say(str(load_policy(course)))


@course_command
@click.argument("lesson")
@click.argument("student", required=False)
@click.argument("number", type=int, required=False)
@click.option(
    "--on-time", is_flag=True, help="For everyone whose late attempt replaced a timely one."
)
def attempt(
    course: "Course", lesson: str, student: str | None, number: int | None, on_time: bool
) -> None:
    """List a student's attempts, or choose one by its NUMBER."""
    from dlhelpers.classroom import attempts
    from dlhelpers.classroom.roster import id_of

    if bool(student) == on_time:
        raise click.UsageError("Give either a STUDENT or --on-time.")
    if not student:
        changed = attempts.choose_timely_attempts(course, lesson)
        say(f"The last timely attempt now counts for: {', '.join(changed) or 'nobody new'}.")
    else:
        student = id_of(course, student)
        if number is not None:
            attempts.choose_attempt(course, lesson, student, number)
        say("\n".join(attempts.list_attempts(course, lesson, student)))
    if on_time or number:
        say("Run course refresh to bring the scores up to date.")
    else:
        say("To choose one, add its number to this command.")


@course_command
@click.argument("file", type=FILE)
@click.option("--id-column", help="The heading of the column that holds the students' ids.")
@encoding_option
def roster(course: "Course", file: Path, id_column: str | None, encoding: str) -> None:
    """Add or update the students, from a CSV file."""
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
    """Take in submissions. They may be from Canvas, Moodle, Blackboard or a plain folder."""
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
    """Grade the submissions that are new or have changed."""
    from dlhelpers.classroom import grading
    from dlhelpers.classroom.roster import id_of

    students = tuple(id_of(course, student) for student in students)
    try:
        say(grading.grade(course, lesson, jobs, force, students).as_text())
    except KeyboardInterrupt:
        say("Interrupted. What was graded is kept, and the next run goes on from here.", err=True)
        sys.exit(130)


@course_command
@click.argument("lessons", metavar="[LESSON]...", nargs=-1)
@click.option("--force", is_flag=True, help="Regrade everyone, and list what changes.")
def refresh(course: "Course", lessons: tuple[str, ...], force: bool) -> None:
    """Bring the grades, feedback, reports and scores up to date."""
    from dlhelpers.classroom import term

    for line in term.refresh(course, lessons, force):
        say(line)


@course_command
@click.argument("lesson")
def feedback(course: "Course", lesson: str) -> None:
    """Write a page for each student, and an archive for the LMS."""
    from dlhelpers.classroom.pages import write_feedback

    pages, archive = write_feedback(course, warned_standings(course, lesson))
    each = course.folder("feedback", lesson, "STUDENT")
    say(f"{pages} pages are in {each}, and together in {archive}")


@course_command
@click.argument("lesson")
@output_option
def report(course: "Course", lesson: str, output: Path | None) -> None:
    """Write one page on the class's scores and common mistakes."""
    from dlhelpers.classroom.pages import write_report
    from dlhelpers.classroom.standings import read_standings

    say(f"The report is in {write_report(course, read_standings(course, lesson), output)}")


@course_command
@click.argument("lesson", required=False)
@click.option("--into", "sheet", type=FILE, help="Fill in this sheet from the LMS.")
@click.option("--column", help="The sheet's column, if it doesn't bear the lesson's name.")
@click.option("--out-of", type=click.FloatRange(0, 1e6, min_open=True), help="Scale to this.")
@output_option
@encoding_option
def export(
    course: "Course",
    lesson: str | None,
    sheet: Path | None,
    column: str | None,
    out_of: float | None,
    output: Path | None,
    encoding: str,
) -> None:
    """Write a lesson's scores as CSV, or with no LESSON the term's."""
    from dlhelpers.classroom.export import as_csv, into_sheet
    from dlhelpers.files import write_atomically

    notes: list[str] = []
    if not lesson:
        if sheet or column or out_of:
            raise click.UsageError("--into, --column and --out-of need a LESSON.")
        content = _term(course).encode(errors="replace")
    elif sheet:
        standings = warned_standings(course, lesson)
        content, notes = into_sheet(standings, sheet, column, out_of, encoding)
    else:
        content = as_csv(warned_standings(course, lesson), out_of).encode(errors="replace")
    if output:
        write_atomically(output, content)
    else:
        click.echo(content, nl=False)
    for note in notes:
        say(note, err=True)


def _term(course: "Course") -> str:
    from dlhelpers.classroom.term import read_term, term_csv

    term = read_term(course)
    for standings in term:
        for warning in standings.warnings():
            say(f"Warning: {standings.lesson}: {warning}", err=True)
    begun = [standings for standings in term if standings.graded]
    most = sum(standings.maximum for standings in begun)
    say(f"The lessons graded so far are worth {most:g} points in all.", err=True)
    return term_csv(term)


def warned_standings(course: "Course", lesson: str) -> "Standings":
    from dlhelpers.classroom.standings import read_standings

    standings = read_standings(course, lesson)
    for warning in standings.warnings():
        say(f"Warning: {warning}", err=True)
    return standings
