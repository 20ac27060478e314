"""What the playground says about a run, in words."""

from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Self

from dlhelpers.checking.result import panel
from dlhelpers.checking.wording import listing
from dlhelpers.reference.notation import count_parameters

from .. import raster, svg
from .problems import MOST_MEASURED, Problem, classes_of
from .run import Point, Run


@dataclass(frozen=True)
class Pinned:
    """A run's costs. They can be compared only with costs on the same problem."""

    words: str
    history: list[Point]
    problem: Problem

    @classmethod
    def of(cls, run: Run) -> Self:
        s = run.settings
        activations = " then ".join(name for name, _ in groupby(s.activations))
        facts = [
            run.problem.name,
            describe(run),
            activations,
            f"rate {s.learning_rate:g}",
            f"initialisation {s.initialization}",
            f"batches of {s.batch_size}" if s.batch_size else "",
            f"L2 {s.l2:g}" if s.l2 else "",
            f"seed {s.seed}",
            _whose_code(run),
            status(run),
        ]
        return cls(", ".join(filter(None, facts)), list(run.history), run.problem)

    def curve_for(self, run: Run) -> list[Point]:
        return self.history if self.problem.task == run.problem.task else []


def describe(run: Run) -> str:
    dims = list(run.settings.layer_dims)
    return f"{'-'.join(map(str, dims))}, {count_parameters(dims):,} parameters"


def status(run: Run) -> str:
    step, training, validation = run.history[-1]
    words = f"step {step:,} · cost {_cost(training)} · validation cost {_cost(validation)}"
    if run.problem.output == "linear":
        return words
    right = classes_of(run.snapshot.outputs[1]) == classes_of(run.problem.measured[1][1])
    return f"{words}, {right.mean():.1%} right"


def warning(words: str) -> str:
    return panel(svg.RED, escape(words)) if words else ""


def code_block(code: str) -> str:
    style = "line-height:1.3;margin:0;white-space:pre;overflow-x:auto"
    return f'<pre style="{style}">{escape(code, quote=False)}</pre>'


def notes(run: Run, pinned: Pinned | None, news: str) -> str:
    """HTML. A wrong function is named all along, and diagnosed once it has stopped the run."""
    html = warning(run.stopped)
    lines = [news, *_about_the_code(run), *_about_the_data(run.problem)]
    if run.stopped and run.code and run.code.failing:
        html += run.code.failing[0].result._repr_html_()
    if pinned and pinned.curve_for(run):
        lines.append(f"Pinned: {pinned.words}")
    elif pinned:
        lines.append(f"Pinned, but not drawn, since it is for another problem: {pinned.words}")
    style = f"line-height:1.5;max-width:{svg.WIDTH}px"
    return html + "".join(f'<div style="{style}">{escape(line)}</div>' for line in lines if line)


def _cost(value: float) -> str:
    return f"{value:.3f}" if value < 10_000 else f"{value:.2e}"


def _whose_code(run: Run) -> str:
    if not (run.code and run.code.is_theirs):
        return "on the course's code"
    if run.code.failing:
        return f"on your code with {listing(run.code.failing_names)} not passing"
    return "on your code"


def _about_the_code(run: Run) -> list[str]:
    if not run.code:
        return []
    lines = [run.code.note]
    for failure in run.code.failing:
        found = "." if run.stopped else f", on a test network: {failure.result.headline}"
        lines.append(f"Your {failure.name} doesn't pass its check{found}")
    if run.stopped and run.code.failing:
        first = run.code.failing[0]
        how = (
            f"in {first.lesson}, save that, run bring_in again"
            if first.lesson
            else "and run its cell"
        )
        lines.append(f"Mend {first.name} {how}, and then press play.")
    return lines


def _about_the_data(problem: Problem) -> list[str]:
    lines = [problem.own.reading(problem.output)] if problem.own else []
    if problem.is_flat and problem.outputs > len(raster.COLOURS):
        lines.append(f"The colours repeat after {len(raster.COLOURS)} classes.")
    if any(X.shape[1] > MOST_MEASURED for X, _ in problem.sets):
        lines.append(f"Costs and accuracy are measured on at most {MOST_MEASURED:,} examples.")
    return lines
