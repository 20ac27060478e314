"""Small PNGs inside SVG. Weak values are transparent, so they suit a light and a dark page."""

import base64
import io

import numpy as np
from PIL import Image, ImageColor

from dlhelpers.reference.arrays import Array

from . import svg

COLOURS = (svg.BLUE, svg.ORANGE, svg.GREEN, "#cc79a7", svg.RED, "#56b4e9", "#b8a800", "#8a8a8a")
GREY, _LEVELS = len(COLOURS) - 1, 32
_PALETTE = bytes(
    channel
    for colour in COLOURS
    for level in range(_LEVELS)
    for channel in (*ImageColor.getrgb(colour), round(255 * level / (_LEVELS - 1)))
)


def image(
    box: tuple[float, float, float, float], colours: Array, strengths: Array, style: str = ""
) -> str:
    """Each pixel has a number in COLOURS, and a strength from 0 to 1."""
    levels = (np.fmin(np.fmax(strengths, 0), 1) * (_LEVELS - 1)).astype(np.uint8)
    picture = Image.fromarray(colours.astype(np.uint8) % len(COLOURS) * _LEVELS + levels)
    picture.putpalette(_PALETTE, "RGBA")
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=1)
    x, y, width, height = box
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return f'<image {place} preserveAspectRatio="none" style="{style}" href="{source}"/>'
