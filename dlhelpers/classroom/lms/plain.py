"""A folder that no LMS made: a folder for each student, or files that are named after them."""

import re
from collections.abc import Iterator

from .archives import Entry
from .system import LMS, Collection
from .uploads import Stray, Upload


class Plain(LMS):
    name = "plain"
    trusts_timestamp_file = True

    @property
    def origin(self) -> str:
        return "a plain folder"

    def fits(self, entry: Entry) -> bool:
        return True

    def uploads(self, entries: list[Entry], collection: Collection) -> Iterator[Upload | Stray]:
        roster, lesson, lessons = collection.roster, collection.lesson, collection.lessons
        title = re.compile(rf"[ _.-]*{re.escape(lesson)}[ _.-]*", re.IGNORECASE)
        for entry in entries:
            *folders, name = entry.path.split("/")
            stem, _, suffix = name.rpartition(".")
            owners = [(depth, s) for depth, part in enumerate(folders) if (s := roster.find(part))]
            if other := [folder for folder in folders if folder in lessons and folder != lesson]:
                yield Stray(entry, f"it is in a folder for {other[0]}")
            elif len({student.id for _, student in owners}) > 1:
                yield Stray(entry, "it is in the folders of two students")
            elif owners:
                depth, student = owners[-1]
                inner = "/".join([*folders[depth + 1 :], name]).removeprefix(f"{lesson}/")
                yield Upload(entry, student.id, inner)
            elif named := roster.find(title.sub("", stem)):
                yield Upload(entry, named.id, f"{lesson}.{suffix}")
            else:
                yield Stray(entry, "neither its name nor its folder is a student's id or address")
