"""What grading found out about each submission, beyond the points that the gradebook holds."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dlhelpers.checking import Result
from dlhelpers.files import write_json

from .course import Course


@dataclass
class Outcome:
    student: str
    results: dict[str, Result] = field(default_factory=dict)  # by the test cell's grade_id
    code: dict[str, str] = field(default_factory=dict)  # the attempt that counted, by function
    repairs: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # what a person should look at
    failure: str = ""  # why it could not be graded, and what to do
    submitted: str = ""  # digests: of the files that were handed in,
    checker: str = ""  # of the code that graded them,
    lesson: str = ""  # of the lesson as the instructor set it (the first release has neither),
    conditions: str = ""  # of the course's limits,
    copy: str = ""  # and of the notebook in autograded/
    searched: bool = False  # for the lines at fault, which is done when feedback is first made

    @property
    def is_blank(self) -> bool:
        return {result.status for result in self.results.values()} == {"unattempted"}


def save_outcome(course: Course, lesson: str, outcome: Outcome) -> None:
    write_json(_path(course, lesson, outcome.student), asdict(outcome))


def load_outcome(course: Course, lesson: str, student: str) -> Outcome | None:
    """One that is missing or damaged is None, and grading makes it again."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        stored = json.loads(_path(course, lesson, student).read_bytes())
        results = {name: Result.from_json(fields) for name, fields in stored["results"].items()}
        return Outcome(**stored | {"results": results})
    return None


def _path(course: Course, lesson: str, student: str) -> Path:
    return course.records(lesson) / "outcomes" / f"{student}.json"
