"""The one stepping loop: gradient descent on a stack of networks of the same shape.

Each layer's W and b sit side by side in one matrix, and each A has a last row of ones. So one
product gives Z, one gives dW and db, and one subtraction updates every parameter of the stack.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from dlhelpers.reference.arrays import Array, Parameters

from .activations import cost_function
from .batches import Batches
from .passes import plan
from .rule import Rule
from .settings import Settings

RUNAWAY = 1e6  # a parameter this many times the largest target has diverged
CHUNK_FLOATS, CHUNK_STEPS = 65_536, 256  # costs and divergence are looked at once in a chunk

# Takes X, Y, a buffer for AL - Y, and each network's learning rate over the batch's size.
Step = Callable[[Array, Array, Array, Array], None]


class Stack:
    """Networks that share their sizes, activations, batch size and number of iterations.

    Y is from `targets`. Given a rule, a stack of one network takes its steps by that.
    """

    def __init__(
        self,
        X: Array,
        Y: Array,
        runs: Sequence[Settings],
        starts: Sequence[Parameters] = (),
        rule: Rule | None = None,
    ) -> None:
        self.runs, self.steps = runs, 0
        self.learning_rates = np.array([[run.learning_rate] for run in runs], float)
        self.decay_span = range(runs[0].num_iterations)  # the steps over which a rate falls to 0
        self.diverged: list[int | None] = [None] * len(runs)  # at which step
        self._batches = Batches(X, Y, runs[0].batch_size, [run.seed for run in runs])
        self._limit = RUNAWAY * max(1.0, float(np.abs(Y).max()))
        self._cost = cost_function(runs[0].activations[-1])

        dims, size = runs[0].layer_dims, self._batches.size
        count = sum(n * (n_prev + 1) for n_prev, n in pairwise(dims))
        self._theta = np.zeros((len(runs), count), np.float32)
        self._W = self._layers(self._theta)
        for k, start in enumerate(starts or [run.start() for run in runs]):
            self.set_parameters(start, k)

        if rule is None:
            self._step, chunk = self._planned_step(), self._chunk_length()
        elif len(runs) == 1:
            # A step at a time, so that none is repeated, and none is lost if the next one raises.
            self._step, chunk = partial(self._step_by_rule, rule), 1
        else:
            raise ValueError("A rule trains one network at a time.")
        self._errors = np.empty((chunk, len(runs), dims[-1], size), np.float32)

    def parameters(self, k: int = 0) -> Parameters:
        """A float64 copy of network k's parameters."""
        parameters = {}
        for l, Wb in enumerate(self._W, start=1):
            parameters[f"W{l}"] = Wb[k, :, :-1].astype(float)
            parameters[f"b{l}"] = Wb[k, :, -1:].astype(float)
        return parameters

    def set_parameters(self, parameters: Parameters, k: int = 0) -> None:
        for l, Wb in enumerate(self._W, start=1):
            Wb[k, :, :-1] = parameters[f"W{l}"]
            Wb[k, :, -1:] = parameters[f"b{l}"]

    def run(self, steps: int) -> Array:
        """Take steps. Returns the cost before each, (steps, networks): nan once one has diverged.

        A network that diverges keeps its last sound parameters, and the others go on.
        """
        costs = np.full((steps, len(self.runs)), np.nan, np.float32)
        with np.errstate(all="ignore"):
            for first in range(0, steps, len(self._errors)):
                if all(self.diverged):
                    break
                part = costs[first : first + len(self._errors)]
                self._chunk(*self._batches.draw(len(part)), part)
        return costs

    def _chunk(self, inputs: Sequence[Array], targets: Sequence[Array], costs: Array) -> None:
        before = self._theta.copy()
        stopped = [k for k, step in enumerate(self.diverged) if step]
        step, sizes = self._step, self._step_sizes(len(inputs))
        try:
            for X, Y, errors, size in zip(inputs, targets, self._errors, sizes, strict=False):
                step(X, Y, errors, size)
        except KeyboardInterrupt:
            self._theta[:] = before
            raise
        costs[:] = self._cost(self._errors[: len(costs)])
        self._theta[stopped], costs[:, stopped] = before[stopped], np.nan
        sound = np.abs(self._theta).max(axis=1) <= self._limit
        sound[stopped] = True
        if sound.all():
            self.steps += len(costs)
        elif len(costs) > 1:  # again, one step at a time, to find the very step
            self._theta[:] = before
            for t in range(len(costs)):
                self._chunk(inputs[t : t + 1], targets[t : t + 1], costs[t : t + 1])
        else:
            self.steps += 1
            self._theta[~sound], costs[:, ~sound] = before[~sound], np.nan
            for k in np.flatnonzero(~sound):
                self.diverged[k] = self.steps

    def _planned_step(self) -> Step:
        theta, size = self._theta, self._batches.size
        gradient, penalty, pull = (np.zeros_like(theta) for _ in range(3))
        for layer in self._layers(penalty):
            for k, run in enumerate(self.runs):
                layer[k, :, :-1] = run.l2 * size
        has_penalty = bool(penalty.any())
        dW = self._layers(gradient)
        differentiate = plan(self._W, dW, self.runs[0].activations, size, gradient)

        def step(X: Array, Y: Array, errors: Array, step_size: Array) -> None:
            differentiate(X, Y, errors)
            if has_penalty:
                np.multiply(theta, penalty, pull)
                np.add(gradient, pull, gradient)
            np.multiply(gradient, step_size, gradient)
            np.subtract(theta, gradient, theta)

        return step

    def _step_by_rule(
        self, rule: Rule, X: Array, Y: Array, errors: Array, step_size: Array
    ) -> None:
        if not self._batches.full:
            X, Y = X[0], Y[0]
        rate = step_size.item() * self._batches.size
        without_ones = X[:-1]
        AL, moved = rule.apply(without_ones, Y, self.parameters(), rate, self.runs[0].l2)
        errors[0] = AL - Y
        self.set_parameters(moved)

    def _chunk_length(self) -> int:
        dims = self.runs[0].layer_dims
        rows = dims[-1] if self._batches.full else dims[-1] + dims[0]
        floats_per_step = len(self.runs) * self._batches.size * rows
        return min(CHUNK_STEPS, max(1, CHUNK_FLOATS // floats_per_step))

    def _step_sizes(self, steps: int) -> Array:
        """The learning rates, (steps, networks, 1), with the 1/m of the gradients in them."""
        fall = 1 / max(1, len(self.decay_span))
        fall_per_step = np.array([[fall if run.decay else 0.0] for run in self.runs])
        elapsed = np.arange(self.steps, self.steps + steps) - self.decay_span.start
        left = np.maximum(1 - fall_per_step * elapsed[:, None, None], 0)
        sizes: Array = left * self.learning_rates / self._batches.size
        return sizes.astype(np.float32)

    def _layers(self, flat: Array) -> list[Array]:
        """Views of a (networks, parameters) array, as one (networks, n, n_prev + 1) per layer."""
        layers, start = [], 0
        for n_prev, n in pairwise(self.runs[0].layer_dims):
            end = start + n * (n_prev + 1)
            layers.append(flat[:, start:end].reshape(len(flat), n, n_prev + 1))
            start = end
        return layers
