"""What one run of grading did, for the instructor to read."""

from dataclasses import dataclass, field

from dlhelpers.checking.wording import listing

from ..changes import Change, change_lines
from ..outcomes import Outcome


@dataclass
class Summary:
    graded: list[Outcome] = field(default_factory=list)
    unchanged: list[Outcome] = field(default_factory=list)
    failed: list[Outcome] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    by_earlier_checker: list[str] = field(default_factory=list)  # students

    def as_text(self) -> str:
        done = [*self.graded, *self.unchanged]
        if not done and not self.failed:
            return "There is nothing to grade. Run course collect first."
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
        if blank := sorted(outcome.student for outcome in done if outcome.is_blank):
            lines.append(
                f"No exercise was attempted, or the notebook was not saved: {listing(blank, 50)}."
            )
        lines += change_lines(self.changes)
        if self.by_earlier_checker:
            lines.append(
                "Graded by an earlier checker, and left as they were: "
                f"{listing(self.by_earlier_checker)}. Add --force or --student to grade them with "
                "this one, and every change will be listed."
            )
        counts = [f"{len(self.graded)} graded", f"{len(self.unchanged)} unchanged"]
        counts += [f"{len(students)} {title.lower()}" for title, students in sections.items()]
        return "\n".join([*lines, f"{', '.join(counts)}."])
