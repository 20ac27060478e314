"""The facts about a submission, and the one place where they become a score."""

from dataclasses import dataclass, field
from datetime import datetime

from .lateness import Lateness

NO_RESPONSE = "No response."  # nbgrader's comment on a blank answer


@dataclass(frozen=True)
class Points:
    earned: float
    out_of: float  # what the cell was worth at the time

    def scaled_to(self, worth: float) -> float | None:
        if worth == self.out_of:
            return self.earned
        return worth * self.earned / self.out_of if self.out_of else None


@dataclass
class Judgement:
    """What a person made of one text."""

    points: Points | None = None
    extra: float | None = None  # the Formgrader's extra credit, which is never rescaled
    comment: str | None = None


@dataclass
class Entry:
    """One cell of a submission."""

    digest: str  # of the text that was graded last
    automatic: Points | None = None
    blank: bool = False
    judgements: dict[str, Judgement] = field(default_factory=dict)  # by the digest of their text

    @property
    def judgement(self) -> Judgement:
        return self.judgements.setdefault(self.digest, Judgement())

    @property
    def is_outdated(self) -> bool:
        """A person has given points for another text, and none for this one."""
        return not self.judgement.points and any(j.points for j in self.judgements.values())

    def points(self, worth: float) -> float | None:
        """None awaits a person. So does a mark above the maximum, which was given out of more."""
        given = self.judgement.points or (None if self.is_outdated else self.automatic)
        if not worth:
            return self.judgement.extra or 0.0
        if not given or given.earned > given.out_of or (points := given.scaled_to(worth)) is None:
            return None
        return points + (self.judgement.extra or 0)


@dataclass
class Work:
    """One student's graded submission. It keeps the entries of cells that the lesson has lost."""

    time: datetime | None = None
    entries: dict[str, Entry] = field(default_factory=dict)


@dataclass(kw_only=True)
class Score:
    points: dict[str, float | None] = field(default_factory=dict)  # None awaits a person
    automatic: dict[str, float | None] = field(default_factory=dict)
    extra: dict[str, float] = field(default_factory=dict)  # already in the points
    by_hand: set[str] = field(default_factory=set)
    outdated: set[str] = field(default_factory=set)  # pending again, since their text changed
    comments: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    time: datetime | None = None
    seconds_late: float = 0
    penalty: float = 0
    penalty_reason: str = ""

    @property
    def pending(self) -> list[str]:
        return [name for name, points in self.points.items() if points is None]

    @property
    def earned(self) -> float:
        return sum(points or 0 for points in self.points.values())

    @property
    def score(self) -> float | None:
        """The points so far, less any penalty. Ungraded is None, and never 0."""
        return self.earned - self.penalty if self.points else None


def score_of(student: str, work: Work, maxima: dict[str, float], lateness: Lateness) -> Score:
    score = Score(time=work.time, seconds_late=lateness.seconds_late(student, work.time))
    for name, entry in work.entries.items():
        score.digests[name] = entry.digest
        if comment := entry.judgement.comment or (NO_RESPONSE if entry.blank else ""):
            score.comments[name] = comment
    for name, worth in maxima.items():
        entry = work.entries.get(name) or Entry("")
        score.points[name] = entry.points(worth)
        score.automatic[name] = entry.automatic.scaled_to(worth) if entry.automatic else None
        if score.points[name] is None:
            if entry.is_outdated:
                score.outdated.add(name)
            continue
        if entry.judgement.points:
            score.by_hand.add(name)
        if entry.judgement.extra:
            score.extra[name] = entry.judgement.extra
    score.penalty, score.penalty_reason = lateness.penalty(
        student, score.seconds_late, score.earned, sum(maxima.values())
    )
    return score
