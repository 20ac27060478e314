"""The whole term: its late policy, its table of scores, and bringing every output up to date."""

import csv
import io
from collections.abc import Iterator, Sequence

from dlhelpers.data.tables import as_text
from dlhelpers.files import write_atomically

from .changes import Change
from .course import Course
from .export import as_csv, decimal
from .grading import grade
from .lateness import Policy, save_policy
from .pages import write_feedback, write_report
from .releasing import release
from .standings import Standing, Standings, read_standings


def read_term(course: Course) -> list[Standings]:
    return [read_standings(course, lesson) for lesson in course.lessons()]


def set_policy(course: Course, policy: Policy) -> dict[str, list[Change]]:
    """Returns the penalties that it changes in each lesson."""
    from .ledger import settle

    with course.locked(), course.gradebook() as gradebook:
        save_policy(course, policy)
        begun = filter(course.submitters, course.lessons())
        return {lesson: settle(course, lesson, gradebook) for lesson in begun}


def term_csv(term: list[Standings]) -> str:
    """A lesson with no score is empty. `pending` names the lessons whose score is not final."""
    rows: dict[str, dict[str, Standing]] = {}
    for standings in term:
        for standing in standings.students:
            rows.setdefault(standing.student.id, {})[standings.lesson] = standing
    lessons = [standings.lesson for standings in term]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(["id", *map(as_text, lessons), "total", "pending", "last_name", "first_name"])
    for _, own in sorted(rows.items()):
        student = next(iter(own.values())).student
        scores = [own[lesson].score if lesson in own else None for lesson in lessons]
        cells = ["" if score is None else decimal(score) for score in scores]
        total = decimal(sum(float(cell or 0) for cell in cells))  # so that the row adds up
        waiting = [lesson for lesson, s in own.items() if s.status in ("pending", "not graded")]
        words = map(as_text, (" ".join(waiting), student.last, student.first))
        writer.writerow([as_text(student.id), *cells, total, *words])
    return text.getvalue()


def refresh(course: Course, lessons: Sequence[str] = (), force: bool = False) -> Iterator[str]:
    """Release, grade, and write the feedback, report and scores. Yields what there is to say."""
    for lesson in lessons:
        course.require_lesson(lesson)
    reported = []
    with course.locked():
        for lesson in lessons or filter(course.submitters, course.lessons()):
            yield f"{lesson}:"
            release(course, lesson)
            yield grade(course, lesson, force=force).as_text()
            standings = read_standings(course, lesson)
            yield from (f"Warning: {line}" for line in standings.left_to_a_person())
            if standings.graded:
                write_feedback(course, standings)
                write_report(course, standings)
                write_atomically(course.reports() / f"{lesson}.csv", as_csv(standings))
                reported.append(lesson)
        write_atomically(course.reports() / "term.csv", term_csv(read_term(course)))
    if reported:
        yield f"The reports, the archives of feedback and the scores are in {course.reports()}."
    else:
        yield "No feedback or report was written, since no submission is graded."
