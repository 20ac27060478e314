"""Let a lesson run on the learner's own functions, with the reference standing in for the rest."""

import sys
from pathlib import Path
from typing import Any

from dlhelpers import reference
from dlhelpers.checking import EXERCISES
from dlhelpers.checking.assessment import Assessor, stand_in_notes
from dlhelpers.checking.exercise import Function
from dlhelpers.checking.namespaces import Namespace
from dlhelpers.documents import UnreadableFile, load_answers, read_document
from dlhelpers.lessons import exercises_of


def bring_in(*lessons: str) -> None:
    """Define the exercises of earlier lessons here, from the notebooks beside this one."""
    here, assessor = sys._getframe(1).f_globals, Assessor()
    replaced: dict[str, str] = {}
    brought: Namespace = {}
    for lesson in lessons:
        beside = Path(f"{lesson}.ipynb")
        fetched = ".." / Path(lesson) / beside  # nbgrader gives each lesson a folder
        saved = _saved_answers(beside if beside.exists() else fetched)
        saved |= {name: value for name, value in brought.items() if name not in saved}
        for name in exercises_of(lesson):
            brought[name], status = _usable(name, saved, assessor)
            replaced |= {name: status} if status != "passed" else {}
    here |= brought
    source = " and ".join(filter(None, [", ".join(lessons[:-1]), lessons[-1]]))
    if len(replaced) == len(brought):
        print(f"No passing answers are saved in {source}, so the reference stands in.")
    else:
        print(f"Using your saved answers from {source}.", *stand_in_notes(replaced))


class Mine:
    """`mine.relu` is the learner's relu if that passes its check, and otherwise the reference.

    Each stand-in is mentioned once in each cell that uses it.
    """

    def __init__(self) -> None:
        self._namespace = sys._getframe(1).f_globals
        self._assessor = Assessor()
        self._assessed: object = None
        self._mentioned: set[tuple[str, int]] = set()

    def __getattr__(self, name: str) -> Function:
        if name not in EXERCISES:
            raise AttributeError(f"There is no exercise called {name}.")
        cell = len(self._namespace.get("In", ()))
        state = (cell, [self._namespace.get(exercise) for exercise in EXERCISES])
        if not _identical(state, self._assessed):
            self._assessor, self._assessed = Assessor(), state
        function, status = _usable(name, self._namespace, self._assessor)
        replaced = {name: status}
        if status == "passed":
            own = self._assessor.assess(self._namespace[name], EXERCISES[name])
            replaced = dict(own.replaced)
        news = {key: value for key, value in replaced.items() if (key, cell) not in self._mentioned}
        self._mentioned |= {(key, cell) for key in news}
        for note in stand_in_notes(news):
            print(note)
        return function


def _identical(state: tuple[int, list[object]], other: Any) -> bool:
    return (
        bool(other) and state[0] == other[0] and list(map(id, state[1])) == list(map(id, other[1]))
    )


def _saved_answers(path: Path) -> Namespace:
    try:
        return load_answers(read_document(path)).namespace if path.exists() else {}
    except UnreadableFile as error:
        print(error)
        return {}


def _usable(name: str, namespace: Namespace, assessor: Assessor) -> tuple[Function, str]:
    """The function to use under this name, and the status of the learner's own."""
    own = namespace.get(name)
    if not callable(own):
        return getattr(reference, name, EXERCISES[name].solution), "unattempted"
    assessment = assessor.assess(own, EXERCISES[name])
    return assessment.function, assessment.result.status
