"""What stands for a student on a marker's page. Only the course can tell who it is."""

from ..course import Course


def code(course: Course, *facts: object) -> str:
    """A keyed hash, which tells nothing of any lesson's seed. A spreadsheet keeps it as text."""
    return f"k{course.seed(repr(('marking', *facts))):012x}"


def version(course: Course, lesson: str, student: str, name: str, digest: str) -> str:
    """Whose answer a row is, to what, and which text of it."""
    return f"{code(course, lesson, student, name)}-{digest}"
