"""Let a lesson run on the learner's own functions, with the reference standing in for the rest."""

import sys
from collections.abc import Collection, Mapping

from dlhelpers import reference
from dlhelpers.checking import EXERCISES
from dlhelpers.checking.answer import NOT_PASSING
from dlhelpers.checking.authorship import Authorship, Lineup
from dlhelpers.checking.exercise import Function
from dlhelpers.checking.harness import is_observing
from dlhelpers.checking.stand_ins import stand_in_notes
from dlhelpers.lessons.catalog import require_lesson

from .aside import Aside
from .bring_in_report import report
from .saved_answers import SavedAnswers

MOST_NAMED = 3  # in the line that says where the reference stands in


def bring_in(*lessons: str) -> None:
    """Define the exercises of earlier lessons here, from the notebooks beside this one."""
    for lesson in lessons or ("",):
        require_lesson(lesson)
    saved = SavedAnswers()
    found = {lesson: saved.answers_for(lesson) for lesson in lessons}
    answers = {answer.name: answer for group in found.values() for answer in group}
    # Each is linked to the others that come in with it, and to nothing of this notebook's.
    together = Authorship.of(answers.values())
    here = sys._getframe(1).f_globals
    for name in answers:
        here[name] = together.usable(name).functions[name]
    Aside().show(report(found, saved))


class Mine:
    """`mine.relu` is the learner's relu if that passes its check, and otherwise the reference.

    The same goes for each function that it calls. One line in a cell names the stand-ins.
    """

    def __init__(self) -> None:
        self._namespace = sys._getframe(1).f_globals
        self._start_afresh(cell=-1)

    def __getattr__(self, name: str) -> Function:
        if name not in EXERCISES:
            raise AttributeError(f"There is no exercise called {name}.")
        if is_observing():  # an answer that uses mine meets the reference, as it does in grading
            return _reference(name)
        cell = len(self._namespace.get("In", ()))  # any cell may change what an answer relies on
        if cell != self._cell or not self._authorship.is_current():
            self._start_afresh(cell)
        if name not in self._functions:
            lineup = self._authorship.usable(name)
            self._functions[name] = _plainest(name, lineup)
            self._mention(lineup)
        return self._functions[name]

    def attempt(self, name: str) -> Function | None:
        """The learner's own function, right or wrong, where a stand-in would give the game away."""
        return Authorship(self._namespace).answer(name).function

    def _start_afresh(self, cell: int) -> None:
        self._cell = cell
        self._authorship = Authorship(self._namespace)
        self._functions: dict[str, Function] = {}
        self._lineup, self._aside = Lineup(), Aside()

    def _mention(self, lineup: Lineup) -> None:
        self._lineup.own.update(lineup.own)
        self._lineup.stood_in.update(lineup.stood_in)
        if lineup.stood_in:
            note, headline = self._lineup.note, _headline(self._lineup.stood_in, self._functions)
            self._aside.show(note, "" if headline == note else headline)


def _headline(reasons: Mapping[str, str], called: Collection[str]) -> str:
    """Of many stand-ins, those for wrong answers are named first, and then those the cell calls."""
    if len(reasons) <= MOST_NAMED:
        return stand_in_notes(reasons)[0]
    names = sorted(reasons, key=lambda name: (reasons[name] != NOT_PASSING, name not in called))
    named, others = names[:MOST_NAMED], names[MOST_NAMED:]
    return f"The reference stands in for {', '.join(named)} and {len(others)} more."


def _plainest(name: str, lineup: Lineup) -> Function:
    """Where there is nothing to link, the very function: the learner's, or the reference's."""
    linked = lineup.functions[name]
    if linked.function is linked.answer.function:
        return linked.function
    if linked.answer.function is None and not lineup.own:
        return _reference(name)
    return linked


def _reference(name: str) -> Function:
    function: Function = getattr(reference, name, EXERCISES[name].solution)
    return function
