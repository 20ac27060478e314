"""What the guide says a score is, worked out with none of the product's code."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

# Each answer to relu, and the share of its points that docs/checker.md promises.
CODE = {
    "def relu(Z): return np.maximum(0, Z), Z": 1,
    "def relu(Z): return np.maximum(0, Z), -Z": 1 / 2,
    "def relu(Z): return 1 / 0": 0,
}
TEXTS = ["They collapse into one.", "Depth adds nothing.", ""]


@dataclass(frozen=True)
class Attempt:
    code: str
    text: str
    time: datetime

    def answer(self, part):
        return self.code if part == "check_relu" else self.text


@dataclass
class Student:
    attempts: list[Attempt] = field(default_factory=list)
    counting: Attempt | None = None
    graded: Attempt | None = None
    chosen: bool = False
    extension: datetime | None = None
    shares: dict = field(default_factory=dict)  # what a person gave, by the part and its text


@dataclass
class Model:
    students: dict[str, Student]
    late_work_earns_nothing: bool  # where there is no policy by the day
    worth: dict = field(default_factory=lambda: {"check_relu": 1, "written_forward": 2})
    due: datetime | None = None
    per_day: float = 0
    grace: timedelta = timedelta()

    @property
    def maximum(self):
        return sum(self.worth.values())

    def days_late(self, student, attempt):
        if not self.due:
            return 0
        deadline = max(self.due, student.extension or self.due) + self.grace
        return max(0, math.ceil((attempt.time - deadline) / timedelta(days=1)))

    def share(self, student, part):
        """None if a person has yet to mark it."""
        answer = student.graded.answer(part)
        if not self.worth[part]:
            return 0
        if (part, answer) in student.shares:
            return student.shares[part, answer]
        if any(marked == part for marked, _ in student.shares):
            return None
        return (CODE | {"": 0}).get(answer)

    def score(self, student):
        if not student.graded:
            return None
        earned = sum((self.share(student, part) or 0) * most for part, most in self.worth.items())
        days = self.days_late(student, student.graded)
        if days and not self.per_day and self.late_work_earns_nothing:
            return 0
        return max(0, earned - days * self.per_day * self.maximum)

    def status(self, student):
        if not student.graded:
            return "not graded" if student.attempts else "missing"
        unmarked = any(self.share(student, part) is None for part in self.worth)
        return "pending" if unmarked or student.graded != student.counting else "graded"

    def displaced(self, student):
        """The last timely attempt, if a late one counts in its place by nobody's choice."""
        timely = [attempt for attempt in student.attempts if not self.days_late(student, attempt)]
        if timely and student.counting not in timely and not student.chosen:
            return timely[-1]
        return None
