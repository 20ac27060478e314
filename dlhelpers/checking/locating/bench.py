"""Where versions of one answer are tried on its cases, and the steps are counted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from ..comparison import compare
from ..exercise import Case, Exercise, Function, expected
from ..harness import Spies
from ..namespaces import Namespace
from ..numbers import same
from ..observation import Crash, Observation, plain
from .agreement import agreement
from .program import Program
from .running import FILENAME, Run, defined, run_case
from .watching import Rewriter, Watcher

# A step is one statement of the learner's. Other work is charged at about what it takes.
STEPS_TO_COMPILE, STEPS_TO_CALL, STEPS_OF_A_HELPER, STEPS_TO_JUDGE = 40, 10, 10, 100
FIRST_RUN_STEPS, LEAST_STEPS = 100_000, 2_000
NOTES, CLOSE_NOTES = 60, 1500
NEARLY = 0.99


@dataclass
class Outcome:
    run: Run
    share: float  # how much of the output is right; 1 only if the case is passed

    @property
    def passed(self) -> bool:
        return self.share == 1


class Bench:
    def __init__(
        self,
        exercise: Exercise,
        cases: Sequence[Case],
        around: Callable[[Mapping[str, Function]], Namespace],
        helpers: Mapping[str, Function],
        rewind: Callable[[int], None],
    ) -> None:
        """`around` gives the program's globals, with these helpers among them."""
        self.exercise, self.steps = exercise, 0
        self.cases = [case for case in cases if not case.probe]
        self.probes = {case.probe: case for case in cases if case.probe}
        self._rewind, self._watcher, self._spies = rewind, Watcher(), Spies()
        self._around = around({name: self._charged(name, f) for name, f in helpers.items()})
        self._rewriters = {closely: Rewriter(closely) for closely in (False, True)}
        self._allowances: dict[Case, int] = {}
        self._compiled = lru_cache(maxsize=4)(self._compile)

    def allow(self, case: Case, steps: int) -> None:
        """From now on, a run of this case is stopped at a few times as many steps."""
        self._allowances[case] = max(self._allowances.get(case, LEAST_STEPS), 3 * steps)

    def run(self, program: Program, case: Case, closely: bool = False) -> Run:
        allowed = self._allowances.get(case, FIRST_RUN_STEPS)
        self._watcher.start(*((10 * allowed, CLOSE_NOTES) if closely else (allowed, NOTES)))
        self._spies.calls = []
        self._rewind(case.randomness)

        def function() -> Any:
            code = self._compiled(program, closely)
            return defined(code, self._around, self._watcher)[program.main]

        run = run_case(function, case, self._watcher)
        self.steps += STEPS_TO_CALL + run.steps + len(run.notes)
        return run

    def attempt(self, program: Program, case: Case) -> Outcome:
        run = self.run(program, case)
        try:
            return Outcome(run, 0.0 if run.error else self._share(program, case, run))
        except Exception:  # a comparison is written for what learners return, and no stranger
            return Outcome(run, 0.0)

    def passes(self, program: Program) -> bool:
        return all(self.attempt(program, case).passed for case in self.cases)

    def observation(self, run: Run) -> Observation:
        crash = Crash(run.error, "") if run.error else None
        return Observation(plain(run.value), crash, calls=tuple(self._spies.calls))

    def _share(self, program: Program, case: Case, run: Run) -> float:
        exercise = self.exercise
        if exercise.compare:
            findings = exercise.compare(case, self.observation(run), _Probes(self, program))
        elif (share := agreement(run.value, expected(exercise, case), case)) < 1:
            return share
        else:
            findings = compare(exercise, case, plain(run.value), expected(exercise, case))
        self.steps += STEPS_TO_JUDGE + run.steps
        if wrong := sum(bool(finding.fault) for finding in findings):
            return 1 - wrong / len(findings) if exercise.compare else NEARLY
        kept = (i for i in range(len(case.args)) if i not in exercise.may_change)
        intact = all(same(plain(run.args[i]), plain(case.args[i]), 1e-12) for i in kept)
        return 1.0 if intact else NEARLY

    def _compile(self, program: Program, closely: bool) -> CodeType:
        self.steps += STEPS_TO_COMPILE + 3 * len(program.lines)
        tree = self._rewriters[closely](program.tree)
        code: CodeType = compile(tree, FILENAME, "exec", dont_inherit=True)
        return code

    def _charged(self, name: str, helper: Function) -> Function:
        inner = self._spies.on(name, helper) if self.exercise.compare else helper

        def charged(*args: Any, **kwargs: Any) -> Any:
            self._watcher.spend(STEPS_OF_A_HELPER)
            return inner(*args, **kwargs)

        return charged


class _Probes(Mapping[str, Observation]):
    """Each is run only if the exercise's comparison asks for it."""

    def __init__(self, bench: Bench, program: Program) -> None:
        self._bench, self._program = bench, program
        self._seen: dict[str, Observation] = {}

    def __getitem__(self, name: str) -> Observation:
        if name not in self._seen:
            run = self._bench.run(self._program, self._bench.probes[name])
            self._seen[name] = self._bench.observation(run)
        return self._seen[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bench.probes)

    def __len__(self) -> int:
        return len(self._bench.probes)
