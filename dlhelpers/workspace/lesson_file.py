"""One lesson's notebook in a learner's folder, as an update reads and rewrites it."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from dlhelpers import __version__
from dlhelpers.documents.alignment import align
from dlhelpers.documents.document import (
    Cell,
    Notebook,
    UnreadableFile,
    is_handed_out,
    read_notebook,
    section,
)
from dlhelpers.files import cause_of, write_atomically, write_json
from dlhelpers.lessons.building import FORMAT
from dlhelpers.lessons.catalog import is_newer

BACKUPS = "backups"


class LessonFile:
    """It may be missing. One that must be left alone raises UnreadableFile."""

    def __init__(self, folder: Path, name: str, course: Notebook) -> None:
        self.name, self.course, self.path = name, course, folder / f"{name}.ipynb"
        self.stamp = self._stamp()
        self.saved = self._read() if os.path.lexists(self.path) else None
        self.on_disk = self.saved
        self.backup: Path | None = None
        self.cells: list[Cell] = (self.saved or course)["cells"]
        self.leaving: list[Cell] = []

    def is_current(self) -> bool:
        theirs = section(self.saved or self.course, "dlhelpers")
        return bool(theirs.get("digest") == section(self.course, "dlhelpers")["digest"])

    def write(self, notebook: Notebook) -> None:
        cells = [c | {"source": c["source"].splitlines(keepends=True)} for c in notebook["cells"]]
        try:
            if self.saved and not self.backup:
                self._back_up()
            if self._stamp() != self.stamp:
                self._drop_needless_backup()
                raise UnreadableFile(f"{self.path} was saved just now. Update again.")
            write_json(
                self.path.resolve(), notebook | {"cells": cells}, overwrite=bool(self.on_disk)
            )
        except OSError as error:
            self._drop_needless_backup()
            raise UnreadableFile(
                f"{self.path} or its backup can't be written: {cause_of(error)}"
            ) from error
        self.on_disk, self.stamp = notebook, self._stamp()

    def _read(self) -> Notebook:
        notebook = read_notebook(self.path)
        if objection := objection_to(notebook, self.name):
            raise UnreadableFile(f"{self.path} {objection}")
        is_ours = section(notebook, "dlhelpers")
        if not is_ours and not align(self.course["cells"], notebook["cells"]).found:
            raise UnreadableFile(
                f"{self.path} has none of this lesson's cells. Rename it to get the lesson."
            )
        return notebook

    def _back_up(self) -> None:
        names = (self.path.parent / BACKUPS / f"{self.name}.{n}.ipynb" for n in count(1))
        backup = next(path for path in names if not os.path.lexists(path))
        write_atomically(backup, self.path.read_bytes(), overwrite=False)
        self.backup = backup

    def _drop_needless_backup(self) -> None:
        """A notebook that was never rewritten needs none."""
        if self.backup and self.on_disk is self.saved:
            with suppress(OSError):
                self.backup.unlink()
                self.backup.parent.rmdir()  # only if it is empty
            self.backup = None

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


def objection_to(notebook: Notebook, lesson: str) -> str:
    ours = section(notebook, "dlhelpers")
    version, format_ = str(ours.get("version", "")), ours.get("format", FORMAT)
    if ours.get("lesson", lesson) != lesson:
        return f"is a copy of {ours['lesson']}. Rename it to get this lesson."
    if is_newer(version) or format_ not in range(FORMAT + 1):
        return f"is from dlhelpers {version}, which is newer than this {__version__}."
    if is_handed_out(notebook):
        return "was handed out by an instructor, and is graded against their version."
    return ""
