"""List the files in a zip archive or a folder, and refuse one that is unsafe to unpack."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from ..course import CourseError

LARGEST_ARCHIVE = 2_000_000_000  # unpacked
MOST_ENTRIES = 20_000
_SAYS_UTF8 = 0x800
_SYSTEM = re.compile(
    r"(^|/)(__MACOSX/|__pycache__/|\.ipynb_checkpoints/|\.git/|\._|~\$"
    r"|(\.DS_Store|Thumbs\.db|desktop\.ini)$)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Entry:
    path: str  # with forward slashes
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@contextmanager
def entries_of(source: Path) -> Iterator[list[Entry]]:
    """All but the system's own files. They can be read until the block ends."""
    if source.is_dir():
        yield _within_limits(source, _in_folder(source))
        return
    try:
        with zipfile.ZipFile(source) as archive:
            yield _within_limits(source, _in_archive(source, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise CourseError(
            f"{source.name} is not a whole zip archive ({error}). Download it again, or unpack "
            "it and collect the folder. Nothing was collected."
        ) from error


def _in_archive(source: Path, archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        path = _name_of(member).replace("\\", "/")
        if re.search(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)", path):
            raise _refusal(source, f"its entry {path!r} points outside the folder")
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _refusal(source, f"its entry {path!r} is a link")
        if member.flag_bits & 1:
            raise _refusal(source, "it has a password. Unpack it, and collect the folder")
        if not path.endswith("/"):
            yield Entry(path, member.file_size, partial(archive.open, member))


def _name_of(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so, and zipfile then reads it as cp437."""
    if member.flag_bits & _SAYS_UTF8:
        return member.filename
    return member.orig_filename.encode("cp437").decode(errors="replace")


def _in_folder(source: Path) -> Iterator[Entry]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(source, onerror=fail):
        for path in (Path(parent, name) for name in (*folders, *names)):
            name = path.relative_to(source).as_posix()
            if path.is_symlink():
                raise _refusal(source, f"its entry {name!r} is a link")
            if path.is_file():
                yield Entry(name, path.stat().st_size, partial(io.FileIO, path))


def _within_limits(source: Path, entries: Iterator[Entry]) -> list[Entry]:
    kept, size = [], 0
    for count, entry in enumerate(entries, start=1):
        size += entry.size
        if size > LARGEST_ARCHIVE or count > MOST_ENTRIES:
            limit = f"{LARGEST_ARCHIVE // 10**9} GB or {MOST_ENTRIES:,} files"
            raise _refusal(source, f"it holds more than the limit of {limit}")
        if not _SYSTEM.search(entry.path):
            kept.append(entry)
    return sorted(kept, key=lambda entry: entry.path)


def _refusal(source: Path, reason: str) -> CourseError:
    return CourseError(f"{source.name} is refused: {reason}. Nothing was collected.")
