"""Small networks to ask about, and ways to describe them."""

from random import Random

from .typesetting import counted, listed

SMALL_NUMBERS = (-3, -2, -1, 1, 2, 3, 4)


def small_numbers(rng: Random, count: int) -> list[int]:
    """Whole numbers that are easy to multiply. None is 0, which would hide a mistake."""
    return rng.choices(SMALL_NUMBERS, k=count)


def described(rng: Random, layer_dims: list[int]) -> str:
    """A sentence that gives the sizes of a network with hidden layers, in code or in words."""
    inputs, *hidden, outputs = layer_dims
    layers = "a hidden layer" if len(hidden) == 1 else "hidden layers"
    in_words = (
        f"A network has {inputs} inputs, then {layers} of {listed(hidden)} units, "
        f"and then {counted(outputs, 'output')}."
    )
    return rng.choice([f"A network has `layer_dims = {layer_dims}`.", in_words])
