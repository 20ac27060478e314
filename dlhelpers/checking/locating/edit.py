"""One small change to a program, and the lines that it would blame."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .program import Program
from .trees import HOLE, Replacement, expression, line_of

# What an edit costs: the less likely the slip that it would undo, the more. The tables refine it.
USUAL, LIKELY, POSSIBLE, RARE = 1.0, 1.5, 2.5, 3.5

Change = Replacement | str  # a text is a template, which is parsed only if it is tried
Option = tuple[float, Change]


@dataclass(eq=False, slots=True)
class Edit:
    kind: str  # how it was proposed
    cost: float
    changes: Mapping[ast.AST, Change]
    statement: ast.stmt  # the one that it is about
    lines: tuple[int, ...]
    adds: bool = False  # it supplies a statement that was missing
    surprise: float = 0.0  # see likelihood.py

    @property
    def template(self) -> str:
        """What it puts round an expression, as in "__ + 1". Empty if it does something else."""
        new = next(iter(self.changes.values()))
        return new if isinstance(new, str) and HOLE in new else ""

    def applied_to(self, program: Program) -> Program:
        return program.with_changes({old: built(old, new) for old, new in self.changes.items()})

    def fits(self, program: Program) -> bool:
        return all(node in program.parents for node in self.changes)


def built(old: ast.AST, new: Change) -> Replacement:
    return expression(new, line_of(old), old) if isinstance(new, str) else new


def without_each_guess(
    program: Program, edits: tuple[Edit, ...]
) -> Iterator[tuple[Edit, tuple[Edit, ...], Program]]:
    """Each edit but the last, with the others and the program that those make without it."""
    for guess in edits[:-1]:
        others = tuple(edit for edit in edits if edit is not guess)
        if edited := _with_edits(program, others):
            yield guess, others, edited


def _with_edits(program: Program, edits: Sequence[Edit]) -> Program | None:
    """None if one of them builds on an edit that is not among them."""
    for edit in edits:
        if not edit.fits(program):
            return None
        program = edit.applied_to(program)
    return program
