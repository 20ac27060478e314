"""How far a learner has come, for `dlhelpers check`."""

import json
import runpy
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dlhelpers.checking import EXERCISES, Result
from dlhelpers.checking.result import SIGNS
from dlhelpers.checking.wording import listing
from dlhelpers.documents import Document, UnreadableFile, exercises_in, read_document
from dlhelpers.documents.document import SUFFIXES
from dlhelpers.lessons import exercises_of, graded_lessons, lesson_names
from dlhelpers.lessons.history import given_to
from dlhelpers.sandbox.verdicts import check_document

from .location import DEFAULT_FOLDER
from .namesakes import namesakes, remark_on


@dataclass
class Progress:
    files: dict[Path, list[Result]] = field(default_factory=dict)
    optional: dict[Path, tuple[str, ...]] = field(default_factory=dict)  # exercises, by file
    problems: list[str] = field(default_factory=list)  # why some files could not be checked
    missing: list[Path] = field(default_factory=list)  # the lessons that a course folder lacks
    remarks: list[str] = field(default_factory=list)  # on what is not counted

    @property
    def results(self) -> list[tuple[Path, Result]]:
        return [(path, result) for path, results in self.files.items() for result in results]

    @property
    def required(self) -> list[tuple[Path, Result]]:
        return [(path, r) for path, r in self.results if r.exercise not in self.optional[path]]

    @property
    def is_complete(self) -> bool:
        return not self.missing and all(result for _, result in self.required)

    def as_json(self) -> str:
        keys = ("exercise", "status", "mistake", "lines", "message")
        rows = [{"file": str(p)} | {k: getattr(r, k) for k in keys} for p, r in self.results]
        return json.dumps(rows, indent=2)

    def as_text(self) -> str:
        missing = (f"{path}: missing" for path in self.missing)
        return "\n".join([*self._table(), *missing, *self.remarks, self._next_step()]).rstrip()

    def _table(self) -> Iterator[str]:
        for path, results in self.files.items():
            yield f"{path}: {_tally(results, self.optional[path])}"
            if any(results) or any(result.status == "failed" for result in results):
                width = max(len(result.exercise) for result in results)
                for result in results:
                    words = {"unattempted": "not written yet", "passed": ""}
                    remark = words.get(result.status, result.headline)
                    if result.exercise in self.optional[path]:
                        remark = f"(optional) {remark}"
                    yield f"  {SIGNS[result.status]} {result.exercise:{width}}  {remark}".rstrip()

    def _next_step(self) -> str:
        for path, result in self.required:
            if result.status == "failed":
                return f"\nNext: mend {result.exercise} in {path}.\n\n{result.message}"
            if result.status == "unattempted":
                return f"\nNext: write {result.exercise} in {path}."
        if self.missing:
            return "\nNext: run `dlhelpers update`, which adds the missing lessons."
        return f"\nAll {len(self.required)} passed." if self.required else ""


def measure_progress(paths: Sequence[Path]) -> Progress:
    """Check notebooks and scripts, and those directly inside folders."""
    progress = Progress()
    for path in paths:
        problems = len(progress.problems)
        documents = list(_read(path, progress))
        if path.is_dir():
            progress.missing += _missing_lessons(path, documents)
        checked = [_measure(document, progress, path.is_dir()) for document in documents]
        if not any(checked) and len(progress.problems) == problems:
            if any(map(_lesson_of, documents)):
                progress.remarks.append(f"{path} has no exercises.")
            else:
                progress.problems.append(f"{path} holds no function with the name of an exercise.")
    return progress


def _read(path: Path, progress: Progress) -> Iterator[Document]:
    files = [path]
    if path.is_dir():
        visible = (file for file in path.iterdir() if not file.name.startswith("."))
        files = sorted(f for f in visible if f.suffix.lower() in SUFFIXES and f.is_file())
    for file in files:
        try:
            document = read_document(file)
        except UnreadableFile as error:
            progress.problems.append(str(error))
            continue
        if file == path or not _registers_exercises(document):
            yield document


