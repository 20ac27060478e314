"""Describe an edit and its place in a few words, from which its likelihood is judged.

No trait says which exercise is being checked, so an instructor's own need no table of theirs.
"""

import ast
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .edit import Edit
from .program import Program
from .right_answer import ASTRAY, RightAnswer
from .suspicion import cleared_parts, suspicion
from .traces import Trace
from .trees import (
    HOLE,
    called_name,
    is_read,
    names_bound,
    outermost,
    own_parts,
    parsed,
    symbols_in,
    words_in,
)

LONGEST_FORM, MOST_DIFFERENCE = 20, 6
VARIABLE = "v"
_IDENTIFIER = re.compile(r"(?<![.'\w])[A-Za-z]\w*(?!['=\w])")
_TEXT = re.compile(r"'[^']*'")


class _Place(NamedTuple):
    head: str  # what stands there
    slot: str  # what it is a part of
    state: str  # how its values stand with the solution's
    names: list[str]  # the words that the learner has for it
    traits: list[str]


class Describer:
    """For the edits of one program."""

    def __init__(self, trace: Trace, right: RightAnswer) -> None:
        self._trace, self._right, self._program = trace, right, trace.program
        self._suspicion, self._cleared = suspicion(trace, right), cleared_parts(trace, right)
        self._variables = {name for _, name in trace.variables}
        self._crashes = {run.line for run in trace.runs.values()}
        self._known = {s for trace in right.traces for s in _symbols_of(trace.program)}
        self._binders: dict[str, dict[ast.AST, int]] = {}  # each with its statement's line
        for node, name in trace.bound:
            self._binders.setdefault(name, {})[node] = self._program.statement_of(node).lineno
        # Thousands of edits share a few dozen of each of these.
        self._place_of, self._outline_of = cache(self._place), cache(self._outline)
        self._role_of = cache(self._role)

    def traits(self, edit: Edit) -> list[str]:
        old, new = next(iter(edit.changes.items()))
        place = self._place_of(old)
        form, brought = self._form(old, new, edit)
        traits = [
            *place.traits,
            f"{edit.kind} at {edit.cost:.1f}",
            f"{edit.kind} when {place.state}",
            f"to {form}",
            f"{place.head} to {form}",
            f"in {place.slot} to {form}",
            f"{place.head} in {place.slot} to {form}",
            f"when {place.state} to {form}",
        ]
        traits += [f"{name} to {form}" for name in place.names]
        for name in brought:
            traits += self._role_of(name, edit.statement)
            if isinstance(old, ast.Name):
                traits.append(_likeness(old.id, name))
        if isinstance(new, ast.Attribute):
            traits.append(f"to an attribute {self._familiarity(new.attr)}")
        if edit.kind == "piece" and isinstance(new, str) and HOLE not in new:
            traits += self._differences(old, new)
        return traits

    def _place(self, node: Any) -> _Place:
        program = self._program
        statement, parent = program.statement_of(node), program.parents[node]
        head, slot, state = self._head(node), self._slot(node, parent), self._state(node)
        how = "made" if parent is statement else "part of"
        names = [f"{how} {word}" for name in names_bound(statement) for word in words_in(name)]
        if isinstance(node, ast.Name):
            names += [f"named {word}" for word in words_in(node.id)]
        kind = type(statement).__name__
        traits = [
            f"at {head}",
            f"at {head} in {slot}",
            f"at {head} when {state}",
            f"in {kind} suspected {self._suspicion[statement]}",
            f"in {kind} when {self._state(statement)}",
            f"cleared {node in self._cleared}",
            f"crashes {self._trace.crashed} here {node.lineno in self._crashes}",
        ]
        if isinstance(node, ast.Constant | ast.Attribute):
            symbol = node.attr if isinstance(node, ast.Attribute) else node.value
            traits.append(f"at {type(node).__name__} {self._familiarity(symbol)}")
        if isinstance(node, ast.Name) and is_read(node):
            traits += [f"for {role}" for role in self._role_of(node.id, statement)]
        return _Place(head, slot, state, names, traits)

    def _head(self, node: Any) -> str:
        match node:
            case ast.Name():
                return f"{VARIABLE} {self._trace.kind(node) or 'unseen'}"
            case ast.Constant(str(text)):
                return f"text {self._familiarity(text)}"
        return outermost(node)

    def _familiarity(self, symbol: object) -> str:
        return "known" if repr(symbol) in self._known or symbol in self._known else "unknown"

    def _slot(self, node: ast.AST, parent: Any) -> str:
        for field, value in ast.iter_fields(parent):
            if value is node:
                return f"{outermost(parent)} {field}"
            if isinstance(value, list) and node in value:
                is_counted = field == "args" and called_name(parent)
                return f"{outermost(parent)} {value.index(node) if is_counted else field}"
        return ""

    def _state(self, node: ast.AST) -> str:
        """A constant or a function stands as the calculation does that it is a part of."""
        trace = self._trace
        if node not in trace.values or trace.kind(node) == "other":
            is_a_part = not isinstance(node, ast.stmt)
            return self._state(self._program.parents[node]) if is_a_part else "unseen"
        if standing := int(self._standing(node)):
            return f"standing {standing}"
        inputs = [x for x in own_parts(node) if isinstance(x, ast.Name) and x in trace.values]
        is_first = all(trace.kind(x) == "other" or self._standing(x) > ASTRAY for x in inputs)
        return "first astray" if is_first else "astray"

    def _standing(self, node: ast.AST) -> float:
        names = [node.id] if isinstance(node, ast.Name) else names_bound(node)
        history = self._trace.values[node]
        return self._right.standing(history, names[0] if names else "", self._trace.crashed)

    def _form(self, old: Any, new: Any, edit: Edit) -> tuple[str, list[str]]:
        """What is put in the node's place, and the variables that it brings."""
        if isinstance(new, str):
            return self._outline_of(new)
        if edit.adds:
            added = new[-1]
            parts = map(outermost, [added, *ast.iter_child_nodes(added)])
            names = (x.id for x in own_parts(added) if isinstance(x, ast.Name))
            return " ".join(["add", *parts]), [x for x in names if x in self._variables][:2]
        if isinstance(new, list):
            others = [type(node).__name__ for node in list(edit.changes)[1:]]
            return " ".join([edit.kind, str(len(new)), *others]), []
        if isinstance(new, ast.Name) and not is_read(new):
            return "target", [new.id]
        if isinstance(old, ast.Constant) and isinstance(getattr(new, "value", None), str):
            return f"text {self._familiarity(new.value)} {_likeness(str(old.value), new.value)}", []
        return _reshaping(old, new)

    def _outline(self, text: str) -> tuple[str, list[str]]:
        brought = [name for name in _IDENTIFIER.findall(text) if name in self._variables]
        outline = _IDENTIFIER.sub(lambda m: VARIABLE if m[0] in brought else m[0], text)
        outline = _TEXT.sub("''", outline)
        if len(outline) > LONGEST_FORM:
            top = getattr(parsed(text), "value", parsed(text))
            outline = f"long {outermost(top)}{' round' * (HOLE in text)}"
        return outline, list(dict.fromkeys(brought))

    def _role(self, name: str, statement: ast.stmt) -> list[str]:
        """What a variable is, as seen from a statement."""
        binders, reads = self._binders.get(name, {}), self._program.reads.get(name, [])
        above = (node for node, line in binders.items() if line < statement.lineno)
        latest = max(above, key=binders.__getitem__, default=None)
        is_here = not set(own_parts(statement)).isdisjoint(reads)
        role = [
            f"variable from {type(latest).__name__} read {min(len(reads), 3)}",
            f"variable read here {is_here} set {min(len(binders), 2)}",
        ]
        if latest:
            standing = self._right.standing(self._trace.bound[latest, name], name, True)
            role.append(f"variable set {min(statement.lineno - binders[latest], 4)} above")
            role.append(f"variable standing {int(standing)}")
        return role

    def _differences(self, old: ast.AST, text: str) -> list[str]:
        before, after = symbols_in(old), symbols_in(parsed(text))
        parts = before - after, after - before, before & after
        lost, gained, kept = (min(len(part), MOST_DIFFERENCE) for part in parts)
        dropped = [name for name, _ in parts[0] if name in self._variables]
        reads = sorted(min(len(self._program.reads.get(name, ())), 3) for name in dropped)
        traits = [f"loses {lost} gains {gained}", f"keeps {kept}"]
        return traits + [f"drops a variable read {count}" for count in reads]


