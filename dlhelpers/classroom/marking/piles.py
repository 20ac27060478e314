"""What there is to mark, with identical answers as one and similar ones side by side."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from dlhelpers.checking import Result

from ..answers import Answer
from ..course import Course
from ..likeness import similar_together
from ..manual import read_answers
from ..pages.outline import Outline
from ..standings import Standing, Standings


@dataclass(frozen=True)
class Group:
    """Identical answers to one question, which have the same mark so far."""

    name: str  # the graded cell's
    answers: dict[str, Answer]  # by student
    points: float | None
    comment: str
    result: Result | None  # what the checker said of the first

    @property
    def answer(self) -> Answer:
        return next(iter(self.answers.values()))


def groups_to_mark(
    course: Course, standings: Standings, outline: Outline, again: bool, students: Collection[str]
) -> list[Group]:
    """What awaits a mark, or `again` every written answer, or all the work of some students."""
    found: dict[str, dict[object, Group]] = defaultdict(dict)
    for standing in standings.graded:
        if standing.problem or (students and standing.student.id not in students):
            continue
        names = list(standing.points) if students else _names(standings, standing, again)
        answers = read_answers(course, standings, standing) if names else {}
        for name in names:
            answer, (points, comment) = answers[name], mark_so_far(standing, name, outline)
            text = answer.text if answer.is_code else " ".join(answer.text.split())
            key = (answer.digest if answer.attachments else text, points, comment)
            result = standing.outcome.results.get(name)
            group = found[name].setdefault(key, Group(name, {}, points, comment, result))
            group.answers[standing.student.id] = answer
    return [group for name in standings.maxima for group in _in_order(found[name].values())]


def mark_so_far(standing: Standing, name: str, outline: Outline) -> tuple[float | None, str]:
    """The points without any extra credit, and the comment."""
    points, comment = standing.points[name], standing.comments.get(outline.answer_of[name], "")
    return None if points is None else points - standing.extra.get(name, 0), comment


def share_out(groups: list[Group], markers: int) -> list[list[Group]]:
    """A run of the groups for each marker, so that similar answers go to the same one."""
    cuts = [-(-len(groups) * marker // markers) for marker in range(markers + 1)]
    return [groups[cuts[marker] : cuts[marker + 1]] for marker in range(markers)]


def _names(standings: Standings, standing: Standing, again: bool) -> list[str]:
    return [
        name
        for name, points in standing.points.items()
        if points is None or (again and name in standings.questions)
    ]


def _in_order(groups: Collection[Group]) -> list[Group]:
    by_text = sorted(groups, key=lambda group: group.answer.digest)  # not the class list's order
    return [by_text[i] for i in similar_together([group.answer.text for group in by_text])]
