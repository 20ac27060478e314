"""Short questions with fresh numbers every time, which name the misconception behind a wrong reply.

>>> drill = draw("shapes", seed=0)
>>> drill.respond(drill.answer).status
'passed'
"""

from . import topics  # noqa: F401 - importing them registers them
from .catalogue import draw, lesson_of, names, title_of
from .drill import Drill, Response

TOPICS = names()

__all__ = ["TOPICS", "Drill", "Response", "draw", "lesson_of", "title_of"]
