"""Write each marker's page and sheet."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from dlhelpers.checking.wording import listing
from dlhelpers.data.tables import as_text
from dlhelpers.files import write_atomically

from ..course import Course, CourseError
from ..pages.feedback import diagnosis
from ..pages.outline import Outline, read_outline
from ..pages.rendering import render, verbatim
from ..roster import Roster
from ..standings import Standings, read_standings
from .codes import code, version
from .importing import holds_new_marks
from .piles import Group, groups_to_mark, share_out
from .rubric import RubricLine, rubric_lines
from .sheet import HEADER, NO_COMMENT, answer_cell, as_csv, number_cell


@dataclass(frozen=True)
class Brief:
    """What a marker is told about one question."""

    name: str
    label: str
    maximum: float
    prompt: str
    model_answer: str = ""
    rubric: list[RubricLine] = field(default_factory=list)
    is_code: bool = False


def hand_out(
    course: Course,
    lesson: str,
    folder: Path,
    markers: int = 1,
    again: bool = False,
    students: Sequence[str] = (),
) -> str:
    """Returns what to tell the instructor."""
    standings = read_standings(course, lesson)
    standings.require_grades()
    said = [f"Left out: {s.student.id}. {s.problem}" for s in standings.students if s.problem]
    chosen, outline = _chosen(standings, students), read_outline(course, standings)
    groups = groups_to_mark(course, standings, outline, again, chosen)
    if not groups and not again and not chosen:
        groups = groups_to_mark(course, standings, outline, True, chosen)
        said += ["Nothing awaits a mark, so these are marked already."] if groups else []
    if not groups:
        said.append(f"{lesson} has no written answer to mark. To mark code, give --student.")
        raise CourseError("\n".join(said))
    job = "regrade" if chosen else "marker"
    names = [f"{lesson}-{job}-{number + 1}" for number in range(markers)]
    for sheet in (folder / f"{name}.csv" for name in names):
        if sheet.exists() and holds_new_marks(course, standings, sheet):
            raise CourseError(
                f"{sheet} holds marks that the course doesn't have. Import it, or move it, or "
                "choose another folder. Nothing was written."
            )
    for name, pile in zip(names, share_out(groups, markers), strict=True):
        rows = [row for group in pile for row in _rows(course, standings, group, blind=False)]
        write_atomically(folder / f"{name}.csv", as_csv(rows))  # first: a spreadsheet may hold it
        write_atomically(folder / f"{name}.html", _page(course, standings, outline, name, pile))
        said.append(f"{folder / name}.html and .csv: {len(rows)} to mark ({len(pile)} distinct).")
    said.append(f"Then run: dlhelpers course marks COURSE {lesson} --import CSV...")
    return "\n".join(said)


def _chosen(standings: Standings, students: Sequence[str]) -> set[str]:
    roster = Roster(standing.student for standing in standings.graded)
    found = {given: roster.find(given) for given in students}
    if unknown := [given for given, student in found.items() if student is None]:
        raise CourseError(f"{standings.lesson} has no graded work from {listing(unknown)}.")
    return {student.id for student in found.values() if student}


def _rows(
    course: Course, standings: Standings, group: Group, blind: bool
) -> Iterator[dict[str, str]]:
    lesson = standings.lesson
    for student, answer in group.answers.items():
        yield {
            "id": code(course, lesson, student) if blind else as_text(student),
            "question": as_text(group.name),
            "answer": answer_cell(answer.text),
            "points_so_far": number_cell(group.points),
            "comment_so_far": as_text(group.comment),
            "out_of": number_cell(standings.maxima[group.name]),
            "version": version(course, lesson, student, group.name, answer.digest),
        }


def _page(
    course: Course, standings: Standings, outline: Outline, name: str, pile: list[Group]
) -> str:
    examples = {group.name: group for group in pile}
    cells = list(examples)
    briefs = [_brief(standings, outline, group) for group in examples.values()]
    data = {
        "file": f"{name}-marked.csv",
        "header": HEADER,
        "noComment": NO_COMMENT,
        "storeKey": f"dlhelpers {code(course, standings.lesson)} ",
        "questions": [
            {
                "name": brief.name,
                "label": brief.label,
                "maximum": brief.maximum,
                "rubric": [line.points for line in brief.rubric],
            }
            for brief in briefs
        ],
        "groups": [
            {
                "key": _store_key(course, standings, group),
                "question": cells.index(group.name),
                "text": group.answer.text,
                "points": None if group.points is None else round(group.points, 4),
                "comment": group.comment,
                "rows": list(_rows(course, standings, group, blind=True)),
            }
            for group in pile
        ],
    }
    script = verbatim("marking.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render(
        "marking.html",
        name=name,
        questions=briefs,
        groups=pile,
        diagnosis=diagnosis,
        data=data,
        script=Markup(script),
        script_hash=f"sha256-{digest}",
    )
    return page.replace(str(course.seed(standings.lesson)), "…")  # an error could quote it


def _brief(standings: Standings, outline: Outline, group: Group) -> Brief:
    name = group.name
    label, maximum = outline.labels[name], standings.maxima[name]
    if (question := standings.questions.get(name)) is None:
        return Brief(name, label, maximum, "Points given here take the place of the test's.")
    rubric = rubric_lines(question.rubric, maximum)
    prompt = outline.prompts[name] if rubric else f"{outline.prompts[name]}\n\n{question.rubric}"
    model = question.model.removeprefix("**Model answer.**")
    return Brief(name, label, maximum, prompt, model, rubric, group.answer.is_code)


def _store_key(course: Course, standings: Standings, group: Group) -> str:
    """A later page finds the marks that this one left in the browser, for the same answers."""
    digest = min(answer.digest for answer in group.answers.values())
    maximum = standings.maxima[group.name]
    return code(course, group.name, digest, maximum, group.points, group.comment)
