"""Read a learner's picture, and make a small upright square of it."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from dlhelpers.data.photographs import SIDE

FORMATS = ("JPEG", "PNG", "GIF", "WebP", "BMP", "TIFF")
MOST_BYTES, MOST_PIXELS, SHORTEST_SIDE = 20_000_000, 50_000_000, 16
TOO_MANY_PIXELS = f"It has more than the limit of {MOST_PIXELS // 10**6} million pixels."
WHITE_IN_16_BITS = 65_535


class PictureError(ValueError):
    """Says why a file can't be painted."""


def require_small_file(size: int) -> None:
    if size > MOST_BYTES:
        raise PictureError(f"It is larger than the limit of {MOST_BYTES // 10**6} MB.")


def read_picture(content: bytes) -> Image.Image:
    """The square in the middle, in RGB, on white where it is transparent. It is never enlarged."""
    require_small_file(len(content))
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of large sizes
            square = _middle(Image.open(io.BytesIO(content), formats=FORMATS))
    except PictureError:
        raise
    except Image.DecompressionBombError as error:
        raise PictureError(TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        kinds = f"{', '.join(FORMATS[:-1])} or {FORMATS[-1]}"
        raise PictureError(f"It isn't a {kinds} picture.") from error
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        raise PictureError("It is damaged, or cut short.") from error
    picture = Image.alpha_composite(Image.new("RGBA", square.size, "white"), square).convert("RGB")
    if picture.getcolors(maxcolors=1):
        raise PictureError("Its middle is all one colour, so there is nothing to learn.")
    return picture


def _middle(picture: Image.Image) -> Image.Image:
    """The sizes are checked from the file's header, before any pixel is decoded."""
    width, height = picture.size
    if width * height > MOST_PIXELS:
        raise PictureError(TOO_MANY_PIXELS)
    if min(width, height) < SHORTEST_SIDE:
        raise PictureError(
            f"It is {width} × {height} pixels, and needs at least {SHORTEST_SIDE} each way."
        )
    side = min(width, height, SIDE)
    picture.draft(None, (2 * side, 2 * side))  # a JPEG decodes much faster at a smaller size
    ImageOps.exif_transpose(picture, in_place=True)
    return ImageOps.fit(_in_rgba(picture), (side, side), Image.Resampling.LANCZOS)


def _in_rgba(picture: Image.Image) -> Image.Image:
    """Left to itself, Pillow would turn every 16-bit grey above 255 into white."""
    if not picture.mode.startswith(("I", "F")):
        return picture.convert("RGBA")
    greys = np.asarray(picture)
    if picture.mode == "F" or greys.min() < 0 or greys.max() > WHITE_IN_16_BITS:
        raise PictureError("Its pixels are not 8-bit or 16-bit colours. Save it as a PNG or JPEG.")
    if "transparency" in picture.info:
        greys = np.where(greys == picture.info["transparency"], WHITE_IN_16_BITS, greys)
    return Image.fromarray((greys >> 8).astype(np.uint8)).convert("RGBA")
