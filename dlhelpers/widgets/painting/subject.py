"""The picture that is to be painted, as examples to learn from and examples to be tested on."""

import numpy as np
from PIL import Image

from dlhelpers.data import split
from dlhelpers.data.photographs import pixels_of
from dlhelpers.reference.arrays import Array

HELD_OUT = 0.2


class Subject:
    """Y is the colours less their mean, in units of their spread. So a blank canvas errs by 1."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        positions, colours = pixels_of(picture)
        self._mean = colours.mean(axis=1, keepdims=True)
        self._spread = np.sqrt(colours.var(axis=1).mean())
        self.X = positions.astype(np.float32)
        self.Y = ((colours - self._mean) / self._spread).astype(np.float32)
        numbers = np.arange(self.X.shape[1]).reshape(1, -1)
        shown, _, held_out, _ = split(numbers, numbers, HELD_OUT)
        self.shown, self.held_out = shown[0], held_out[0]

    def error(self, outputs: Array, pixels: Array) -> float:
        """The mean squared error at these pixels, as a share of the picture's variance."""
        return float(np.mean(np.square(outputs - self.Y, dtype=float)[:, pixels]))

    def painted(self, outputs: Array) -> Image.Image:
        colours = np.clip(outputs * self._spread + self._mean, 0, 1)
        rows = colours.T.reshape(self.picture.height, self.picture.width, 3)
        return Image.fromarray(np.round(255 * rows).astype(np.uint8))
