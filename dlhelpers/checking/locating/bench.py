"""Where versions of one answer are tried on its cases, and the steps are counted."""

import ast
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any, TypeVar

from ..comparison import compare
from ..exercise import Case, Exercise, Function, expected
from ..finding import Finding
from ..harness import Spies
from ..namespaces import Namespace
from ..numbers import same
from ..observation import Crash, Observation, plain
from .agreement import agreement
from .program import Program
from .restraints import OutOfSteps
from .running import FAILURES, FILENAME, Run, copied, defined, run_case
from .traces import Trace
from .watching import Rewriter, Watcher

# A step is one statement of the learner's. Other work is charged at about what it takes.
STEPS_TO_COMPILE, STEPS_TO_CALL, STEPS_TO_JUDGE, STEPS_TO_NOTE = 40, 20, 150, 3
STEPS_TO_PREVIEW, STEPS_TO_EVALUATE = 10, 5
MOST_SCENES = 8  # for each statement
FIRST_RUN_STEPS, LEAST_STEPS = 300_000, 1_000
NOTES, CLOSE_NOTES = 6, 16  # for each place in the program
MOST_CALLS_TO_JUDGE = 20_000  # a comparison that trains a network is too slow to experiment with
LAST_RESORT_CPU_SECONDS, LAST_RESORT_SECONDS = 15, 120  # for code whose single steps are slow
NEARLY = 0.99

T = TypeVar("T")


class GiveUp(BaseException):
    """This answer can't be experimented on."""


