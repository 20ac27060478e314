"""What the solution computes on its way, down to its helpers' innermost expressions."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from types import CodeType
from typing import Any

from ..exercise import EXERCISES, Case, Exercise, Function
from ..namespaces import namespace_of
from ..stand_ins import with_all_beneath
from .bench import CLOSE_NOTES, FIRST_RUN_STEPS, NOTES
from .gists import Gist, gist, is_telling, leaves
from .program import NoSourceError, Program, defined_name, read_program
from .running import FILENAME, Run, defined, run_case, surroundings
from .traces import History, Trace
from .trees import changed, names_read
from .watching import Rewriter, Watcher

# How a value stands with the solution: unknown to it, met in passing, or kept in a variable.
ASTRAY, IN_PASSING, KEPT, KEPT_BY_THAT_NAME = range(4)

Profile = frozenset[tuple[Case, Gist]]


class RightAnswer:
    """A solution whose source is not at hand still has its arguments and its output."""

    def __init__(
        self, exercise: Exercise, cases: Sequence[Case], rewind: Callable[[int], None]
    ) -> None:
        self.cases, self._watcher = cases, Watcher()
        self._programs: list[Program] = []
        self._functions: dict[str, Function] = {}
        for name in [exercise.name, *sorted(with_all_beneath([exercise.name]) - {exercise.name})]:
            self._functions[name] = self._watched(EXERCISES[name].solution)
        runs: dict[Case, Run] = {}
        for case in cases:
            self._watcher.start(10 * FIRST_RUN_STEPS, CLOSE_NOTES)
            rewind(case.randomness)
            runs[case] = run_case(lambda: self._functions[exercise.name], case, self._watcher)
        self.traces = [Trace(program, runs) for program in self._programs]  # its own comes first

        # Each value that it meets, and the names under which it keeps that value.
        self.met: dict[Case, dict[Gist, set[str]]] = {case: {} for case in cases}
        self._profiles: dict[Profile, set[str]] = {}
        self._learn([(case, gist(case.args)) for case in cases], {""})
        self._learn([(case, gist(run.value)) for case, run in runs.items()], {""})
        for trace in self.traces:
            for history in trace.values.values():
                self._learn(history, set())
            for (_, name), history in (trace.variables | trace.bound).items():
                self._learn(history, {name})
        # The first few values of each expression that is evaluated again and again.
        self.courses = {case: _courses(run) for case, run in runs.items()}
        self.names = {name for trace in self.traces for _, name in trace.variables}

    def standing(self, history: History, name: str = "", unfinished: bool = False) -> float:
        """From ASTRAY to KEPT_BY_THAT_NAME, for the values that one expression or variable took.

        Small whole numbers and texts recur by chance, so those must agree in every case.
        """
        parts = {(case, leaf) for case, value in history for leaf in leaves(value)}
        if telling := [(case, leaf) for case, leaf in parts if is_telling(leaf)]:
            standings = (_standing(self.met[case].get(leaf), name) for case, leaf in telling)
            return sum(standings) / len(telling)
        profile = frozenset(history)
        if unfinished:
            longer = (names for whole, names in self._profiles.items() if profile <= whole)
            return max((_standing(names, name) for names in longer), default=ASTRAY)
        return _standing(self._profiles.get(profile), name)

    def _learn(self, history: History, names: set[str]) -> None:
        profile = frozenset(history)
        self._profiles.setdefault(profile, set()).update(names)
        for case, value in profile:
            for leaf in leaves(value):
                self.met[case].setdefault(leaf, set()).update(names)

    def _watched(self, solution: Function) -> Function:
        try:
            program, code = _compiled(solution)
        except NoSourceError:
            return solution
        self._programs.append(program)
        around = surroundings(program, namespace_of(solution))
        around |= {name: self._late(name) for name in around.keys() & EXERCISES.keys()}
        self._watcher.start(FIRST_RUN_STEPS, 0)
        function: Function = defined(code, around, self._watcher)[program.main]
        return function

    def _late(self, name: str) -> Function:
        def helper(*args: Any, **kwargs: Any) -> Any:
            return self._functions.get(name, EXERCISES[name].solution)(*args, **kwargs)

        return helper


def _courses(run: Run) -> set[tuple[Gist, ...]]:
    return {course[:NOTES] for course in run.courses() if len(course) > 1}


def _standing(names: set[str] | None, name: str) -> int:
    if names is None:
        return ASTRAY
    if name and name in names:
        return KEPT_BY_THAT_NAME
    return KEPT if names else IN_PASSING


@lru_cache(maxsize=128)
def _compiled(solution: Function) -> tuple[Program, CodeType]:
    program = _undecorated(read_program(solution))
    tree = Rewriter(closely=True)(program.tree)
    return program, compile(tree, FILENAME, "exec", dont_inherit=True)


def _undecorated(program: Program) -> Program:
    """The function alone: its decorators check arguments, which is no part of the answer."""
    main = changed(program.function, decorator_list=[])
    bare = program.with_changes({program.function: main})
    wanted = [main]
    for unit in wanted:  # the list grows
        read = names_read(unit)
        wanted += [u for u in bare.tree.body if defined_name(u) in read and u not in wanted]
    units = [unit for unit in bare.tree.body if unit in wanted]
    return replace(program, tree=ast.Module(units, []))
