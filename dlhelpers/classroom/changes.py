"""Points that the gradebook held and no longer does, for the instructor to read."""

from dataclasses import dataclass

PENALTY = "late penalty"


@dataclass(frozen=True)
class Change:
    student: str
    part: str  # an exercise, a cell or the late penalty
    old: float | None  # None awaits a person
    new: float | None


def change_lines(changes: list[Change]) -> list[str]:
    lines = [
        f"  {change.student}: {change.part}: {_points(change.old)} -> {_points(change.new)}"
        for change in sorted(changes, key=lambda change: (change.student, change.part))
    ]
    return ["Changed points:", *lines] if lines else []


def _points(points: float | None) -> str:
    return "pending" if points is None else f"{points:g}"
