"""One training run in the playground: its progress, its history, and what it looks like now."""

import time
from typing import NamedTuple

import numpy as np

from dlhelpers.engine.settings import Settings
from dlhelpers.reference.mixed import mixed_cost

from .own_code import Notebook, OwnCode, TrainingStopped
from .problems import Problem
from .snapshot import take_snapshot
from .trainer import Trainer

SLICE = 0.008  # seconds of training in a frame
HISTORY = 300  # points on a cost curve


class Point(NamedTuple):
    """The costs after a step."""

    step: int
    training: float
    validation: float


class Run:
    """`stopped` says why it can go no further. Given a notebook, it runs on that one's code."""

    def __init__(self, problem: Problem, settings: Settings, notebook: Notebook | None) -> None:
        self.problem, self.settings, self.stopped = problem, settings, ""
        self.history: list[Point] = []
        self._spacing, self._seconds_per_step = 1, SLICE
        self.code: OwnCode | None = None
        try:
            self.code = notebook.code_for(list(settings.activations)) if notebook else None
        except TrainingStopped as reason:
            self.stopped = str(reason)
        self.trainer = Trainer(*problem.sets[0], settings, self.code)
        self._look()

    def next_stretch(self) -> int:
        """Steps for one frame: few at first, when most happens, and then as many as fit."""
        return max(1, min(1 + self.trainer.steps // 30, int(SLICE / self._seconds_per_step)))

    def advance(self, steps: int) -> None:
        if self.stopped:
            return
        started = time.perf_counter()
        try:
            self.trainer.run(steps)
        except TrainingStopped as reason:
            self.stopped = str(reason)
        self._seconds_per_step = max(1e-6, time.perf_counter() - started) / steps
        if self.trainer.steps > self.history[-1].step:
            self._look()

    def _look(self) -> None:
        """Where the learner's code fails, the picture is of the same parameters in ours."""
        network = self.problem, self.settings, self.trainer.parameters
        try:
            self.snapshot = take_snapshot(*network, self.code)
        except TrainingStopped as reason:
            self.stopped = self.stopped or str(reason)
            self.snapshot = take_snapshot(*network, None)
        self._record()

    def _record(self) -> None:
        """Keep the latest point, and older ones at a spacing that grows with their number."""
        pairs = zip(self.snapshot.outputs, self.problem.measured, strict=False)
        with np.errstate(all="ignore"):
            training, validation = (mixed_cost(AL, Y, self.problem.output) for AL, (_, Y) in pairs)
        if len(self.history) > 1 and self.history[-1].step - self.history[-2].step < self._spacing:
            self.history.pop()
        self.history.append(Point(self.trainer.steps, training, validation))
        if len(self.history) > HISTORY:
            self.history = [*self.history[:-1:2], self.history[-1]]
            self._spacing = 2 * self.trainer.steps // HISTORY
