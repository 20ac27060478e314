"""Tell what the columns of a class list hold, whatever it calls them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dlhelpers.data.tables import TableError

from ..course import CourseError

HEADINGS = {
    "id": "id studentid studentnumber studentno idnumber userid matriculationnumber",
    "username": "username user login loginid sisloginid netid",
    "sis": "sisuserid sisid",
    "email": "email emailaddress mail studentemail",
    "first": "firstname first givenname givennames forename",
    "last": "lastname last surname familyname",
    "name": "name fullname student studentname",
}
IDENTIFYING = ("id", "username", "sis", "email")
_ROLES = {heading: role for role, headings in HEADINGS.items() for heading in headings.split()}


def letters(text: str) -> str:
    """Without case, accents, spaces or punctuation, as an LMS puts a name into a file's name."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


def roles_of(header: list[str]) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {}
    for column, heading in enumerate(header):
        if role := _ROLES.get(letters(heading)):
            roles.setdefault(role, []).append(column)
    return roles


def identifies(header: list[str]) -> bool:
    return not roles_of(header).keys().isdisjoint(IDENTIFYING)


def is_points_possible(header: list[str], cells: list[str]) -> bool:
    """A row of maxima. One that also has an id is a student's, whatever else it says."""
    if "pointspossible" not in map(letters, cells):
        return False
    roles = roles_of(header)
    ids = {letters(cells[column]) for role in IDENTIFYING for column in roles.get(role, ())}
    return ids <= {"", "pointspossible"}


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise CourseError(f"{path.name}: {error} Nothing was changed.") from error
