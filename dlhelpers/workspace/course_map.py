"""progress and summary: the map of the course, and the end of one lesson."""

import sys
import time
from pathlib import Path

from dlhelpers.checking.authorship import Authorship
from dlhelpers.checking.namespaces import Namespace
from dlhelpers.exercises import drills
from dlhelpers.exercises.drills.schedule import is_due, most_needed
from dlhelpers.lessons import exercises_of
from dlhelpers.lessons.catalog import require_lesson
from dlhelpers.record import Record, read_record
from dlhelpers.widgets.live import Live
from dlhelpers.widgets.questions.buttons import Button, Buttons
from dlhelpers.widgets.questions.practice import DrillCard
from dlhelpers.widgets.questions.text import Panel, Text, literal, paragraphs

from .lesson_state import saved_states, state_of
from .map_drawing import map_html, map_text, summary_html, tally
from .updating import BEFORE_UPDATING, survey, update_lessons

LONGEST_REVIEW = 5


class CourseMap(Live):
    def __init__(self) -> None:
        self.table, self.news, self.report = Text(), Text(), Text()
        self.buttons = Buttons(when_seen=self._catch_up)
        self.drills = DrillCard(self._show_news)
        self.drills.layout.display = "none"
        super().__init__([Panel([self.table, self.news, self.buttons, self.report]), self.drills])
        self._refresh()

    def still(self) -> dict[str, str]:
        return {"text/html": map_html(self.states), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return map_text(self.states)

    def _refresh(self) -> None:
        self.states, record = saved_states()
        self._notice, self._upkeep = record.notice, _upkeep()
        self.table.show("", map_html(self.states))
        self.report.show("")
        self._show_news()
        self.keep_still()

    def _catch_up(self) -> None:
        if not self.report.markdown:  # what it says of an update stays until it is dismissed
            self._refresh()

    def _show_news(self) -> None:
        due = _due(read_record())
        titles = "; ".join(drills.title_of(topic) for topic in due)
        review = f"**Due for review:** {titles}." if due else "Nothing is due for review."
        self.news.show(paragraphs(review, self._upkeep, literal(self._notice)))
        self.buttons.show(
            Button("Refresh", self._refresh),
            Button("Review now", self._review if due else None),
            Button("Mend or update lessons", self._confirm_update),
        )

    def _review(self) -> None:
        if due := _due(read_record()):
            self.drills.layout.display = None
            self.drills.deal_round("Review", due[:LONGEST_REVIEW])
        else:  # they were done in another tab
            self._show_news()

    def _confirm_update(self) -> None:
        promise = "Your answers are kept, and each file that changes is first copied to backups/."
        warning = ""
        if altered := survey(Path()).altered:
            warning = (
                f"You have changed the course's code in {', '.join(altered)}. This restores it, "
                "and keeps your version below it as text."
            )
        self.report.show(paragraphs(literal(f"{BEFORE_UPDATING} {promise}"), literal(warning)))
        self.buttons.show(
            Button("I have saved: go on", self._update), Button("Cancel", self._refresh)
        )

    def _update(self) -> None:
        update = update_lessons(Path())
        self._refresh()
        lines = [*update.lines(), *(f"Left alone: {problem}" for problem in update.problems)]
        self.report.show("  \n".join(literal(line.strip()) for line in lines))


class Summary(Live):
    """The exercises are judged as they are in the running notebook, saved or not."""

    def __init__(self, lesson: str, namespace: Namespace) -> None:
        self._lesson, self._namespace = lesson, namespace
        self.text, self.buttons = Text(), Buttons(when_seen=self._catch_up)
        self.buttons.show(Button("Refresh", self._refresh))
        self._panel = Panel([self.text, self.buttons])
        super().__init__([self._panel])
        self._refresh()

    def still(self) -> dict[str, str]:
        return {"text/html": summary_html(self.state), "text/plain": tally(self.state)}

    def _refresh(self) -> None:
        self._authorship = Authorship(self._namespace)
        self._catch_up()

    def _catch_up(self) -> None:
        """Nothing is checked again unless an answer has been defined again."""
        if not self._authorship.is_current():
            self._authorship = Authorship(self._namespace)
        record = read_record()
        statuses = {name: self._status(name) for name in exercises_of(self._lesson)}
        self.state = state_of(self._lesson, statuses, record)
        self.text.show(literal(record.notice), summary_html(self.state))
        self._panel.tint("" if self.state.next_step else "passed")
        self.keep_still()

    def _status(self, name: str) -> str:
        if self._authorship.answer(name).function is None:
            return "unattempted"
        return self._authorship.result(name).status


def progress() -> CourseMap:
    """The map of the course, from the saved lessons in this folder. This runs their answers."""
    return CourseMap()


def summary(lesson: str) -> Summary:
    """What is done and what is left in the lesson that calls it."""
    require_lesson(lesson)
    return Summary(lesson, sys._getframe(1).f_globals)


def _due(record: Record) -> list[str]:
    now = int(time.time())
    due = [t for t in drills.TOPICS if t in record.topics and is_due(record.topics[t], now)]
    return most_needed(due, record.topics, now)


def _upkeep() -> str:
    found = survey(Path())
    groups = {"Missing": found.missing, "Out of date": found.outdated, "Damaged": found.damaged}
    lists = [
        f"**{heading}:** {literal(', '.join(names))}." for heading, names in groups.items() if names
    ]
    advice = "The button below puts that right, and keeps all your answers."
    return " ".join([*lists, advice]) if lists else ""