@dataclass
class Outcome:
    case: Case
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
        self.around = around({name: self._counted(name, f) for name, f in helpers.items()})
        self._rewriters = {closely: Rewriter(closely) for closely in (False, True)}
        self.weights: dict[Case, int] = {}  # the steps that a run takes
        self._latest: tuple[Program, bool, CodeType] | None = None
        self._started = time.monotonic()
        self._cpu_deadline = time.process_time() + LAST_RESORT_CPU_SECONDS

    def calibrate(self, case: Case, own: Run | None) -> int:
        """The steps that a right answer may take. From now on, a run gets a few times as many."""
        self._watcher.start(FIRST_RUN_STEPS, 0)
        solution = self._watcher.counting(self.exercise.solution)
        steps = run_case(lambda: solution, case, self._watcher).steps
        if own and own.error != OutOfSteps.__name__:
            steps = max(steps, own.steps)
        self.weights[case] = steps
        return steps

    def run(self, program: Program, case: Case, closely: bool = False) -> Run:
        self._require_time()
        allowed = _allowance(self.weights[case]) if case in self.weights else FIRST_RUN_STEPS
        self._watcher.start(*((10 * allowed, CLOSE_NOTES) if closely else (allowed, NOTES)))
        self._spies.calls = []
        self._rewind(case.randomness)

        def function() -> Any:
            code = self._compiled(program, closely)
            return defined(code, self.around, self._watcher)[program.main]

        run = run_case(function, case, self._watcher)
        self.steps += STEPS_TO_CALL + run.steps + STEPS_TO_NOTE * len(run.notes)
        return run

    def trace(self, program: Program, cases: Sequence[Case]) -> Trace:
        return Trace(program, {case: self.run(program, case, closely=True) for case in cases})

    def scenes(self, program: Program, case: Case) -> dict[int, list[Namespace]]:
        """For the id of each statement, copies of the variables each time that it was reached."""
        found: dict[int, list[Namespace]] = {}
        spoilt: set[int] = set()

        def pause(site: int) -> None:
            frame, scenes = sys._getframe(1), found.setdefault(site, [])
            if len(scenes) < MOST_SCENES:
                try:
                    own = {name: copied(value) for name, value in frame.f_locals.items()}
                    scenes.append(frame.f_globals | own)
                except Exception:  # such as a generator, which can't be copied
                    spoilt.add(site)

        def function() -> Any:
            tree = Rewriter(closely=False, pausing=True)(program.tree)
            code = compile(tree, FILENAME, "exec", dont_inherit=True)
            return defined(code, self.around | {"_dl_pause": pause}, self._watcher)[program.main]

        self._watcher.start(_allowance(self.weights[case]), 0)
        self._rewind(case.randomness)
        run_case(function, case, self._watcher)
        self.steps += STEPS_TO_COMPILE + STEPS_TO_CALL * sum(map(len, found.values()))
        # A scene holds the program's helpers, which would go on adding to these lists.
        return {site: list(scenes) for site, scenes in found.items() if site not in spoilt}

    def compiled_expression(self, node: ast.AST) -> CodeType:
        self.steps += STEPS_TO_PREVIEW
        tree = ast.Expression(self._rewriters[False](node))
        code: CodeType = compile(tree, FILENAME, "eval", dont_inherit=True)
        return code

    def evaluate(self, code: CodeType, scene: Namespace, then: Callable[[Any], T]) -> T | None:
        """What `then` makes of an expression's value. None if either fails."""
        self._require_time()
        self._watcher.start(_allowance(max(self.weights.values())), 0)
        self._spies.calls = []
        try:
            names = [name for name in _names_in(code) if name in scene]
            variables = {name: copied(scene[name]) for name in names}
            return then(eval(code, variables | {"__builtins__": scene["__builtins__"]}))
        except FAILURES:
            return None
        finally:
            self.steps += STEPS_TO_EVALUATE + self._watcher.steps

    def attempt(self, program: Program, case: Case) -> Outcome:
        run = self.run(program, case)
        try:
            return Outcome(case, run, 0.0 if run.error else self._share(program, case, run))
        except Exception:  # a comparison is written for what learners return, and no stranger
            return Outcome(case, run, 0.0)

    def observation(self, run: Run) -> Observation:
        crash = Crash(run.error, "") if run.error else None
        return Observation(plain(run.value), crash, calls=tuple(self._spies.calls))

    def _require_time(self) -> None:
        seconds = time.monotonic() - self._started
        if seconds < LAST_RESORT_CPU_SECONDS:  # the CPU's clock can be slow to read
            return
        if seconds > LAST_RESORT_SECONDS or time.process_time() > self._cpu_deadline:
            raise GiveUp

    def _share(self, program: Program, case: Case, run: Run) -> float:
        exercise = self.exercise
        share = agreement(run.value, expected(exercise, case), case)
        if exercise.compare:
            findings = self._compare(case, self.observation(run), _Probes(self, program))
        elif share < 1:
            return share
        else:
            findings = compare(exercise, case, plain(run.value), expected(exercise, case))
        self.steps += STEPS_TO_JUDGE + run.steps
        if wrong := sum(bool(finding.fault) for finding in findings):
            return NEARLY * (share + 1 - wrong / len(findings)) / 2
        kept = (i for i in range(len(case.args)) if i not in exercise.may_change)
        intact = all(same(plain(run.args[i]), plain(case.args[i]), 1e-12) for i in kept)
        return 1.0 if intact else NEARLY

    def _compare(self, case: Case, seen: Observation, probes: "_Probes") -> list[Finding]:
        """The exercise's own comparison. Its calls are limited, but caches vary them."""
        assert self.exercise.compare
        calls, before = 0, sys.gettrace()

        def count(*_: object) -> None:
            nonlocal calls
            calls += 1
            if calls > MOST_CALLS_TO_JUDGE and not case.args:
                raise GiveUp

        try:
            sys.settrace(count)
            return self.exercise.compare(case, seen, probes)
        finally:
            sys.settrace(before)

    def _compiled(self, program: Program, closely: bool) -> CodeType:
        if self._latest and self._latest[:2] == (program, closely):
            return self._latest[2]
        self.steps += STEPS_TO_COMPILE + 6 * len(program.lines)
        tree = self._rewriters[closely](program.tree)
        code: CodeType = compile(tree, FILENAME, "exec", dont_inherit=True)
        self._latest = program, closely, code
        return code

    def _counted(self, name: str, helper: Function) -> Function:
        counted = self._watcher.counting(helper)
        return self._spies.on(name, counted) if self.exercise.compare else counted


def _allowance(weight: int) -> int:
    return LEAST_STEPS + 3 * weight


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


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
