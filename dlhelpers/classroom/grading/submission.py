"""Find the notebook to grade in a student's folder, or say why there is none."""

import hashlib
import os
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path

from dlhelpers.documents import UnreadableFile
from dlhelpers.documents.alignment import Alignment, align, is_answer
from dlhelpers.documents.document import read_notebook, section

from ..assignment import Assignment
from ..course import Course
from ..deadlines import read_timestamp

LARGEST_SUBMISSION = 100_000_000
MOST_FILES = 1000
BULKY_NOTEBOOK = 5_000_000
ASK_AGAIN = "Ask for the lesson's .ipynb file, put it in that folder, and grade again."


class Ungradable(Exception):  # noqa: N818
    """The message gives the cause, and what to do."""


@dataclass(frozen=True)
class Submission:
    folder: Path
    files: dict[str, Path]  # by their names inside the folder
    links: list[str]  # which are never followed: they could point at the solutions
    digest: str

    def timestamp(self, zone: tzinfo) -> datetime | None:
        path = self.files.get("timestamp.txt")
        try:
            return read_timestamp(path, zone) if path else None
        except ValueError as error:
            raise Ungradable(f"{path} does not hold a time. Correct it or delete it.") from error


@dataclass(frozen=True)
class Found:
    name: str
    alignment: Alignment
    version: str  # of the lessons, or empty
    repairs: list[str]


def open_submission(course: Course, lesson: str, student: str) -> Submission:
    folder = course.folder("submitted", lesson, student)
    if folder.is_symlink() or not folder.is_dir():
        raise Ungradable(f"{folder} is a link or a file. Replace it with a real folder.")
    files, links, size = {}, [], 0
    for parent, folders, names in os.walk(folder):
        for group in (folders, names):
            group[:] = sorted(name for name in group if not course.ignores(name))
        for path in (Path(parent, name) for name in (*folders, *names)):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink():
                links.append(name)
            elif path.is_file():
                files[name] = path
                size += path.stat().st_size
            if size > LARGEST_SUBMISSION or len(files) > MOST_FILES:
                raise Ungradable(
                    f"{folder} holds more than {LARGEST_SUBMISSION // 10**6} MB or {MOST_FILES} "
                    "files. Take out what the lesson doesn't need, and grade again."
                )
    digest = hashlib.sha256(repr(links).encode(errors="replace"))
    for name, path in files.items():
        digest.update(os.fsencode(name) + hashlib.sha256(path.read_bytes()).digest())
    return Submission(folder, files, links, digest.hexdigest())


def find_notebook(submission: Submission, assignment: Assignment) -> Found:
    """The one with the expected name, unless it has no answers and another has."""
    expected = f"{assignment.name}.ipynb"
    names = [n for n in submission.files if ".ipynb" in n.lower() and Path(n).name[0] != "."]
    candidates, causes = [], []
    for name in sorted(names, key=lambda name: name != expected):
        try:
            candidates.append(_read(name, submission.files[name], assignment))
        except UnreadableFile as error:
            causes.append(str(error))
    if not candidates:
        held = [*submission.files, *(f"{name} (a link)" for name in submission.links)]
        listed = ", ".join(name for name in held[:6] if name != "timestamp.txt") or "nothing"
        causes = causes or [f"{submission.folder} has no notebook. It holds {listed}."]
        raise Ungradable(" ".join([*causes[:3], ASK_AGAIN]))
    chosen = max(candidates, key=lambda f: (_answered(f) and f.name == expected, _answered(f)))
    if chosen.name != expected:
        chosen.repairs.insert(0, f"{chosen.name} was graded in place of {expected}.")
    if others := [found.name for found in candidates if found is not chosen]:
        chosen.repairs.append(f"Also handed in, and not graded: {', '.join(others)}.")
    return chosen


def _answered(found: Found) -> int:
    return sum(map(bool, found.alignment.attempts.values()))


def _read(name: str, path: Path, assignment: Assignment) -> Found:
    notebook = read_notebook(path)
    alignment = align(assignment.cells, notebook["cells"], last_attempt=True)
    ours = section(notebook, "dlhelpers")
    recognised = (p for p in alignment.found if p in alignment.named or _is_code(alignment, p))
    if not any(is_answer(assignment.cells[place]) for place in recognised):
        other = ours.get("lesson", assignment.lesson) != assignment.lesson
        what = (
            f"is the wrong lesson ({ours['lesson']}): it"
            if other
            else "may be the wrong lesson: it"
        )
        raise UnreadableFile(f"{path} {what} has none of the answers of {assignment.lesson}.")
    repairs = []
    if (size := path.stat().st_size) > BULKY_NOTEBOOK:
        repairs.append(f"It is {size // 10**6} MB. Its saved output was cut from the graded copy.")
    return Found(name, alignment, str(ours.get("version", ""))[:20], repairs)


def _is_code(alignment: Alignment, place: int) -> bool:
    return bool(alignment.course[place]["cell_type"] == "code")
