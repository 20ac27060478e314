"""Which topics to ask about: those that went wrong, and then those that are fading."""

from collections.abc import Iterable, Mapping

from dlhelpers.record import Standing

from .catalogue import lesson_of

DAY = 24 * 60 * 60
RESTS = (0, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY)  # by the number of right replies in a row


def after_reply(standing: Standing | None, right: bool, now: int) -> Standing:
    """A right reply lengthens the rest only if the last one was over. Cramming doesn't."""
    if not right:
        return Standing(0, now)
    if standing is None:
        return Standing(1, now)
    if is_due(standing, now):
        return Standing(standing.streak + 1, now)
    return Standing(standing.streak, now)


def is_due(standing: Standing, now: int) -> bool:
    return standing.streak == 0 or _overdue(standing, now) >= 0


def most_needed(topics: Iterable[str], standings: Mapping[str, Standing], now: int) -> list[str]:
    """Wrong ones first, then overdue ones, then untried ones from the latest lesson back."""
    topics = list(topics)
    untried = sorted((t for t in topics if t not in standings), key=lesson_of, reverse=True)
    tried = [topic for topic in topics if topic in standings]
    tried.sort(key=lambda topic: (standings[topic].streak > 0, -_overdue(standings[topic], now)))
    due = [topic for topic in tried if is_due(standings[topic], now)]
    return [*due, *untried, *(topic for topic in tried if topic not in due)]


def _overdue(standing: Standing, now: int) -> int:
    return now - standing.time - RESTS[min(standing.streak, len(RESTS) - 1)]
