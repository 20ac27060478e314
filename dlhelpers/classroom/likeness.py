"""How alike written answers are. No answer is compared with more than a few of the others."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from dlhelpers.reference.arrays import Array

Phrase = tuple[str, ...]

PHRASE_WORDS = 3
FEWEST_PHRASES = 10  # that a near match shares: short honest answers look alike
NEAR = 0.5  # the share of the shorter text's phrases that a near match has
LONGEST_READ = 20_000  # characters
MOST_HOLDERS = 20  # of one phrase, that are remembered
MOST_COMPARED = 3
FEATURES = 512

_FORMULA_OR_WORD = re.compile(
    r"\$\$[^$]*\$\$|\$[^$\n]*\$|`[^`]*`|(?P<word>[\u3040-\u9fff]|[^\W\d_]{2,})"
)


def phrases_of(text: str) -> set[Phrase]:
    return {phrase for phrase, _, _ in located_phrases(text)}


def located_phrases(text: str) -> Iterator[tuple[Phrase, int, int]]:
    """Each run of words, with its start and end. Formulas are left out: right ones are alike."""
    found = [match for match in _FORMULA_OR_WORD.finditer(text[:LONGEST_READ]) if match["word"]]
    words = [unicodedata.normalize("NFKC", match[0]).casefold() for match in found]
    for first in range(len(words) - PHRASE_WORDS + 1):
        last = first + PHRASE_WORDS - 1
        yield tuple(words[first : last + 1]), found[first].start(), found[last].end()


def nearly_match(one: set[Phrase], other: set[Phrase]) -> bool:
    return len(one & other) >= max(FEWEST_PHRASES, NEAR * min(len(one), len(other)))


def near_groups(texts: Mapping[str, set[Phrase]]) -> list[list[str]]:
    """The groups in which each text nearly matches another, the smallest first."""
    holders: dict[Phrase, deque[str]] = defaultdict(lambda: deque(maxlen=MOST_HOLDERS))
    group_of = {name: [name] for name in texts}
    for name, phrases in texts.items():
        shared = Counter(other for phrase in sorted(phrases) for other in holders[phrase])
        for other, _ in shared.most_common(MOST_COMPARED):
            if group_of[name] is not group_of[other] and nearly_match(phrases, texts[other]):
                smaller, larger = sorted((group_of[name], group_of[other]), key=len)
                larger += smaller
                group_of |= dict.fromkeys(smaller, larger)
        for phrase in phrases:
            holders[phrase].append(name)
    groups = [sorted(group) for name, group in group_of.items() if group[0] == name and group[1:]]
    return sorted(groups, key=lambda group: (len(group), group))


def similar_together(texts: Sequence[str]) -> list[int]:
    """An order for the texts: they are parted where their words differ most, again and again."""
    vectors = _word_vectors(texts)
    order: list[int] = []
    parts = [np.arange(len(texts))]
    while parts:
        part = parts.pop()
        if len(part) <= 2:
            order += part.tolist()
            continue
        position = _along_main_axis(vectors[part])
        ranked = part[np.argsort(position, kind="stable")]
        least = max(1, len(part) // 10)  # so that the parts shrink quickly
        cut = int(np.clip(np.sum(position < 0), least, len(part) - least))
        parts += [ranked[cut:], ranked[:cut]]
    return order


def _word_vectors(texts: Sequence[str]) -> Array:
    """A row of length 1 for each text, in which a rare word counts for more."""
    words = [set(re.findall(r"\w+", text[:LONGEST_READ].casefold())) for text in texts]
    holders = Counter(word for own in words for word in own)
    vectors = np.zeros((len(texts), FEATURES))
    for vector, own in zip(vectors, words, strict=True):
        for word in sorted(word for word in own if holders[word] > 1):
            vector[zlib.crc32(word.encode()) % FEATURES] += np.log(1 + len(texts) / holders[word])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12
    return vectors


def _along_main_axis(vectors: Array) -> Array:
    """Each row's first principal component, by power iteration."""
    centred = vectors - vectors.mean(axis=0)
    axis = centred[np.argmax(np.linalg.norm(centred, axis=1))]
    for _ in range(10):
        axis = centred.T @ (centred @ axis)
        axis /= np.linalg.norm(axis) + 1e-12
    position: Array = centred @ axis
    return position
