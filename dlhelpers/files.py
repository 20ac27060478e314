"""Write a file whole or not at all. Text is written as UTF-8, with its line ends as they are."""

import errno
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

HELD_OPEN = "If it is open in a spreadsheet or another program, close it and run this again."


@contextmanager
def writing(path: Path, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    """A binary file that takes this name only when the block has ended without an error.

    With `overwrite=False`, a name that is taken raises FileExistsError.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            draft.replace(path)
        else:
            _take_free_name(draft, path)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error  # the name they know
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    with writing(path, overwrite=overwrite) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def write_json(path: Path, value: object, *, overwrite: bool = True) -> None:
    """Laid out as Jupyter lays out a notebook."""
    text = json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False)
    write_atomically(path, f"{text}\n", overwrite=overwrite)


def create_if_missing(path: Path, content: str | bytes) -> bool:
    """Write a new file, and tell whether it did. Whatever has that name is left as it is."""
    try:
        write_atomically(path, content, overwrite=False)
    except FileExistsError:
        if not os.path.lexists(path):  # a file stands where its folder should be
            raise
        return False
    return True


def move_folder(folder: Path, place: Path) -> None:
    """Windows won't move one in which a file is open. shutil.move would then delete the others."""
    try:
        folder.rename(place)
    except OSError as error:
        if error.errno != errno.EXDEV:  # another disk
            raise
        shutil.move(folder, place)


def explain(error: OSError) -> str:
    """In sentences, without the error's number, and with its path as a person would type it."""
    return f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error)


def cause_of(error: OSError) -> str:
    """For a message that has named the file already."""
    cause = f"{(error.strerror or str(error)).removesuffix('.')}."
    is_held = isinstance(error, PermissionError) and sys.platform == "win32"
    return f"{cause} {HELD_OPEN}" if is_held else cause


def _take_free_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this never replaces anything
    except (OSError, AttributeError):  # the name is taken, or this disk has no hard links
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path)) from None
        draft.rename(path)
