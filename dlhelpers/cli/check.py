"""dlhelpers check."""

import sys
from pathlib import Path

import click

from .terminal import say


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the results as a JSON list.")
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """Show the progress of notebooks, .py files or a folder. This runs their code.

    Exits with 0 if all passed, 1 if not, and 2 if something could not be checked.
    """
    from dlhelpers.folder.progress import measure_progress

    progress = measure_progress(paths)
    if as_json or progress.files:
        say(progress.as_json() if as_json else progress.as_text())
    for problem in progress.problems:
        say(f"Error: {problem}", err=True)
    sys.exit(2 if progress.problems else 0 if all(r for _, r in progress.results) else 1)
