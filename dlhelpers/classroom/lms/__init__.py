"""The files that each LMS sends and accepts. docs/lms.md has their sources.

To add one, subclass `system.LMS` in a file of its own, and list it in SYSTEMS.
"""

from dlhelpers.data.tables import TextTable

from . import blackboard, canvas, moodle, plain
from .archives import Entry
from .columns import identifies
from .system import LMS

# The first that fits is taken, so the one with the loosest file names comes last.
SYSTEMS: list[LMS] = [moodle.Moodle(), blackboard.Blackboard(), canvas.Canvas()]
NO_SYSTEM = plain.Plain()


def sender_of(entries: list[Entry]) -> LMS:
    """The system that named at least half of these files."""
    for system in SYSTEMS:
        fitting = sum(map(system.fits, entries))
        if fitting and 2 * fitting >= len(entries):
            return system
    return NO_SYSTEM


def writer_of(table: TextTable) -> LMS:
    return next((system for system in SYSTEMS if system.wrote(table)), NO_SYSTEM)


def is_sheet_header(cells: list[str]) -> bool:
    return identifies(cells) or any(system.is_header(cells) for system in SYSTEMS)
