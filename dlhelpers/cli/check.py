"""dlhelpers check."""

import sys
from pathlib import Path

import click

from .terminal import say


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the results as a JSON list.")
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """Show the progress of notebooks, .py files or a folder. This runs their code.

    With no path, it takes the course folder that you are in, or else my-course.

    Exits with 0 if all passed, 1 if not, and 2 if something could not be checked.
    """
    from dlhelpers.folder.location import locate
    from dlhelpers.folder.progress import measure_progress

    try:
        found = [locate(path) for path in paths] or [locate()]
    except OSError as error:
        raise click.UsageError(str(error)) from error
    progress = measure_progress(found)
    if as_json:
        say(progress.as_json())
    elif progress.files or progress.remarks:
        say(progress.as_text())
    for problem in progress.problems:
        say(f"Error: {problem}", err=True)
    if progress.problems:
        sys.exit(2)
    sys.exit(0 if progress.is_complete else 1)