def _measure(document: Document, progress: Progress, in_folder: bool) -> bool:
    """Add a document to the progress. Tells whether it has anything to check."""
    path, lesson = document.path, _lesson_of(document)
    try:
        modules = _register_own_exercises(document)
        exercises = _exercises_to_check(document)
        given = given_to(lesson, document.earlier, exercises)
        results = check_document(document, exercises, given, modules)
    except UnreadableFile as error:
        progress.problems.append(str(error))
        return True
    unrelated = [] if lesson else namesakes(document, results)
    progress.remarks += [remark_on(document, name) for name in unrelated]
    results = [result for result in results if result.exercise not in unrelated]
    original = path.parent / f"{lesson}.ipynb"
    if in_folder and lesson and original.exists() and not original.samefile(path):
        remark = f"It is a copy, and is not counted: the course reads {original.name}."
        progress.remarks.append(f"{path}: {_tally(results, document.optional)}. {remark}")
        return bool(results)
    if results:
        progress.files[path] = results
        progress.optional[path] = document.optional
        if in_folder and lesson and not original.exists():
            progress.remarks.append(f"{path}: later lessons look for it as {original.name}.")
    progress.remarks += _not_checked(document)
    return bool(results)


def _exercises_to_check(document: Document) -> list[str]:
    if _lesson_of(document) and document.exercises:
        return document.exercises
    return list(dict.fromkeys([*document.exercises, *exercises_in(document)]))


def _not_checked(document: Document) -> Iterator[str]:
    path, lesson = document.path, _lesson_of(document)
    unknown = [name for name in document.asked if name not in EXERCISES]
    if lesson and (others := [*unknown, *document.plain_tests]):
        yield f"{path}: not checked here, so run them in the notebook: {listing(others)}."
    installed = exercises_of(lesson) if lesson in lesson_names() else []
    if set(installed) - set(document.exercises) and not document.handed_out:
        yield f"{path}: the installed lesson has more exercises. `dlhelpers update` adds them."


def _missing_lessons(folder: Path, documents: list[Document]) -> list[Path]:
    """An instructor hands out what they choose, and one lesson on its own is no course folder."""
    lessons = [document for document in documents if _lesson_of(document) and document.asked]
    present = set(map(_lesson_of, lessons))
    if any(document.handed_out for document in lessons):
        return []
    if len(present) < 2 and folder.resolve().name != DEFAULT_FOLDER:
        return []
    absent = (name for name in graded_lessons() if name not in present)
    return [path for name in absent if not (path := folder / f"{name}.ipynb").exists()]


def _register_own_exercises(document: Document) -> list[str]:
    """Run the files in which an instructor has added exercises to a lesson. Returns their names."""
    if not _lesson_of(document):
        return []
    modules = []
    for script in sorted(document.path.parent.glob("*.py")):
        with suppress(UnreadableFile):
            if _registers_exercises(read_document(script)):
                modules.append(script)
    for script in modules:
        try:
            runpy.run_path(str(script))
        except Exception as error:
            raise UnreadableFile(f"{script} can't be run: {error!r}.") from error
    return [script.name for script in modules]


def _registers_exercises(document: Document) -> bool:
    if document.path.suffix != ".py":
        return False
    return "dlhelpers" in document.cells[0] and "register(" in document.cells[0]


def _lesson_of(document: Document) -> str | None:
    """A notebook that has lost its metadata is still known by its name."""
    if document.path.suffix == ".ipynb" and document.path.stem in lesson_names():
        return document.lesson or document.path.stem
    return document.lesson


def _tally(results: list[Result], optional: Sequence[str]) -> str:
    required = [result for result in results if result.exercise not in optional]
    extra = [result for result in results if result.exercise in optional]
    tally = f"{sum(map(bool, required))} of {len(required)} passed"
    if extra:
        tally += f", and {sum(map(bool, extra))} of {len(extra)} optional"
    return tally
