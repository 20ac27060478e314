"""Generated tasks for the lesson on depth."""

import numpy as np

from dlhelpers.reference.arrays import Array

PHONEMES, SAMPLES = 4, 16


def bit_patterns(n: int) -> Array:
    """All 2**n patterns of n bits, as the columns of an (n, 2**n) array. n is at most 20."""
    if not 1 <= n <= 20:
        raise ValueError(f"n is {n}, and should be from 1 to 20.")
    return (np.arange(2 ** int(n)) >> np.arange(n)[::-1, None]) & 1


def ripples(m: int, seed: int = 0) -> tuple[Array, Array]:
    """X is (4, m) and standard normal. Y is cos(3 r), where r is the distance from the origin."""
    X = np.random.default_rng(seed).standard_normal((4, m))
    return X, np.cos(3 * np.linalg.norm(X, axis=0, keepdims=True))


def tones(phonemes: Array, phases: Array, samples: int = SAMPLES) -> Array:
    """Phoneme p is a tone of 1.5 (p + 1) cycles. Returns one column of samples for each."""
    time = np.arange(samples)[:, None] / samples
    waves: Array = np.sin(2 * np.pi * 1.5 * (phonemes + 1) * time + phases)
    return waves


def speech(m: int, seed: int = 0) -> tuple[Array, Array, Array]:
    """Synthetic words, each two noisy tones with random phases.

    Returns the sound, (32, m); the two phonemes, (2, m); and the word, (1, m): their sum modulo 4.
    """
    rng = np.random.default_rng(seed)
    phonemes = rng.integers(PHONEMES, size=(2, m))
    X = np.vstack([tones(row, rng.uniform(0, 2 * np.pi, m)) for row in phonemes])
    return X + rng.normal(0, 0.5, X.shape), phonemes, phonemes.sum(axis=0, keepdims=True) % PHONEMES
