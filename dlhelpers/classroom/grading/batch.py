"""Grade every submission of a lesson that has changed, several at a time."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace

from tqdm import tqdm

from dlhelpers import __version__
from dlhelpers.checking.wording import listing
from dlhelpers.files import explain
from dlhelpers.sandbox.supervising import WorkerError

from ..assignment import Assignment, read_assignment, solutions
from ..changes import change_lines
from ..course import CONFIG_FILE, Course, CourseError
from ..outcomes import Outcome, load_outcome, save_outcome
from .compatibility import require_same_exercises
from .conditions import Setting, checker_digest, limits_digest
from .marking import Marking, prepare
from .places import cores, grading_place
from .recorder import Recorder
from .submission import Ungradable, open_submission
from .summary import Summary


def grade(
    course: Course,
    lesson: str,
    jobs: int | None = None,
    force: bool = False,
    students: Sequence[str] = (),
) -> Summary:
    """Students who are named are graded again even if nothing has changed.

    A new checker alone regrades nobody.
    """
    course.require_lesson(lesson)
    with course.locked(), course.gradebook() as gradebook:
        submitters = course.submitters(lesson)
        if absent := sorted(set(students) - set(submitters)):
            raise CourseError(f"There is no submission of {lesson} from {listing(absent)}.")
        assignment = read_assignment(course, lesson, gradebook)
        batch = _Batch(course, assignment, Recorder(course, assignment, gradebook))
        finished = False
        try:
            batch.require_same_exercises()
            chosen = list(dict.fromkeys(students)) or submitters
            batch.run(chosen, jobs or cores(), force or bool(students))
            finished = True
        except WorkerError as error:
            raise CourseError(
                f"{error} Check the installation, and the limits in {CONFIG_FILE}."
            ) from error
        except OSError as error:
            raise CourseError(
                f"Grading stopped: {explain(error)} The gradebook is whole, and the next run goes "
                "on from here."
            ) from error
        finally:
            batch.close()
            if not finished:  # the next run won't know of these
                for line in change_lines(batch.summary.changes):
                    print(line, file=sys.stderr)
        batch.summary.by_earlier_checker = batch.graded_by_another_checker(submitters)
        return batch.summary


class _Batch:
    def __init__(self, course: Course, assignment: Assignment, recorder: Recorder) -> None:
        self.summary = Summary(changes=recorder.changes)
        self._course, self._assignment, self._recorder = course, assignment, recorder
        self._lesson, self._seed = assignment.lesson, course.seed(assignment.lesson)
        self._place = grading_place(course, assignment, "Nothing was graded")
        self._checker = checker_digest()
        self._setting = Setting(course, self._lesson)
        self._limits = limits_digest(course, sandboxed=bool(self._place.wrapper))

    def graded_by_another_checker(self, students: list[str]) -> list[str]:
        outcomes = (load_outcome(self._course, self._lesson, student) for student in students)
        return [o.student for o in outcomes if o and not o.failure and o.checker != self._checker]

    def close(self) -> None:
        self._place.close()

    def require_same_exercises(self) -> None:
        source = solutions(self._course, self._lesson)
        require_same_exercises(self._assignment, source, self._place, self._seed)
        if self._assignment.version != __version__:
            print(
                f"Warning: This course has the lessons of dlhelpers {self._assignment.version}, "
                f"and {__version__} is installed. All of their solutions pass this version's "
                "checker, so it is used.",
                file=sys.stderr,
            )

    def run(self, students: list[str], jobs: int, force: bool) -> None:
        """Threads wait on the workers. Only this one reads notebooks, judges and writes."""
        running: dict[Future[None], Marking] = {}
        with (
            tqdm(total=len(students), unit=" submissions", disable=None, leave=False) as bar,
            ThreadPoolExecutor(jobs) as pool,
        ):

            def finish_some() -> None:
                for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    future.result()
                    self._finish(running.pop(future))
                    bar.update()

            try:
                for student in students:
                    if marking := self._start(student, force):
                        running[pool.submit(marking.observe, self._place)] = marking
                    else:
                        bar.update()
                    while len(running) > jobs:
                        finish_some()
                while running:
                    finish_some()
            finally:
                self._place.cancelled.set()
                pool.shutdown(cancel_futures=True)

    def _start(self, student: str, force: bool) -> Marking | None:
        outcome = Outcome(
            student, checker=self._checker, lesson=self._setting.digest, conditions=self._limits
        )
        earlier = load_outcome(self._course, self._lesson, student)
        with self._listing_failure(outcome):
            submission = open_submission(self._course, self._lesson, student)
            time = submission.timestamp(self._course.timezone)
            outcome.submitted = submission.digest
            outcome.copy = self._recorder.ledger.copy_digest(student)
            if force or not earlier or not self._stands(earlier, outcome):
                return prepare(self._assignment, submission, outcome, self._seed, time)
        if earlier and not outcome.failure:
            self._recorder.keep(student, time)
            self.summary.unchanged.append(earlier)
        return None

    def _stands(self, earlier: Outcome, now: Outcome) -> bool:
        """Another checker's grade gives way only to a changed submission or a changed lesson."""
        if earlier.failure or not self._recorder.ledger.has(now.student):
            return False
        if earlier.submitted != now.submitted or not self._setting.was_used_for(earlier):
            return False
        if earlier.checker != now.checker:
            return True
        return (earlier.conditions, earlier.copy) == (now.conditions, now.copy)

    def _finish(self, marking: Marking) -> None:
        outcome = marking.outcome
        with self._listing_failure(outcome):
            marking.judge(self._place.limits.output_characters)
        if not outcome.failure:
            self._recorder.record(marking)
            self.summary.graded.append(outcome)

    @contextmanager
    def _listing_failure(self, outcome: Outcome) -> Iterator[None]:
        """No submission, however strange, stops the others."""
        try:
            yield
        except Exception as error:
            strange = f"It could not be read ({error!r}). Open it in JupyterLab, and save it again."
            outcome.failure = str(error) if isinstance(error, Ungradable) else strange
            if self._recorder.ledger.has(outcome.student):
                outcome.failure += " Until then, the gradebook keeps the earlier grade."
            student = outcome.student
            earlier = load_outcome(self._course, self._lesson, student) or Outcome(student)
            save_outcome(self._course, self._lesson, replace(earlier, failure=outcome.failure))
            self.summary.failed.append(outcome)
