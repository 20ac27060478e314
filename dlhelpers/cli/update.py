"""dlhelpers update."""

import sys
from pathlib import Path

import click

from .terminal import EXISTING_FOLDER, explaining, say


@click.command()
@click.argument("folder", metavar="[DIR]", default="my-course", type=EXISTING_FOLDER)
def update(folder: Path) -> None:
    """Bring the lessons in DIR (my-course by default) up to date, and keep your work.

    Exits with 1 if a notebook had to be left alone.
    """
    from dlhelpers.workspace.updating import update_folder

    with explaining():
        report, problems = update_folder(folder)
    say("\n".join(report))
    for problem in problems:
        say(f"Left alone: {problem}", err=True)
    sys.exit(bool(problems))
