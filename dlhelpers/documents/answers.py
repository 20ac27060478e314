"""Load a document's answers, each as a kernel has it when it comes to that answer's check."""

import __future__

import ast
import linecache
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager, nullcontext
from dataclasses import dataclass, field, replace

from dlhelpers.checking import EXERCISES, guards, side_effects
from dlhelpers.checking.namespaces import Namespace, innermost

from .document import Document
from .own_modules import OwnModules
from .planning import Plan, Run
from .statements import Broken, Statement, statements
from .surroundings import kernel_builtins, right_answers
from .usage import Usage, holds_no_state

LONGEST_REASON = 200

Watch = Callable[[Iterable[str]], AbstractContextManager[object]]


@dataclass
class Answers:
    namespace: Namespace = field(default_factory=dict)  # a copy: no function has it as its globals
    broken: dict[str, Broken] = field(default_factory=dict)
    passed_over: list[Broken] = field(default_factory=list)  # other code that failed, or trains
    unchecked: set[str] = field(default_factory=set)  # last defined below their check
    failed_imports: dict[str, Broken] = field(default_factory=dict)  # by the name that is missing


def load_answers(
    document: Document,
    given: Mapping[str, object] | None = None,
    may_run: Callable[[int], bool] = lambda position: True,
    *,
    watch: Watch = nullcontext,
    disposable: bool = False,
) -> Answers:
    """Load a document. Statements that fail are passed over, and the last attempt counts.

    `given` are names that are there from the start. `may_run` is asked about each statement, so
    that a supervisor can leave out one that kills the process. Each runs inside `watch`, which is
    told the exercises that are built from it. Files are changed only in a `disposable` folder.
    """
    loader = _Loader(document, {"mine": right_answers(), **(given or {})}, disposable)
    answers = Answers()
    taken: Namespace = {}
    for run in loader.plan.runs():
        namespace, broken = loader.carry_out(run, may_run, watch)
        answers.namespace |= namespace
        answers.broken |= {name: broken[name] for name in run.exercises if name in broken}
        taken |= {name: namespace[name] for name in run.exercises if name in namespace}
    for name in loader.plan.exercises:
        answers.namespace.pop(name, None)
    answers.namespace |= taken
    answers.passed_over = loader.passed_over()
    answers.failed_imports = loader.failed_imports()
    answers.unchecked = set(filter(loader.plan.is_redefined_below_its_check, loader.plan.exercises))
    return answers


class _Loader:
    def __init__(self, document: Document, given: Namespace, disposable: bool) -> None:
        self._path, self._given, self._disposable = document.path, given, disposable
        self.plan = Plan(statements(document), {*given, *kernel_builtins(self._own_modules())})
        self._origins = {name: self.plan.origins(name) for name in self.plan.exercises}
        self._failures: dict[int, Broken] = {}
        self._too_slow: set[int] = set()
        self._flags = 0  # for compile

    def carry_out(
        self, run: Run, may_run: Callable[[int], bool], watch: Watch
    ) -> tuple[Namespace, dict[str, Broken]]:
        """The namespace that results, and the functions that could not be defined in it."""
        modules, self._flags = self._own_modules(), 0
        namespace = {"__name__": self._module_name(), "__builtins__": kernel_builtins(modules)}
        namespace |= self._given
        broken: dict[str, Broken] = {}
        defined: Namespace = {}
        with guards.repeatable_randomness() as rewind, chdir(self._path.parent):
            rewind(0)
            for position in sorted(run.positions - self._too_slow):
                if not may_run(position):
                    continue
                fed = [name for name, origins in self._origins.items() if position in origins]
                with modules.importable(), watch(fed):
                    failure = self._try(position, namespace)
                usage = self.plan.usages[position]
                if failure is None:
                    broken = {n: fault for n, fault in broken.items() if n not in usage.binds}
                    defined |= {n: namespace[n] for n in usage.defines if n in namespace}
                elif failure.name in EXERCISES:
                    broken[failure.name] = failure
                elif fed or usage.imports:
                    self._failures[position] = failure
        for name in defined.keys() & EXERCISES.keys():
            last = namespace.get(name)
            if not callable(last) or innermost(last) is EXERCISES[name].solution:
                namespace[name] = defined[name]  # a scratch line has reused its name
        for name in broken:
            namespace.pop(name, None)
        return namespace, broken

    def passed_over(self) -> list[Broken]:
        unreadable = (i for i in self.plan.items if isinstance(i, Broken) and not i.name)
        return [*self._failures.values(), *unreadable]

    def failed_imports(self) -> dict[str, Broken]:
        usages = {position: self.plan.usages[position] for position in self._failures}
        imports = {position: usage.binds for position, usage in usages.items() if usage.imports}
        return {name: self._failures[p] for p, names in imports.items() for name in names}

    def _try(self, position: int, namespace: Namespace) -> Broken | None:
        item = self.plan.items[position]
        if isinstance(item, Broken):
            return item
        if position in self.plan.training:
            return _failure(item, "it trains a network")
        try:
            with self._guards(item, self.plan.usages[position]):
                self._execute(item, namespace)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if isinstance(error, guards.TookTooLong):
                self._too_slow.add(position)
            missed = error.name if isinstance(error, NameError) else None
            if missed and (cause := self.failed_imports().get(missed)):
                reason = f"it needs {missed}, whose import failed with {cause.reason}"
                return replace(_failure(item, reason), line=cause.line)
            return _failure(item, f"{type(error).__name__}: {error}")
        return None

    @contextmanager
    def _guards(self, statement: Statement, usage: Usage) -> Iterator[None]:
        refused = side_effects.ALL_BUT_FILES if self._disposable else side_effects.EVERYTHING
        with guards.quiet(), ExitStack() as stack:
            if usage.calls or not holds_no_state(statement.node):
                stack.enter_context(side_effects.refusing(refused))
                # A large library may take a long time to import, and still be no endless loop.
                if not usage.imports or usage.calls - {"print"}:
                    stack.enter_context(guards.watchdog())
            yield

    def _execute(self, statement: Statement, namespace: Namespace) -> None:
        module = ast.Module([statement.node], [])
        code = compile(module, statement.filename, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        exec(code, namespace)

    def _own_modules(self) -> OwnModules:
        return OwnModules(self._path.parent, self._disposable)

    def _module_name(self) -> str:
        """A notebook is the main program. A script is loaded as an import would load it."""
        return "learner" if self._path.suffix.lower() == ".py" else "__main__"


def _failure(statement: Statement, reason: str) -> Broken:
    node, reason = statement.node, reason[:LONGEST_REASON]
    if isinstance(node, ast.FunctionDef):
        return Broken(node.name, reason, f"def {node.name}(...)")
    return Broken("", reason, linecache.getline(statement.filename, node.lineno).strip())
