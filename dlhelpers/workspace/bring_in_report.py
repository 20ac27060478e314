"""What bring_in tells the learner: whose functions this lesson will run on, and why."""

import re
from collections.abc import Mapping, Sequence

from dlhelpers.checking import EXERCISES
from dlhelpers.checking.answer import Answer
from dlhelpers.checking.stand_ins import stand_in_notes, with_all_beneath
from dlhelpers.lessons import exercises_of, lesson_names
from dlhelpers.lessons.source import source_of

from .saved_answers import BLANK, NO_FILE, SavedAnswers

NONE_SAVED = "no saved answers for this lesson yet, so the reference stands in."
ADVICE = (
    "You can carry on. To use your own, finish the lesson, save it (Ctrl + S), and run this "
    "cell again."
)


def report(found: Mapping[str, Sequence[Answer]], saved: SavedAnswers) -> str:
    """`found` has the checked answers for each lesson that was asked for."""
    needed = _needed(list(found), saved)
    answers = {a.name: a for group in found.values() for a in group if a.name in needed}
    by_lesson: dict[str, list[Answer]] = {}
    for answer in answers.values():
        by_lesson.setdefault(answer.lesson, []).append(answer)

    complete = [name for name, group in by_lesson.items() if all(a.result for a in group)]
    lines = [f"Using your saved answers from {_and(complete)}."] if complete else []
    unfinished = [lesson for lesson in by_lesson if lesson not in complete]
    blank = [name for name in unfinished if all(a.problem == BLANK for a in by_lesson[name])]
    if blank:
        verb = "has" if len(blank) == 1 else "have"
        lines.append(f"{_and(blank)} {verb} {NONE_SAVED}")
    lines += [_unfinished(name, by_lesson[name], saved) for name in unfinished if name not in blank]
    if unfinished:
        lines.append(ADVICE)
    return "\n".join(lines) or f"This lesson needs no answer from {_and(list(found))}."


def _unfinished(lesson: str, answers: Sequence[Answer], saved: SavedAnswers) -> str:
    reasons = {answer.name: answer.why_unused for answer in answers if not answer.result}
    used = [answer.name for answer in answers if answer.result]
    if set(reasons.values()) == {NO_FILE}:
        return f"{saved.unreadable[lesson]} The reference stands in for its functions."
    using = [f"Using your {', '.join(used)}."] if used else []
    return " ".join([f"{lesson}:", *using, *stand_in_notes(reasons)])


def _needed(lessons: list[str], saved: SavedAnswers) -> set[str]:
    """The exercises that the calling lesson runs. It is known by its call of bring_in."""
    call = "bring_in({})".format(", ".join(f'"{lesson}"' for lesson in lessons))
    callers = [document for document in map(saved.document, lesson_names()) if document]
    texts = [("\n".join(document.cells), document.exercises) for document in callers]
    if not any(call in code for code, _ in texts):
        texts = [(source_of(lesson), exercises_of(lesson)) for lesson in lesson_names()]
    names: set[str] = set()
    own: set[str] = set()  # it sets these itself, though an earlier lesson once did
    for code, exercises in texts:
        if call in code:
            own.update(exercises)
            names.update(exercises, re.findall(r"\bmine\.(\w+)", code))
            names.update(re.findall(r"\b(\w+)\(", code))
    return with_all_beneath(names & EXERCISES.keys()) - own if names else set(EXERCISES)


def _and(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
