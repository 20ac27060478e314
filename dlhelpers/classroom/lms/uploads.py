"""What an LMS's name for a file says about it."""

from dataclasses import dataclass
from datetime import datetime

from .archives import Entry


@dataclass(frozen=True)
class Upload:
    entry: Entry
    student: str
    name: str  # the file's own, as the student gave it
    order: int = 0  # a later attempt has a higher one; 0 is unknown
    time: datetime | None = None  # in UTC
    late: bool = False  # as the LMS says
    reply: str = ""  # what the name of a feedback file must start with
    draft: bool = False  # uploaded, and never submitted


@dataclass(frozen=True)
class Stray:
    """A file that is nobody's for certain."""

    entry: Entry
    reason: str
