"""A photograph as data: each pixel is an example, whose position is to predict its colour."""

from importlib.resources import files

import numpy as np
from PIL import Image

from dlhelpers.reference.arrays import Array

SIDE = 96  # pixels
REACH = 1.7  # positions spread evenly from -1.7 to 1.7 have a variance near 1
FACE = (145, 115, 375, 345)  # left, top, right and bottom, in the original


def photograph() -> tuple[Array, Array]:
    """Load 96 × 96 pixels of a portrait of Grace Hopper (US Navy; public domain), row by row.

    Returns their positions, (2, 9216), from -1.7 to 1.7 rightwards and downwards, and their
    colours, (3, 9216): red, green and blue, from 0 to 1.
    """
    return pixels_of(portrait())


def portrait() -> Image.Image:
    """It comes with matplotlib, as sample data."""
    path = files("matplotlib").joinpath("mpl-data/sample_data/grace_hopper.jpg")
    with path.open("rb") as file, Image.open(file) as original:
        return original.resize((SIDE, SIDE), Image.Resampling.LANCZOS, FACE)


def pixels_of(picture: Image.Image) -> tuple[Array, Array]:
    """The positions and colours of an RGB picture's pixels."""
    across, down = (np.linspace(-REACH, REACH, length) for length in picture.size)
    positions = np.array(np.meshgrid(across, down)).reshape(2, -1)
    return positions, np.asarray(picture).reshape(-1, 3).T / 255
