"""The search for the lines at fault, as steps of a worker's job. No verdict waits on them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from dlhelpers.checking import Result
from dlhelpers.checking.result import Suspect

from .processes import Message
from .wire import LINES_OF, text

MOST_SUSPECTS = 8


def line_steps(exercises: Iterable[str]) -> list[str]:
    """What a job must want, to have these answers searched. Those that pass cost nothing."""
    return [LINES_OF + name for name in exercises]


def with_lines(result: Result, reports: dict[str, Message]) -> Result:
    """Nothing in a report is trusted. One that is missing or can't be read gives no lines."""
    if result.status == "failed":
        with suppress(KeyError, TypeError):
            sent = reports[LINES_OF + result.exercise]["suspects"][:MOST_SUSPECTS]
            return replace(result, suspects=tuple(map(_suspect, sent)))
    return result


def _suspect(sent: Message) -> Suspect:
    return Suspect(text(sent["text"]), text(sent["place"]), text(sent["seen"]), bool(sent["lacks"]))
