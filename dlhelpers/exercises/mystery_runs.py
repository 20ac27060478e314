"""Real training runs on odd against even digits, most of them with one fault planted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from dlhelpers import data
from dlhelpers.reference import backward, diagnosis, forward, initialization, training
from dlhelpers.reference import requirements as must
from dlhelpers.reference.arrays import Array, Cache, Gradients, Parameters, root_mean_square

LAYER_DIMS = [64, 24, 24, 24, 24, 1]
EXAMPLES = 400  # in the training set, and as many again in the validation set
LEARNING_RATE = 0.03
ITERATIONS = 400
BETWEEN_VALIDATIONS = 10

Backward = Callable[[Array, Array, list[Cache]], Gradients]


@dataclass(frozen=True, repr=False)
class History:
    """What was measured in one run. A run that diverged has fewer than ITERATIONS costs."""

    title: str
    costs: list[float]
    validation_costs: dict[int, float]  # by iteration
    accuracy: float
    validation_accuracy: float
    signals: list[float]  # at the start, the root mean square of X and then of each Z
    dead_at_start: list[float]  # the share of each hidden layer's units
    dead_at_end: list[float]

    @property
    def diverged(self) -> bool:
        return len(self.costs) < ITERATIONS

    def __repr__(self) -> str:
        return f"<The history of {self.title}: plots.vital_signs draws it>"


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """All that a run starts from."""

    title: str
    X: Array
    Y: Array
    validation: tuple[Array, Array]
    parameters: Parameters
    learning_rate: float
    backward: Backward

    def __repr__(self) -> str:
        return f"<{self.title}, not yet trained>"

    def times(
        self, learning_rate: float = 1, weights: float = 1, biases: float = 1, inputs: float = 1
    ) -> "Run":
        """The same run, with these multiplied by the given factors."""
        factors = {
            "learning_rate": learning_rate,
            "weights": weights,
            "biases": biases,
            "inputs": inputs,
        }
        for name, factor in factors.items():
            must.require_amount(name, factor)
        changes = [f"{name} × {factor:.3g}" for name, factor in factors.items() if factor != 1]
        return replace(
            self,
            title=", ".join([self.title, *changes]),
            X=self.X * inputs,
            validation=(self.validation[0] * inputs, self.validation[1]),
            parameters={
                name: array * (weights if name.startswith("W") else biases)
                for name, array in self.parameters.items()
            },
            learning_rate=self.learning_rate * learning_rate,
        )

    def using(
        self, X: Array | None = None, Y: Array | None = None, backward: Backward | None = None
    ) -> "Run":
        """The same run, with other training examples or another backward pass."""
        parts = {"X": X, "Y": Y, "backward pass": backward}
        changes = [f"new {name}" for name, part in parts.items() if part is not None]
        title = ", ".join([self.title, *changes])
        X = self.X if X is None else X
        Y = self.Y if Y is None else Y
        _, m = must.require_shape("X", X, "n[0], m", LAYER_DIMS[0], None)
        must.require_labels(Y, 1, m)
        return replace(self, title=title, X=X, Y=Y, backward=backward or self.backward)

    def first(self, m: int) -> "Run":
        """The same run, on only its first m training examples."""
        must.require_count("m", m)
        X, Y = self.X[:, :m], self.Y[:, :m]
        return replace(self, title=f"{self.title}, first {X.shape[1]} examples", X=X, Y=Y)

    def train(self) -> History:
        with np.errstate(all="ignore"):
            return _train(self)


def _dead(caches: list[Cache]) -> list[float]:
    return [float(np.mean((Z <= 0).all(axis=1))) for _, Z in caches[:-1]]


def _cost(Y: Array, caches: list[Cache]) -> float:
    """Cross-entropy from the last Z, which stays true where the sigmoid has rounded to 0 or 1."""
    _, Z = caches[-1]
    return float(np.mean(np.logaddexp(0, Z) - Y * Z))


def _train(run: Run) -> History:
    X_new, Y_new = run.validation
    parameters = run.parameters
    AL, caches = forward.L_model_forward(run.X, parameters)
    first_caches = caches
    costs, validation_costs = [], {}
    for iteration in range(ITERATIONS):
        cost = _cost(run.Y, caches)
        if not np.isfinite(cost):
            break
        costs.append(cost)
        if iteration % BETWEEN_VALIDATIONS == 0 or iteration == ITERATIONS - 1:
            _, new_caches = forward.L_model_forward(X_new, parameters)
            validation_costs[iteration] = _cost(Y_new, new_caches)
        grads = run.backward(AL, run.Y, caches)
        parameters = training.update_parameters(parameters, grads, run.learning_rate)
        AL, caches = forward.L_model_forward(run.X, parameters)
    return History(
        title=run.title,
        costs=costs,
        validation_costs=validation_costs,
        accuracy=float(np.mean((AL > 0.5) == run.Y)),
        validation_accuracy=float(np.mean(training.predict(X_new, parameters) == Y_new)),
        signals=[root_mean_square(run.X)] + [root_mean_square(Z) for _, Z in first_caches],
        dead_at_start=_dead(first_caches),
        dead_at_end=_dead(caches),
    )


@cache
def _digits() -> tuple[Array, Array]:
    return data.load_digits()


def sound_run(seed: int = 0) -> Run:
    """A run with nothing wrong. The seed picks its examples and its weights."""
    X, digits = _digits()
    order = np.random.default_rng(seed).permutation(X.shape[1])
    shown, kept = order[:EXAMPLES], order[EXAMPLES : 2 * EXAMPLES]
    return Run(
        title="A sound run",
        X=X[:, shown],
        Y=digits[:, shown] % 2,
        validation=(X[:, kept], digits[:, kept] % 2),
        parameters=initialization.initialize_parameters_he(LAYER_DIMS, seed),
        learning_rate=LEARNING_RATE,
        backward=backward.L_model_backward,
    )


def _with_low_biases(run: Run) -> Run:
    lowered = {f"b{l}": run.parameters[f"b{l}"] - 1 for l in range(1, len(LAYER_DIMS) - 1)}
    return replace(run, parameters=run.parameters | lowered)


def _their_backward(AL: Array, Y: Array, caches: list[Cache]) -> Gradients:
    """ReLU's gate is the wrong way round."""
    grads, dZ = {}, AL - Y
    for l in range(len(caches), 0, -1):
        (A_prev, W, _), _ = caches[l - 1]
        grads[f"dW{l}"] = dZ @ A_prev.T / Y.shape[1]
        grads[f"db{l}"] = dZ.mean(axis=1, keepdims=True)
        dZ = (W.T @ dZ) * (A_prev <= 0)
    return grads


PLANTS: dict[str, Callable[[Run], Run]] = {
    "rate too low": lambda run: run.times(learning_rate=0.03),
    "rate too high": lambda run: run.times(learning_rate=100),
    "vanishing signal": lambda run: run.times(weights=0.1),
    "exploding signal": lambda run: run.times(weights=5),
    "dead units": _with_low_biases,
    "unscaled inputs": lambda run: run.times(inputs=255),
    "labels out of step": lambda run: run.using(Y=np.roll(run.Y, 1)),
    "overfitting": lambda run: run.first(30),
    "wrong gradient": lambda run: run.using(backward=_their_backward),
    "nothing wrong": lambda run: run,
}
FAULTS = diagnosis.name_faults() | diagnosis.name_quiet_faults()


def mystery(letter: str) -> Run:
    """One of the runs "A" to "J". Each has examples and weights of its own."""
    must.require_choice("letter", letter, FAULTS)
    seed = 1 + list(FAULTS).index(letter)
    return replace(PLANTS[FAULTS[letter]](sound_run(seed)), title=f"Run {letter}")
