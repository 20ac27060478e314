"""How far a learner has come, for `dlhelpers check`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dlhelpers.checking import Result
from dlhelpers.checking.result import SIGNS
from dlhelpers.documents import UnreadableFile, exercises_in, read_document
from dlhelpers.documents.document import SUFFIXES
from dlhelpers.lessons import exercises_before, exercises_of, lesson_names
from dlhelpers.sandbox.verdicts import check_document


@dataclass
class Progress:
    files: dict[Path, list[Result]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # why some files could not be checked

    @property
    def results(self) -> list[tuple[Path, Result]]:
        return [(path, result) for path, results in self.files.items() for result in results]

    def as_json(self) -> str:
        keys = ("exercise", "status", "mistake", "message")
        rows = [{"file": str(p)} | {k: getattr(r, k) for k in keys} for p, r in self.results]
        return json.dumps(rows, indent=2)

    def as_text(self) -> str:
        return "\n".join([*self._table(), self._next_step()])

    def _table(self) -> Iterator[str]:
        for path, results in self.files.items():
            yield f"{path}: {sum(map(bool, results))} of {len(results)} passed"
            if any(results) or any(result.status == "failed" for result in results):
                width = max(len(result.exercise) for result in results)
                for result in results:
                    words = {"unattempted": "not written yet", "passed": ""}
                    remark = words.get(result.status, result.headline)
                    yield f"  {SIGNS[result.status]} {result.exercise:{width}}  {remark}".rstrip()

    def _next_step(self) -> str:
        for path, result in self.results:
            if result.status == "failed":
                return f"\nNext: mend {result.exercise} in {path}.\n\n{result.message}"
            if result.status == "unattempted":
                return f"\nNext: write {result.exercise} in {path}."
        return f"\nAll {len(self.results)} passed."


def measure_progress(paths: Sequence[Path]) -> Progress:
    """Check notebooks and scripts, and those directly inside folders."""
    progress = Progress()
    for path in paths:
        found = len(progress.files) + len(progress.problems)
        for file in _files(path):
            try:
                document = read_document(file)
                lesson = exercises_of(document.lesson) if document.lesson in lesson_names() else []
                if exercises := lesson or exercises_in(document):
                    given = exercises_before(document.lesson)
                    progress.files[file] = check_document(document, exercises, given)
            except UnreadableFile as error:
                progress.problems.append(str(error))
        if found == len(progress.files) + len(progress.problems) and path not in progress.files:
            progress.problems.append(f"{path} holds no function with the name of an exercise.")
    return progress


def _files(path: Path) -> Iterable[Path]:
    if not path.is_dir():
        return [path]
    visible = (file for file in path.iterdir() if not file.name.startswith("."))
    return sorted(file for file in visible if file.suffix.lower() in SUFFIXES and file.is_file())
