"""The playground itself: what each control does."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from itertools import count
from pathlib import Path

import ipywidgets
from threadpoolctl import ThreadpoolController

from dlhelpers.checking.exercise import Function
from dlhelpers.checking.result import panel
from dlhelpers.engine import save_parameters
from dlhelpers.engine.settings import Settings
from dlhelpers.reference.arrays import Array, Parameters
from dlhelpers.reference.notation import count_parameters

from .. import svg
from ..animation import Animation
from ..view import Figure
from . import drawing
from .controls import MOST_LAYERS, MOST_UNITS, Controls
from .problems import GENERATED, OWN, Problem, make_problem, own_data
from .run import Run
from .trainers import OwnCode

_THREAD_POOLS = ThreadpoolController()


def playground(
    X: Array | None = None,
    Y: Array | None = None,
    *,
    dataset: str | None = None,
    hidden_layers: int = 2,
    width: int = 8,
    activation: str = "relu",
    learning_rate: float = 0.1,
    initialization: str | float = "he",
    my_code: bool = False,
    forward: Function | None = None,
    backward: Function | None = None,
) -> "Playground":
    """Train a network live, on generated data or on your own X, (n0, m), and Y, (1, m).

    The other arguments set where the controls start. With "run on my code", the notebook's own
    L_model_forward, L_model_backward and update_parameters do the training, whether or not they
    are right. For several classes, it uses multiclass_forward and multiclass_backward. `forward`
    and `backward` name other functions to use.
    """
    if (X is None) != (Y is None):
        raise ValueError("Give both X and Y, or neither.")
    own = None if X is None or Y is None else own_data(X, Y)
    given = forward, backward
    datasets = [*[OWN] * bool(own), *GENERATED]
    start = (hidden_layers, width, activation, learning_rate, initialization, my_code or any(given))
    controls = Controls(datasets, dataset or datasets[0], *start)
    return Playground(controls, own, OwnCode(sys._getframe(1).f_globals, *given))


class Playground(Figure):
    def __init__(self, controls: Controls, own: tuple[Array, Array] | None, code: OwnCode) -> None:
        self.controls, self._own, self._code = controls, own, code
        self.message = ipywidgets.HTML()
        super().__init__(*controls.rows, self.message)
        c = controls
        # Each layer's settings live here, and reach their controls only while those are in view.
        self._widths = [c.width.value] * MOST_LAYERS
        self._activations = [c.activation.value] * MOST_LAYERS
        self._budget = 0
        self._pinned: drawing.Pinned | None = None
        self._problem: tuple[object, Problem] | None = None
        self._guard, self._adjusting = threading.RLock(), False
        self._animation = Animation(partial(self._safely, self._frame), self.pause, self.browser)

        for control in c.restarting:
            self._when(control, self._restart)
        for l in range(MOST_LAYERS):
            self._when(c.widths[l], partial(self._set_layer, l))
            self._when(c.activations[l], partial(self._set_layer, l))
        self._when(c.depth, self._set_depth)
        self._when(c.width, self._set_width)
        self._when(c.activation, self._set_activation)
        self._when(c.lock, self._set_budget)
        self._when(c.play, self._play_or_pause)
        self._when(c.pin, self._pin)
        self._when(c.more, self._show_section)
        c.step.on_click(lambda _: self._safely(self._step))
        c.reset.on_click(lambda _: self._safely(self._reset))
        c.save.on_click(lambda _: self._safely(self._save))
        self._restart()

    @property
    def parameters(self) -> Parameters:
        """A copy of the network's parameters as they are now."""
        return {name: array.copy() for name, array in self.run.trainer.parameters.items()}

    @property
    def code(self) -> str:
        """A few lines of Python that repeat the run up to now."""
        return self.run.code()

    def pause(self) -> None:
        self.controls.play.value = False

    def _when(self, control: ipywidgets.ValueWidget, action: Callable[[], None]) -> None:
        control.observe(lambda _: self._safely(action), "value")

    def _safely(self, action: Callable[[], None]) -> None:
        """One action at a time. An error in a callback would otherwise be shown nowhere."""
        with self._guard:
            if self._adjusting:
                return
            try:
                # More BLAS threads would spin while idle, and take a core from the browser.
                with _THREAD_POOLS.limit(limits=1, user_api="blas"):
                    action()
            except KeyboardInterrupt:
                self.pause()
            except Exception as error:
                self.pause()
                self.message.value = panel(svg.RED, escape(f"{type(error).__name__}: {error}"))

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Move controls without setting off their actions."""
        self._adjusting = True
        try:
            yield
        finally:
            self._adjusting = False

    def _dims(self, widths: list[int]) -> list[int]:
        problem = self._current_problem()
        return [len(problem.X), *widths, problem.output[0]]

    def _current_problem(self) -> Problem:
        c = self.controls
        choice = (c.noise.value, c.held_out.value, c.seed.value)
        if not self._problem or self._problem[0] != (c.dataset.value, choice):
            problem = make_problem(c.dataset.value, self._own, *choice)
            self._problem = (c.dataset.value, choice), problem
        return self._problem[1]

    def _restart(self) -> None:
        c, problem = self.controls, self._current_problem()
        settings = Settings(
            self._dims(self._widths[: c.depth.value]),
            [*self._activations[: c.depth.value], problem.output[1]],
            c.rate.value,
            batch_size=c.batch.value or None,
            seed=c.seed.value,
            l2=c.l2.value,
            initialization=c.start.value,
        )
        self.run = Run(problem, settings, self._code if c.my_code.value else None)
        self._redraw()

    def _redraw(self) -> None:
        run = self.run
        self.drawing.value = drawing.draw(run, self._pinned)
        notes = [run.trainer.note, f"Pinned: {self._pinned.words}" if self._pinned else ""]
        warning = panel(svg.RED, escape(run.stopped)) if run.stopped else ""
        self.message.value = warning + "".join(f"<div>{escape(n)}</div>" for n in notes if n)
        if run.stopped:
            self.pause()
        self._fill_section()

    def _miss(self, depth: int, width: int) -> int:
        return abs(count_parameters(self._dims([width] * depth)) - self._budget)

    def _set_budget(self) -> None:
        self._budget = count_parameters(list(self.run.settings.layer_dims))

    def _set_depth(self) -> None:
        c = self.controls
        if c.lock.value and c.depth.value:
            width = min(range(1, MOST_UNITS + 1), key=partial(self._miss, c.depth.value))
            with self._quietly():
                c.width.value, self._widths = width, [width] * MOST_LAYERS
        self._restart()

    def _set_width(self) -> None:
        c = self.controls
        self._widths = [c.width.value] * MOST_LAYERS
        if c.lock.value:
            with self._quietly():
                depths = range(1, MOST_LAYERS + 1)
                c.depth.value = min(depths, key=lambda depth: self._miss(depth, c.width.value))
        self._restart()

    def _set_activation(self) -> None:
        self._activations = [self.controls.activation.value] * MOST_LAYERS
        self._restart()

    def _set_layer(self, index: int) -> None:
        self._widths[index] = self.controls.widths[index].value
        self._activations[index] = self.controls.activations[index].value
        self._restart()

    def _play_or_pause(self) -> None:
        play = self.controls.play
        self._animation.stop()
        if play.value and (self.run.stopped or not self._animation.start()):
            self.pause()
        play.description = "pause" if play.value else "play"
        if not play.value:
            self.keep_still()

    def _frame(self) -> None:
        if not self.controls.play.value:
            return
        steps, left = self.run.next_stretch(), self.controls.stop_at.value - self.run.trainer.steps
        self.run.advance(min(steps, left) if left > 0 else steps)
        self._redraw()
        if 0 < left <= steps:
            self.pause()

    def _step(self) -> None:
        self.pause()
        self.run.advance(1)
        self._redraw()

    def _reset(self) -> None:
        self.pause()
        self._restart()

    def _pin(self) -> None:
        run, pin = self.run, self.controls.pin
        words = (
            f"{drawing.describe(run)}, rate {run.settings.learning_rate:g}, {drawing.status(run)}"
        )
        self._pinned = drawing.Pinned(words, list(run.history)) if pin.value else None
        pin.description = "unpin" if pin.value else "pin"
        self._redraw()

    def _show_section(self) -> None:
        self._fill_section()
        self.controls.section.children = [self.controls.sections[self.controls.more.value]]

    def _fill_section(self) -> None:
        c = self.controls
        if c.more.value == "Equations":
            c.equations.value = drawing.equations(self.run)
        elif c.more.value == "Export":
            c.code.value = f'<pre style="line-height:1.3;margin:0">{escape(self.code)}</pre>'
        elif c.more.value == "Each layer":
            with self._quietly():
                for l, controls in enumerate(c.layer_rows):
                    c.widths[l].value, c.activations[l].value = (
                        self._widths[l],
                        self._activations[l],
                    )
                    controls.layout.display = "flex" if l < c.depth.value else "none"

    def _save(self) -> None:
        path = next(p for p in (Path(f"playground_{k}.npz") for k in count(1)) if not p.exists())
        save_parameters(path, self.parameters)
        self.controls.saved.value = f'Saved. Read it with <code>load_parameters("{path}")</code>.'
