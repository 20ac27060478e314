"""Find the lines at fault in a class's wrong answers, for their feedback. No score changes."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tqdm import tqdm

from dlhelpers.checking.api import lines_are_wanted
from dlhelpers.sandbox.lines import line_steps, with_lines
from dlhelpers.sandbox.places import Place
from dlhelpers.sandbox.processes import Message
from dlhelpers.sandbox.supervising import WorkerError, supervise

from ..assignment import Assignment, read_assignment
from ..course import Course
from ..outcomes import Outcome, load_outcome, save_outcome
from .marking import prepare
from .places import cores, grading_place
from .submission import Ungradable, open_submission


def add_lines(course: Course, lesson: str, outcomes: list[Outcome]) -> None:
    """Each graded submission is searched once, and its outcome keeps what was found."""
    waiting = [o for o in outcomes if _failed(o) and not o.searched and not o.failure]
    if not waiting or not lines_are_wanted():
        return
    with course.locked():
        with course.gradebook() as gradebook:
            assignment = read_assignment(course, lesson, gradebook)
        place, workers = grading_place(course, assignment, "No feedback was made"), cores()
        with ThreadPoolExecutor(workers) as pool:
            try:
                searches = pool.map(lambda o: _search(course, assignment, place, o), waiting)
                for _ in tqdm(searches, "Finding lines", len(waiting), leave=False, disable=None):
                    pass
            finally:
                place.cancelled.set()
                pool.shutdown(cancel_futures=True)
                place.close()


def _failed(outcome: Outcome) -> list[str]:
    results = outcome.results.values()
    return list(dict.fromkeys(result.exercise for result in results if result.status == "failed"))


def _search(course: Course, assignment: Assignment, place: Place, outcome: Outcome) -> None:
    """A page is worth having without lines, so a search that can't be made is left out."""
    lesson = assignment.lesson
    with suppress(Ungradable, WorkerError):
        if not (job := _job(course, assignment, outcome)):
            return
        deadline = time.monotonic() + place.limits.seconds_per_submission
        reports = supervise(job, line_steps(_failed(outcome)), place, deadline)
        outcome.results = {n: with_lines(result, reports) for n, result in outcome.results.items()}
        outcome.searched = True
        save_outcome(course, lesson, outcome)


def _job(course: Course, assignment: Assignment, outcome: Outcome) -> Message | None:
    """None if the submission, or its grade, is no longer the one that this outcome tells of."""
    lesson, student = assignment.lesson, outcome.student
    submission = open_submission(course, lesson, student)
    stored = load_outcome(course, lesson, student)
    if submission.digest != outcome.submitted or stored != outcome:
        return None
    marking = prepare(assignment, submission, Outcome(student), course.seed(lesson), None)
    (answers, _), _ = marking.jobs
    return answers
