"""Gradients sent back through a drawn graph, one number at a time, each tested with a nudge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dlhelpers.reference.requirements import require_finite, require_shape

from . import svg
from .number_graph import LOSS, NUDGE, OUTPUT, Number, SmallNetwork, backward, forward, name_of
from .step_buttons import step_buttons
from .view import View, slider

TINY_NETWORK = SmallNetwork(W1=[[2, -1], [1, 2]], b1=[0, -3], W2=[3, -2], b2=1)
NETWORK_TO_TRACE = SmallNetwork(W1=[[3], [-2], [5]], b1=[-1, 1, -6], W2=[2, 4, -3], b2=1)

NARROWEST, WIDEST = 540, 760
BOX, HEIGHT = 54, 38
ROW, BIAS_DROP, TOP = 150, 48, 46
COLUMNS = (0.0, 0.35, 0.55, 0.84, 1.0)  # x, z and a of layer 1, the output, the loss
CAPTION = 104
GRADIENT = f"font-weight:bold;font-size:13px;fill:{svg.RED}"

Point = tuple[float, float]


@dataclass(frozen=True)
class Sweep:
    """One example's way through a network, and back."""

    network: SmallNetwork
    x: Sequence[float]
    y: float

    def graph(self, nudged: str = "") -> dict[str, Number]:
        return forward(self.network, self.x, self.y, nudged)

    def order(self) -> list[str]:
        """The order in which the gradients are found: layer by layer, as backpropagation does."""
        units, inputs = range(len(self.network.W1)), range(len(self.x))
        return [
            OUTPUT,
            *(name_of("W", 2, 0, i) for i in units),
            name_of("b", 2),
            *(name_of(letter, 1, i) for letter in "az" for i in units),
            *(name_of("W", 1, i, j) for i in units for j in inputs),
            *(name_of("b", 1, i) for i in units),
            *(name_of("x", 0, j) for j in inputs),
        ]


def graph_stepper(x: Sequence[float] = (5, 2), y: float = 4) -> View:
    """Step back through lesson 1's tiny network, for the input x and the target y."""
    require_shape("x", np.asarray(x), "n[0]", 2)
    require_finite("x", np.asarray(x))
    require_finite("y", np.asarray(y, float))
    sweep = Sweep(TINY_NETWORK, x, y)
    position = slider("step", 0, 0, len(sweep.order()))
    return View(
        lambda width, step: _draw_step(sweep, width, step), position, buttons=step_buttons(position)
    )


def graph_to_trace() -> View:
    """The graph of the exercise trace_backward, with its forward values only."""
    sweep = Sweep(NETWORK_TO_TRACE, x=[2], y=3)
    values = ", ".join(f"{name} = {_plain(n.value)}" for name, n in sweep.graph().items())
    description = f"One input, three hidden ReLUs and one output, with the target 3. {values}."

    def draw(room: int) -> str:
        width = _width(room)
        parts = _graph(sweep, width, known=[])
        return svg.document(_height(sweep), description, *parts, width=width)

    return View(draw)


def _width(room: int) -> int:
    return min(max(room, NARROWEST), WIDEST)


def _height(sweep: Sweep) -> int:
    return TOP + ROW * (len(sweep.network.W1) - 1) + BIAS_DROP + HEIGHT // 2 + 4


def _plain(value: float) -> str:
    return f"{round(value, 4) + 0.0:g}".replace("-", "−")


def _factor(value: float) -> str:
    return f"({_plain(value)})" if value < 0 else _plain(value)


def _draw_step(sweep: Sweep, room: int, step: int) -> str:
    width, known = _width(room), sweep.order()[:step]
    if known:
        name = known[-1]
        equation, reason = _equation(sweep, name), _reason(sweep, name)
        test = _nudge_test(sweep, name)
    else:
        equation = "The forward pass is done."
        reason = "Each box holds its value. Weights sit on the lines, and biases under the sums."
        test = "Press next. Each number's gradient, d, will appear under its value."
    return svg.document(
        CAPTION + _height(sweep),
        f"{equation} {reason} {test}",
        svg.text(0, 22, equation, "start", svg.HEADING),
        svg.lines(46, svg.wrap(reason, width)),
        svg.text(0, 88, test, "start", f"fill:{svg.FAINT}"),
        svg.moved(0, CAPTION, _graph(sweep, width, known)),
        width=width,
    )


def _equation(sweep: Sweep, name: str) -> str:
    graph = sweep.graph()
    gradients, routes = backward(graph), graph[name].routes
    result = _plain(gradients[name])
    if name == OUTPUT:
        return f"d{name} = {result}"
    symbols = " + ".join(f"{_factor(slope)} × d{end}" for end, slope in routes.items())
    numbers = " + ".join(
        f"{_factor(slope)} × {_factor(gradients[end])}" for end, slope in routes.items()
    )
    return f"d{name} = {symbols} = {numbers} = {result}"


