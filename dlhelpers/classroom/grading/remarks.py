"""What was repaired in a notebook, and what in it a person should look at. Nothing is run."""

import re
from collections.abc import Iterable, Iterator

from dlhelpers.checking.wording import listing
from dlhelpers.documents.alignment import Alignment, function_of, grade_id, is_answer
from dlhelpers.documents.document import tags

from ..assignment import Assignment, is_edited, is_locked
from . import written
from .submission import Found, Submission

_PATCHES_THE_CHECKER = re.compile(
    r"^(def check\b|check *=[^=])|\bdlhelpers(\.\w+)+ *=[^=]|\bdlhelpers\.checking\b"
    r"|from dlhelpers import .*\bchecking\b|\b(setattr|patch|object)\( *[\"']?dlhelpers"
    r"|\bsys\.modules\[ *[\"']dlhelpers|\bcheck\.__\w+__ *=|\[[\"']check[\"']\] *=[^=]"
)
_REFERENCE = re.compile(r"\bdlhelpers\.reference\b|\breference\.\w|\( *reference *[,)]")
_WHOLESALE = r"import \*|globals\(\)|vars\(|getattr\(|__dict__"


def repairs(found: Found, assignment: Assignment) -> Iterator[str]:
    alignment = found.alignment
    course, theirs = alignment.course, alignment.theirs
    graded = {p: grade_id(c) for p, c in enumerate(course) if is_answer(c) or is_locked(c)}
    answers = [place for place in graded if is_answer(course[place])]
    locked = [place for place in graded if place not in answers]
    present = [place for place in graded if place in alignment.found]
    stripped = [p for p in present if not grade_id(theirs[alignment.found[p]])]
    moved = [
        p for p in answers if p in alignment.named and alignment.found[p] not in alignment.named[p]
    ]
    prose = {
        p: written.pieces(alignment, p, assignment)
        for p in answers
        if written.is_prose_answer(course[p])
    }
    gathered = [p for p, pieces in prose.items() if pieces.keys() - {alignment.found.get(p)}]
    repeated = [p for p in answers if p not in prose and len(alignment.attempts.get(p, ())) > 1]
    copied = [p for p, named in alignment.named.items() if p in graded and len(named) > 1]
    edited = [
        p for p in locked if p in present and is_edited(theirs[alignment.found[p]], course[p])
    ]
    for places, sentence in (
        (repeated, "Answered more than once, so the last attempt counts: {}."),
        (gathered, "Written outside its cell too, and all of the text counts: {}."),
        (
            [p for p in copied if p not in (*repeated, *gathered)],
            "Duplicated, and counted once: {}.",
        ),
        (moved, "Answered in another cell than the one provided: {}."),
        ([p for p in stripped if p not in moved], "Found without their cell metadata: {}."),
        ([p for p in locked if p not in present], "Deleted, and put back: {}."),
        (edited, "Changed, and put back as they were: {}."),
        (
            [
                p
                for p in answers
                if p not in (*present, *gathered) and not alignment.attempts.get(p)
            ],
            "No answer cell was found for {}.",
        ),
    ):
        if places:
            yield sentence.format(listing([graded[place] for place in places], most=4))
    order = [alignment.found[place] for place in present if place not in (*repeated, *moved)]
    if order != sorted(order):
        yield "Its cells were reordered, and are back in the lesson's order."
    if found.version not in ("", assignment.version):
        yield f"It is from version {found.version} of the lessons, not {assignment.version}."


def flags(found: Found, submission: Submission, assignment: Assignment) -> Iterator[str]:
    alignment = found.alignment
    names = "|".join(map(function_of, filter(function_of, alignment.course))) or "(?!)"
    for line in _own_lines(alignment):
        this_lesson = re.search(rf"\b({names})\b|{_WHOLESALE}", line)
        if _PATCHES_THE_CHECKER.search(line):
            yield f"It reaches into the checker, which has no effect on its marks: {line[:80]}"
        elif (_REFERENCE.search(line) and this_lesson) or _brings_itself(line, assignment.lesson):
            yield f"It loads the reference answers of this lesson: {line[:80]}"
    skipping = assignment.skipped_tags | {"raises-exception"}
    tagged = [
        grade_id(cell)
        for place, cell in enumerate(alignment.course)
        if grade_id(cell) and place in alignment.found
        if skipping & tags(alignment.theirs[alignment.found[place]]) - tags(cell)
    ]
    if tagged:
        yield f"Tagged to skip execution, and graded all the same: {listing(tagged, most=4)}."
    if shadows := [n for n in submission.files if re.match(r"(dlhelpers|numpy)(\.py$|/)", n)]:
        yield f"{shadows[0]} would take the place of a library, and was not loaded."
    if submission.links:
        yield f"These are links, and were not followed: {listing(submission.links, most=4)}."


def _own_lines(alignment: Alignment) -> Iterable[str]:
    """The lines of code that the learner has added, with each import on one line."""
    given = {line for cell in alignment.course for line in _lines(cell["source"])}
    code = (cell["source"] for cell in alignment.theirs if cell["cell_type"] == "code")
    return dict.fromkeys(line for text in code for line in _lines(text) if line not in given)


def _lines(source: str) -> list[str]:
    joined = re.sub(r"import \([\w\s,]*\)", lambda m: " ".join(m[0].split()), source)
    return [line.partition("#")[0].rstrip()[:300] for line in joined.splitlines()]


def _brings_itself(line: str, lesson: str) -> bool:
    return "bring_in(" in line and lesson in line
