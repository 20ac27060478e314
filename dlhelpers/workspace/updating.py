"""Bring a learner's folder up to the installed lessons."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from dlhelpers import __version__
from dlhelpers.documents.alignment import align
from dlhelpers.documents.document import Notebook, UnreadableFile, read_notebook, section
from dlhelpers.documents.merging import carry_over
from dlhelpers.files import write_atomically, write_json
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import FORMAT, add_missing_lessons, build_lesson, digest_of
from dlhelpers.lessons.catalog import is_newer

BACKUPS = "backups"


def outdated_lessons(folder: Path) -> list[str]:
    outdated = []
    for lesson in lesson_names():
        with suppress(UnreadableFile):
            notebook = read_notebook(folder / f"{lesson}.ipynb")
            digest = section(notebook, "dlhelpers").get("digest")
            if digest and digest != digest_of(lesson) and not _objection(notebook, lesson):
                outdated.append(lesson)
    return outdated


def update_folder(folder: Path) -> tuple[list[str], list[str]]:
    """Returns what was done, and why any notebook was left alone."""
    report = [f"{path.name}: added." for path in add_missing_lessons(folder, "learner")]
    problems = []
    for lesson in lesson_names():
        path = folder / f"{lesson}.ipynb"
        try:
            report += _update(path, lesson)
        except UnreadableFile as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{path} or its backup can't be written: {error.strerror}.")
    if report:
        return [*report, "If a lesson is open in JupyterLab, close it without saving."], problems
    return ["Nothing was changed." if problems else "Every lesson is up to date."], problems


def _update(path: Path, lesson: str) -> list[str]:
    saved = path.stat().st_mtime_ns
    old, course = read_notebook(path), build_lesson(lesson, "learner")
    if objection := _objection(old, lesson):
        raise UnreadableFile(f"{path} {objection}")
    if not section(old, "dlhelpers") and not align(course.cells, old["cells"]).found:
        raise UnreadableFile(
            f"{path} has none of this lesson's cells. Rename it to get the lesson."
        )
    cells, notes = carry_over(course.cells, old["cells"])
    metadata = course.metadata | old["metadata"] | {"dlhelpers": course.metadata.dlhelpers}
    if (new := {**course, "cells": cells, "metadata": metadata}) == old:
        return []
    places = (path.parent / BACKUPS / f"{lesson}.{number}.ipynb" for number in count(1))
    write_atomically(backup := next(p for p in places if not p.exists()), path.read_bytes())
    if path.stat().st_mtime_ns != saved:
        raise UnreadableFile(f"{path} was saved just now. Close it, and run this again.")
    new["cells"] = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in cells]
    write_json(path.resolve(), new)
    done = f"{path.name}: updated. The old file is {BACKUPS}/{backup.name}."
    return [done, *(f"  {note}" for note in notes)]


def _objection(notebook: Notebook, lesson: str) -> str:
    ours = section(notebook, "dlhelpers")
    version, format_ = str(ours.get("version", "")), ours.get("format", FORMAT)
    if ours.get("lesson", lesson) != lesson:
        return f"is a copy of {ours['lesson']}. Rename it to get this lesson."
    if is_newer(version) or format_ not in range(FORMAT + 1):
        return f"is from dlhelpers {version}, which is newer than this {__version__}."
    if any("checksum" in section(cell, "nbgrader") for cell in notebook["cells"]):
        return "was handed out by an instructor, and is graded against their version."
    return ""
