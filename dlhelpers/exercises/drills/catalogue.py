"""The register of topics, and drawing a drill from one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from .drill import Drill

Maker = Callable[[Random], Drill]
MOST_DRAWS = 1000


@dataclass(frozen=True)
class _Topic:
    title: str
    lesson: str
    make: Maker


_REGISTER: dict[str, _Topic] = {}


def topic(title: str, *, after: str) -> Callable[[Maker], Maker]:
    """Register a topic under its function's name. It may be asked `after` the lesson named."""

    def register(make: Maker) -> Maker:
        if make.__name__ in _REGISTER:
            raise ValueError(f"There is already a topic called {make.__name__!r}.")
        _REGISTER[make.__name__] = _Topic(title, after, make)
        return make

    return register


def names() -> tuple[str, ...]:
    """Every topic, in the order of the lessons."""
    return tuple(sorted(_REGISTER, key=lesson_of))


def title_of(topic: str) -> str:
    """The topic's name for a learner."""
    return _find(topic).title


def lesson_of(topic: str) -> str:
    """The lesson after which the topic can be asked, such as "02_dimensions"."""
    return _find(topic).lesson


def draw(topic: str, seed: int) -> Drill:
    """A drill on the topic. The same seed gives the same drill.

    Numbers are drawn again until the right answer and those of the mistakes all differ.
    """
    make = _find(topic).make
    rng = Random(f"{topic} {seed}")
    for _ in range(MOST_DRAWS):
        drill = make(rng)
        if drill.tells_mistakes_apart():
            return replace(drill, topic=topic)
    raise RuntimeError(f"In the topic {topic!r}, two of the answers are always the same.")


def _find(topic: str) -> _Topic:
    if topic not in _REGISTER:
        raise ValueError(f"There is no topic {topic!r}. The topics are: {', '.join(names())}.")
    return _REGISTER[topic]
