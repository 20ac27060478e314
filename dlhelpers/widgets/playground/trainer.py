"""The engine's stepping loop, on its fast passes or on the learner's own functions."""

from contextlib import nullcontext
from functools import cached_property

from dlhelpers.engine.rule import Rule
from dlhelpers.engine.settings import Settings
from dlhelpers.engine.stack import Stack
from dlhelpers.reference.arrays import Array

from .own_code import OwnCode, TrainingStopped


class Trainer:
    def __init__(self, X: Array, Y: Array, settings: Settings, code: OwnCode | None) -> None:
        self._X, self._Y, self._settings, self._code = X, Y, settings, code
        self.steps, self.parameters = 0, settings.start()

    @cached_property
    def _stack(self) -> Stack:
        """Made at the first step, because a slider passes many networks that never take one."""
        rule = Rule(self._code.differentiate, self._code.update) if self._code else None
        return Stack(self._X, self._Y, [self._settings], [self.parameters], rule=rule)

    def run(self, steps: int) -> None:
        stack = self._stack
        try:
            with self._code.guarded() if self._code else nullcontext():
                stack.run(steps)
        finally:
            diverged = stack.diverged[0]
            self.steps = diverged - 1 if diverged else stack.steps
            self.parameters = stack.parameters()
        if diverged:
            is_wrong = self._code and self._code.failing
            advice = "" if is_wrong else " Try a smaller learning rate."
            raise TrainingStopped(f"Training diverged at step {diverged}.{advice}")
