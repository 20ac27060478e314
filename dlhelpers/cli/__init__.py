"""The dlhelpers command. It handles arguments, and imports each part only when it is needed."""

import sys

import click

from dlhelpers import __version__

from . import marking  # noqa: F401 - it adds commands under course
from .build import build
from .check import check
from .course import course
from .predict import predict
from .start import start
from .terminal import suit_the_console
from .update import update


@click.group()
@click.version_option(__version__)
def main() -> None:
    """An open course on deep neural networks."""
    suit_the_console()
    _skip_the_grammar_of_addresses()


def _skip_the_grammar_of_addresses() -> None:
    """jsonschema loads it if it can, which is over half of a command's start. Nothing uses it."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


for _command in (start, check, update, predict, build, course):
    main.add_command(_command)
