"""Drills, one after another: a short round, or as many as the learner likes."""

import secrets
import time
from collections.abc import Callable, Sequence

import ipywidgets

from dlhelpers.exercises import drills
from dlhelpers.exercises.drills.schedule import after_reply, most_needed
from dlhelpers.record import Record, changing_record, read_record

from ..live import Live
from ..view import labelled
from .buttons import Button
from .card import Card
from .text import as_still, literal, paragraphs

ANY_TOPIC = "Whatever I need most"


class DrillCard(Card):
    """Each reply goes into the record. `changed` is called whenever the card's text has."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(self._mark)
        self._changed = changed

    def deal(self, topic: str, heading: str, onward: Button | None, notice: str = "") -> None:
        self.drill, self._onward = drills.draw(topic, secrets.randbelow(2**32)), onward
        self._heading = heading
        title = f"**{heading} · {drills.title_of(topic)}**"
        self.question.show(paragraphs(title, self.drill.question), self.drill.figure)
        self.pose(self.drill, "Your answer:")
        self.feedback.show(literal(notice))
        self._changed()

    def deal_round(self, name: str, topics: Sequence[str], notice: str = "", done: int = 0) -> None:
        onward = None
        if done + 1 < len(topics):
            onward = Button("Next question", lambda: self.deal_round(name, topics, done=done + 1))
        self.deal(topics[done], f"{name}, {done + 1} of {len(topics)}", onward, notice)

    def as_markdown(self) -> str:
        return paragraphs(self.question.markdown, self.feedback.markdown)

    def _mark(self, text: str, response: drills.Response) -> None:
        topic = self.drill.topic
        with changing_record() as record:
            standing = record.topics.get(topic)
            record.topics[topic] = after_reply(standing, bool(response), int(time.time()))
        then = [self._onward] if self._onward else []
        if not response:
            again = Button("Another like it", lambda: self.deal(topic, self._heading, self._onward))
            then.append(again)
        self.reveal(
            text, response.status, paragraphs(response.message, literal(record.notice)), then
        )
        self._changed()


class Round(Live):
    """A few drills on the topics that this learner needs most."""

    def __init__(self, name: str, topics: Sequence[str], length: int) -> None:
        self.card = DrillCard(self.keep_still)
        super().__init__([self.card])
        record = read_record()
        needed = most_needed(topics, record.topics, int(time.time()))
        self.card.deal_round(name, needed[:length], record.notice)

    def still(self) -> dict[str, str]:
        return as_still(self.card.as_markdown())


class Practice(Live):
    def __init__(self, topic: str | None) -> None:
        titles = {
            f"{int(drills.lesson_of(t)[:2])} · {drills.title_of(t)}": t for t in drills.TOPICS
        }
        options = [(ANY_TOPIC, ""), *titles.items()]
        self.menu = ipywidgets.Dropdown(options=options, value=topic or "", **labelled("topic"))
        self.card = DrillCard(self.keep_still)
        super().__init__([self.menu, self.card])
        self._last_topic = ""
        self.menu.observe(lambda _: self._deal(), "value")
        self._deal()

    def still(self) -> dict[str, str]:
        return as_still(self.card.as_markdown())

    def _deal(self) -> None:
        record = read_record()
        others = [topic for topic in _topics_reached(record) if topic != self._last_topic]
        topic = self.menu.value or most_needed(others, record.topics, int(time.time()))[0]
        self._last_topic = topic
        self.card.deal(topic, "Practice", Button("Next question", self._deal), record.notice)


def practice(topic: str | None = None) -> Practice:
    """Endless drills on one of `drills.TOPICS`, or on whatever the learner needs most."""
    if topic is not None:
        drills.title_of(topic)  # an unknown one raises, with a list of the topics
    return Practice(topic)


def _topics_reached(record: Record) -> list[str]:
    """Those of every lesson up to the furthest that the learner has worked in."""
    lessons = [drills.lesson_of(drills.TOPICS[0])]
    lessons += [drills.lesson_of(topic) for topic in drills.TOPICS if topic in record.topics]
    lessons += [name for name, v in record.lessons.items() if "passed" in v.statuses.values()]
    return [topic for topic in drills.TOPICS if drills.lesson_of(topic) <= max(lessons)]
