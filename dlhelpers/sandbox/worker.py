"""The process that runs a learner's code. It reads one job, and reports in lines of JSON.

{"running": KEY} comes before each step, so that the supervisor knows what to blame if no more
follows. {"done": KEY, ...} is the report on a step that the job wants.
"""

import base64
import json
import os
import runpy
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO

from dlhelpers.checking import EXERCISES, Exercise, guards
from dlhelpers.checking.answer import CANT_RUN, NOT_PASSING
from dlhelpers.checking.api import check_name, suspects_in
from dlhelpers.checking.assessment import Assessor
from dlhelpers.checking.namespaces import namespace_of
from dlhelpers.checking.tripwire import tripwire
from dlhelpers.documents.answers import Answers, load_answers
from dlhelpers.documents.document import Document

from .limits import CALLS_PER_EXERCISE, Limits, confine
from .wire import LINES_OF, encode

MOST_CAUSES = 3

Job = dict[str, Any]
Report = Callable[..., None]


def main() -> None:
    # The two pipes move out of the way: the learner's code reads nothing, and prints to nowhere.
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(nowhere := os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, reports.fileno()))

    def report(**message: object) -> None:
        print(json.dumps(message), file=reports, flush=True)

    job = json.loads(orders.readline())
    lifeline = threading.Thread(target=_end_with_supervisor, args=(orders,), daemon=True)
    if os.name == "posix":  # on Windows, a pending read of a pipe can block the loading of a DLL
        lifeline.start()
    worker = os.getpid()
    try:
        _prepare(job)
        if job["kind"] == "cells":
            _run_cells(job, report)
        else:
            _observe_answers(job, report)
        if os.getpid() == worker and lifeline.is_alive():
            lifeline.join()  # while this process lives, its children can be found
    except MemoryError:
        report(ending="it ran out of memory.")
    finally:
        os._exit(0)  # without waiting for any thread that the learner's code has started


def _end_with_supervisor(orders: BinaryIO) -> None:
    os.read(orders.fileno(), 1)
    with suppress(OSError):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _prepare(job: Job) -> None:
    for name, content in job.get("files", {}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(base64.b64decode(content))
    sys.path.append(str(Path.cwd()))  # last, so that no file of the learner's shadows a library
    sys.dont_write_bytecode = True  # their folder stays as it is
    for name in job.get("modules", ()):
        runpy.run_path(str(Path.cwd() / name))
    limits = Limits(**job["limits"])
    guards.SECONDS_PER_CALL = limits.seconds_per_exercise / CALLS_PER_EXERCISE
    if job["confined"]:
        confine(limits)


def _run_cells(job: Job, report: Report) -> None:
    from .cells import run_cells  # IPython is slow to load, and few jobs need it

    run_cells(
        job["cells"], job["wanted"], job["barred"], job["limits"]["output_characters"], report
    )


def _observe_answers(job: Job, report: Report) -> None:
    precomputed: set[str] = set()  # built from what their own solution returned

    def may_run(position: int) -> bool:
        report(running=f"statement {position}")
        return f"statement {position}" not in job["barred"]

    @contextmanager
    def watch(exercise: Exercise) -> Iterator[None]:
        report(running=exercise.name)
        yield

    def watch_loading(names: Iterable[str]) -> AbstractContextManager[None]:
        return tripwire([EXERCISES[name] for name in names], precomputed)

    document = Document(Path(job["name"]), tuple(job["cells"]))
    given = {name: EXERCISES[name].solution for name in job["given"]}
    answers = load_answers(
        document, given, may_run, watch=watch_loading, disposable=job["confined"]
    )
    barred = {name: reason for name, reason in job["barred"].items() if name in EXERCISES}
    assessor = Assessor(job["seed"], watch, barred, answers.broken)
    for name in job["wanted"]:
        report(running=name)
        if name.startswith(LINES_OF):
            report(done=name, suspects=_suspects(name, answers, assessor, job, report))
        else:
            report(done=name, **_observation(name, answers, assessor, name in precomputed))


def _suspects(
    step: str, answers: Answers, assessor: Assessor, job: Job, report: Report
) -> list[dict[str, Any]]:
    name = step.removeprefix(LINES_OF)
    function = answers.namespace.get(name)
    if step in job["barred"] or not callable(function):
        return []
    assessor.assess(function, EXERCISES[name])
    report(running=step)  # the check has announced itself, and is not to blame for what follows
    return [asdict(suspect) for suspect in suspects_in(function, name, assessor)]


def _observation(
    name: str, answers: Answers, assessor: Assessor, precomputed: bool
) -> dict[str, Any]:
    """What the function did, or else the problem that kept it from running."""
    if broken := answers.broken.get(name):
        return {
            "problem": f"{CANT_RUN}: {broken.reason.rstrip('.?')}.",
            "code": broken.line,
            "notes": _passed_over(answers) if broken.reason.startswith("NameError") else [],
        }
    if not callable(function := answers.namespace.get(name)):
        result = check_name(name, answers.namespace, assessor)
        return {"problem": result.headline, "notes": [*result.details, *_passed_over(answers)]}
    assessment = assessor.assess(function, EXERCISES[name])
    if assessment.record is None:
        return {"problem": assessment.result.headline}
    record, notes = assessment.record, list(assessment.notes)
    if assessment.result.mistake == "undefined-name":
        errors = {missing: cause.reason for missing, cause in answers.failed_imports.items()}
        record = replace(record, failed_imports=errors)
        notes += _passed_over(answers)
    if not assessment.result:
        notes += _whereabouts(name, answers)
    is_the_solution = namespace_of(function) is namespace_of(EXERCISES[name].solution)
    # A wrong answer that reads a demonstration's variable by mistake has copied nothing.
    passes_on_it = precomputed and bool(assessment.result)
    return {
        "record": encode(record),
        "notes": notes,
        "copied": assessment.record.copied or is_the_solution or passes_on_it,
        "wrong_helpers": [h for h, why in assessment.replaced.items() if why == NOT_PASSING],
    }


def _passed_over(answers: Answers) -> list[str]:
    first = answers.passed_over[:MOST_CAUSES]
    return [f"This line was passed over ({cause.reason}): {cause.line[:80]}" for cause in first]


def _whereabouts(name: str, answers: Answers) -> list[str]:
    """Where the function is, if that is not where the learner would look."""
    home = namespace_of(answers.namespace[name])
    if home.get("__file__"):
        return [f"It is imported from {Path(home['__file__']).name}."]
    if name in answers.unchecked:
        return [f"The last {name} in the notebook counts, and that one comes below its check."]
    return []


if __name__ == "__main__":
    main()
