"""What a notebook may take for granted, though exercises have moved since it was written.

A notebook's metadata records the exercises of the lessons before it, as they were then. The first
release recorded nothing, so its lessons are listed in first_release.py.
"""

from collections.abc import Collection, Mapping, Sequence

from dlhelpers.checking import EXERCISES

from .catalog import exercises_of, lesson_names
from .first_release import FIRST_EXERCISES

Recorded = Mapping[str, Sequence[str]]  # exercises, by lesson


def earlier_exercises(lesson: str) -> dict[str, str]:
    """What a notebook of this lesson records."""
    names = {earlier: " ".join(exercises_of(earlier)) for earlier in _lessons_before(lesson)}
    return {earlier: exercises for earlier, exercises in names.items() if exercises}


def ever_set_in(lesson: str, *records: Recorded) -> list[str]:
    """The exercises that a lesson sets, or is known to have set."""
    names = [*FIRST_EXERCISES.get(lesson, ())]
    names += [name for record in records for name in record.get(lesson, ())]
    if lesson in lesson_names():
        names += exercises_of(lesson)
    return [name for name in dict.fromkeys(names) if name in EXERCISES]


def given_to(lesson: str | None, recorded: Recorded, own: Collection[str]) -> list[str]:
    """The exercises for which a notebook's answers find the reference at hand.

    Those are all that an earlier lesson has ever set, except the notebook's `own`.
    """
    lessons = dict.fromkeys([*_lessons_before(lesson), *recorded])
    names = (name for earlier in lessons for name in ever_set_in(earlier, recorded))
    return [name for name in dict.fromkeys(names) if name not in own]


def _lessons_before(lesson: str | None) -> list[str]:
    names = lesson_names()
    return names[: names.index(lesson)] if lesson in names else []
