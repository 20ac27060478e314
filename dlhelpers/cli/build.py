"""dlhelpers build."""

from pathlib import Path

import click

from .terminal import FOLDER, explaining


@click.command()
@click.option("--solutions", type=FOLDER, help="Write the solved edition to this folder.")
@click.option("--check", "verify", is_flag=True, help="Only report if notebooks/ is out of date.")
def build(solutions: Path | None, verify: bool) -> None:
    """Write the solved edition, or a checkout's notebooks/."""
    from dlhelpers.lessons import publishing

    with explaining(publishing.BuildError):
        if solutions:
            publishing.write_solutions(solutions)
            click.echo(f"The solved lessons are in {solutions}.")
        elif verify:
            publishing.require_current_notebooks()
            click.echo("notebooks/ matches its sources.")
        else:
            click.echo(f"The lessons are in {publishing.write_notebooks()}.")
