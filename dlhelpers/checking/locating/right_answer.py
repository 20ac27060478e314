"""What the solution computes on its way, down to its helpers' innermost expressions."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..exercise import EXERCISES, Case, Exercise, Function
from ..namespaces import namespace_of
from ..stand_ins import with_all_beneath
from .bench import CLOSE_NOTES, FIRST_RUN_STEPS
from .gists import Gist, gist, leaves
from .program import NoSource, Program, read_program
from .running import FILENAME, Run, defined, run_case, surroundings
from .traces import Trace
from .trees import changed
from .watching import Rewriter, Watcher


class RightAnswer:
    """A solution whose source is not at hand still has its arguments and its output."""

    def __init__(self, exercise: Exercise, rewind: Callable[[int], None]) -> None:
        self._name, self._rewind, self._watcher = exercise.name, rewind, Watcher()
        self._runs: dict[Case, Run] = {}
        self._known: dict[Case, frozenset[Gist]] = {}
        self._traces: dict[tuple[Case, ...], list[Trace]] = {}
        self._functions: dict[str, Function] = {}
        self.programs: list[Program] = []  # the solution first, and then its helpers
        self._solution = exercise.solution
        for name in [exercise.name, *sorted(with_all_beneath([exercise.name]) - {exercise.name})]:
            self._functions[name] = self._watched(EXERCISES[name].solution)

    def run(self, case: Case) -> Run:
        if case not in self._runs:
            self._watcher.start(100 * FIRST_RUN_STEPS, CLOSE_NOTES)
            self._rewind(case.randomness)
            self._runs[case] = run_case(lambda: self._functions[self._name], case, self._watcher)
        return self._runs[case]

    def known(self, case: Case) -> frozenset[Gist]:
        """Every number, array and text that the solution meets in this case."""
        if case not in self._known:
            run = self.run(case)
            shapes = {
                id(node)
                for program in self.programs
                for node in program.parents
                if isinstance(node, ast.Attribute) and node.attr == "shape"
            }
            values = [value for site, value in run.notes if site not in shapes]
            values += [gist(case.args), gist(run.value)]
            self._known[case] = frozenset(leaf for value in set(values) for leaf in leaves(value))
        return self._known[case]

    def traces(self, cases: Sequence[Case]) -> list[Trace]:
        key = tuple(cases)
        if key not in self._traces:
            runs = {case: self.run(case) for case in cases}
            self._traces[key] = [Trace(program, runs) for program in self.programs]
        return self._traces[key]

    def _watched(self, solution: Function) -> Function:
        try:
            program = _undecorated(read_program(solution))
        except NoSource:
            return solution
        self.programs.append(program)
        around = surroundings(program, namespace_of(solution))
        around |= {name: self._late(name) for name in around.keys() & EXERCISES.keys()}
        code = compile(Rewriter(closely=True)(program.tree), FILENAME, "exec", dont_inherit=True)
        self._watcher.start(FIRST_RUN_STEPS, 0)
        function: Function = defined(code, around, self._watcher)[program.main]
        return function

    def _late(self, name: str) -> Function:
        def helper(*args: Any, **kwargs: Any) -> Any:
            return self._functions.get(name, EXERCISES[name].solution)(*args, **kwargs)

        return helper


def _undecorated(program: Program) -> Program:
    """The function alone: its decorators check arguments, which is no part of the answer."""
    units = [
        changed(unit, decorator_list=[]) if isinstance(unit, ast.FunctionDef) else unit
        for unit in program.tree.body
    ]
    return replace(program, tree=ast.Module(units, []))
