"""Train one network."""

from collections.abc import Callable, Sequence

import numpy as np

from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.requirements import require_count, require_finite, require_parameters

from .network import Network
from .progress import STRETCH, progress_bar, stretches
from .settings import Settings, targets
from .stack import Stack

VALIDATIONS = 50  # in a run of num_iterations


class DivergenceError(ArithmeticError):
    """`model` is the network as it was just before `step`."""

    def __init__(self, step: int, model: "Model") -> None:
        rate = model.settings.learning_rate
        super().__init__(
            f"Training diverged at step {step}: the parameters grew without bound. Try a smaller "
            f"learning rate than {rate:g}, such as {rate / 10:g}, and keep inputs near 1 in size."
        )
        self.step, self.model = step, model


class Model(Network):
    """A network in training. `step` goes on from where it stopped.

    `costs` has the cost of each step's batch, before that step and without the L2 penalty.
    `validation_costs` maps a number of steps to the cost on the validation data after them.
    """

    def __init__(
        self,
        X: Array,
        Y: Array,
        settings: Settings,
        validation: tuple[Array, Array] | None = None,
        parameters: Parameters | None = None,
    ) -> None:
        if parameters is not None:
            _require_fitting(parameters, settings)
        wanted = targets(X, Y, settings.layer_dims, settings.activations[-1])
        self._stack = Stack(X, wanted, [settings], [parameters] if parameters else ())
        super().__init__(self._stack.parameters(), settings.activations)
        self.settings, self._validation = settings, validation
        self.costs: list[float] = []
        self.validation_costs: dict[int, float] = {0: self.cost(*validation)} if validation else {}

    def step(self, steps: int = 1, progress: bool = True) -> "Model":
        """Take more steps from `parameters`, with the same result as if there had been no pause.

        Once a decaying rate has reached 0, it starts again and falls to 0 over the further steps.
        """
        require_count("steps", steps, least=0)
        steps = int(steps)
        self._take_up_edits()
        stack = self._stack
        with progress_bar(steps, progress and steps > 1) as bar:
            if self.settings.decay:
                scheduled = min(steps, stack.decay_span.stop - stack.steps)
                self._advance(scheduled, bar.update)
                steps -= scheduled
                if steps:
                    stack.decay_span = range(stack.steps, stack.steps + steps)
            self._advance(steps, bar.update)
        return self

    def _take_up_edits(self) -> None:
        """What the model shows is where it goes on from, after an edit or an interrupt too."""
        if tuple(self.activations) != self.settings.activations:
            raise ValueError(
                "A model can't change its activations as it trains. Start a new one, with "
                "train(..., parameters=model.parameters)."
            )
        held = self._stack.parameters()
        _require_fitting(self.parameters, self.settings)
        if not all(np.array_equal(held[name], self.parameters[name]) for name in held):
            self._stack.set_parameters(self.parameters)
            self._stack.diverged[0] = None
        self._stack.steps = len(self.costs)

    def _advance(self, steps: int, report: Callable[[int], object]) -> None:
        between_validations = max(1, self.settings.num_iterations // VALIDATIONS)
        for stretch in stretches(steps, between_validations if self._validation else STRETCH):
            costs = self._stack.run(stretch)[:, 0].tolist()
            self.parameters = self._stack.parameters()
            if diverged := self._stack.diverged[0]:
                self.costs += costs[: diverged - 1 - len(self.costs)]
                raise DivergenceError(diverged, self)
            self.costs += costs
            if self._validation:
                self.validation_costs[len(self.costs)] = self.cost(*self._validation)
            report(stretch)


def _require_fitting(parameters: Parameters, settings: Settings) -> None:
    sizes = require_parameters(parameters)
    if sizes != list(settings.layer_dims):
        raise ValueError(f"parameters are for {sizes}, not {list(settings.layer_dims)}.")
    for name, array in parameters.items():
        require_finite(name, array)


def train(
    X: Array,
    Y: Array,
    layer_dims: Sequence[int],
    activations: Sequence[str] | None = None,
    learning_rate: float = 0.1,
    num_iterations: int = 1000,
    batch_size: int | None = None,
    seed: int = 0,
    *,
    l2: float = 0.0,
    decay: bool = False,
    initialization: str | float = "he",
    bias_scale: float = 0.0,
    validation: tuple[Array, Array] | None = None,
    parameters: Parameters | None = None,
    progress: bool = True,
) -> Model:
    """Train a network by gradient descent, in float32. X is (n0, m).

    activations     one for each layer; by default ReLU, then a sigmoid. The last picks the cost:
                    sigmoid (Y is 0 or 1), softmax (a row of classes, or one-hot) or linear
    batch_size      the examples in each step; by default, all
    l2              adds l2 * W to each dW
    decay           lowers the learning rate in a straight line, to 0 at num_iterations
    initialization  "he", "lecun" (1 / sqrt(n_prev)), or the weights' standard deviation
    bias_scale      the standard deviation of the first layer's biases at the start
    validation      (X, Y) on which to measure the cost as training goes
    parameters      where to start, in place of random weights
    """
    settings = Settings(
        layer_dims=layer_dims,
        activations=() if activations is None else activations,
        learning_rate=learning_rate,
        num_iterations=num_iterations,
        batch_size=batch_size,
        seed=seed,
        l2=l2,
        decay=decay,
        initialization=initialization,
        bias_scale=bias_scale,
    )
    return Model(X, Y, settings, validation, parameters).step(num_iterations, progress)
