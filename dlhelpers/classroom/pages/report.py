"""One page for the instructor: how the class did, and what to teach again."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from dlhelpers.exercises.advice import teach_again
from dlhelpers.files import write_atomically

from ..course import Course
from ..roster import Student
from ..standings import Standing, Standings
from .rendering import render

BINS = 10


@dataclass
class SharedMistake:
    id: str
    advice: str
    told: str  # the checker's explanation to the first of them
    exercises: dict[str, None] = field(default_factory=dict)
    students: dict[str, Student] = field(default_factory=dict)


def write_report(course: Course, standings: Standings) -> Path:
    standings.require_grades()
    scores = [standing.score or 0 for standing in standings.graded]
    tenths = Counter(min(BINS - 1, int(BINS * s / (standings.maximum or 1) + 1e-9)) for s in scores)
    page = render(
        "report.html",
        standings=standings,
        median=statistics.median(scores),
        scores=scores,
        spread=[tenths[number] for number in range(BINS)],
        tallies={
            name: Counter(_verdict(standing, name, maximum) for standing in standings.graded)
            for name, maximum in standings.maxima.items()
        },
        mistakes=shared_mistakes(standings),
    )
    write_atomically(path := course.reports() / f"{standings.lesson}.html", page)
    return path


def shared_mistakes(standings: Standings) -> list[SharedMistake]:
    """The commonest first. A student who makes one in several exercises counts once."""
    found: dict[str, SharedMistake] = {}
    for standing in standings.graded:
        for result in standing.outcome.results.values():
            if result.mistake and not result:
                told = result.details[-1] if result.details else result.headline
                advice = teach_again(result.exercise, result.mistake) or told
                new = SharedMistake(result.mistake, advice, told if told != advice else "")
                shared = found.setdefault(result.mistake, new)
                shared.exercises[result.exercise] = None
                shared.students[standing.student.id] = standing.student
    return sorted(found.values(), key=lambda shared: (-len(shared.students), shared.id))


def _verdict(standing: Standing, name: str, maximum: float) -> str:
    points, result = standing.points.get(name), standing.outcome.results.get(name)
    if points is None:
        return "pending"
    if result is not None and name not in standing.by_hand:
        return result.status
    blank = standing.comments.get(name) == "No response."
    return "passed" if points >= maximum else "unattempted" if blank else "failed"
