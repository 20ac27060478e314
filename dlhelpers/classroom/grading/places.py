"""Where a course's submissions are run, and how many at a time."""

import sys
from dataclasses import replace

import psutil

from dlhelpers.sandbox.places import Place, isolation

from ..assignment import Assignment
from ..course import Course, CourseError

UNPROTECTED = (
    "Not sandboxed, because {}. The limits on time, memory, processes and output hold, but the "
    "students' code can use the network, and can read and change all that you can: source/, the "
    "gradebook, other submissions and your own files. To refuse in that case, put "
    'c.DLHelpers.sandbox = "required" in nbgrader_config.py.'
)


def grading_place(course: Course, assignment: Assignment, refusal: str) -> Place:
    """`refusal` opens the error, if the course requires a sandbox that can't be had."""
    place = isolation(course.limits, [course.root], bool(course.sandbox))
    if place.unprotected and course.sandbox == "required":
        raise CourseError(f"{refusal}: this course requires the sandbox, and {place.unprotected}.")
    if place.unprotected:
        print(f"Warning: {UNPROTECTED.format(place.unprotected)}", file=sys.stderr)
    rehearsal = {
        "modules": ["dlhelpers.sandbox.cells"] if assignment.tests else [],
        "exercises": list(assignment.exercises.values()),
        "seed": course.seed(assignment.lesson),
    }
    return replace(place, rehearsal=rehearsal)


def cores() -> int:
    """As many as this process may use. Past 8, the one writer can't keep up."""
    process = psutil.Process()
    usable = process.cpu_affinity() if hasattr(process, "cpu_affinity") else None
    return min(8, len(usable) if usable else psutil.cpu_count() or 1)
