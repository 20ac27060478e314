"""The learner's functions as a playground runs them: bugs and all, and under guard."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from dlhelpers.checking import guards
from dlhelpers.checking.authorship import Authorship
from dlhelpers.checking.exercise import Function
from dlhelpers.checking.namespaces import Namespace, global_names, namespace_of
from dlhelpers.checking.result import Result
from dlhelpers.reference.arrays import Array, Gradients, Parameters
from dlhelpers.reference.requirements import require_gradients, require_shape

EXERCISES_BY_OUTPUT = {
    "sigmoid": ("L_model_forward", "L_model_backward", "update_parameters"),
    "softmax": ("multiclass_forward", "multiclass_backward", "update_parameters"),
}


class TrainingStopped(Exception):  # noqa: N818
    """The message is for the learner."""


class Failure(NamedTuple):
    """One of the learner's functions that doesn't pass its check."""

    name: str  # as they called it
    lesson: str  # where it was brought in from, if it was
    result: Result


class Notebook:
    """Where the learner's functions are, and any passes that were given in place of its own."""

    def __init__(
        self, namespace: Namespace, forward: Function | None, backward: Function | None
    ) -> None:
        self.namespace = namespace
        self._given = [forward, backward]
        self._given_names = [self._name_of(function) for function in self._given]
        self._chosen: dict[str, OwnCode] = {}

    @property
    def uses_softmax(self) -> bool:
        return "multiclass_forward" in self.namespace and self._given == [None, None]

    def given(self) -> list[Function | None]:
        """The forward and the backward pass. One that has been defined again is the new one."""
        pairs = zip(self._given_names, self._given, strict=True)
        return [self.namespace.get(name, function) for name, function in pairs]

    def code_for(self, activations: list[str]) -> "OwnCode":
        """It is chosen and checked again only if it has changed, so that sliders stay quick."""
        *hidden, output = activations
        if output not in EXERCISES_BY_OUTPUT or set(hidden) - {"relu"}:
            raise TrainingStopped(
                "Your functions classify with ReLU layers. Choose those to use them."
            )
        if output not in self._chosen or not self._chosen[output].is_current():
            self._chosen[output] = OwnCode(self, output)
        return self._chosen[output]

    def _name_of(self, function: Function | None) -> str:
        name = getattr(function, "__name__", "")
        return name if self.namespace.get(name) is function else ""


class OwnCode:
    """A forward pass, a backward pass and an update. `failing` has the checks that they fail."""

    def __init__(self, notebook: Notebook, output: str) -> None:
        names, work = EXERCISES_BY_OUTPUT[output], Authorship(notebook.namespace)
        self._notebook, self._given = notebook, notebook.given()
        self._lineup = work.as_written(*names, given=dict(zip(names, self._given, strict=False)))
        self._forward, self._backward, self.update = (self._lineup.functions[n] for n in names)
        self._definitions = [(space, name, space.get(name)) for space, name in self._names_used()]
        self.failing = [self._failure(result) for result in work.failing(self._lineup)]

    @property
    def is_theirs(self) -> bool:
        """False if the reference stands in for everything."""
        return bool(self._lineup.own)

    @property
    def note(self) -> str:
        return self._lineup.note

    @property
    def failing_names(self) -> list[str]:
        return [failure.name for failure in self.failing]

    def is_current(self) -> bool:
        """False once a function that takes part has been defined again. Others don't matter."""
        unchanged = all(space.get(name) is value for space, name, value in self._definitions)
        return unchanged and self._given == self._notebook.given()

    def forward(self, X: Array, parameters: Parameters) -> tuple[Array, Any]:
        outputs = len(parameters[f"b{len(parameters) // 2}"])
        copies = {name: array.copy() for name, array in parameters.items()}
        AL, caches = self._forward(X.astype(float), copies)
        require_shape("AL", AL, "n[L], m", outputs, X.shape[1])
        return AL, caches

    def differentiate(self, X: Array, Y: Array, parameters: Parameters) -> tuple[Array, Gradients]:
        AL, caches = self.forward(X, parameters)
        grads = self._backward(AL.copy(), Y.astype(float), caches)
        require_gradients(parameters, grads)
        return AL, grads

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn whatever goes wrong in the learner's code into TrainingStopped."""
        try:
            with guards.quiet(), guards.watchdog():
                yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            crash = self._lineup.describe_crash(error)
            too_long = crash.kind == "TookTooLong"
            what = "it ran too long" if too_long else f"{crash.kind}: {crash.text}"
            where = f" At {crash.place}: {crash.line}" if crash.line else ""
            raise TrainingStopped(f"Your code stopped. {what.rstrip('.')}.{where}") from error

    def _failure(self, result: Result) -> Failure:
        answer = self._lineup.own[result.exercise]
        return Failure(getattr(answer.function, "__name__", answer.name), answer.lesson, result)

    def _names_used(self) -> Iterator[tuple[Namespace, str]]:
        """The exercises that take part, the learner's private helpers, and names still missing."""
        for name in [*self._lineup.own, *self._lineup.stood_in]:
            yield self._notebook.namespace, name
        for function in filter(None, (answer.function for answer in self._lineup.own.values())):
            space = namespace_of(function)
            for name in global_names(function):
                if name not in space or callable(space[name]):
                    yield space, name