def _symbols_of(program: Program) -> set[str]:
    return {symbol for node in program.statements for symbol, _ in symbols_in(node)}


def _reshaping(old: Any, new: Any) -> tuple[str, list[str]]:
    """How a node that was built from another differs from it, and the variables that it brings."""
    olds, news = list(ast.iter_child_nodes(old)), list(ast.iter_child_nodes(new))
    if new in olds:
        other = olds[-1 if new is olds[0] else 0]
        return f"its part {olds.index(new)} without {outermost(other)}", []
    if isinstance(new, ast.Constant):
        return outermost(new), []
    added, dropped = [x for x in news if x not in olds], [x for x in olds if x not in news]
    gained, lost = ([outermost(x) for x in nodes if x._fields] for nodes in (added, dropped))
    changes = [f"+{x}" for x in gained if x not in lost]
    changes += [f"-{x}" for x in lost if x not in gained]
    if not changes and (gained or lost):
        changes = ["but for", *gained]
    top = "same" if outermost(old) == outermost(new) else outermost(new)
    return " ".join([top, *changes]), [x.id for x in added if isinstance(x, ast.Name)]


@lru_cache(maxsize=4096)
def _likeness(old: str, new: str) -> str:
    shared = set(words_in(old)) & set(words_in(new))
    if shared or old.lower() in new.lower() or new.lower() in old.lower():
        return "variable named alike"
    return f"variable named otherwise, as long {len(old) == len(new)}"
