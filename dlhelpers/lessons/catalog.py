"""Which lessons there are, and what is in them. Quick, because it builds nothing."""

import re

from dlhelpers import __version__

from .source import SOURCES, cells_of


def lesson_names() -> list[str]:
    return sorted(path.stem for path in SOURCES.glob("[0-9]*.py"))


def is_newer(version: str) -> bool:
    """Tell whether lessons of this version are from a later release than the installed one."""
    theirs, ours = ([int(n) for n in re.findall(r"\d{1,9}", v)[:3]] for v in (version, __version__))
    return theirs > ours


def graded_lessons() -> list[str]:
    """All but the start page, which has nothing to hand in."""
    return [lesson for lesson in lesson_names() if exercises_of(lesson)]


def require_lesson(lesson: object) -> None:
    if lesson not in lesson_names():
        raise ValueError(
            f"There is no lesson called {lesson!r}. The names are: {', '.join(lesson_names())}."
        )


def title_of(lesson: str) -> str:
    """Its heading, such as "3 · The forward pass"."""
    return cells_of(lesson)[0].text.splitlines()[0].removeprefix("# ")


def exercises_of(lesson: str) -> list[str]:
    return [cell.options["exercise"] for cell in cells_of(lesson) if "exercise" in cell.options]


def optional_exercises(lesson: str) -> list[str]:
    """Those that are worth no points."""
    return [
        cell.options["exercise"] for cell in cells_of(lesson) if cell.options.get("points") == 0
    ]
