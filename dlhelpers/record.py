"""The learner's record: what they predicted, practised and asked for. No grade ever reads it.

It is one small file in their folder. Whatever befalls it, a lesson goes on, with a notice.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Any, get_args, get_origin

from filelock import FileLock

from .files import write_json

FILE_NAME = "learning-record.json"
FORMAT = 1
LARGEST_FILE = 1_000_000
SECONDS_FOR_LOCK = 5


@dataclass
class Reply:
    text: str
    right: bool


@dataclass
class Standing:
    """How a topic of the drills is going."""

    streak: int  # right replies since the last wrong one
    time: int  # of the last reply, in seconds since 1970


@dataclass
class Help:
    hints: int = 0
    solution: bool = False


@dataclass
class SelfCheck:
    digest: str  # of the text that was checked
    ticked: list[int] = field(default_factory=list)
    compared: bool = False  # with the model answer


@dataclass
class Verdicts:
    """A saved lesson's statuses, kept so that the map need not check it again."""

    digest: str
    statuses: dict[str, str]


@dataclass
class Record:
    predictions: dict[str, Reply] = field(default_factory=dict)
    topics: dict[str, Standing] = field(default_factory=dict)
    help: dict[str, Help] = field(default_factory=dict)
    written: dict[str, SelfCheck] = field(default_factory=dict)
    lessons: dict[str, Verdicts] = field(default_factory=dict)
    notice: str = ""  # what went wrong with the file, for the learner; it is not stored


_SECTIONS = {each.name: get_args(each.type)[1] for each in fields(Record) if each.name != "notice"}


class _NewerFormatError(Exception):
    pass


def read_record() -> Record:
    try:
        return _read(record_path())
    except (OSError, ValueError, _NewerFormatError):
        with changing_record() as record:  # it says what is wrong, and sets a damaged file aside
            return record


@contextmanager
def changing_record() -> Iterator[Record]:
    """The record as it is now, saved when the block ends. Other open lessons wait meanwhile."""
    path = record_path()
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path.with_name(f".{FILE_NAME}.lock"), SECONDS_FOR_LOCK))
            record, saving = _read_or_set_aside(path), True
        except OSError as error:
            record, saving = Record(notice=_not_saved(error)), False
        except _NewerFormatError:
            notice = f"{FILE_NAME} is from a newer dlhelpers, so nothing is added to it."
            record, saving = Record(notice=notice), False
        before = _stored(record)
        yield record
        if saving and _stored(record) != before:
            try:
                write_json(path, _stored(record))
            except OSError as error:
                record.notice = _not_saved(error)


def record_path() -> Path:
    """Beside the lessons or, where nbgrader gives each lesson a folder, above those."""
    here = Path.cwd()
    is_one_lessons = (here / f"{here.name}.ipynb").exists()
    return (here.parent if is_one_lessons else here) / FILE_NAME


def _read_or_set_aside(path: Path) -> Record:
    try:
        return _read(path)
    except ValueError:
        names = (path.with_suffix(f".damaged-{number}.json") for number in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
        return Record(
            notice=f"Your record of questions was damaged, so it is set aside as {aside.name} and "
            "a new one begins. Your answers to the exercises are safe in the notebooks."
        )


def _read(path: Path) -> Record:
    """Raises ValueError if the file is damaged."""
    if not path.exists():
        return Record()
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError("far larger than any record")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise _NewerFormatError
        sections: dict[str, Any] = {
            name: {key: _entry(kind, values) for key, values in stored[name].items()}
            for name, kind in _SECTIONS.items()
        }
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("not a record") from error
    return Record(**sections)


def _entry(kind: Any, values: dict[str, Any]) -> Any:
    for each in fields(kind):
        value = values[each.name]
        if type(value) is not (get_origin(each.type) or each.type):
            raise TypeError(each.name)
        if isinstance(value, int) and not 0 <= value < 2**40:
            raise TypeError(each.name)
    return kind(**values)


def _stored(record: Record) -> dict[str, Any]:
    everything = asdict(record)
    return {"format": FORMAT} | {name: everything[name] for name in _SECTIONS}


def _not_saved(error: OSError) -> str:
    return f"This won't be remembered: {FILE_NAME} can't be written ({error.strerror or 'in use'})."
