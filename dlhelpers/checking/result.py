"""The outcome of a check, as text and as rich output."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, Self

Status = Literal["passed", "failed", "unattempted"]

SIGNS: dict[Status, str] = {"passed": "✓", "failed": "✗", "unattempted": "○"}
_COLOURS: dict[Status, str] = {"passed": "#009e73", "failed": "#d55e00", "unattempted": "#8a8a8a"}


@dataclass(frozen=True)
class Suspect:
    """A line of the learner's that experiment points to."""

    text: str  # stripped
    place: str  # "line 3 of relu"
    seen: str = ""  # its values, in a sentence
    lacks: bool = False  # a statement is missing, and this line is the one that needs it

    @property
    def heading(self) -> str:
        if self.lacks:
            return f"A step seems to be missing near {self.place}:"
        return f"Look at {self.place}:"


@dataclass(frozen=True, repr=False)
class Result:
    """True if the answer passed. In a notebook, it shows itself."""

    exercise: str
    status: Status
    headline: str
    score: float = 0.0
    mistake: str | None = None
    place: str = ""  # where `code` is: "line 3 of relu"
    code: str = ""
    details: tuple[str, ...] = ()
    marks: tuple[tuple[str, bool], ...] = ()  # each result, and whether it is right
    notes: tuple[str, ...] = ()
    printed: str = ""
    exhibit: str = ""  # a few aligned lines, shown under the headline
    suspects: tuple[Suspect, ...] = ()

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """The inverse of dataclasses.asdict, after JSON has made lists of the tuples."""
        fields = fields | {name: tuple(fields[name]) for name in ("details", "notes")}
        fields["marks"] = tuple((name, right) for name, right in fields["marks"])
        fields["suspects"] = tuple(Suspect(**suspect) for suspect in fields.get("suspects", ()))
        return cls(**fields)

    @property
    def lines(self) -> tuple[str, ...]:
        """The learner's own lines that are at fault, stripped. Empty if they are not known."""
        return tuple(suspect.text for suspect in self.suspects)

    @property
    def message(self) -> str:
        """The whole feedback as plain text."""
        lines = textwrap.indent(self.exhibit, "    ").splitlines()
        if self.place:
            lines.append(f"At {self.place}:")
        lines += textwrap.indent(self.code, "    ").splitlines()
        lines += self.details
        for heading, code, seen in self._pointers():
            lines += filter(None, [heading, textwrap.indent(code, "    "), seen])
        table = self._table()
        for row in table:
            lines.append(row[0].ljust(7) + "".join(cell.center(3) for cell in row[1:]).rstrip())
        if self.marks and not table:
            lines.append("   ".join(f"{_tick(right)} {name}" for name, right in self.marks))
        lines += self.notes
        if self.printed:
            lines += ["It printed:", *textwrap.indent(self.printed, "    ").splitlines()]
        first = f"{SIGNS[self.status]} {self.exercise}: {self.headline}"
        return "\n  ".join([first, *lines])

    def points(self, maximum: float) -> float | None:
        """Show the feedback, and end an nbgrader test cell with the points earned.

        nbgrader gives a cell full marks unless its last value is a built-in float.
        """
        from IPython.display import display

        display(self)
        return None if self else float(maximum * self.score)

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return self.message

    def _pointers(self) -> Iterator[tuple[str, str, str]]:
        """For each suspect, a heading, its text and what was seen. No line is quoted twice."""
        for suspect in self.suspects:
            if (suspect.place, suspect.text) == (self.place, self.code) and not suspect.lacks:
                yield f"The slip is probably in {suspect.place} itself, where it stopped.", "", ""
            else:
                yield suspect.heading, suspect.text, suspect.seen

    def _table(self) -> list[list[str]]:
        """Marks such as dW1, db1, dW2, db2 as one row for each kind and a column for each layer."""
        cells = {}
        for name, right in self.marks:
            match = re.fullmatch(r"(\D+)(\d+)", name)
            if not match:
                return []
            cells[match[1], int(match[2])] = _tick(right)
        kinds = list(dict.fromkeys(kind for kind, _ in cells))
        layers = sorted({layer for _, layer in cells})
        if len(layers) < 2 or len(kinds) > 2:
            return []
        rows = [[kind, *(cells.get((kind, layer), "") for layer in layers)] for kind in kinds]
        return [["layer", *map(str, layers)], *rows]

    def _repr_html_(self) -> str:
        colour = _COLOURS[self.status]
        sign = f'<span style="color:{colour}">{SIGNS[self.status]}</span>'
        parts = [f"<div><b>{sign} {escape(self.exercise)}</b>: {escape(self.headline)}</div>"]
        parts.append(_preformatted(self.exhibit))
        if self.place:
            parts.append(_paragraph(f"At {self.place}:") + _preformatted(self.code))
        parts += [_paragraph(detail) for detail in self.details]
        for heading, code, seen in self._pointers():
            parts += [_paragraph(heading), _preformatted(code), _paragraph(seen) if seen else ""]
        if table := self._table():
            cell = '<td style="text-align:center;padding:1px 10px">{}</td>'
            rows = ["".join(cell.format(_coloured(text)) for text in row) for row in table]
            parts.append(f'<table style="margin:6px 0"><tr>{"</tr><tr>".join(rows)}</tr></table>')
        elif self.marks:
            marks = [f"{_coloured(_tick(right))}&nbsp;{escape(name)}" for name, right in self.marks]
            parts.append(f'<div style="margin-top:4px">{" &emsp;".join(marks)}</div>')
        parts += [_paragraph(note, "opacity:0.75") for note in self.notes]
        if self.printed:
            parts.append(_paragraph("It printed:") + _preformatted(self.printed))
        return panel(colour, "".join(parts))


def panel(colour: str, html: str) -> str:
    style = f"border-left:4px solid {colour};background:{colour}14;padding:8px 12px;max-width:60em"
    return f'<div class="dlhelpers tex2jax_ignore" style="{style};line-height:1.5">{html}</div>'


def _tick(right: bool) -> str:
    return SIGNS["passed" if right else "failed"]


def _coloured(text: str) -> str:
    colour = next((_COLOURS[status] for status, sign in SIGNS.items() if sign == text), None)
    return f'<b style="color:{colour}">{text}</b>' if colour else escape(text)


def _paragraph(text: str, style: str = "") -> str:
    return f'<div style="margin-top:4px;{style}">{escape(text)}</div>'


def _preformatted(text: str) -> str:
    style = "margin:4px 0 4px 1.5em;background:none;white-space:pre-wrap"
    return f'<pre style="{style}">{escape(text)}</pre>' if text else ""
