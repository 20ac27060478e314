"""dlhelpers start."""

from pathlib import Path

import click

from .terminal import explaining, say


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [-- JUPYTERLAB OPTIONS]")
def start(arguments: tuple[str, ...]) -> None:
    """Copy missing lessons to DIR and open JupyterLab.

    DIR is by default the course folder that you are in, or my-course.
    """
    from dlhelpers.folder.location import folder_to_start
    from dlhelpers.folder.starting import open_jupyterlab
    from dlhelpers.lessons.building import add_missing_lessons
    from dlhelpers.workspace.updating import outdated_lessons

    named = bool(arguments) and not arguments[0].startswith("-")
    folder = folder_to_start(Path(arguments[0]) if named else None)
    with explaining():
        added = add_missing_lessons(folder, "learner")
        news = f" ({len(added)} notebooks added)" if added else ""
        click.echo(f"Your work is in {folder.resolve()}{news}.")
        if outdated := outdated_lessons(folder):
            say(
                f"An update is available for {', '.join(outdated)}. It keeps your work.\n"
                "Save your lessons. Then use the start page's button, or run: dlhelpers update"
            )
        open_jupyterlab(folder, arguments[named:])
