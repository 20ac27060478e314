"""The mistakes that students share in a lesson, and what to teach again for each."""

from dataclasses import dataclass, field

from dlhelpers.checking import Result
from dlhelpers.exercises.advice import teach_again

from .roster import Student
from .standings import Standings

UNRECOGNISED = "other wrong answers"


@dataclass
class SharedMistake:
    id: str
    advice: str
    told: str  # the checker's explanation to the first of them
    exercises: dict[str, None] = field(default_factory=dict)
    students: dict[str, Student] = field(default_factory=dict)


def shared_mistakes(standings: Standings) -> list[SharedMistake]:
    """Every failed answer is in one, the commonest first. A student counts once in each."""
    found: dict[str, SharedMistake] = {}
    for standing in standings.graded:
        for result in standing.outcome.results.values():
            if result.status == "failed":
                kind, new = _kind_of(result)
                shared = found.setdefault(kind, new)
                shared.exercises[result.exercise] = None
                shared.students[standing.student.id] = standing.student
    return sorted(found.values(), key=lambda shared: (-len(shared.students), shared.id))


def _kind_of(result: Result) -> tuple[str, SharedMistake]:
    """A mistake with no id, as an instructor's or the first release's may be, goes by its text."""
    told = result.details[-1] if result.details else result.headline
    if result.mistake:
        kind = name = result.mistake
    elif result.details and not told.startswith("hint("):
        kind, name = f"{result.exercise}: {told}", "a mistake with no id"
    else:
        kind, name, told = f"{result.exercise}: {UNRECOGNISED}", UNRECOGNISED, result.headline
    advice = teach_again(result.exercise, result.mistake) or told
    return kind, SharedMistake(name, advice, told if told != advice else "")
