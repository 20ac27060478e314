"""The course's map and a lesson's summary, as HTML and as plain text."""

from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from dlhelpers.checking.result import SIGNS
from dlhelpers.lessons.catalog import title_of

from .lesson_state import LessonState

_SIGNS = {str(status): sign for status, sign in SIGNS.items()}
_COLOURS = {"passed": "#009e73", "failed": "#d55e00", "unattempted": "#8a8a8a"}
_EXERCISE = {"passed": "passed", "failed": "not right yet", "unattempted": "not written yet"}
_PREDICTION = {"passed": "right", "failed": "a surprise", "unattempted": "not answered"}
_WRITTEN = {"not yet": "not saved yet", "written": "saved, but not self-checked"}
_LEFT = 'style="text-align:left;padding:3px 12px 3px 4px;max-width:none"'
_SPACED = 'style="display:flex;flex-wrap:wrap;column-gap:1em"'
_QUIET = 'style="color:var(--jp-content-font-color2)"'


def next_up(states: Sequence[LessonState]) -> tuple[LessonState, str] | None:
    """Go on with the furthest lesson that is begun, and go back for the rest at the end."""
    readable = [state for state in states if not state.problem]
    furthest = max((n for n, state in enumerate(readable) if state.is_begun), default=0)
    for state in [*readable[furthest:], *readable[:furthest]]:
        if state.next_step:
            return state, state.next_step if state.is_begun else "begin"
    return None


def map_html(states: Sequence[LessonState]) -> str:
    headings = ("Lesson", "Exercises", "Predictions", "Written answer")
    rows = ["".join(f"<th {_LEFT}>{heading}</th>" for heading in headings)]
    for state in states:
        if state.problem:
            cells = f"<td {_LEFT}>{escape(title_of(state.lesson))}</td>"
            cells += f'<td {_LEFT} colspan="3">{escape(state.problem)}</td>'
        else:
            parts = (_link(state), _exercises(state), _predictions(state), _written(state))
            cells = "".join(f"<td {_LEFT}>{part}</td>" for part in parts)
        rows.append(cells)
    style = "margin:4px 0;font-size:inherit;table-layout:auto"
    table = f'<table style="{style}"><tr>{"</tr><tr>".join(rows)}</tr></table>'
    key = " &emsp;".join(_keyed(status, words) for status, words in _EXERCISE.items())
    return f"<p>{_next_html(states)}</p>{table}<p {_QUIET}>As last saved: &ensp;{key}</p>"


def map_text(states: Sequence[LessonState]) -> str:
    lines = [f"{title_of(state.lesson)}: {state.problem or tally(state)}" for state in states]
    if upcoming := next_up(states):
        lines.append(f"Next: {upcoming[1]} ({upcoming[0].lesson}.ipynb).")
    return "\n".join(lines)


def summary_html(state: LessonState) -> str:
    names = "".join(_keyed(status, name) for name, status in state.exercises.items())
    left = f"Still to do: {state.next_step}." if state.next_step else "This lesson is done."
    start = '<a href="00_start.ipynb">start page</a>' if _has_start_page(state) else "start page"
    return (
        f"<p><b>{escape(left)}</b> {tally(state)}</p><p {_SPACED}>{names}</p>"
        f"<p {_QUIET}>Save the notebook, so that later lessons and the {start} see your work.</p>"
    )


def tally(state: LessonState) -> str:
    parts = [f"{_passed(state)} exercises passed."]
    if state.predictions:
        made = len(state.predictions) - state.predictions.count("unattempted")
        right = f", {state.predictions.count('passed')} right" if made else ""
        parts.append(f"{made} of {len(state.predictions)} predictions made{right}.")
    if state.written:
        parts.append(f"Written answer: {_WRITTEN.get(state.written, state.written)}.")
    return " ".join(parts)


def _has_start_page(state: LessonState) -> bool:
    return state.path is not None and state.path.with_name("00_start.ipynb").exists()


def _next_html(states: Sequence[LessonState]) -> str:
    upcoming = next_up(states)
    if upcoming is None:
        whole = not any(state.problem for state in states)
        return "<b>You have finished the course.</b>" if whole else "Some lessons can't be read."
    state, step = upcoming
    if step == "begin":
        return f"<b>Next:</b> begin {_link(state)}."
    return f"<b>Next:</b> {escape(step)} in {_link(state)}."


def _link(state: LessonState) -> str:
    assert state.path
    return f'<a href="{quote(state.path.as_posix())}">{escape(title_of(state.lesson))}</a>'


def _exercises(state: LessonState) -> str:
    marks = [_mark(s, f"{name}: {_EXERCISE[s]}") for name, s in state.required.items()]
    text = f"{''.join(marks)} <span {_QUIET}>{_passed(state).replace(' ', '&nbsp;')}</span>"
    optional = {name: s for name, s in state.exercises.items() if name not in state.required}
    if optional:
        extra = "".join(_mark(s, f"{name}: {_EXERCISE[s]}") for name, s in optional.items())
        text += f"<br>{extra} <span {_QUIET}>optional</span>"
    if state.solutions_seen:
        text += (
            f"<br><span {_QUIET}>solution seen: {escape(', '.join(state.solutions_seen))}</span>"
        )
    return text


def _predictions(state: LessonState) -> str:
    return "".join(_mark(status, _PREDICTION[status]) for status in state.predictions)


def _written(state: LessonState) -> str:
    return f"<span {_QUIET}>not yet</span>" if state.written == "not yet" else state.written


def _passed(state: LessonState) -> str:
    return f"{list(state.required.values()).count('passed')} of {len(state.required)}"


def _keyed(status: str, words: str) -> str:
    return f'<span style="white-space:nowrap">{_mark(status, "")} {escape(words)}</span>'


def _mark(status: str, title: str) -> str:
    style = f"color:{_COLOURS[status]};display:inline-block;width:1.05em;text-align:center"
    return f'<b style="{style}" title="{escape(title)}">{_SIGNS[status]}</b>'
