"""Work out what an update would write, and which answers must go from one lesson to another."""

import os
from pathlib import Path
from typing import Literal

from dlhelpers.documents.alignment import is_answer
from dlhelpers.documents.cells import name_of
from dlhelpers.documents.document import Cell, Notebook, UnreadableFile, read_notebook, tags
from dlhelpers.documents.merging import carry_over
from dlhelpers.documents.moving import departures, has_received, was_set_in
from dlhelpers.documents.separating import separate
from dlhelpers.documents.statements import parses
from dlhelpers.files import cause_of, write_json
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import DEMO_TAG, plain_lesson

from .lesson_file import BACKUPS, LessonFile

# A tab that is still open can save its old version over a lesson that has taken in an answer.
# With this notebook of every answer that has moved, the next update delivers it again.
MOVED_ANSWERS = Path(BACKUPS, "moved_answers.ipynb")

Action = Literal["added", "updated", "repaired"]


class UpdatePlan:
    """The folder's lessons, and the answers that are on their way between them."""

    def __init__(self, folder: Path) -> None:
        self.record = folder / MOVED_ANSWERS
        self.courses: dict[str, Notebook] = {n: plain_lesson(n, "learner") for n in lesson_names()}
        self.homes = {
            cell["id"]: name
            for name, course in self.courses.items()
            for cell in filter(is_answer, course["cells"])
        }
        self.lessons: list[LessonFile] = []
        self.problems: list[str] = []
        for name, course in self.courses.items():
            try:
                self.lessons.append(LessonFile(folder, name, course))
            except UnreadableFile as error:
                self.problems.append(str(error))
        self.recorded = self._read_record()
        self.parcels = list(self.recorded or [])
        for lesson in self.lessons:
            self._find_leaving(lesson)
            known = {(name_of(parcel), parcel["source"]) for parcel in self.parcels}
            self.parcels += [p for p in lesson.leaving if (name_of(p), p["source"]) not in known]

    def action(self, lesson: LessonFile) -> Action:
        if lesson.saved is None:
            return "added"
        coming = [p for p in self.parcels if self.homes.get(name_of(p)) == lesson.name]
        if lesson.is_current() and not lesson.leaving and all(map(self._is_delivered, coming)):
            return "repaired"
        return "updated"

    def is_damaged(self, lesson: LessonFile) -> bool:
        """Lessons invite changes to their demonstrations, so one that still parses is no damage."""
        shown = {cell["id"]: cell for cell in lesson.course["cells"] if DEMO_TAG in tags(cell)}
        cells = [
            shown[cell["id"]] if cell.get("id") in shown and _is_code(cell) else cell
            for cell in lesson.cells
        ]
        _, notes = carry_over(lesson.course["cells"], cells, same_version=True)
        return bool(notes)

    def merged(self, lesson: LessonFile) -> tuple[Notebook, list[str]]:
        """The notebook as it should be written now, and the notes on it."""
        leaving = {name_of(parcel): parcel for parcel in lesson.leaving}
        waiting = {name_of(parcel) for parcel in lesson.leaving if not self._is_delivered(parcel)}
        cells, notes = carry_over(
            lesson.course["cells"],
            [c for c in lesson.cells if name_of(c) in waiting or name_of(c) not in leaving],
            same_version=lesson.is_current(),
            arriving=self.parcels,
            waiting=waiting,
        )
        for name, parcel in leaving.items():
            what = f"The exercise {name}" if parcel["cell_type"] == "code" else "A written question"
            fate = "stays here until that can be updated" if name in waiting else "is there"
            notes.append(f"{what} has moved to {self.homes[name]}. Your answer {fate}.")
        ours = lesson.course["metadata"]
        metadata = ours | (lesson.saved or lesson.course)["metadata"]
        metadata["dlhelpers"] = ours["dlhelpers"]
        return {**lesson.course, "cells": cells, "metadata": metadata}, notes

    def record_moves(self) -> None:
        if self.recorded is None or self.parcels == self.recorded:
            return
        cells = [parcel | {"id": f"moved-{n}"} for n, parcel in enumerate(self.parcels)]
        notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
        try:
            write_json(self.record, notebook)
        except OSError as error:
            self.problems.append(f"{self.record} can't be written: {cause_of(error)}")

    def _read_record(self) -> list[Cell] | None:
        try:
            return read_notebook(self.record)["cells"] if os.path.lexists(self.record) else []
        except UnreadableFile as error:
            self.problems.append(f"{error} Rename it.")
            return None

    def _find_leaving(self, lesson: LessonFile) -> None:
        staying = {cell["id"] for cell in lesson.course["cells"]}
        for course in self.courses.values():
            cells = course["cells"]
            for place, answer in enumerate(cells):
                is_elsewhere = is_answer(answer) and answer["id"] not in staying
                if is_elsewhere and was_set_in(lesson.cells, answer):
                    with_neighbours = cells[max(place - 1, 0) : place + 2]
                    lesson.cells, _ = separate(with_neighbours, lesson.cells)
                    lesson.leaving += departures(lesson.cells, lesson.name, answer, cells)

    def _is_delivered(self, parcel: Cell) -> bool:
        home = self.homes.get(name_of(parcel))
        notebooks = (each.on_disk for each in self.lessons if each.name == home and each.on_disk)
        return any(has_received(c, parcel) for notebook in notebooks for c in notebook["cells"])


def _is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and bool(cell["source"].strip()) and parses(cell["source"])
