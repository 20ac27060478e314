"""Turn a labelled wrong answer into the choices that the search for its lines has to make."""

import ast
import random
import sys
from collections import Counter
from unittest.mock import patch

from fit_choices import Option
from lines import timed_check

from dlhelpers.checking.locating.edit import LIKELY, USUAL
from dlhelpers.checking.locating.explanations import contenders, signs_of_the_unfound
from dlhelpers.checking.locating.likelihood import signs_of
from dlhelpers.checking.locating.program import bare
from dlhelpers.checking.locating.search import Search


def tree_of(source):
    """As the search reads it: without docstrings and imports."""
    units = [bare(node) for node in ast.parse(source).body if not isinstance(node, ast.Expr)]
    return ast.Module([x for x in units if not isinstance(x, ast.Import | ast.ImportFrom)], [])


def _during_the_search(answer, study):
    """What `study` makes of the answer's search, inside the checker's guards. None without one."""
    found = []

    def faults(search):
        found.append(study(search))
        return {}

    with patch.object(Search, "faults", faults):
        timed_check(answer["code"], answer["exercise"])
    return found[0] if found else None


def choices_of_edit(answer):
    """For each slip that one edit undoes, the choice of that edit from a sample of the rest."""

    def study(search):
        program = search.program
        edits, describer = search.proposals(program, search.judge.failure(program).case)
        undoings = [_undoing(slip, answer, edits, search) for slip in answer["slips"]]
        true, rng, sample = set().union(*undoings), random.Random(0), []
        for edit in edits:
            rate = 0.5 if edit.cost <= USUAL else 0.25 if edit.cost <= LIKELY else 0.08
            if edit in true or rng.random() < rate:
                signs = {sys.intern(sign): x for sign, x in signs_of(edit, describer).items()}
                sample.append((edit, signs, 1 if edit in true else 1 / rate))
        return [
            [Option(signs, edit in undoing, stands_for) for edit, signs, stands_for in sample]
            for undoing in undoings
            if undoing
        ]

    return _during_the_search(answer, study) or []


def _undoing(slip, answer, edits, search):
    """The edits that write the slip's line as it was mended, or else any there that pass."""
    program, wanted = search.program, _lines_of(tree_of(answer["mended"]))

    def distance(edited):
        lines = _lines_of(edited.tree)
        return (lines - wanted).total() + (wanted - lines).total()

    versions = {}
    for edit in edits:
        if all(program.lines[line].text in slip for line in edit.lines):
            try:
                versions[edit] = edit.applied_to(program)
            except SyntaxError:
                continue

    def passing(chosen):
        return [edit for edit in chosen if search.judge.passes_the_rest(versions[edit])]

    start = distance(program)
    gains = {edit: start - distance(version) for edit, version in versions.items()}
    most = max(gains.values(), default=0)
    found = [edit for edit in gains if gains[edit] == most >= (1 if edit.adds else 2)]
    if len(answer["slips"]) == 1:
        found = passing(found) or passing(versions)
    # A piece of the solution may have the same text by chance, and it changes more.
    return {edit for edit in found if edit.kind != "piece"} or set(found)


def _lines_of(tree):
    return Counter(ast.unparse(tree).splitlines())


def choice_of_mend(answer):
    """The mends that the search finds, and last the one that it doesn't; and the lines of each."""
    faults, faulty = Search.faults, {line for slip in answer["slips"] for line in slip}

    def study(search):
        faults(search)
        if not (mends := contenders(search.mends)):
            return None
        lines = [{search.program.lines[line].text for line in mend.lines} for mend in mends]
        options = [
            Option({**mend.strains, **mend.oddities}, blamed <= faulty)
            for mend, blamed in zip(mends, lines, strict=True)
        ]
        is_unfound = not any(option.is_right for option in options)
        return [*options, Option(dict(signs_of_the_unfound(search.mends)), is_unfound)], lines

    return _during_the_search(answer, study)
