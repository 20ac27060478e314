"""Refuse to grade a course whose lessons ask for other things than the installed checker does."""

import time

from dlhelpers import __version__
from dlhelpers.checking import EXERCISES, Result
from dlhelpers.checking.wording import listing
from dlhelpers.documents import Document
from dlhelpers.lessons.building import answer_text
from dlhelpers.lessons.catalog import is_newer
from dlhelpers.sandbox.places import Place
from dlhelpers.sandbox.supervising import supervise
from dlhelpers.sandbox.verdicts import verdict

from ..assignment import Assignment, another_version
from .marking import exercises_job


def require_same_exercises(
    assignment: Assignment, solutions: Document, place: Place, seed: int
) -> None:
    """Another revision's lessons can be graded if this checker passes their own solutions."""
    version = assignment.version
    if is_newer(version):
        raise another_version(version, "Its checker may ask for other things than this one.")
    job, names = exercises_job(assignment, solutions, seed, {})
    if version == __version__:
        names = [name for name in names if _may_have_changed(name, solutions)]
    reports = supervise(job, names, place, time.monotonic() + place.limits.seconds_per_submission)
    results = [verdict(name, reports[name], seed)[0] for name in names]
    if changed := [result.exercise for result in results if _objects(result, version)]:
        raise another_version(
            version,
            f"What is asked in {listing(changed)} has changed: the solution in source/ fails. "
            "If you edited that solution, mend it.",
        )


def _may_have_changed(name: str, solutions: Document) -> bool:
    """A pull changes none of the instructor's exercises, and the installed solution passes."""
    is_ours = EXERCISES[name].solution.__module__.startswith("dlhelpers.")
    return is_ours and answer_text(name, "course") not in solutions.cells


def _objects(result: Result, version: str) -> bool:
    """A solution that an instructor has blanked shows nothing, either way."""
    return result.status == "failed" or (not result and version != __version__)
