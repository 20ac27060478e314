"""What the commands share: how they speak, and how they fail."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from dlhelpers.files import explain

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

encoding_option = click.option(
    "--encoding", default="utf-8-sig", help="That of the CSV, if not UTF-8."
)


def suit_the_console() -> None:
    """Not every console can show a tick, and a pass must still look different from a failure."""
    plain = {"✓": "+", "✗": "x", "○": "o", "−": "-", "×": "x"}

    def respell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return plain.get(error.object[error.start], "?"), error.start + 1

    codecs.register_error("dlhelpers", respell)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="dlhelpers")


def _printable(text: str) -> str:
    """A file's name or a student's output must not be able to steer the terminal."""
    return re.sub(
        r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "?", text
    )


def say(text: str, err: bool = False) -> None:
    click.echo(_printable(text), err=err)


@contextmanager
def explaining(*expected: type[Exception]) -> Iterator[None]:
    """Turn an error that is not a bug of ours into one line."""
    try:
        yield
    except OSError as error:
        raise click.ClickException(_printable(explain(error))) from error
    except expected as error:
        raise click.ClickException(_printable(str(error))) from error
