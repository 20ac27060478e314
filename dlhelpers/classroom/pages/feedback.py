"""A page for each student. It has the questions and their own answers, and never a solution."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from dlhelpers.checking import Result
from dlhelpers.documents.alignment import grade_id, is_answer
from dlhelpers.documents.document import Cell, section
from dlhelpers.files import write_atomically

from ..course import Course
from ..deadlines import in_zone
from ..grading.lines import add_lines
from ..manual import graded_cells
from ..scoring import NO_RESPONSE
from ..standings import Standing, Standings
from .outline import Outline, read_outline
from .rendering import render

EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")  # nbgrader release_feedback needs them


@dataclass
class Part:
    """An answer, or a test, or an answer with its first test."""

    name: str
    answer: str = ""
    is_code: bool = True
    attachments: dict[str, Any] = field(default_factory=dict)
    comment: str = ""
    diagnosis: str = ""
    error: str = ""

    @property
    def is_blank(self) -> bool:
        return self.comment == NO_RESPONSE


def write_feedback(course: Course, standings: Standings) -> tuple[int, Path]:
    """Returns the number of pages, and the archive that holds them all."""
    standings.require_grades()
    lesson, graded = standings.lesson, standings.graded
    add_lines(course, lesson, [standing.outcome for standing in graded if not standing.problem])
    outline = read_outline(course, standings)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in graded:
            student, page = standing.student.id, _page(course, standings, outline, standing)
            folder = course.folder("feedback", lesson, student)
            for stem in _page_names(course, standings, student):
                write_atomically(folder / f"{stem}.html", page)
            for name in EXCHANGE_FILES:
                if (path := course.folder("autograded", lesson, student) / name).is_file():
                    write_atomically(folder / name, path.read_bytes())
            reply = standing.receipt and standing.receipt.reply
            name = f"{reply or f'{student}_'}{lesson}_feedback.html"
            archive.writestr(name.encode(errors="replace").decode(), page.encode(errors="replace"))
    write_atomically(path := course.reports() / f"{lesson}_feedback.zip", packed.getvalue())
    return len(graded), path


def _page_names(course: Course, standings: Standings, student: str) -> list[str]:
    """nbgrader's exchange fetches a page by the name that the student gave the notebook."""
    handed_in = course.folder("submitted", standings.lesson, student)
    theirs = [path.stem for path in handed_in.glob("*.ipynb")]
    if standings.notebook in theirs or not (handed_in / "submission_secret.txt").exists():
        return [standings.notebook]
    return [standings.notebook, *theirs]


def _page(course: Course, standings: Standings, outline: Outline, standing: Standing) -> str:
    cells = graded_cells(course, standings, standing.student.id)
    page = render(
        "feedback.html",
        standings=standings,
        outline=outline,
        standing=standing,
        parts=[part for part in _parts(cells, standing) if part.name in outline.labels],
        time=standing.time and in_zone(standing.time, course.timezone),
    )
    return page.replace(str(course.seed(standings.lesson)), "…")


def _parts(cells: list[Cell], standing: Standing) -> Iterator[Part]:
    waiting: Part | None = None  # an answer that has not met its test yet
    for cell in cells:
        name = grade_id(cell)
        if is_answer(cell):
            yield from filter(None, [waiting])
            waiting = Part(name, cell["source"], cell["cell_type"] == "code")
            waiting.attachments = cell.get("attachments") or {}
            waiting.comment = standing.comments.get(name, "")
        elif section(cell, "nbgrader").get("task"):
            yield from filter(None, [waiting])
            waiting = None
        if name in standing.points:
            part, waiting = waiting or Part(name), None
            part.comment = standing.comments.get(name, part.comment)
            if (result := standing.outcome.results.get(name)) is not None:
                part.answer = standing.outcome.code.get(result.exercise, part.answer)
                part.diagnosis = diagnosis(result)
            elif not is_answer(cell):
                # A test's message or output could quote the test, which may be hidden.
                errors = (str(output.get("ename", "")) for output in cell.get("outputs", ()))
                part.error = next(filter(None, errors), "")[:40]
            yield replace(part, name=name)
    yield from filter(None, [waiting])


def diagnosis(result: Result) -> Markup:
    """Without what the function printed, which could be the course's own inputs."""
    return Markup(replace(result, printed="")._repr_html_())
