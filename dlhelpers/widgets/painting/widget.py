"""The painter itself: what each control does."""

import threading
from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets
from threadpoolctl import ThreadpoolController

from dlhelpers.checking.result import panel
from dlhelpers.data.photographs import portrait
from dlhelpers.reference.requirements import require_count

from .. import svg
from ..animation import Animation
from ..view import Figure, row, slider
from . import sizes
from .drawing import draw
from .own_picture import PictureError, read_picture, require_small_file
from .pupil import Pupil
from .subject import Subject
from .upload import Upload

CREDIT = "Grace Hopper, pioneer of programming. US Navy photograph, in the public domain."
STEPS_IN_A_FRAME = 300

_THREAD_POOLS = ThreadpoolController()


def painter(hidden_layers: int = 8, width: int = 21) -> "Painter":
    """Watch a network of this shape paint a photograph, beside a shallow one of the same size."""
    require_count("hidden_layers", hidden_layers, least=sizes.FEWEST_LAYERS)
    require_count("width", width, least=sizes.NARROWEST)
    if hidden_layers > sizes.MOST_LAYERS or width > sizes.widest(hidden_layers):
        raise ValueError(
            f"The painter takes up to {sizes.MOST_LAYERS} hidden layers and "
            f"{sizes.MOST_PARAMETERS:,} parameters. Ask for fewer layers, or narrower ones."
        )
    return Painter(int(hidden_layers), int(width))


class Painter(Figure):
    """`pupils` are the shallow network and the deep one."""

    def __init__(self, hidden_layers: int, width: int) -> None:
        self.play = ipywidgets.Button(description="paint", button_style="primary")
        self.upload = Upload(lambda *file: self._in_turn(partial(self._take_picture, *file)))
        self.layers = slider("hidden layers", hidden_layers, sizes.FEWEST_LAYERS, sizes.MOST_LAYERS)
        self.units = slider("width", width, sizes.NARROWEST, sizes.widest(hidden_layers))
        self.message = ipywidgets.HTML()
        super().__init__(row(self.play, self.upload), row(self.layers, self.units), self.message)

        self._subject, self._credit, self._about_the_file = Subject(portrait()), CREDIT, ""
        self._budget = sizes.size(hidden_layers, width)
        self._seed, self.playing = 0, False
        self._guard = threading.RLock()
        self._animation = Animation(partial(self._in_turn, self._frame), self.pause, self.browser)
        self.play.on_click(lambda _: self._in_turn(self._press))
        self.layers.observe(lambda _: self._in_turn(self._trade_width), "value")
        self.units.observe(self._on_width, "value")
        self.message.observe(lambda _: self.keep_still_soon(), "value")
        self._in_turn(self._restart)

    @property
    def finished(self) -> bool:
        return all(pupil.finished for pupil in self.pupils)

    def pause(self) -> None:
        self._animation.stop()
        self.playing = False
        self.play.description = "paint again" if self.finished else "paint"

    def redraw(self) -> None:
        with self._guard:
            self.drawing.value = draw(self.pupils, self._credit, self.width)
            self.message.value = self._about_the_file + self._about_divergence()

    def still(self) -> dict[str, str]:
        picture = super().still()
        return picture | {"text/html": self.message.value + picture["text/html"]}

    def _in_turn(self, action: Callable[[], None]) -> None:
        """Controls may call from another thread. Spare BLAS threads would slow the browser."""
        with self._guard, _THREAD_POOLS.limit(limits=1, user_api="blas"):
            try:
                action()
            except KeyboardInterrupt:
                self.pause()

    def _restart(self) -> None:
        deep = sizes.layer_dims(self.layers.value, self.units.value)
        parameters = sizes.size(self.layers.value, self.units.value)
        shallow = sizes.layer_dims(1, sizes.width_for(1, parameters))
        self.pupils = [Pupil(self._subject, dims, self._seed) for dims in (shallow, deep)]
        self.redraw()

    def _start(self) -> None:
        self.playing = self._animation.start()
        self.play.description = "pause" if self.playing else "paint"

    def _press(self) -> None:
        if self.playing:
            self.pause()
            return
        if self.finished:
            self._seed += 1
            self._restart()
        self._start()

    def _frame(self) -> None:
        for pupil in self.pupils:
            pupil.advance(STEPS_IN_A_FRAME)
        self.redraw()
        if self.finished:
            self.pause()

    def _trade_width(self) -> None:
        """More layers get less width, so that the number of parameters stays as it was."""
        self.units.unobserve(self._on_width, "value")
        self.units.max = sizes.widest(self.layers.value)
        self.units.value = sizes.width_for(self.layers.value, self._budget)
        self.units.observe(self._on_width, "value")
        self._restart()
        self._start()

    def _on_width(self, _: object) -> None:
        self._in_turn(self._resize)

    def _resize(self) -> None:
        self._budget = sizes.size(self.layers.value, self.units.value)
        self._restart()
        self._start()

    def _take_picture(self, name: str, size: int, content: bytes) -> None:
        try:
            require_small_file(size)
            picture = read_picture(content)
        except PictureError as error:
            self._about_the_file = panel(svg.RED, escape(f"{name} can't be painted. {error}"))
            self.redraw()
            return
        self._subject = Subject(picture)
        self._credit = f"The middle of your picture, at {picture.width} × {picture.height} pixels."
        self._about_the_file = panel(svg.BLUE, f"Your picture: {escape(name)}")
        self._restart()
        self._start()

    def _about_divergence(self) -> str:
        html = ""
        for name, pupil in zip(("shallow", "deep"), self.pupils, strict=True):
            if pupil.failed:
                words = "diverged: its numbers grew without bound, and no smaller rate is left."
            elif pupil.diverged:
                words = (
                    f"diverged at a learning rate of {pupil.diverged[-1]:g}: its numbers grew "
                    f"without bound. It started again at {pupil.rate:g}."
                )
            else:
                continue
            html += panel(svg.ORANGE, f"The {name} network {words}")
        return html
