"""Bring a learner's folder up to the installed lessons, and repair them."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dlhelpers.documents.document import UnreadableFile, read_notebook, section
from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import digest_of

from .lesson_file import BACKUPS, objection_to
from .update_plan import Action, UpdatePlan

BEFORE_UPDATING = "Save your open lessons first (File > Save All): only saved files are read."
AFTER_A_CHANGE = (
    "For each of these lessons that is open in JupyterLab:\n"
    "- If you have typed in it since you last saved, save it, choose Overwrite, and update again.\n"
    "- If not, choose File > Reload Notebook from Disk. (Edit > Undo Cell Operation undoes that.)"
)
AFTER_NO_CHANGE = (
    "Only the saved files were read. If a lesson looks damaged in JupyterLab, save it and "
    "update again."
)


@dataclass(frozen=True)
class LessonUpdate:
    lesson: str
    action: Action
    backup: Path | None
    notes: list[str]


@dataclass(frozen=True)
class Update:
    lessons: list[LessonUpdate]  # those that were written
    problems: list[str]  # why a file was left alone

    @property
    def summary(self) -> str:
        if any(lesson.backup for lesson in self.lessons):
            return AFTER_A_CHANGE
        if self.lessons:
            return AFTER_NO_CHANGE
        state = "Nothing was changed." if self.problems else "Every saved lesson is up to date."
        return f"{state} {AFTER_NO_CHANGE}"

    def lines(self) -> list[str]:
        """The report, without the problems."""
        lines = []
        for done in self.lessons:
            if done.backup:
                old = f"{BACKUPS}/{done.backup.name}"
                lines.append(f"{done.lesson}.ipynb: updated. The old file is {old}.")
            else:
                lines.append(f"{done.lesson}.ipynb: added.")
            lines += [f"  {note}" for note in done.notes]
        return [*lines, *self.summary.splitlines()]


@dataclass(frozen=True)
class Survey:
    missing: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # also if an answer is to come or go
    damaged: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    altered: list[str] = field(default_factory=list)  # whole, but with changed demonstrations


def outdated_lessons(folder: Path) -> list[str]:
    """The lessons whose text has changed. Quicker than a survey, because it merges nothing."""
    outdated = []
    for lesson in lesson_names():
        with suppress(UnreadableFile):
            notebook = read_notebook(folder / f"{lesson}.ipynb")
            digest = section(notebook, "dlhelpers").get("digest")
            if digest and digest != digest_of(lesson) and not objection_to(notebook, lesson):
                outdated.append(lesson)
    return outdated


def survey(folder: Path) -> Survey:
    """What an update would attend to. Nothing is written."""
    plan = UpdatePlan(folder)
    found = Survey(problems=plan.problems)
    for lesson in plan.lessons:
        action = plan.action(lesson)
        if action == "added":
            found.missing.append(lesson.name)
        elif action == "updated":
            found.outdated.append(lesson.name)
        elif plan.merged(lesson)[1]:
            (found.damaged if plan.is_damaged(lesson) else found.altered).append(lesson.name)
    return found


def update_lessons(folder: Path) -> Update:
    """It may be stopped anywhere: an answer leaves one file only when it is in the other."""
    plan = UpdatePlan(folder)
    plan.record_moves()
    actions = {lesson.name: plan.action(lesson) for lesson in plan.lessons}
    done, failed = {}, set()
    # Those that give up answers go last, and go again in case they had to wait for each other.
    giving = [lesson for lesson in plan.lessons if lesson.leaving]
    for lesson in [*(each for each in plan.lessons if not each.leaving), *giving, *giving]:
        notebook, notes = plan.merged(lesson)
        if notebook == lesson.on_disk or lesson.name in failed:
            continue
        try:
            lesson.write(notebook)
        except UnreadableFile as error:
            plan.problems.append(str(error))
            failed.add(lesson.name)
        else:
            action = actions[lesson.name]
            done[lesson.name] = LessonUpdate(lesson.name, action, lesson.backup, notes)
    return Update([done[name] for name in sorted(done)], plan.problems)
