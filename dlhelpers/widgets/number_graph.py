"""A small network as a graph of single numbers, each with the routes that lead on from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

NUDGE = 0.01
OUTPUT, LOSS = "z^[2]", "loss"

Role = Literal["input", "weight", "bias", "sum", "activation", "output", "loss"]


@dataclass(frozen=True)
class SmallNetwork:
    """One hidden layer of ReLUs, and one linear output."""

    W1: Sequence[Sequence[float]]
    b1: Sequence[float]
    W2: Sequence[float]
    b2: float


@dataclass(frozen=True)
class Number:
    role: Role
    value: float
    routes: dict[str, float]  # the numbers that are computed from this one, with each step's slope


def name_of(letter: str, layer: int, *indices: int) -> str:
    """Such as W^[1]₂₁. The indices count from 0, and the input, layer 0, has no superscript."""
    raised = f"^[{layer}]" if layer else ""
    return letter + raised + "".join("₁₂₃₄₅₆₇₈₉"[index] for index in indices)


def forward(
    network: SmallNetwork, x: Sequence[float], y: float, nudged: str = ""
) -> dict[str, Number]:
    """Every number, after those that it is computed from. The loss is the distance from y."""
    graph: dict[str, Number] = {}

    def add(name: str, role: Role, value: float, slopes: dict[str, float]) -> None:
        graph[name] = Number(role, value + NUDGE if name == nudged else value, {})
        for source, slope in slopes.items():
            graph[source].routes[name] = slope

    def add_sum(name: str, role: Role, products: dict[str, str], bias: str) -> None:
        total, slopes = graph[bias].value, {bias: 1.0}
        for weight, source in products.items():
            total += graph[weight].value * graph[source].value
            slopes[weight], slopes[source] = graph[source].value, graph[weight].value
        add(name, role, total, slopes)

    inputs = [name_of("x", 0, j) for j in range(len(x))]
    for name, value in zip(inputs, x, strict=True):
        add(name, "input", value, {})
    last_products = {}
    for i, row in enumerate(network.W1):
        weights = [name_of("W", 1, i, j) for j in range(len(x))]
        for name, value in zip(weights, row, strict=True):
            add(name, "weight", value, {})
        b, z, a = (name_of(letter, 1, i) for letter in "bza")
        add(b, "bias", network.b1[i], {})
        add_sum(z, "sum", dict(zip(weights, inputs, strict=True)), b)
        is_open = graph[z].value > 0
        add(a, "activation", graph[z].value if is_open else 0, {z: float(is_open)})
        add(name_of("W", 2, 0, i), "weight", network.W2[i], {})
        last_products[name_of("W", 2, 0, i)] = a
    add(name_of("b", 2), "bias", network.b2, {})
    add_sum(OUTPUT, "output", last_products, name_of("b", 2))
    miss = graph[OUTPUT].value - y
    add(LOSS, "loss", abs(miss), {OUTPUT: 1 if miss >= 0 else -1})
    return graph


def backward(graph: dict[str, Number]) -> dict[str, float]:
    """Each number's gradient: multiply along a route, and add up the routes."""
    gradients = {LOSS: 1.0}
    for name in reversed(list(graph)[:-1]):
        routes = graph[name].routes
        gradients[name] = sum(slope * gradients[end] for end, slope in routes.items())
    return gradients
