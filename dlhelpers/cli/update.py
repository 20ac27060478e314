"""dlhelpers update."""

import sys
from pathlib import Path

import click

from .terminal import explaining, say


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def update(folder: Path | None) -> None:
    """Update and repair the lessons in DIR, and keep your work.

    Save your open lessons first. DIR is by default the course folder that you are in, or my-course.
    Exits with 1 if a notebook had to be left alone.
    """
    from dlhelpers.folder.location import locate
    from dlhelpers.workspace.updating import update_lessons

    try:
        folder = locate(folder)
    except FileNotFoundError as error:
        raise click.UsageError(str(error)) from error
    if not folder.is_dir():
        raise click.UsageError(f"{folder} is a file. Name the folder that has your lessons.")
    with explaining():
        done = update_lessons(folder)
    say("\n".join(done.lines()))
    for problem in done.problems:
        say(f"Left alone: {problem}", err=True)
    sys.exit(bool(done.problems))
