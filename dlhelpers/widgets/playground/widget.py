"""The playground itself: what each control does."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

import ipywidgets
from threadpoolctl import ThreadpoolController

from dlhelpers.engine import save_parameters
from dlhelpers.engine.settings import Settings
from dlhelpers.reference.arrays import Parameters

from ..animation import Animation
from ..view import Figure
from .controls import Controls
from .drawing import draw
from .equations import draw_equations
from .export import exported_code, remember
from .layers import MOST_LAYERS, Budget, Layers
from .notes import Pinned, code_block, notes, warning
from .own_code import Notebook
from .own_data import OwnData
from .problems import OWN, Problem, generated_problem, own_problem
from .run import Run

_THREAD_POOLS = ThreadpoolController()


class Playground(Figure):
    def __init__(self, controls: Controls, own: OwnData | None, notebook: Notebook) -> None:
        self.controls, self._notebook = controls, notebook
        self._own = own
        if own:
            remember(own)
        self.message = ipywidgets.HTML()
        super().__init__(*controls.rows, self.message)
        self._layers = Layers(controls.width.value, controls.activation.value)
        self._budget: Budget | None = None
        self._pinned: Pinned | None = None
        self._news = ""
        self._problem_for = lru_cache(maxsize=1)(self._make_problem)
        self._guard, self._adjusting = threading.RLock(), False
        self._animation = Animation(partial(self._safely, self._frame), self.pause, self.browser)
        self._connect()
        self._restart()

    @property
    def parameters(self) -> Parameters:
        """A copy of the network's parameters as they are now."""
        return {name: array.copy() for name, array in self.run.trainer.parameters.items()}

    @property
    def code(self) -> str:
        """A few lines of Python that repeat the run up to now, or a comment on why none can."""
        return exported_code(self.run, taken=self._notebook.namespace)

    def pause(self) -> None:
        self.controls.play.value = False

    def redraw(self) -> None:
        self._safely(self._show)

    def still(self) -> dict[str, str]:
        """With its notes, which say whose code it was."""
        still = super().still()
        still["text/html"] = self.message.value + still["text/html"]
        return still

    def _connect(self) -> None:
        c = self.controls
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
        self.message.observe(lambda _: self.keep_still_soon(), "value")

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
                self.message.value = warning(f"{type(error).__name__}: {error}")

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Move controls without setting off their actions."""
        self._adjusting = True
        try:
            yield
        finally:
            self._adjusting = False

    def _make_problem(
        self, name: str, output: str, noise: float, held_out: float, seed: int
    ) -> Problem:
        if self._own and name == OWN:
            return own_problem(self._own, output, held_out, seed)
        return generated_problem(name, noise, held_out, seed)

    def _restart(self, news: str = "") -> None:
        c, depth = self.controls, self.controls.depth.value
        problem = self._problem_for(
            c.dataset.value, c.output.value, c.noise.value, c.held_out.value, c.seed.value
        )
        c.show_data_controls(for_own_data=problem.own is not None)
        settings = Settings(
            [len(problem.X), *self._layers.widths[:depth], problem.outputs],
            [*self._layers.activations[:depth], problem.output],
            c.rate.value,
            batch_size=c.batch.value or None,
            seed=c.seed.value,
            l2=c.l2.value,
            initialization=c.start.value,
        )
        self.run = Run(problem, settings, self._notebook if c.my_code.value else None)
        self._news = news
        self._show()

    def _pick_up_changed_code(self) -> None:
        if self.run.code and not self.run.code.is_current():
            self._restart("Your code has changed, so the run has started again.")

    def _show(self) -> None:
        run = self.run
        shortfall = self._budget.shortfall(list(run.settings.layer_dims)) if self._budget else ""
        self.drawing.value = draw(run, self._pinned, self.width)
        self.message.value = warning(shortfall) + notes(run, self._pinned, self._news)
        if run.stopped:
            self.pause()
        self._fill_section()

    def _set_budget(self) -> None:
        locked = self.controls.lock.value
        self._budget = Budget(list(self.run.settings.layer_dims)) if locked else None
        self._show()

    def _set_depth(self) -> None:
        c, problem = self.controls, self.run.problem
        if self._budget and c.depth.value:
            width = self._budget.width_for(len(problem.X), c.depth.value, problem.outputs)
            self._layers.widths = [width] * MOST_LAYERS
            with self._quietly():
                c.width.value = width
        self._restart()

    def _set_width(self) -> None:
        c, problem = self.controls, self.run.problem
        self._layers.widths = [c.width.value] * MOST_LAYERS
        if self._budget:
            depth = self._budget.depth_for(len(problem.X), c.width.value, problem.outputs)
            with self._quietly():
                c.depth.value = depth
        self._restart()

    def _set_activation(self) -> None:
        self._layers.activations = [self.controls.activation.value] * MOST_LAYERS
        self._restart()

    def _set_layer(self, index: int) -> None:
        self._layers.widths[index] = self.controls.widths[index].value
        self._layers.activations[index] = self.controls.activations[index].value
        self._restart()

    def _play_or_pause(self) -> None:
        play = self.controls.play
        self._animation.stop()
        if play.value:
            self._pick_up_changed_code()
        if play.value and (self.run.stopped or not self._animation.start()):
            self.pause()
        play.description = "pause" if play.value else "play"
        if not play.value:
            self.keep_still()

    def _frame(self) -> None:
        if not self.controls.play.value:
            return
        self._pick_up_changed_code()
        steps = self.run.next_stretch()
        left = self.controls.stop_at.value - self.run.trainer.steps
        self.run.advance(min(steps, left) if left > 0 else steps)
        self._show()
        if 0 < left <= steps:
            self.pause()

    def _step(self) -> None:
        self.pause()
        self._pick_up_changed_code()
        self.run.advance(1)
        self._show()

    def _reset(self) -> None:
        self.pause()
        self._restart()

    def _pin(self) -> None:
        pin = self.controls.pin
        self._pinned = Pinned.of(self.run) if pin.value else None
        pin.description = "unpin" if pin.value else "pin"
        self._show()

    def _show_section(self) -> None:
        self._fill_section()
        self.controls.section.children = [self.controls.sections[self.controls.more.value]]

    def _fill_section(self) -> None:
        """Only the section in view is kept up to date."""
        c = self.controls
        if c.more.value == "Equations":
            c.equations.value = draw_equations(self.run, self.width)
        elif c.more.value == "Export":
            c.code.value = code_block(self.code)
        elif c.more.value == "Each layer":
            with self._quietly():
                c.show_layers(self._layers)

    def _save(self) -> None:
        paths = (Path(f"playground_{k}.npz") for k in count(1))
        path = next(path for path in paths if not path.exists())
        save_parameters(path, self.parameters)
        lines = f'from dlhelpers import load_parameters\nsaved = load_parameters("{path}")'
        self.controls.saved.value = f"Saved. Read it with:{code_block(lines)}"
