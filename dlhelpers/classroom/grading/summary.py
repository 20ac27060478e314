"""What one run of grading did, for the instructor to read."""

from dataclasses import dataclass, field

from dlhelpers.checking.wording import listing

from ..outcomes import Outcome


@dataclass(frozen=True)
class Change:
    """Points that the gradebook held, and what it holds now. None awaits a person."""

    student: str
    part: str  # an exercise, a cell or the late penalty
    old: float | None
    new: float | None

    def __str__(self) -> str:
        return f"{self.part}: {_points(self.old)} -> {_points(self.new)}"


@dataclass
class Summary:
    graded: list[Outcome] = field(default_factory=list)
    unchanged: list[Outcome] = field(default_factory=list)
    failed: list[Outcome] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    by_earlier_checker: list[str] = field(default_factory=list)  # students

    def as_text(self) -> str:
        done = [*self.graded, *self.unchanged]
        sections = {
            "Repaired": {o.student: o.repairs for o in done if o.repairs},
            "Flagged": {o.student: o.flags for o in done if o.flags},
            "Failed": {o.student: [o.failure] for o in self.failed},
        }
        lines = []
        for title, students in sections.items():
            if students:
                lines.append(f"{title}:")
            lines += [f"  {s}: {note}" for s, notes in sorted(students.items()) for note in notes]
        lines += self.changed_points()
        if self.by_earlier_checker:
            lines.append(
                "Graded by an earlier checker, and left as they were: "
                f"{listing(self.by_earlier_checker)}. Add --force or --student to grade them with "
                "this one, and every change will be listed."
            )
        counts = [f"{len(self.graded)} graded", f"{len(self.unchanged)} unchanged"]
        counts += [f"{len(students)} {title.lower()}" for title, students in sections.items()]
        return "\n".join([*lines, f"{', '.join(counts)}."])

    def changed_points(self) -> list[str]:
        if not self.changes:
            return []
        changes = sorted(self.changes, key=lambda change: (change.student, change.part))
        return ["Changed points:", *(f"  {change.student}: {change}" for change in changes)]


def _points(points: float | None) -> str:
    return "pending" if points is None else f"{points:g}"
