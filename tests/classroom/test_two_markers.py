"""A class of 120, from the LMS's archive to the term's total, with two markers in a browser."""

import json
import random
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.lab import CHROMIUM, NO_CHROMIUM
from helpers.lms import LATE, LESSON, ON_TIME, SYSTEMS, Handin, Person, collect, enrol
from helpers.marking import QUESTION, Marker, read_sheet, written_answer
from helpers.students import notebook, run, solutions

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]
*PEOPLE, ABSENT = [Person(number) for number in range(121)]
LMS = SYSTEMS["Blackboard"]
DAYS_LATE = 2


@contextmanager
def offline_browser(profile):
    """A marker's own browser. What it stores is all that is left when it closes."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, offline=True
        )
        yield browser.pages[0]
        browser.close()


def hand_in(course):
    """Returns the lines of the rubric that each text earns, and what each student deserves."""
    blank, right = notebook(course, LESSON, {}), solutions(LESSON)
    worth = {c.id: c.metadata.get("nbgrader", {}).get("points", 0) for c in blank.cells}
    earns, deserved, handins = {}, {}, []
    for person in PEOPLE:
        solved = random.Random(person.number).sample(sorted(right), 1 + person.number % 3)
        text, lines = written_answer(person.number)
        answers = {name: right[name] for name in solved} | {QUESTION: text}
        cells = [cell | {"source": answers.get(cell.id, cell.source)} for cell in blank.cells]
        is_late = person.number % 10 == 2
        time = LATE if is_late else ON_TIME
        handins.append(Handin(person, json.dumps(blank | {"cells": cells}), time=time))
        points = sum(worth[f"check_{name}"] for name in solved) + len(lines)
        penalty = is_late * DAYS_LATE * sum(worth.values()) / 20
        earns[text], deserved[person.login] = lines, max(0, points - penalty)
    collect(course, LMS, [*PEOPLE, ABSENT], handins)
    return earns, deserved


def test_from_the_archive_to_the_terms_total(new_course, tmp_path):
    enrol(course := new_course(), LMS, [*PEOPLE, ABSENT])
    run("due", course, LESSON, "2027-01-31")
    run("late", course, "--per-day", "5%")
    earns, deserved = hand_in(course)
    run("grade", course, LESSON)
    run("marks", course, LESSON, "-o", course / "marks", "--split", 2)
    first, second = (shutil.move(p, tmp_path) for p in sorted(course.glob("marks/*.html")))
    first, second = tmp_path / first, tmp_path / second

    with offline_browser(tmp_path / "first") as page:
        before_lunch = Marker(page, first)
        for _ in range(20):
            before_lunch.mark(earns[before_lunch.answer])
        next_answer, progress = before_lunch.answer, page.locator("#progress").inner_text()
    keystrokes, sheets = before_lunch.keystrokes, []
    for profile, path in (("first", first), ("second", second)):
        with offline_browser(tmp_path / profile) as page:
            marker = Marker(page, path)
            if path == first:
                expect(page.locator("#progress")).to_have_text(progress)
                assert marker.answer == next_answer
            while answer := marker.answer:
                marker.mark(earns[answer])
            sheets.append(marker.save(tmp_path))
            keystrokes += marker.keystrokes
    print(f"{keystrokes} keystrokes for {len(PEOPLE)} answers, {len(earns)} of them distinct")
    assert keystrokes <= 3 * len(PEOPLE)

    assert "Imported: 120." in run("marks", course, LESSON, "--import", *sheets).output
    run("refresh", course)
    run("export", course, "-o", tmp_path / "term.csv")
    term = {row["id"]: row for row in read_sheet(tmp_path / "term.csv")}
    assert term.pop(ABSENT.login)[LESSON] == ""
    assert {s: float(row["total"]) for s, row in term.items()} == pytest.approx(deserved)
    assert not any(row["pending"] for row in term.values())
    for person in PEOPLE:
        page = (course / "feedback" / person.login / LESSON / f"{LESSON}.html").read_text("utf-8")
        assert f"<b>{term[person.login]['total']}</b> of" in page
        assert ("What of <strong>100" in page) == (written_answer(person.number)[1] == (1,))
