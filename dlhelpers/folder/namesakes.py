"""Functions in a file from elsewhere that have an exercise's name by coincidence."""

import ast
import inspect
from collections.abc import Sequence

from dlhelpers.checking import EXERCISES, Result
from dlhelpers.documents import Document
from dlhelpers.documents.attempts import checked_by
from dlhelpers.documents.statements import Statement, statements
from dlhelpers.exercises.other_courses import EVERYDAY_NAMES, SHARED_EXERCISES
from dlhelpers.lessons import exercises_of, graded_lessons


def namesakes(document: Document, results: Sequence[Result]) -> list[str]:
    """The failing functions with an everyday name, and no other sign of being meant as answers.

    The signs are a check of it, the stub's arguments, and an answer to an exercise of its lesson
    that other courses don't set. A file's only function is meant too, if it can be called.
    """
    failing = [r for r in results if r.status == "failed" and r.exercise in EVERYDAY_NAMES]
    if not failing:
        return []
    code = [item for item in statements(document) if isinstance(item, Statement)]
    checked = {name for statement in code for name in checked_by(statement)}
    definitions = {s.node.name: s.node for s in code if isinstance(s.node, ast.FunctionDef)}
    answers = {result.exercise for result in results} - EVERYDAY_NAMES - SHARED_EXERCISES
    return [
        result.exercise
        for result in failing
        if result.exercise in definitions.keys() - checked
        and not _has_the_stubs_arguments(definitions[result.exercise])
        and not answers & _lesson_mates(result.exercise)
        and (len(results) > 1 or result.mistake == "signature")
    ]


def remark_on(document: Document, name: str) -> str:
    arguments = ", ".join(_required(name))
    return (
        f"{document.path}: its {name} seems to share only its name with the exercise, and is not "
        f"judged. If it is meant as an answer, give it the arguments ({arguments})."
    )


def _required(exercise: str) -> list[str]:
    parameters = inspect.signature(EXERCISES[exercise].solution).parameters.values()
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


def _has_the_stubs_arguments(definition: ast.FunctionDef) -> bool:
    theirs = [argument.arg for argument in definition.args.args]
    required = theirs[: len(theirs) - len(definition.args.defaults)]
    ours = inspect.signature(EXERCISES[definition.name].solution).parameters
    return set(_required(definition.name)) <= set(theirs) and set(required) <= set(ours)


def _lesson_mates(exercise: str) -> set[str]:
    lessons = map(exercises_of, graded_lessons())
    return {name for names in lessons if exercise in names for name in names}
