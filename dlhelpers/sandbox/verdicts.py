"""Ask a worker what a document's answers do, and judge that here, out of the learner's reach."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from dlhelpers.checking import EXERCISES, Result, judge
from dlhelpers.checking.api import lines_are_wanted
from dlhelpers.checking.exercise import draw_cases
from dlhelpers.checking.judging import copied_result
from dlhelpers.checking.observation import Record
from dlhelpers.documents.document import Document, UnreadableFile

from .limits import Limits
from .lines import line_steps, with_lines
from .places import own_folder
from .processes import Message
from .supervising import WorkerError, supervise
from .wire import decode, text

OWN_LIMITS = Limits(seconds_per_submission=900, memory_mb=8192, processes=64)


def check_document(
    document: Document,
    exercises: Sequence[str],
    given: Iterable[str] = (),
    modules: Sequence[str] = (),
) -> list[Result]:
    """Check these exercises, and any other that they use and that fails.

    This runs the document's code, with the user's own rights. `modules` are the files beside it
    that register exercises.
    """
    place = own_folder(document.path.parent, OWN_LIMITS)
    deadline = time.monotonic() + OWN_LIMITS.seconds_per_submission
    job = answers_job(document, 0, given) | {"modules": modules}
    try:
        reports = supervise(job, _steps(exercises), place, deadline)
        used = {name for report in reports.values() for name in report.get("wrong_helpers", ())}
        helpers = [name for name in EXERCISES if name in used and name not in exercises]
        reports |= supervise(job, _steps(helpers), place, deadline)
    except WorkerError as error:
        raise UnreadableFile(f"{document.path} can't be checked. {error}") from error
    results = (verdict(name, reports[name], 0)[0] for name in (*exercises, *helpers))
    return [with_lines(result, reports) for result in results]


def _steps(exercises: Sequence[str]) -> list[str]:
    return [*exercises, *line_steps(exercises)] if lines_are_wanted() else list(exercises)


def answers_job(document: Document, seed: int, given: Iterable[str]) -> Message:
    """`given` are the exercises of earlier lessons, for which the reference is at hand."""
    code = {"name": document.path.name, "cells": document.cells}
    return {"kind": "answers", **code, "seed": seed, "given": list(given)}


def verdict(name: str, report: Message, seed: int) -> tuple[Result, int]:
    """The result, and the number of characters printed. Nothing in the report is trusted."""
    if report.get("copied"):
        return copied_result(name), 0
    try:
        notes = tuple(text(note) for note in report.get("notes", ())[:10])
        if "record" not in report:
            code = text(report.get("code", ""))
            result = Result(name, "failed", text(report["problem"]), details=notes)
            return replace(result, place="this line" if code else "", code=code), 0
        record: Record = decode(report["record"])
        cases = draw_cases(EXERCISES[name], seed)
        last = len(record.observations) - 1
        if last != len(cases) - 1 and (cases[last].probe or not record.observations[last].crash):
            raise ValueError("only a crash ends a record early")
        result = judge(EXERCISES[name], cases, record)
        printed = sum(observation.characters for observation in record.observations)
        return replace(result, notes=result.notes + notes), printed
    except Exception:
        return Result(name, "failed", "what it returned could not be read."), 0
