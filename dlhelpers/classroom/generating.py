"""nbgrader's generate_assignment, without its use of the gradebook and of wildcards.

It reads a course's path as a pattern, so in `DL [Fall 2027]` it would find no notebook.
"""

import copy
import logging
import os
import re
import shutil
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells

from .assignment import files_beside, read_source
from .course import Course, CourseError


def generate(course: Course, lesson: str, folder: Path) -> tuple[Path, Any]:
    """Returns the folder to hand out, and the notebook as the gradebook is to remember it."""
    path, _ = read_source(course, lesson)
    remembered = []

    def remember(notebook: Any, resources: Any) -> tuple[Any, Any]:
        remembered.append(copy.deepcopy(notebook))
        return notebook, resources

    class Converter(GenerateAssignment):  # type: ignore[misc]
        def init_notebooks(self) -> None:
            source = self._format_source(lesson, ".")
            self.assignments = {source: [f"{source}{os.sep}{path.name}"]}

        def init_assignment(self, *_: str) -> None:
            for name in files_beside(course, path):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path.parent / name, draft / name)

    log, messages = logging.Logger(__name__, logging.ERROR), BufferingHandler(1000)
    log.addHandler(messages)
    directory = CourseDirectory(config=course.config, assignment_id=lesson)
    directory.release_directory = str(folder)
    draft = Path(directory.format_path(str(folder), ".", lesson))
    try:
        with course.importable():
            converter = Converter(coursedir=directory, config=course.config, log=log, force=True)
            steps = converter.preprocessors
            converter.preprocessors = [remember if _saves(step) else step for step in steps]
            converter.start()
    except NbGraderException as error:
        said = "\n".join(record.getMessage() for record in messages.buffer)
        cause = re.findall(r"^[\w.]*Error: (.+)", said, re.MULTILINE) or [str(error)]
        raise CourseError(f"nbgrader can't release {lesson}: {cause[0]}") from error
    if not remembered:
        raise CourseError("GenerateAssignment.preprocessors must include SaveCells.")
    return draft, remembered[0]


def _saves(step: Any) -> bool:
    """Settings may give a class by its name."""
    return step is SaveCells or str(step).endswith(".SaveCells")
