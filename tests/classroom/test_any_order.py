"""A term's events in seeded random orders, with every output held against a model."""

import random
import re
import statistics
from datetime import datetime, timedelta

import pytest

from dlhelpers.classroom import Course
from dlhelpers.classroom.manual import Mark, MarksRefused, store_marks

from helpers.lms import LESSON, write
from helpers.students import configure, exported, formgrade, gradebook, hand_in, run, text_of
from helpers.term_model import CODE, TEXTS, Attempt, Model, Student

START = datetime(2027, 1, 30, 12)
HOURS = [0.2, 1, 24, 25, 50]  # some fall exactly on a deadline, or on the end of a day late
STEPS = 45


def near(points):
    """Outputs have two decimals."""
    return pytest.approx(points, abs=0.0051)


class Term:
    """Each event happens both to the course and to the model."""

    def __init__(self, course, seed):
        self.course, self.rng = course, random.Random(seed)
        self.model = Model({name: Student() for name in ("ada", "bo", "cy")}, bool(seed % 2))
        self.archive = None
        run("roster", course, write(course.parent / "roster.csv", "id\nada\nbo\ncy\n"))
        if self.model.late_work_earns_nothing:
            configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")

    def anyone(self, having=lambda student: True):
        suitable = [pair for pair in self.model.students.items() if having(pair[1])]
        return self.rng.choice(suitable or [(None, None)])

    def a_date(self):
        return START + timedelta(hours=self.rng.choice([0, 1, 24, 49, 100]))

    def collect(self):
        name, student = self.anyone()
        last = student.attempts[-1] if student.attempts else None
        time = (last.time if last else START) + timedelta(hours=self.rng.choice(HOURS))
        attempt = Attempt(self.rng.choice(list(CODE)), self.rng.choice(TEXTS), time)
        answers = {"relu": attempt.code, "written_forward": attempt.text}
        self.archive, said = hand_in(self.course, name, LESSON, answers, f"{time} UTC")
        student.attempts.append(attempt)
        student.counting, student.chosen = attempt, False
        assert ("A late attempt has replaced" in said) == bool(self.model.displaced(student))

    def collect_again(self):
        if self.archive:
            run("collect", self.course, LESSON, self.archive)

    def choose(self):
        name, student = self.anyone(lambda student: len(student.attempts) > 1)
        if student:
            student.counting, student.chosen = self.rng.choice(student.attempts), True
            run("attempt", self.course, LESSON, name, student.attempts.index(student.counting) + 1)

    def choose_timely(self):
        run("attempt", self.course, LESSON, "--on-time")
        for student in self.model.students.values():
            if timely := self.model.displaced(student):
                student.counting, student.chosen = timely, True

    def grade(self):
        run("grade", self.course, LESSON, *self.rng.choice([[], [], ["--force"]]))
        for student in self.model.students.values():
            student.graded = student.counting
        with gradebook(self.course) as book:  # nbgrader's own sums
            for handed_in in book.assignment_submissions(LESSON):
                score = handed_in.score - (handed_in.notebooks[0].late_submission_penalty or 0)
                assert score == near(self.model.score(self.model.students[handed_in.student_id]))

    def mark(self):
        name, student = self.anyone(lambda student: student.graded)
        (part,) = self.rng.choices(list(self.model.worth), [1, 4])
        if not student or not self.model.worth[part]:
            return
        share = self.rng.choice([0, 0.25, 0.5, 1])
        points = share * self.model.worth[part]
        if self.rng.random() < 0.5:
            formgrade(self.course, LESSON, name, part, manual_score=points)
        elif student.graded == student.counting:
            store_marks(Course(self.course), LESSON, [Mark(name, part, None, points)])
        else:
            with pytest.raises(MarksRefused):
                store_marks(Course(self.course), LESSON, [Mark(name, part, None, points)])
            return
        student.shares[part, student.graded.answer(part)] = share

    def points(self):
        part, worth = self.rng.choice(list(self.model.worth)), self.rng.choice([0, 1, 3, 6])
        run("points", self.course, LESSON, part, worth)
        self.model.worth[part] = worth

    def due(self):
        self.model.due = self.a_date()
        run("due", self.course, LESSON, self.model.due)

    def extend(self):
        (name, student), date = self.anyone(), self.a_date()
        run("due", self.course, LESSON, date, "--student", name, status=int(not self.model.due))
        if self.model.due:
            student.extension = date

    def late(self):
        percent, minutes = self.rng.choice([0, 10, 10, 40]), self.rng.choice([0, 15, 60])
        run("late", self.course, "--per-day", f"{percent}%", "--grace", f"{minutes}m")
        self.model.per_day, self.model.grace = percent / 100, timedelta(minutes=minutes)

    def check_export(self):
        model, rows = self.model, exported(self.course, LESSON)
        for name, student in model.students.items():
            row = rows[name]
            assert (float(row["score"]) if row["score"] else None) == near(model.score(student))
            assert (row["status"], float(row["max_score"])) == (
                model.status(student),
                model.maximum,
            )
            assert bool(row["late"]) == bool(
                student.graded and model.days_late(student, student.graded)
            )

    def check_pages_and_term(self):
        model, term = self.model, exported(self.course)
        for name, student in model.students.items():
            assert float(term[name]["total"]) == near(model.score(student) or 0)
            assert bool(term[name]["pending"]) == (
                model.status(student) in ("pending", "not graded")
            )
        graded = {name: student for name, student in model.students.items() if student.graded}
        if not graded:
            return
        run("feedback", self.course, LESSON)
        for name, student in graded.items():
            page = text_of(self.course / "feedback" / name / LESSON / f"{LESSON}.html")
            score, most, so_far = re.search(r"([\d.]+) of ([\d.]+) points( so far)?", page).groups()
            assert (float(score), float(most)) == near((model.score(student), model.maximum))
            assert bool(so_far) == (model.status(student) == "pending")
        run("report", self.course, LESSON)
        report = text_of(self.course / "reports" / f"{LESSON}.html")
        shown = re.search(r"Median (\S+) of (\S+), from (\S+) to (\S+)\.", report).groups()
        scores = [model.score(student) for student in graded.values()]
        expected = [statistics.median(scores), model.maximum, min(scores), max(scores)]
        assert list(map(float, shown)) == near(expected)


EVENTS = {
    Term.collect: 6,
    Term.grade: 5,
    Term.mark: 6,
    Term.points: 2,
    Term.due: 2,
    Term.late: 2,
    Term.extend: 1,
    Term.choose: 1,
    Term.choose_timely: 1,
    Term.collect_again: 1,
}


@pytest.mark.slow
@pytest.mark.xdist_group("short course")
@pytest.mark.parametrize("seed", range(3))
def test_every_output_agrees_with_the_model(short_course, seed):
    term = Term(short_course, seed)
    for step, event in enumerate(term.rng.choices(list(EVENTS), EVENTS.values(), k=STEPS), 1):
        print(step, event.__name__)  # shown with a failure
        event(term)
        term.check_export()
        if step % 9 == 0:
            term.check_pages_and_term()
