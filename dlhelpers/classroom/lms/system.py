"""All that differs from one LMS to the next. A subclass overrides what its own does otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from dlhelpers.data.tables import TextTable

from ..roster import Roster
from .archives import Entry
from .columns import IDENTIFYING
from .sheets import Sheet, SheetRequest, ordinary_sheet
from .uploads import Stray, Upload


@dataclass(frozen=True)
class Collection:
    """What is known when an archive's files are matched with students."""

    roster: Roster
    lesson: str
    lessons: list[str]  # all of the course's
    zone: tzinfo
    worksheet: Path | None
    encoding: str  # the worksheet's


class LMS(ABC):
    name: str  # stored in each receipt
    takes_worksheet = False  # collect --worksheet
    trusts_timestamp_file = False  # a timestamp.txt in the archive is not the student's doing
    id_roles: tuple[str, ...] = IDENTIFYING  # the columns that may give the id, the best first
    numbers_students = False  # its tables' id column is its own number for a student

    @property
    def origin(self) -> str:
        """As in "3 submissions from ..."."""
        return self.name

    @abstractmethod
    def fits(self, entry: Entry) -> bool:
        """Whether this system could have given a file its name."""

    @abstractmethod
    def uploads(self, entries: list[Entry], collection: Collection) -> Iterator[Upload | Stray]:
        """Whose each file is."""

    def attempt(self, upload: Upload, later_namesakes: int) -> int:
        """A number that the files of one attempt share."""
        return upload.order

    def remarks(self, uploads: list[Upload]) -> list[str]:
        """What the instructor should know about a collection."""
        return []

    def is_header(self, cells: list[str]) -> bool:
        """Whether this is a header of its own, in which no column need be an id."""
        return False

    def wrote(self, table: TextTable) -> bool:
        """Whether a class list or a sheet of grades is this system's."""
        return False

    def sheet(self, table: TextTable, request: SheetRequest) -> Sheet:
        """Where in its sheet a lesson's scores go."""
        return ordinary_sheet(table, request, self.numbers_students)
