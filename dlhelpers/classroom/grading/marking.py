"""One submission's way from its folder to its points."""

import base64
import re
import time
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice

from dlhelpers.checking import Result
from dlhelpers.checking.wording import listing
from dlhelpers.documents import Document
from dlhelpers.documents.alignment import Alignment, function_of, grade_id, is_answer, is_blank
from dlhelpers.documents.document import Cell, Notebook, section
from dlhelpers.sandbox.places import Place
from dlhelpers.sandbox.processes import Message
from dlhelpers.sandbox.supervising import supervise
from dlhelpers.sandbox.verdicts import answers_job, verdict
from dlhelpers.sandbox.wire import text

from ..assignment import Assignment
from ..outcomes import Outcome
from ..scoring import Points
from . import rebuilding, remarks
from .submission import Submission, find_notebook

LARGEST_SIDE_FILE = 5_000_000
MOST_FLAGS = 10
COPIED = "it is, or it calls, the reference's own answer to this exercise, which earns nothing."


@dataclass
class Marking:
    """`observe` only waits for other processes, so it may run in a thread."""

    assignment: Assignment
    submission: Submission
    outcome: Outcome
    seed: int
    timestamp: datetime | None
    alignment: Alignment
    notebook: Notebook
    jobs: list[tuple[Message, list[str]]]
    reports: list[dict[str, Message]] = field(default_factory=list)
    scores: dict[str, Points] = field(default_factory=dict)  # a person must mark the other cells
    unanswered: set[str] = field(default_factory=set)

    def observe(self, place: Place) -> None:
        deadline = time.monotonic() + place.limits.seconds_per_submission
        self.reports = [supervise(job, wanted, place, deadline) for job, wanted in self.jobs]

    def judge(self, output_characters: int) -> None:
        (answers, tests), flags = self.reports, self.outcome.flags
        copied = [name for name, report in answers.items() if report.get("copied")]
        noisy = []
        for cell in self.notebook["cells"]:
            name = grade_id(cell)
            if exercise := self.assignment.exercises.get(name):
                printed = self._mark_exercise(cell, exercise, answers[exercise])
                if printed > output_characters:
                    noisy.append(exercise)
            elif name in tests:
                self._mark_test(cell, tests[name], copied)
                if len(text(tests[name].get("printed"), 10**9)) >= output_characters:
                    noisy.append(name)
            elif is_answer(cell) or section(cell, "nbgrader").keys() >= {"points"}:
                self._leave_to_a_person(cell)
        if copied:
            flags.append(f"Answered with the reference itself, for no marks: {listing(copied)}.")
        if cut := [name for name, report in (answers | tests).items() if report.get("abandoned")]:
            flags.append(f"It reached a limit before these were checked: {listing(cut, most=4)}.")
        if noisy:
            limit = f"{output_characters:,} characters"
            self.outcome.repairs.append(f"Output was cut: {listing(noisy)} printed over {limit}.")

    def _mark_exercise(self, cell: Cell, exercise: str, report: Message) -> int:
        result, printed = verdict(exercise, report, self.seed)
        if report.get("copied"):
            result = Result(exercise, "failed", COPIED)
        elif printed > len(result.printed) > 0 or printed > 10_000:
            result = replace(
                result, notes=(*result.notes, f"Its output of {printed:,} characters was cut.")
            )
        points = float(cell["metadata"]["nbgrader"]["points"]) * result.score
        shown = {"text/plain": result.message, "text/html": result._repr_html_()}
        cell["outputs"] = [{"output_type": "display_data", "data": shown, "metadata": {}}]
        if not result:
            cell["outputs"].append(_value(repr(points)))
        self.outcome.results[grade_id(cell)] = result
        self.scores[grade_id(cell)] = Points(result.score, 1)
        return printed

    def _mark_test(self, cell: Cell, report: Message, copied: list[str]) -> None:
        """By nbgrader's own rule, except that a warning costs nothing."""
        from nbformat import from_dict
        from nbgrader.utils import determine_grade

        if not set(copied).isdisjoint(re.findall(r"\w+", cell["source"])):
            report = {"problem": COPIED}
        if printed := text(report.get("printed", ""), 10**9):
            cell["outputs"].append({"output_type": "stream", "name": "stdout", "text": printed})
        if "problem" in report:
            cell["outputs"].append(
                _error(text(report.get("error", "Stopped")), text(report["problem"]))
            )
        elif value := text(report.get("value", "")):
            cell["outputs"].append(_value(value))
        try:
            self.scores[grade_id(cell)] = Points(*determine_grade(from_dict(cell)))
        except ValueError:
            self.outcome.flags.append(
                f"{grade_id(cell)} gave more than its points. Mark it by hand."
            )

    def _leave_to_a_person(self, cell: Cell) -> None:
        name, marks = grade_id(cell), section(cell, "nbgrader")
        place, blank = next(
            (p, c) for p, c in enumerate(self.alignment.course) if grade_id(c) == name
        )
        # An answer whose cell can't be found may be anywhere in the notebook, so it is no zero.
        found = is_answer(cell) and place in self.alignment.found
        elsewhere = cell["cell_type"] == "code" and self.alignment.attempts.get(place)
        if found and is_blank(cell["source"], blank) and not elsewhere:
            self.unanswered.add(name)
            if marks.get("grade"):
                self.scores[name] = Points(0, 1)


def prepare(
    assignment: Assignment,
    submission: Submission,
    outcome: Outcome,
    seed: int,
    timestamp: datetime | None,
) -> Marking:
    found = find_notebook(submission, assignment)
    alignment = found.alignment
    outcome.repairs = [*found.repairs, *remarks.repairs(found, assignment)]
    outcome.flags = list(islice(remarks.flags(found, submission, assignment), MOST_FLAGS))
    for place, attempts in alignment.attempts.items():
        if function := function_of(alignment.course[place]):
            outcome.code[function] = alignment.theirs[attempts[-1]]["source"]
    notebook = rebuilding.rebuild(alignment, assignment)
    beside = {
        name: path.read_bytes()
        for name, path in submission.files.items()
        if ".ipynb" not in name and path.stat().st_size <= LARGEST_SIDE_FILE
    }
    document = rebuilding.answers_document(alignment, assignment)
    answers, exercises = exercises_job(assignment, document, seed, beside)
    cells = {"kind": "cells", "cells": rebuilding.cells_to_run(notebook, alignment, assignment)}
    jobs = [(answers, exercises), (answers | cells, assignment.tests)]
    return Marking(
        assignment=assignment,
        submission=submission,
        outcome=outcome,
        seed=seed,
        timestamp=timestamp,
        alignment=alignment,
        notebook=notebook,
        jobs=jobs,
    )


def exercises_job(
    assignment: Assignment, document: Document, seed: int, beside: dict[str, bytes]
) -> tuple[Message, list[str]]:
    exercises = list(dict.fromkeys(assignment.exercises.values()))
    files = {n: base64.b64encode(data).decode() for n, data in (beside | assignment.files).items()}
    job = answers_job(document, seed, assignment.given)
    return job | {"files": files, "modules": assignment.modules}, exercises


def _value(shown: str) -> Cell:
    kind = {"output_type": "execute_result", "execution_count": None}
    return kind | {"data": {"text/plain": shown}, "metadata": {}}


def _error(kind: str, message: str) -> Cell:
    error = {"ename": kind, "evalue": message, "traceback": [f"{kind}: {message}"]}
    return {"output_type": "error", **error}
