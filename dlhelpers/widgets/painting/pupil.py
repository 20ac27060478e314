"""One network learning to paint: a short trial of every rate, and then a long run at the best."""

from collections.abc import Sequence

import numpy as np

from dlhelpers.engine import Network
from dlhelpers.engine.settings import Settings
from dlhelpers.engine.stack import Stack
from dlhelpers.reference.arrays import Array, Parameters

from .subject import Subject

RATES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1)
TRIAL_STEPS, STEPS, BATCH_SIZE = 1000, 20_000, 64
PIXELS_AT_ONCE = 512  # so that a wide layer stays in the processor's cache


class Pupil:
    """`outputs` is its painting so far, and `rate` is None until the trial has chosen one.

    If the long run diverges, it starts again from the best trial of a smaller rate. When none
    is left, the pupil has `failed`. `diverged` lists the rates that were given up in this way.
    """

    def __init__(self, subject: Subject, layer_dims: list[int], seed: int = 0) -> None:
        self.subject, self.layer_dims, self._seed = subject, layer_dims, seed
        self._activations = ["relu"] * (len(layer_dims) - 2) + ["linear"]
        self.rate: float | None = None
        self.diverged: list[float] = []
        self.failed = False
        self._tried: dict[float, Parameters] = {}  # the rates still in hand, and their trials' ends
        self._stack = self._new_stack(RATES, TRIAL_STEPS)
        self.outputs = self._paint(self._stack.parameters())

    @property
    def steps(self) -> int:
        """Those of the trial count too."""
        return self._stack.steps if self.rate is None else TRIAL_STEPS + self._stack.steps

    @property
    def finished(self) -> bool:
        return self.failed or self.steps == STEPS

    @property
    def error(self) -> float:
        """On the pixels that have no part in training, nor in the choice of a rate."""
        return self.subject.error(self.outputs, self.subject.held_out)

    def advance(self, steps: int) -> None:
        """Take about this many steps' worth of time."""
        if self.finished:
            return
        if self.rate is None:
            self._try_rates(min(max(1, steps // len(RATES)), TRIAL_STEPS - self.steps))
            return
        self._stack.run(min(steps, STEPS - self.steps))
        if self._stack.diverged[0]:
            self.diverged.append(self.rate)
            self._go_on_with([rate for rate in self._tried if rate < self.rate])
        else:
            self.outputs = self._paint(self._stack.parameters())

    def _try_rates(self, steps: int) -> None:
        costs = self._stack.run(steps).mean(axis=0, dtype=float)
        sound = [k for k, step in enumerate(self._stack.diverged) if step is None]
        if sound and self.steps < TRIAL_STEPS:
            leader = min(sound, key=lambda k: costs[k])
            self.outputs = self._paint(self._stack.parameters(leader))
        else:
            self._tried = {RATES[k]: self._stack.parameters(k) for k in sound}
            self._go_on_with(list(self._tried))

    def _go_on_with(self, rates: list[float]) -> None:
        """Start the long run, at whichever of these rates did best in its trial."""
        if not rates:
            self.failed = True
            return
        paintings = {rate: self._paint(self._tried[rate]) for rate in rates}
        best = min(rates, key=lambda rate: self.subject.error(paintings[rate], self.subject.shown))
        self.rate, self.outputs = best, paintings[best]
        self._stack = self._new_stack([best], STEPS - TRIAL_STEPS, [self._tried[best]])

    def _new_stack(
        self, rates: Sequence[float], steps: int, starts: Sequence[Parameters] = ()
    ) -> Stack:
        runs = [
            Settings(
                self.layer_dims,
                self._activations,
                learning_rate=rate,
                num_iterations=steps,
                batch_size=BATCH_SIZE,
                seed=self._seed,
                decay=True,
                bias_scale=1,
            )
            for rate in rates
        ]
        shown = self.subject.shown
        return Stack(self.subject.X[:, shown], self.subject.Y[:, shown], runs, starts)

    def _paint(self, parameters: Parameters) -> Array:
        single = {name: array.astype(np.float32) for name, array in parameters.items()}
        network, X = Network(single, self._activations), self.subject.X
        parts = np.array_split(X, 1 + X.shape[1] // PIXELS_AT_ONCE, axis=1)
        with np.errstate(all="ignore"):  # a network that is about to diverge may overflow
            outputs: Array = np.hstack([network.outputs(part) for part in parts])
        return np.nan_to_num(outputs)
