"""The UCI optical digits, by E. Alpaydin and C. Kaynak (CC BY 4.0; see digits.LICENSE.txt)."""

from pathlib import Path

import numpy as np

from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_count

from .splitting import split

MEAN_INK = 0.3  # of a pixel, roughly
MOST_VALUES = 100_000_000


def load_digits() -> tuple[Array, Array]:
    """Load 1,797 handwritten digits of 8 × 8 pixels.

    Returns X, (64, 1797), with each pixel from 0 (paper) to 1 (ink), and the digits, (1, 1797).
    """
    table = np.loadtxt(Path(__file__).with_name("digits.csv.gz"), delimiter=",").T
    return table[:-1] / 16, table[-1:].astype(int)


def digit_sums(
    m: int, digits: int = 2, held_out: bool = False, seed: int = 0
) -> tuple[Array, Array, Array]:
    """Draw m examples, each of several handwritten digits, to be added up.

    Returns X, (64 digits, m), which holds one image after another with 0.3 taken from each pixel;
    the digits, (digits, m); and the last digit of their sum, (1, m). Held-out examples are made
    of a fifth of the images, which the others never use, whatever the seeds.
    """
    require_count("m", m)
    require_count("digits", digits)
    require_count("seed", seed, least=0)
    if 64 * int(digits) * int(m) > MOST_VALUES:
        raise ValueError(f"X would have more than the limit of {MOST_VALUES:,} values.")
    parts = split(*load_digits(), held_out=0.2, seed=0)
    images, labels = parts[2:] if held_out else parts[:2]
    chosen = np.random.default_rng(seed).integers(images.shape[1], size=(digits, m))
    X = np.vstack([images[:, row] for row in chosen]) - MEAN_INK
    shown = labels[0, chosen]
    return X, shown, shown.sum(axis=0, keepdims=True) % 10