def _reason(sweep: Sweep, name: str) -> str:
    number = sweep.graph()[name]
    end, slope = next(iter(number.routes.items()))
    if number.role == "output":
        side, effect = ("not below", "raises") if slope > 0 else ("below", "lowers")
        return f"The output is {side} its target, so raising it {effect} the loss by just as much."
    if number.role == "weight":
        return (
            f"This weight multiplies the value {_plain(slope)}, so that is the slope of its step "
            f"to {end}. The rest of the way is known already."
        )
    if number.role == "bias":
        return f"A bias is simply added, so the slope of its step to {end} is 1."
    if number.role == "activation":
        return (
            f"This value is multiplied by the weight {_plain(slope)}, so that is the slope of its "
            f"step to {end}."
        )
    if number.role == "input":
        return (
            "A fan-out: this input feeds both sums, each through a weight. Multiply along each "
            "route, and add the two."
        )
    if slope:
        return "This sum is positive, so its ReLU is open, with slope 1. The gradient passes."
    return "This sum is not positive, so its ReLU is shut, with slope 0. Nothing passes."


def _nudge_test(sweep: Sweep, name: str) -> str:
    before, after = sweep.graph()[LOSS].value, sweep.graph(nudged=name)[LOSS].value
    return (
        f"Test: add {NUDGE} to {name}, and the loss goes from {_plain(before)} to {_plain(after)}. "
        f"That is {_plain((after - before) / NUDGE)} × {NUDGE}."
    )


def _places(sweep: Sweep, width: int) -> dict[str, Point]:
    units, inputs = len(sweep.network.W1), len(sweep.x)
    columns = [BOX / 2 + 2 + share * (width - BOX - 14) for share in COLUMNS]
    middle = TOP + ROW * (units - 1) / 2
    places = {OUTPUT: (columns[3], middle), LOSS: (columns[4], middle)}
    places[name_of("b", 2)] = (columns[3], middle + BIAS_DROP)
    for j in range(inputs):
        places[name_of("x", 0, j)] = (columns[0], middle + ROW * (j - (inputs - 1) / 2))
    for i in range(units):
        z, a = (columns[1], TOP + ROW * i), (columns[2], TOP + ROW * i)
        places[name_of("z", 1, i)], places[name_of("a", 1, i)] = z, a
        places[name_of("b", 1, i)] = (z[0], z[1] + BIAS_DROP)
        places[name_of("W", 2, 0, i)] = _along(a, places[OUTPUT], 0.5)
        for j in range(inputs):
            share = 0.5 if i == j or inputs == 1 else 0.32  # clear of the crossing
            places[name_of("W", 1, i, j)] = _along(places[name_of("x", 0, j)], z, share)
    return places


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _graph(sweep: Sweep, width: int, known: list[str]) -> Iterator[str]:
    """The lines, and then the boxes over them. The last of the known gradients is the new one."""
    graph, places = sweep.graph(), _places(sweep, width)
    gradients = backward(graph)
    newest = known[-1] if known else ""
    lit = []
    for name, number in graph.items():
        for end in number.routes:
            (x0, y0), (x1, y1) = places[name], places[end]
            line = f"M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}"
            if name == newest:
                lit.append(svg.path(line, svg.ORANGE, 4))
            elif number.role != "weight":  # a weight sits on the line of the value it multiplies
                yield svg.path(line, svg.FAINT)
            if number.role == "sum":
                yield svg.text((x0 + x1) / 2, y0 - 6, "ReLU", style=svg.SMALL)
    yield from lit
    for name, number in graph.items():
        gradient = f"d = {_plain(gradients[name])}" if name in known else ""
        yield svg.moved(*places[name], _box(name, number, gradient, is_new=name == newest))
    x, y = places[LOSS]
    yield svg.text(x, y + 36, f"target {_plain(sweep.y)}", style=svg.SMALL)


def _box(name: str, number: Number, gradient: str, is_new: bool) -> Iterator[str]:
    signs = {"weight": "× ", "bias": "+ "}
    if number.role in signs:
        outline = f"stroke:{svg.RULE};rx:10px"
        value = signs[number.role] + _factor(number.value)
    else:
        outline = f"stroke:{svg.BLUE};stroke-width:1.5"
        value = _plain(number.value)
        yield svg.text(0, -HEIGHT / 2 - 7, name, style="font-size:15px")
    if is_new:
        outline += f";stroke:{svg.ORANGE};stroke-width:3"
    yield svg.rect(-BOX / 2, -HEIGHT / 2, BOX, HEIGHT, f"fill:{svg.PAPER};{outline}")
    yield svg.text(0, -4 if gradient else 5, value, style="font-size:14px")
    if gradient:
        yield svg.text(0, 13, gradient, style=GRADIENT)
