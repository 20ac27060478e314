"""One page for the instructor: how the class did, and what to teach again."""

import statistics
from collections import Counter
from pathlib import Path

from dlhelpers.files import write_atomically

from ..course import Course
from ..reteaching import shared_mistakes
from ..scoring import NO_RESPONSE
from ..standings import Standing, Standings
from .outline import read_outline
from .rendering import render
from .resemblances import find_resemblances

BINS = 10


def write_report(course: Course, standings: Standings, path: Path | None = None) -> Path:
    standings.require_grades()
    outline = read_outline(course, standings)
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
        labels=outline.labels,
        resemblances=find_resemblances(course, standings, outline),
        mistakes=shared_mistakes(standings),
    )
    path = path or course.reports() / f"{standings.lesson}.html"
    write_atomically(path, page)
    return path


def _verdict(standing: Standing, name: str, maximum: float) -> str:
    points, result = standing.points.get(name), standing.outcome.results.get(name)
    if points is None:
        return "pending"
    if result is not None and name not in standing.by_hand:
        return result.status
    blank = standing.comments.get(name) == NO_RESPONSE
    return "passed" if points >= maximum else "unattempted" if blank else "failed"
